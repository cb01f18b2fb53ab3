"""Bringing a screen up to date from the database: the missed entries, then each panel once."""

from collections.abc import Collection
from dataclasses import dataclass, field

from sessions.live import frames
from sessions.page import painting
from sessions.state.refs import id_of, kind_of
from sessions.state.roster import Roster, rosters
from sessions.state.table import Table
from sessions.state.unit_of_work import UnitOfWork

FAR_BEHIND = 500


@dataclass
class Screen:
    """What one browser tab is showing."""

    player_id: int
    seq: int
    sheet_id: int | None = None
    is_new: bool = True  # so it needs every panel
    drawn: dict[str, int] = field(default_factory=dict)  # a hash of each panel last sent


@dataclass(frozen=True)
class Missed:
    entries: list[frames.Rendered]
    touched: set[str]


def catch_up(
    campaign_id: int, screens: list[Screen], touched: Collection[str] = ()
) -> list[list[str] | None]:
    """For each screen, the pieces to send, or None if its player has no seat any more."""
    if (roster := rosters([campaign_id]).get(campaign_id)) is None:
        return [None for _ in screens]
    missed = {seq: missed_after(roster, seq) for seq in {screen.seq for screen in screens}}
    painter = painting.Painter()
    store = UnitOfWork()

    def update(screen: Screen) -> list[str] | None:
        if screen.player_id not in roster.members:
            return None
        if (gap := missed[screen.seq]) is None:
            screen.seq = roster.last_seq
            return [frames.RELOAD]
        table = Table(roster, roster.members[screen.player_id], store, screen.sheet_id)
        stale = painting.ALL if screen.is_new else painting.showing({*gap.touched, *touched})
        pieces = [entry.for_player(screen.player_id) for entry in gap.entries]
        for panel in stale:
            html = painter.paint(panel, table)
            # An unchanged panel is not sent: that alone could tell of a hidden change.
            if screen.drawn.get(panel.id) != hash(html):
                screen.drawn[panel.id] = hash(html)
                pieces.append(frames.partial(panel.id, "innerMorph", html))
        screen.seq, screen.is_new = roster.last_seq, False
        return [*pieces, frames.position(screen.seq)]

    return [update(screen) for screen in screens]


def missed_after(roster: Roster, seq: int) -> Missed | None:
    """None when a reload would be quicker, or the browser is ahead of a restored database."""
    if seq == roster.last_seq:
        return Missed([], set())
    events = roster.campaign.events.filter(seq__gt=seq, seq__lte=roster.last_seq)
    entries = events.filter(quiet=False).order_by("seq")[: FAR_BEHIND + 1]
    if seq > roster.last_seq or len(entries) > FAR_BEHIND:
        return None
    touched = set(" ".join(events.values_list("touched", flat=True).distinct()).split())
    numbers = [id_of(ref) for ref in touched if kind_of(ref) == "entry"]
    amended = roster.campaign.events.filter(seq__in=[n for n in numbers if n <= seq])
    # Amendments go first: a browser that is cut off resumes from the last new entry that it got.
    earlier = [frames.Rendered(event, amended=True) for event in amended]
    return Missed([*earlier, *map(frames.Rendered, entries)], touched)
