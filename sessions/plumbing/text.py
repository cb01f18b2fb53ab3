"""Matching what people type."""

import unicodedata
from functools import lru_cache, reduce
from operator import or_

from django.db.models import Q
from django.utils.text import slugify

LONGEST_SEARCH, MAX_WORDS = 200, 10
STRAIGHT = str.maketrans("‘’“”", "''\"\"")


def folded(text: str) -> str:
    """For comparing what people type: case, width, spacing and curly quotes make no difference."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(STRAIGHT).split())


def search_words(text: str) -> list[str]:
    return folded(text[:LONGEST_SEARCH].replace("\0", "")).replace('"', " ").split()[:MAX_WORDS]


def holding(word: str) -> Q:
    """For a row's `words`. Those that 0.1.0 stored have their apostrophes as they were typed."""
    return reduce(or_, (Q(words__contains=each) for each in {word, word.replace("'", "’")}))


@lru_cache(maxsize=8192)
def slug(text: str) -> str:
    """For an element's id, which is wanted each time that it is drawn."""
    return slugify(text)
