"""A topic names rows that are not tracked value by value. An action says which it has touched.

A feature may have topics of its own: they are only strings.
"""

SEATS = "seats"  # who sits where decides who may see what, so this has everything read again
PRESENCE = "presence"
PENDING = "pending"
PREFERENCES = "preferences"
OUTSIDE = "outside"  # what no event here tells of, such as the time. It is read when a page opens
