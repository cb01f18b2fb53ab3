"""An entry as Markdown, for reading away from the table. It says what templates/log/ shows."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any

from django.utils import timezone

from rules.dice.source import Face
from rules.dice.working import Part
from rules.reports import Line
from sessions.log import View
from sessions.plumbing.markdown import escape, without_html

Data = Mapping[str, Any]

UNCOUNTED = {"dropped", "rerolled"}
FUDGE = {1: "+", 0: "0", -1: "−"}


def told(entry: View) -> str:
    """Its body as its viewer sees it, without who made it or when. A line break is meant as one."""
    body = "*Rolled.*" if entry.get("blind") else BODIES.get(entry["kind"], notice)(entry)
    said = " ".join(remarks(entry))
    return joined([body, said and f"*{escape(said)}*"], "\n\n")


def remarks(entry: View) -> Iterator[str]:
    if entry.get("to"):
        yield f"Whispered to {entry['to']}."
    elif mode := entry.get("mode"):
        yield "Blind." if mode == "blind" else "In secret."
    elif entry.get("hushed"):
        yield "In secret."
    elif entry.get("revealer"):
        yield f"Revealed by {entry['revealer']}."
    yield from (entry[key].strip() for key in ("follows", "reroll", "exception") if entry.get(key))
    marks = {"by_hand": "Real dice.", "undone": "Undone.", "rerolled": "Rerolled."}
    yield from (words for key, words in marks.items() if entry.get(key))
    if entry.get("edited") and not entry.get("deleted"):
        yield "Edited."


def joined(texts: Iterable[str | None], between: str = "\n") -> str:
    return between.join(filter(None, texts))


def plain(data: Data, key: str) -> str:
    return escape(str(data.get(key) or ""))


def bold(text: str) -> str:
    return f"**{text.strip()}**" if text.strip() else ""


# Dice


def die(face: Face) -> str:
    value = FUDGE[face["value"]] if face["sides"] == "F" else str(face["value"])
    marks = set(face.get("marks", ()))
    return f"~~{value}~~" if marks & UNCOUNTED else value + "!" * ("exploded" in marks)


def dice(faces: list[Face] | None) -> str:
    return rf"\[{', '.join(map(die, faces))}\]" if faces else ""


def term(part: Part) -> str:
    return joined([dice(part.get("faces")), plain(part, "label"), plain(part, "text")], " ")


def working(roll: Data) -> str:
    verdict = roll.get("goal") and bold("Success" if roll.get("success") else "Fail")
    return joined([*map(term, roll.get("parts", ())), f"= **{roll.get('total')}**", verdict], " ")


def further(entry: Data) -> list[str]:
    return [joined([working(each), plain(each, "comment")], " ") for each in entry.get("rolls", ())]


def pieces(entry: Data) -> str:
    every = entry.get("pieces", ())
    words = escape if entry["kind"] == "say" and not entry.get("is_markdown") else without_html
    return "".join(words(each) if isinstance(each, str) else f"({working(each)})" for each in every)


# Each kind of entry


def post(entry: Data) -> str:
    if entry.get("deleted"):
        return joined(["*Deleted.*", pieces(entry)], " ")
    text = pieces(entry).strip()
    if entry.get("emote") and text and "\n" not in text:
        text = f"_{text}_"
    return joined([text, entry.get("picture") and "*A picture.*"], "\n\n")


def roll(entry: Data) -> str:
    title = joined([plain(entry, "comment"), plain(entry, "reading")], " · ")
    return joined([title, *(further(entry) or [working(entry)])])


def draw(entry: Data) -> str:
    looked_up = entry.get("looked_up") and f"looks up {plain(entry, 'looked_up')}"
    rolled = entry.get("parts") and working(entry)
    title = joined([plain(entry, "name"), looked_up, rolled, plain(entry, "comment")], " · ")
    return joined([title, *further(entry), pieces(entry)])


def line(each: Line) -> str:
    if each.get("is_prose"):
        return f"\n{without_html(each['text'])}\n"
    small = each.get("working") and f"({plain(each, 'working')})"
    return joined([dice(each.get("faces")), plain(each, "text"), small], " ")


def lines(report: Data) -> str:
    return joined([*map(line, report.get("lines", ())), bold(plain(report, "outcome"))]).rstrip()


def move(entry: Data) -> str:
    def report(each: Data) -> str:
        title = joined([bold(plain(each, "title")), plain(each, "working")], " · ")
        return joined([title, lines(each)])

    return joined(map(report, [entry, *entry.get("more", ())]), "\n\n")


def request(entry: Data) -> str:
    def answer(member: Data) -> str:
        name = plain(member, "name")
        if given := entry.get("answers", {}).get(str(member["id"])):
            return f"{name}: {told(given)}"
        if member["id"] in entry.get("answered", ()):
            return f"{name} has rolled."
        if member["id"] in entry.get("called_off", ()):
            return f"{name} won't roll: it was called off."
        return f"{name} has not rolled."

    asks = joined([f"Asks for {plain(entry, 'what')}", plain(entry, "reason")], ": ")
    return joined([asks, *map(answer, entry.get("asked", ()))])


def heading(entry: Data) -> str:
    text = without_html(entry.get("text", "")) if entry.get("scene") else plain(entry, "text")
    teller = entry.get("teller") and f"Told by {plain(entry, 'teller')}."
    return joined([f"### {plain(entry, 'title')}", lines(entry) or text, teller], "\n\n")


def edit(entry: Data) -> str:
    before, after = (plain(entry, key) or "nothing" for key in ("before", "after"))
    return f"{plain(entry, 'name')}'s {plain(entry, 'label')}: {before} → {bold(after)}"


def handout(entry: Data) -> str:
    return f"Shows {bold(plain(entry, 'title'))}"


def plan(entry: Data) -> str:
    when = timezone.localtime(datetime.fromisoformat(entry["when"]))
    return f"{plain(entry, 'text')}: **{when:%A} {when.day} {when:%B %Y, %H:%M %Z}**"


def notice(entry: Data) -> str:
    return plain(entry, "text")


BODIES: dict[str, Callable[[Data], str]] = {
    "say": post,
    "roll": roll,
    "draw": draw,
    "move": move,
    "request": request,
    "heading": heading,
    "edit": edit,
    "handout": handout,
    "plan": plan,
    "note": notice,
    "help": lambda entry: "*The list of commands.*",
}
