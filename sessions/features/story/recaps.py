"""A session's recap, written from what everyone at the table could see."""

from collections.abc import Collection, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from django.db.models import Q, QuerySet

from rules.combat.rules import Combat
from sessions import log
from sessions.features.story.models import GameSession
from sessions.features.story.state import SCENE, scene_title
from sessions.models import Change, Event
from sessions.plumbing import features
from sessions.plumbing.markdown import escape, without_html
from sessions.state.table import Table
from sheets.models import Character


def span(session: GameSession) -> Q:
    first = session.values["first_seq"]
    last = session.values["last_seq"]
    return Q(campaign=session.campaign_id, seq__range=(first, last))


def actors(session: GameSession, spectators: Collection[int]) -> set[str]:
    events = Event.objects.filter(span(session), actor__isnull=False).exclude(actor__in=spectators)
    return set(events.values_list("actor__name", flat=True).distinct())


def write(table: Table, session: GameSession) -> str:
    values = session.values
    found = [*told(table, session), *falls(table, session), *of_features(table, session)]
    moments = sorted(found, key=lambda each: each[0]) or [(0, "A quiet evening.")]
    blocks = [
        f"# {escape(table.campaign.name)}: session {values['number']}",
        f"Played by {escape(', '.join(values['came']))}.",
        *(text for _, text in moments),
    ]
    return "\n\n".join(blocks) + "\n"


def told(table: Table, session: GameSession) -> list[tuple[int, str]]:
    events = Event.objects.filter(span(session), data__has_any_keys=["recap", "scene", "teller"])
    seen = [view for view in log.visible(events.order_by("seq"), log.NOBODY) if stands(view)]
    scenes: list[log.View] = []
    views = [*opening(table, session.values["first_seq"]), *seen]
    wordings = last_wordings(table, since=views[0]["seq"]) if views else {}
    for view in views:
        if "scene" in view:
            scenes.append(view | wordings.get(view["scene"], {}) | {"tellers": [view["teller"]]})
        elif "teller" in view and scenes:
            take_over(scenes[-1]["tellers"], view)
    recaps = [(view["seq"], escape(view["recap"])) for view in seen if "recap" in view]
    return [*recaps, *((view["seq"], scene(view)) for view in scenes)]


def opening(table: Table, seq: int) -> list[log.View]:
    """The scene that is set for a session that starts here, if one was since the last ended."""
    earlier = table.campaign.events.filter(seq__lt=seq, data__has_any_keys=["scene", "session"])
    last = next(filter(stands, log.visible(earlier.order_by("-seq")[:20], log.NOBODY)), {})
    return [last] if "scene" in last else []


def last_wordings(table: Table, since: int) -> dict[int, log.View]:
    """Of each scene, by its number."""
    later = Change.objects.filter(campaign=table.campaign, seq__gte=since, undone=False)
    changes = later.filter(thing=table.campaign.ref, field=SCENE.name).order_by("pk")
    return {
        each["number"]: {"title": scene_title(each), "text": each["text"]}
        for each in changes.values_list("after", flat=True)
        if each
    }


def standing(session: GameSession) -> QuerySet[Change]:
    return Change.objects.filter(span(session), undone=False).order_by("pk")


def of_features(table: Table, session: GameSession) -> list[tuple[int, str]]:
    found = (each.moments(table, standing(session)) for each in features.modules("recapping"))
    return [(seq, escape(text)) for moments in found for seq, text in moments]


def stands(view: log.View) -> bool:
    return not view.get("undone") and not view.get("rerolled")


def take_over(tellers: list[str], skip: log.View) -> None:
    """One who passed the telling on had a share in it. One who was skipped was not there."""
    if skip["by"]["name"] != tellers[-1]:
        tellers.pop()
    tellers.append(skip["teller"])


def scene(view: log.View) -> str:
    teller = f"Told by {', then '.join(view['tellers'])}." if view["teller"] else ""
    about = f"{without_html(view['text'])} {escape(teller)}".strip()
    return f"## {escape(view['title'])}\n\n{about}".strip()


def outcomes(session: GameSession, refs: Collection[str]) -> dict[str, list[list[Change]]]:
    """For each of these things, what each event changed. A roll and its rerolls count as one."""
    rerolls = Event.objects.filter(span(session), data__has_key="replaces").order_by("seq")
    first_roll: dict[int, int] = {}
    for seq, replaced in rerolls.values_list("seq", "data__replaces"):
        first_roll[seq] = first_roll.get(replaced, replaced)
    found: dict[str, dict[int, list[Change]]] = {}
    for each in standing(session).filter(thing__in=refs):
        events = found.setdefault(each.thing, {})
        events.setdefault(first_roll.get(each.seq, each.seq), []).append(each)
    return {ref: list(events.values()) for ref, events in found.items()}


class Condition(NamedTuple):
    """How a character was left by an event."""

    seq: int
    name: str
    down_as: str | None  # empty while they are up, and None while they are being made


def conditions(character: Character, rules: Combat, events: list[list[Change]]) -> list[Condition]:
    """Being down may follow from any field, so the whole sheet is taken back event by event."""
    sheet = character.game.sheet(dict(character.values))

    def after(seq: int) -> Condition:
        state = rules.down_as(sheet) if rules.is_down(sheet) else ""
        return Condition(seq, sheet.name, None if character.game.making.due(sheet) else state)

    found = []
    for changes in reversed(events):
        found.append(after(changes[-1].seq))
        for change in reversed(changes):
            sheet[change.field] = change.before
    return [after(0), *reversed(found)]


def last_falls(history: list[Condition]) -> Iterator[tuple[int, str]]:
    """One for each life: whoever starts over is someone else."""
    for _, stretch in groupby(history, lambda each: each.down_as is None):
        life = list(stretch)
        if seqs := [b.seq for a, b in pairwise(life) if b.down_as and b.down_as != a.down_as]:
            _, name, down_as = life[-1]
            ending = f"is {down_as}" if down_as else "falls, but lives"
            yield seqs[-1], f"**{escape(name)}** {ending}."


def falls(table: Table, session: GameSession) -> list[tuple[int, str]]:
    """From the changes, so that a death counts whether a rule or an edit brought it about."""
    if not (rules := table.game.combat) or rules.units:  # a warband has no health of its own
        return []
    placed = {character.ref: character for character in table.placed()}
    return [
        fall
        for ref, events in outcomes(session, list(placed)).items()
        for fall in last_falls(conditions(placed[ref], rules, events))
    ]
