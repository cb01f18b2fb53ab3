"""A post's words, apart from its rolls, which nothing here can change."""

import re
from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q

from rules import chat
from rules.dice import Dialect, Roll
from rules.dice.working import Part
from rules.errors import Refusal
from rules.fields import Values
from sessions import log
from sessions.features.dice.facts import Said
from sessions.features.history.actions.reveal import copies_of
from sessions.features.history.word_lists import REVEALED, worth_reading
from sessions.models import Event
from sessions.plumbing import database, markdown
from sessions.state.table import Table

Pieces = Sequence[str | Roll]
LABEL = re.compile(r" ?\[[^\[\]]*\]")


def post_at(table: Table, seq: int) -> tuple[Event, Said]:
    event, seen = log.entry_at(table, seq)
    if not isinstance(seen, Said):
        raise Refusal("Only a post can be edited or deleted.")
    return event, seen


def is_own(table: Table, post: Said) -> bool:
    return bool(post.by and post.by["id"] == table.me.id)


def may_edit(table: Table, post: Said) -> bool:
    """Not one whose dice were blind, since its author can't see what they would be rewriting."""
    return is_own(table, post) and not (post.deleted or post.blind)


def may_delete(table: Table, post: Said) -> bool:
    return is_own(table, post) or table.is_gm


def rolls_in(pieces: Pieces) -> list[Roll]:
    return [each for each in pieces if not isinstance(each, str)]


def wordless(roll: Roll) -> Roll:
    """Without its comment and its labels. Those are in brackets, but for a formula as typed."""
    reading = LABEL.sub("", roll["reading"])
    parts: list[Part] = [
        {"faces": each["faces"]} if "faces" in each else {"text": LABEL.sub("", each["text"])}
        for each in roll["parts"]
    ]
    formula = roll["formula"] if reading == roll["reading"] else reading
    return roll | {"comment": "", "formula": formula, "reading": reading, "parts": parts}


def stand_in(roll: Roll) -> str:
    return f"[[{roll['formula']}]]"


def as_typed(post: Said) -> str:
    words = str if post.is_markdown else markdown.escape
    return "".join(words(p) if isinstance(p, str) else stand_in(p) for p in post.pieces)


def rewritten(post: Said, text: str, dialect: Dialect) -> list[str | Roll]:
    """Each roll stays where its stand-in is."""
    if stray := chat.command_in(text):
        raise Refusal(f"An edit can't use {stray}. Send a new post.", "text")
    pieces: list[str | Roll] = []
    for roll in rolls_in(post.pieces):
        before, found, text = text.partition(stand_in(roll))
        if not found:
            raise Refusal(f"A roll can't be changed. Keep {stand_in(roll)} in its place.", "text")
        pieces += [before, roll]
    pieces = [each for each in (*pieces, text) if each]
    words = (each for each in pieces if isinstance(each, str))
    if any(chat.has_roll(each, dialect) for each in words):
        raise Refusal("An edit can't roll dice. Roll them in a new post.", "text")
    return pieces


def with_twins(event: Event) -> list[Event]:
    """Revealing a secret post makes a second one with the same words."""
    if not (log.status_of(event).revealed or "revealer" in event.data):
        return [event]
    posts = Event.objects.filter(campaign=event.campaign_id, kind=Said.kind)
    if twins := list(posts.filter(seq=event.data.get("reveals", 0))) or copies_of(event):
        return [event, *twins]
    # An imported post, or one from 0.1.0, does not say which it reveals.
    others = posts.filter(status__revealed=True) | posts.filter(data__has_key="revealer")
    stretches = worth_reading(event.campaign_id, range(2**31), Q(words__contains=REVEALED))
    alike = [
        each
        for seqs in stretches
        for each in others.filter(seq__range=(seqs[0], seqs[-1]))
        if contents(each) == contents(event)
    ]
    alike.sort(key=lambda each: each.seq)  # the same may have been said and revealed twice
    secrets = [each for each in alike if "revealer" not in each.data]
    pairs = zip(secrets, (each for each in alike if "revealer" in each.data), strict=False)
    return list(next((pair for pair in pairs if event in pair), [event]))


def contents(event: Event) -> object:
    post = whole(event)
    return post.by and post.by["name"], post.pieces, post.picture


def whole(event: Event) -> Said:
    public, secret = log.parts(event)
    return Said.model_validate(public | secret)


def replace(event: Event, fields: Values) -> list[str]:
    """Nothing of the old words is kept. Returns the topics that have screens redraw it."""
    twins = with_twins(event)
    for each in twins:
        public, secret = log.parts(each)
        (secret if "pieces" in secret else public).update(fields)
        public |= {"deleted": True} if "deleted" in fields else {}  # a blind one's author sees that
        log.write(each, public, secret)
        log.save(each, ["data", "secret", "words"])
    transaction.on_commit(database.scrub)
    return [log.topic_of(each) for each in twins]
