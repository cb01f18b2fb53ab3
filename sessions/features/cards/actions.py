from typing import Annotated, Literal

from pydantic import Field

from rules.errors import Refusal
from sessions.errors import NotAllowed, NotInCampaign
from sessions.features.cards import cards
from sessions.features.cards.cards import TEXT, TITLE, Face, Track, face, told
from sessions.features.cards.models import Card
from sessions.state.limits import check_room_for
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Id, note
from sessions.writing.rewriting import Rewrite

Segments = Annotated[int, Field(ge=1, le=20)]
Step = Annotated[int, Field(ge=1, le=12)]


class AddCard(Action):
    """Put a card beside the scene. A `track` is a "clock" or "boxes" of some `size`, or "progress",
    which has ten boxes of four ticks, and whose each mark is `step` ticks."""

    action: Literal["add_card"] = "add_card"
    title: str
    text: str = ""
    track: Track = ""
    size: Segments = 6
    step: Step = 4
    kept: bool = False
    secret: bool = False

    def run(self, table: Table) -> Entry:
        if table.campaign.is_shelf:
            raise NotInCampaign
        if self.secret and not cards.may_hide(table):
            raise NotAllowed(f"Only the {table.gm_title} can have a secret card.")
        if table.campaign.cards.count() >= cards.MAX_CARDS:
            raise Refusal(f"A campaign can have {cards.MAX_CARDS:,} cards.")
        title, text = TITLE.clean(self.title), TEXT.clean(self.text)
        card = table.store.track(table.campaign.cards.create())
        card.values |= Face(
            title=title,
            text=text,
            track="",
            size=1,
            step=1,
            filled=0,
            place=table.next_seq,
            is_kept=self.kept,
        )
        set_track(card, self.track, self.size, self.step)
        card.put("preparer", table.me.id if self.secret else None)
        check_room_for(card, table)
        entry = note(f"{table.me.name} adds a card: {title}.", card=card.pk)
        return told(table, card, entry)


class CardAction(Action):
    card: Id

    def run(self, table: Table) -> Entry:
        return self.handle(table, cards.find(table, self.card))

    def handle(self, table: Table, card: Card) -> Entry:
        raise NotImplementedError


class EditCard(Rewrite, CardAction):
    """Change any of these. `kept` says whether it stays when the scene ends."""

    action: Literal["edit_card"] = "edit_card"
    title: str | None = None
    text: str | None = None
    track: Track | None = None
    size: Segments | None = None
    step: Step | None = None
    kept: bool | None = None

    def handle(self, table: Table, card: Card) -> Entry:
        on, before = face(card), dict(card.values)
        if self.title is not None:
            on["title"] = TITLE.clean(self.title)
        if self.text is not None:
            self.check_unchanged(on["text"])
            on["text"] = TEXT.clean(self.text)
        if self.kept is not None:
            on["is_kept"] = self.kept
        was_progress = on["track"] == "progress"
        size = self.size or (6 if was_progress or not on["track"] else on["size"])
        step = self.step or (on["step"] if was_progress else cards.TICKS)
        set_track(card, on["track"] if self.track is None else self.track, size, step)
        entry = note(f"{table.me.name} changes a card: {on['title']}.", quiet=on == before)
        return told(table, card, entry)


class TickCard(CardAction):
    """Make so many marks on its track, or rub them out. Marks made at the same time all count."""

    action: Literal["tick_card"] = "tick_card"
    by: int = Field(1, ge=-40, le=40)

    def handle(self, table: Table, card: Card) -> Entry:
        on = face(card)
        if not on["track"]:
            raise Refusal(f"{on['title']} has nothing to tick.")
        before = on["filled"]
        on["filled"] = after = max(0, min(before + self.by * on["step"], on["size"]))
        entry = note(f"{on['title']}: {cards.progress(card)}.", quiet=after == before)
        return told(table, card, entry)


class MoveCard(CardAction):
    """Move it one place among those that you can see."""

    action: Literal["move_card"] = "move_card"
    direction: Literal["up", "down"]

    def handle(self, table: Table, card: Card) -> Entry:
        order = cards.on_table(table)
        if card not in order:
            raise Refusal(f"{face(card)['title']} has been put away.")
        place = order.index(card) + (1 if self.direction == "down" else -1)
        if 0 <= place < len(order):
            one, other = face(card), face(order[place])
            one["place"], other["place"] = other["place"], one["place"]
        return told(table, card, note("A card is moved.", quiet=True))


class ShowCard(CardAction):
    """Let everyone see a secret card."""

    action: Literal["show_card"] = "show_card"

    def handle(self, table: Table, card: Card) -> Entry:
        if card.values.pop("preparer", None) is None:
            raise Refusal("Everyone can see that card already.")
        entry = note(f"{table.me.name} shows a card: {face(card)['title']}.")
        return told(table, card, entry)


class PutCardAway(CardAction):
    """Take it off the table or, with `back`, bring it out again."""

    action: Literal["put_card_away"] = "put_card_away"
    back: bool = False

    def handle(self, table: Table, card: Card) -> Entry:
        status = Card.Status.OUT if self.back else Card.Status.AWAY
        is_so_already, card.status = card.status == status, status
        if not is_so_already:
            check_room_for(card, table)
        done = "brings back" if self.back else "puts away"
        entry = note(f"{table.me.name} {done} {face(card)['title']}.", quiet=is_so_already)
        return told(table, card, entry)


@check_room_for.register
def _(card: Card, table: Table) -> None:
    if card.status == Card.Status.OUT and len(cards.on_table(table)) > cards.MAX_OUT:
        raise Refusal(f"The table holds {cards.MAX_OUT} cards. Put some away first.")


def set_track(card: Card, track: Track, size: int, step: int) -> None:
    on = face(card)
    if (track == "progress") != (on["track"] == "progress"):  # ticks are not segments
        on["filled"] = 0
    on["track"] = track
    on["size"], on["step"] = (cards.BOXES * cards.TICKS, step) if track == "progress" else (size, 1)
    on["filled"] = min(on["filled"], on["size"]) if track else 0
