from sessions.features.cards import cards as all_cards
from sessions.parts.registry import Context, panel, part
from sessions.state.table import Table


@panel
def cards(table: Table) -> Context:
    return {"cards": [] if table.campaign.is_shelf else [c.pk for c in all_cards.on_table(table)]}


@part("cards/card.html")
def card(table: Table, card_id: int) -> Context:
    """Without what is filled, so that a tick leaves alone a form that is being typed in."""
    values = all_cards.find(table, card_id).values
    shown = ("title", "text", "track", "size", "step", "is_kept", "preparer")
    return {"id": card_id, "card": {key: values.get(key) for key in shown}}


@part("cards/track.html")
def track(table: Table, card_id: int) -> Context:
    card = all_cards.find(table, card_id)
    return {"id": card_id, "card": dict(card.values), "progress": all_cards.progress(card)}


@part("cards/new.html")
def new(table: Table) -> Context:
    return {"may_hide": all_cards.may_hide(table), "card": None, "id": "new"}
