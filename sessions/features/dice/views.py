from collections import Counter
from functools import partial

from django.http import HttpResponse
from django.shortcuts import render

from accounts.login import SignedIn
from rules import chat
from rules.dice.in_words import line_reading
from rules.errors import Refusal
from rules.fields import Choice
from rules.moves import Move
from sessions import access
from sessions.features.dice import odds
from sessions.features.dice.actions.chat import MESSAGE
from sessions.state.roster import Right
from sessions.state.table import Table


def odds_of_text(request: SignedIn, campaign_id: int) -> HttpResponse:
    """What the chat box would roll, in plain words and in figures."""
    table = access.table_for(request.user, campaign_id)
    try:
        text = MESSAGE.clean(request.GET.get("text", ""))
        numbers = partial(table.numbers, request.GET.get("voice"))
        said = chat.read(text, table.house_rules["dialect"], numbers) if text else None
        if not isinstance(said, chat.RollCommand):
            return HttpResponse()
        reading = line_reading(said.line)
        first, *others = said.line.formulas
        if any(each.reading != first.reading for each in others):
            return render(request, "dice/odds.html", {"hint": reading})
        found = odds.for_player(table.me.id, first)
    except Refusal as refusal:
        return render(request, "dice/odds.html", {"hint": refusal})
    if found is None:
        return HttpResponse(status=204)
    tallest = max(bar.probability for bar in found.bars)
    bars = [(bar, max(1, round(30 * bar.probability / tallest))) for bar in found.bars]
    context = {"reading": reading, "odds": found, "mean": float(found.mean), "bars": bars}
    return render(request, "dice/odds.html", context)


def request_roll(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id, Right.GM)
    game = table.campaign.game
    moves = {move.id: move for move in game.moves if move.may_be_requested} if game else {}
    move = moves.get(request.GET.get("move", next(iter(moves), "")))
    context = {
        "table": table,
        "moves": moves.values(),
        "choices": shared_choices(table, move) if move else [],
    }
    return render(
        request,
        "dice/request_roll_choices.html" if "move" in request.GET else "dice/request_roll.html",
        context,
    )


def shared_choices(table: Table, move: Move) -> list[Choice]:
    """Those with the same options for the whole party, such as a stat, so the GM can pick."""
    forms = [move.fields(table.world.play_as(sheet.ref)) for sheet in table.world.party()]
    picks = [[f for f in form if isinstance(f, Choice) and not f.optional] for form in forms]
    tally = Counter(outline(pick) for each in picks for pick in each)
    return [pick for pick in picks[0] if tally[outline(pick)] == len(picks)] if picks else []


def outline(choice: Choice) -> tuple[str, ...]:
    return (choice.id, *(option.label for option in choice.options))
