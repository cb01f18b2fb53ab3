"""Messages as Discord takes them."""

import json
import re
from collections.abc import Iterator, Sequence

from django.utils.text import Truncator

from sessions.features.dispatch.calling import Letter
from sessions.plumbing.markdown import escape

NAPKIN = "Napkin"
LONGEST_NAME = 80
LONGEST_PART = 1800  # of Discord's 2,000, which leaves room for a name before it
MOST_PARTS = 10
CUT_SHORT = "\n*The rest is at the table.*"
RESERVED = re.compile(r"(?i)d(?=iscord)|c(?=lyde)|^e(?=veryone$)|^h(?=ere$)")
HEADERS = {"Content-Type": "application/json", "User-Agent": NAPKIN}


def letters(url: str, name: str, text: str, pings: Sequence[str] = ()) -> list[Letter]:
    """Discord does not list all the names that it refuses, so the second has it in its text."""
    own = letter(url, username(name), text, pings)
    if name == NAPKIN:
        return [own]
    return [own, letter(url, NAPKIN, f"**{escape(name[:40])}**\n{text}", pings)]


def letter(url: str, name: str, text: str, pings: Sequence[str]) -> Letter:
    mentions = {"parse": [], "users": list(pings)} if pings else {"parse": []}
    body = {"username": name, "content": text, "allowed_mentions": mentions}
    # Without `wait`, Discord says yes even to a message that it drops.
    return Letter(f"{url}{'&' if '?' in url else '?'}wait=true", json.dumps(body).encode(), HEADERS)


def username(name: str) -> str:
    name = " ".join(re.sub(r"[@#:`]", " ", name).split())
    return Truncator(RESERVED.sub(r"\g<0>·", name)).chars(LONGEST_NAME) or NAPKIN


def in_dialect(markdown: str) -> str:
    """Discord's Markdown has no entities."""
    return re.sub(r"(?<!\\)&#(?:32|9);", " ", re.sub(r"(?<!\\)&lt;", r"\\<", markdown))


def parts(markdown: str) -> list[str]:
    found = list(cut_up(in_dialect(markdown)))
    if len(found) > MOST_PARTS:
        found[MOST_PARTS - 1] += CUT_SHORT
    return found[:MOST_PARTS]


def cut_up(text: str) -> Iterator[str]:
    """At the end of a line if there is one near, or else of a word."""
    while text := text.strip():
        # An emoji may be counted as two.
        fits = text[:LONGEST_PART].encode("utf-16-le")[: 2 * LONGEST_PART]
        part = fits.decode("utf-16-le", "ignore")
        if part != text:
            breaks = (part.rfind(gap, len(part) // 2) for gap in "\n ")
            part = part[: next((at for at in breaks if at > 0), None)]
        yield part
        text = text[len(part) :]
