"""Sessions divide a campaign's log into evenings. Nobody needs one in order to play."""

from typing import Literal

from django.utils import timezone

from rules.errors import Refusal
from rules.fields import PICTURE, Notes
from sessions.features.story import recaps
from sessions.features.story.models import GameSession
from sessions.features.story.state import SCENE, SCENES, SESSION, SESSIONS
from sessions.log.facts import Heading
from sessions.models import Change
from sessions.plumbing import presence
from sessions.state.refs import SHARED_PREFIX
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Id, note
from sessions.writing.rewriting import Rewrite

RECAP = Notes("text", "A recap", longest=100_000)


class StartSession(Action):
    right = Right.ORGANISER

    action: Literal["start_session"] = "start_session"

    def run(self, table: Table) -> Entry:
        state = table.state
        if state[SESSION]:
            raise Refusal(f"Session {state[SESSIONS]} is still on.")
        session = table.store.track(table.campaign.game_sessions.create())
        number = state[SESSIONS] = (state[SESSIONS] or 0) + 1
        if not recaps.opening(table, table.next_seq):
            clear_old_scene(table)
        state[SESSION] = session.pk
        session.values |= {
            "number": number,
            "first_seq": table.next_seq,
            "started": timezone.now().isoformat(),
            "came": here_now(table),
        }
        for sheet in table.world.party():
            table.game.story.on_session(sheet)
        return Entry(Heading(title=f"Session {number} begins"))


class EndSession(Action):
    """End the session, and write its recap from the log. With a `number`, only that one."""

    right = Right.ORGANISER

    action: Literal["end_session"] = "end_session"
    number: int | None = None

    def run(self, table: Table) -> Entry:
        if not (session_id := table.state[SESSION]):
            raise Refusal("No session is on.")
        if self.number not in (None, table.state[SESSIONS]):
            raise Refusal(f"Session {self.number} has ended already.")
        session = stored(table, session_id)
        values, table.state[SESSION] = session.values, None
        table.state[SCENES] = None
        values["last_seq"] = table.next_seq
        actors = recaps.actors(session, table.roster.members.keys() - table.roster.players)
        values["came"] = sorted({*values["came"], *here_now(table), *actors})
        values["recap"] = recaps.write(table, session)
        return Entry(Heading(title=f"Session {values['number']} ends", session=session.pk))


class SaveRecap(Rewrite):
    """Replace a finished session's recap, which is Markdown."""

    right = Right.ORGANISER

    action: Literal["save_recap"] = "save_recap"
    session: Id
    text: str

    def run(self, table: Table) -> Entry:
        values = stored(table, self.session).values
        if "recap" not in values:
            raise Refusal("That session has not ended.")
        self.check_unchanged(values["recap"])
        values["recap"] = RECAP.clean(self.text.replace("\r\n", "\n"))
        return note(f"{table.me.name} rewrites the recap of session {values['number']}.")


def clear_old_scene(table: Table) -> None:
    """It is the last session's, and so is its picture, unless that was put up since."""
    ends = table.campaign.events.filter(data__has_key="session").order_by("-seq")
    since = Change.objects.filter(campaign=table.campaign, seq__gt=ends.values("seq")[:1])
    pictures = since.filter(thing=table.campaign.ref, field=SHARED_PREFIX + PICTURE, undone=False)
    if table.state[SCENE] and not pictures.exists():
        table.world.shared[PICTURE] = None
    table.state[SCENE] = table.state[SCENES] = None


def stored(table: Table, session_id: int) -> GameSession:
    if (session := table.campaign.game_sessions.filter(pk=session_id).first()) and session.values:
        return table.store.track(session)
    raise Refusal("There is no such session.")


def here_now(table: Table) -> list[str]:
    online = presence.online(table.campaign.pk) | {table.me.id}
    return sorted(member.name for member in table.roster.players.values() if member.id in online)
