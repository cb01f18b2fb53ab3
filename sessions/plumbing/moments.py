"""A date and time as JSON holds it."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator


def in_utc(text: str) -> str:
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None or not 1900 < moment.year < 9000:
        raise ValueError("it must be a likely date and time, with its offset from UTC")
    return moment.astimezone(UTC).isoformat()


Moment = Annotated[str, AfterValidator(in_utc)]
