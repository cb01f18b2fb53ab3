"""A session's recap, written from what everyone at the table could see."""

from django.db.models import Q

from sessions import log
from sessions.features.story.models import GameSession
from sessions.models import Change, Event
from sessions.plumbing.markdown import escape
from sessions.state.table import Table


def span(session: GameSession) -> Q:
    first = session.values["first_seq"]
    last = session.values["last_seq"]
    return Q(campaign=session.campaign_id, seq__range=(first, last))


def actors(session: GameSession) -> set[str]:
    events = Event.objects.filter(span(session), actor__isnull=False)
    return set(events.values_list("actor__name", flat=True).distinct())


def write(table: Table, session: GameSession) -> str:
    values = session.values
    moments = sorted([*told(session), *falls(table, session)]) or [(0, "A quiet evening.")]
    blocks = [
        f"# {escape(table.campaign.name)}: session {values['number']}",
        f"Played by {escape(', '.join(values['came']))}.",
        *(text for _, text in moments),
    ]
    return "\n\n".join(blocks) + "\n"


def told(session: GameSession) -> list[tuple[int, str]]:
    events = Event.objects.filter(span(session), data__has_any_keys=["recap", "scene", "teller"])
    seen = [view for view in log.visible(events.order_by("seq"), log.NOBODY) if stands(view)]
    scenes: list[log.View] = []
    for view in seen:
        if "scene" in view:
            scenes.append(view | {"tellers": [view["teller"]]})
        elif "teller" in view and scenes:
            take_over(scenes[-1]["tellers"], view)
    recaps = [(view["seq"], escape(view["recap"])) for view in seen if "recap" in view]
    return [*recaps, *((view["seq"], scene(view)) for view in scenes)]


def stands(view: log.View) -> bool:
    return not view.get("undone") and not view.get("rerolled")


def take_over(tellers: list[str], skip: log.View) -> None:
    """One who passed the telling on had a share in it. One who was skipped was not there."""
    if skip["by"]["name"] != tellers[-1]:
        tellers.pop()
    tellers.append(skip["teller"])


def scene(view: log.View) -> str:
    teller = f"Told by {', then '.join(view['tellers'])}." if view["teller"] else ""
    text = view["text"].replace("<", "&lt;")  # Markdown already, but other programs would show HTML
    about = f"{text} {escape(teller)}".strip()
    return f"## {escape(view['title'])}\n\n{about}".strip()


def outcomes(session: GameSession, field: str) -> list[Change]:
    """The changes to a field, oldest first. Of a roll and its rerolls, only the last counts."""
    rerolls = Event.objects.filter(span(session), data__has_key="replaces").order_by("seq")
    first_roll: dict[int, int] = {}
    for seq, replaced in rerolls.values_list("seq", "data__replaces"):
        first_roll[seq] = first_roll.get(replaced, replaced)
    changes = Change.objects.filter(span(session), field=field, undone=False).order_by("pk")
    return list({(c.thing, first_roll.get(c.seq, c.seq)): c for c in changes}.values())


def falls(table: Table, session: GameSession) -> list[tuple[int, str]]:
    """From the changes, so that a death counts whether a rule or an edit brought it about."""
    if not (rules := table.game.combat):
        return []
    changes = outcomes(session, rules.health)
    placed = {character.ref: character for character in table.placed()}

    def is_fall(change: Change) -> bool:
        then = {**placed[change.thing].values, rules.health: change.after}
        return change.after is not None and rules.is_down(table.game.sheet(then))

    last_fall = {each.thing: each.seq for each in changes if each.thing in placed and is_fall(each)}
    fallen = [character for ref, character in placed.items() if ref in last_fall]
    fates = [
        f"is {rules.down_as(c.sheet)}" if rules.is_down(c.sheet) else "falls, but lives"
        for c in fallen
    ]
    return [
        (last_fall[c.ref], f"**{escape(str(c))}** {fate}.")
        for c, fate in zip(fallen, fates, strict=True)
    ]
