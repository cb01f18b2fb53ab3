"""A sheet, laid out for the templates.

These only point at values, and read each when it is asked for. So a part of a live page can be
given one, and depends on just what it shows.
"""

from sheets.display.boxes import Box, Listing, Pool
from sheets.display.layout import Display, hidden_on

__all__ = ["Box", "Display", "Listing", "Pool", "hidden_on"]
