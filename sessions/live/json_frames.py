"""What goes down a socket that has asked for JSON: one object a frame."""

import html
import json
from collections.abc import Sequence

from ninja.responses import NinjaJSONEncoder

from sessions import log
from sessions.state.roster import Roster
from sessions.writing.batch import Commit

MOST = 5000  # events behind, quiet ones too
OPENING, CLOSING = "<napkin-signal>", "</napkin-signal>"


def frame(**values: object) -> str:
    return json.dumps(values, cls=NinjaJSONEncoder, ensure_ascii=False)


def from_signal(text: str) -> str:
    if not text.startswith(OPENING):
        return text
    return html.unescape(text.removeprefix(OPENING).removesuffix(CLOSING))


def since(roster: Roster, seq: int, player_id: int, commits: Sequence[Commit]) -> list[str]:
    if not 0 <= roster.last_seq - seq <= MOST:
        return [frame(reload=True)]
    events = [each.event for each in commits if each.event.seq > seq]
    if len(events) != roster.last_seq - seq:
        stored = roster.campaign.events.filter(seq__range=(seq + 1, roster.last_seq))
        events = list(stored.order_by("seq").defer("words"))
    amended = log.amended(roster.campaign, seq, (each.touched for each in events))
    return [
        *(frame(amended=each) for each in log.visible(amended, player_id)),
        *(frame(event=each) for each in log.visible(events, player_id)),
        frame(at=roster.last_seq),
    ]
