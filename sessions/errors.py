from typing import Any

from rules.dice import FormulaError
from rules.errors import Refusal


class NotFound(Refusal):
    """Also for what exists but is not this player's to see."""


class NotAllowed(Refusal):
    pass


class NotInCampaign(Refusal):
    def __init__(self) -> None:
        super().__init__("That can be done only in a campaign.")


class TooFast(Refusal):
    pass


class Conflict(Refusal):
    """An edit was made to a value that someone else had changed meanwhile."""

    def __init__(self, message: str, theirs: Any) -> None:
        super().__init__(message)
        self.theirs = theirs


class Unavailable(Refusal):
    """The server's fault."""


class NotStored(Unavailable):
    """The database is away or full. The action should be sent again, with the same key."""


STATUSES = {NotAllowed: 403, NotFound: 404, Conflict: 409, TooFast: 429}
STATUSES |= {Unavailable: 503, NotStored: 503}


def status_of(refusal: Refusal) -> int:
    return STATUSES.get(type(refusal), 400)


def details_of(refusal: Refusal) -> dict[str, Any]:
    details: dict[str, Any] = {"detail": str(refusal)}
    if refusal.field:
        details["field"] = refusal.field
    if isinstance(refusal, NotStored):
        details["retry"] = True
    if isinstance(refusal, TooFast):
        details["too_fast"] = True
    if isinstance(refusal, Conflict):
        details["theirs"] = refusal.theirs
    if isinstance(refusal, FormulaError):
        details["place"] = [refusal.start, refusal.end]
    return details
