from sessions.log.facts import Fact


class BoardChanged(Fact):
    """It says nothing, so that what is wiped is gone. Open pages are told by a signal."""

    kind = "board"
    is_quiet = True
