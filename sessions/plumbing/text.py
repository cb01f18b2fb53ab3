"""Matching what people type."""

import re
import unicodedata
from functools import lru_cache

from django.utils.text import slugify

LONGEST_SEARCH, MAX_WORDS = 200, 10
STRAIGHT = str.maketrans("‘’“”", "''\"\"")
QUOTES = re.compile("['\"]")


def folded(text: str) -> str:
    """For comparing what people type: case, width, spacing and curly quotes make no difference."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(STRAIGHT).split())


def search_words(text: str) -> list[str]:
    """Quotes only part them, since stored words may have either kind."""
    return QUOTES.sub(" ", folded(text[:LONGEST_SEARCH].replace("\0", ""))).split()[:MAX_WORDS]


@lru_cache(maxsize=8192)
def slug(text: str) -> str:
    """For an element's id, which is wanted each time that it is drawn."""
    return slugify(text)
