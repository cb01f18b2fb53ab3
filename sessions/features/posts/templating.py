import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from django.utils.html import escape, format_html, urlize
from django.utils.safestring import SafeString

from rules.dice import Roll
from sessions.features.dice import mentions
from sessions.features.dice.templating import formatted
from sessions.plumbing import markdown

PLAIN = re.compile(r"[^\W\d_](?:[^\W_]|[ ,!?'’“”…-]|\.(?!\S))*")  # as most talk is
ONLY_MARKS = re.compile(r"[-+*#>=_ ]+")  # such as “+”, which would be an empty list
MAX_STEPS = 5000  # of the parser, since every table waits while a post is drawn
ELSEWHERE = 'target="_blank" rel="noopener noreferrer"'


def post(entry: Mapping[str, Any]) -> list[SafeString | Roll]:
    return formatted(entry.get("pieces", ()), partial(as_html, entry.get("called", ())))


def as_html(called: Sequence[str], text: str) -> SafeString:
    if PLAIN.fullmatch(text) or ONLY_MARKS.fullmatch(text):
        return format_html("<p>{}</p>", text)
    return markdown.render(text, words=partial(with_mentions, called), most_steps=MAX_STEPS)


def with_mentions(called: Sequence[str], words: str) -> SafeString:
    """Splitting puts the names at the odd places."""
    runs = mentions.pattern(called).split(words) if called else [words]
    marked = partial(format_html, '<b class="mention">@{}</b>')
    return SafeString("".join(marked(run) if n % 2 else linked(run) for n, run in enumerate(runs)))


def linked(words: str) -> str:
    if "." not in words:
        return escape(words)
    return urlize(words, nofollow=True, autoescape=True).replace('rel="nofollow"', ELSEWHERE)


FILTERS = [post]
