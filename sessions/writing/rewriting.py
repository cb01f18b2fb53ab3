"""A text that is saved whole must not overwrite a newer one unnoticed."""

from accounts.tokens import digest
from sessions.errors import Conflict
from sessions.writing.action import Action


def fingerprint(*texts: object) -> str:
    return digest("\n".join(map(str, texts)))[:16]


class Rewrite(Action):
    was: str | None = None  # the fingerprint of the text that its writer started from

    def check_unchanged(self, *stored: str) -> None:
        """Its text, after any title that is saved with it."""
        if self.was not in (None, fingerprint(*stored)):
            theirs = "\n".join(stored)
            raise Conflict("This was changed elsewhere. Save again to replace that.", theirs)
