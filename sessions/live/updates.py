"""Bringing a campaign's screens up to date: the entries that each lacks, then its changed parts."""

import weakref
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from sessions import log
from sessions.live import frames, json_frames
from sessions.models import Change
from sessions.parts.tree import PartTree
from sessions.state import long_texts
from sessions.state.mirror import Mirror, Stale
from sessions.state.projection import Projection
from sessions.state.roster import ONLOOKER, Roster, rosters
from sessions.state.topics import OUTSIDE, SEATS
from sessions.writing.action import Signal
from sessions.writing.batch import Commit

FAR_BEHIND = 500


@dataclass(eq=False)
class Screen:
    """What one browser tab is showing."""

    player_id: int
    seq: int
    sheet_id: int | None = None
    wants_json: bool = False  # a program's, which is sent events and no HTML
    digests: Collection[str] = ()  # of the panels that came with its page
    is_onlooker: bool = False  # a second screen, which others than its player look at
    panel: str | None = None  # the only one that it has
    tree: PartTree | None = None  # None until it has been sent its panels

    @property
    def viewer_id(self) -> int:
        return ONLOOKER.id if self.is_onlooker else self.player_id


class Updater:
    """Keeps a mirror of one campaign. For one thread at a time."""

    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self.mirror: Mirror | None = None
        self.signals: dict[int, Sequence[Signal]] = {}  # heard of events that are still to be read

    def is_next(self, commits: Sequence[Commit]) -> bool:
        first = self.mirror.roster.last_seq + 1 if self.mirror else 0
        return bool(commits) and all(c.event.seq == n for n, c in enumerate(commits, first))

    def push(self, screens: Sequence[Screen], commit: Commit) -> list[str] | None:
        """The quick way, with no query, for an event that changes no part. None if it won't do."""
        event = commit.event
        if commit.changes or event.touched or not self.mirror or not self.is_next([commit]):
            return None
        if any(screen.seq != event.seq - 1 or not screen.tree for screen in screens):
            return None
        news = frames.News(commit)
        self.mirror.roster.last_seq = event.seq
        for screen in screens:
            screen.seq = event.seq
        return [news.for_player(each.viewer_id) + frames.position(event.seq) for each in screens]

    def update(
        self,
        screens: Sequence[Screen],
        commits: Sequence[Commit] = (),
        topics: Collection[str] = (),
    ) -> list[list[str] | None]:
        """For each screen, the pieces to send, or None if its player has no seat any more.

        Unless `commits` are just the next ones, the database is asked what has happened.
        """
        try:
            return self.attempt(screens, commits, set(topics))
        except BaseException:
            self.mirror = None
            for screen in screens:
                screen.tree = None
            raise

    def attempt(
        self, screens: Sequence[Screen], commits: Sequence[Commit], topics: set[str]
    ) -> list[list[str] | None]:
        if not all(screen.tree or screen.wants_json for screen in screens):
            topics.add(OUTSIDE)
        if topics or not self.is_next(commits) or amend_each_other(commits):
            self.signals |= {each.event.seq: each.signals or () for each in commits}
            commits = self.read_commits(topics)
        stale = self.follow(commits, topics)
        if (mirror := self.mirror) is None:
            return [None for _ in screens]
        roster = mirror.roster
        behind = {each.seq for each in screens if not each.wants_json}
        gaps = {seq: gap_after(roster, seq, commits) for seq in behind}

        def pieces(screen: Screen) -> list[str] | None:
            if screen.player_id not in roster.members:
                return None
            if screen.wants_json:
                return json_frames.since(roster, screen.seq, screen.viewer_id, commits)
            if (gap := gaps[screen.seq]) is None:
                return [frames.RELOAD]
            news = [each.for_player(screen.viewer_id) for each in gap]
            return [*news, *redraw(mirror, screen, stale), frames.position(roster.last_seq)]

        updates = [pieces(screen) for screen in screens]
        for screen in screens:
            screen.seq = roster.last_seq
        return updates

    def read_commits(self, topics: set[str]) -> list[Commit]:
        """Those since the mirror's. If they would not bring it up to date, it is dropped."""
        now = rosters([self.campaign_id]).get(self.campaign_id)
        then = self.mirror.roster if self.mirror else None
        heard, self.signals = self.signals, {}
        if not now or not then or not 0 <= now.last_seq - then.last_seq <= FAR_BEHIND:
            topics.add(SEATS)
            return []
        # Nothing numbers a player's new name, or a character's coming to a shelf.
        if now.members != then.members or (OUTSIDE in topics and now.campaign.is_shelf):
            topics.add(SEATS)
        if now.last_seq == then.last_seq:
            return []
        span = {"campaign": now.campaign, "seq__range": (then.last_seq + 1, now.last_seq)}
        changes = defaultdict(list)
        for change in long_texts.in_full(Change.objects.filter(**span).order_by("pk")):
            changes[change.seq].append(change)
        events = now.campaign.events.filter(**span).order_by("seq")
        return [Commit(each, changes[each.seq], heard.get(each.seq)) for each in events]

    def follow(self, commits: Sequence[Commit], topics: set[str]) -> Stale | None:
        """The parts that may have changed, or None if any may have."""
        changes = [change for commit in commits for change in commit.changes]
        topics |= {topic for commit in commits for topic in commit.event.touched.split()}
        if self.mirror and self.mirror.can_follow(changes, topics):
            self.mirror.roster.last_seq = max(
                [self.mirror.roster.last_seq, *(c.event.seq for c in commits)]
            )
            return self.mirror.follow(changes, topics)
        roster = rosters([self.campaign_id]).get(self.campaign_id)
        self.mirror = new_mirror(roster) if roster else None
        return None


def amend_each_other(commits: Sequence[Commit]) -> bool:
    """A commit holds its event as it was written, and not as a later one has left it."""
    touched = {topic for each in commits[1:] for topic in each.event.touched.split()}
    return any(log.topic_of(each.event) in touched for each in commits[:-1])


def new_mirror(roster: Roster) -> Mirror:
    """Its drawn parts refer to each other, but are freed with it and not left to the collector."""
    mirror = Mirror(roster)
    weakref.finalize(mirror, forget_all, mirror.projections.values()).atexit = False
    return mirror


def forget_all(projections: Iterable[Projection]) -> None:
    for each in projections:
        each.memo.clear()


def redraw(mirror: Mirror, screen: Screen, stale: Stale | None) -> Iterator[str]:
    table = mirror.table(screen.viewer_id)
    if screen.tree and stale is not None:
        return map(frames.swap, screen.tree.check_some(table, stale[table.store]))
    screen.tree = screen.tree or PartTree(screen.sheet_id, screen.panel)
    had, screen.digests = screen.digests, ()
    swaps = screen.tree.check_all(table)
    return (frames.swap(each) for each in swaps if not (had and each.digest in had))


def gap_after(
    roster: Roster, seq: int, commits: Sequence[Commit] = ()
) -> list[frames.Piece] | None:
    """None when a reload would be quicker, or the browser is ahead of a restored database."""
    if seq >= roster.last_seq:
        return [] if seq == roster.last_seq else None
    known = [each for each in commits if each.event.seq > seq]
    if len(known) == roster.last_seq - seq:
        touched: Iterable[str] = (each.event.touched for each in known)
        return [*amended(roster, seq, touched), *map(frames.News, known)]
    events = roster.campaign.events.filter(seq__range=(seq + 1, roster.last_seq))
    entries = events.filter(quiet=False).order_by("seq")[: FAR_BEHIND + 1]
    if len(entries) > FAR_BEHIND:
        return None
    touched = events.values_list("touched", flat=True).distinct()
    return [*amended(roster, seq, touched), *map(frames.Rendered, entries), frames.Missed()]


def amended(roster: Roster, seq: int, touched: Iterable[str]) -> list[frames.Piece]:
    """These go first: a browser that is cut off resumes from the last new entry that it got."""
    events = log.amended(roster.campaign, seq, touched)
    return [frames.Rendered(event, is_amended=True) for event in events]
