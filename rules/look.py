"""What a game says about how it is shown, and whose it is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator, StringConstraints

Accent = Literal["", "red", "orange", "gold", "green", "teal", "blue", "purple", "slate"]
Portrait = Literal["doodle", "plain"]


def measure(text: str) -> str:
    if text and not re.fullmatch(r"[0-9]+([.,][0-9]+)?(?![0-9.,/])[^\x00-\x1f]+", text):
        raise ValueError("Give a number and a unit, such as “5 feet” or “1.5 m”.")
    if re.match(r"[0-9]+,[0-9]{3}(?![0-9])", text):
        raise ValueError("That comma could be read two ways. Write 1000, or 1.5.")
    return text


Scale = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=30), AfterValidator(measure)
]


@dataclass(frozen=True)
class Look:
    """The first three hold fields' ids. Where one is empty, the sheet arranges itself."""

    top: Sequence[str] = ()  # the counters at the top
    stats: Sequence[str] = ()  # the large boxes beneath them
    summary: Sequence[str] = ()  # the line under the name
    accent: Accent = ""
    portrait: Portrait = "doodle"
    scale: str = ""  # what one square of a board stands for


@dataclass(frozen=True)
class Credit:
    author: str = ""
    licence: str = ""
    source: str = ""
    notice: str = ""  # all that the licence asks to be said, in Markdown

    @property
    def byline(self) -> str:
        by = f"By {self.author}" if self.author else ""
        return " · ".join(filter(None, (by, self.licence)))

    @property
    def link(self) -> str:
        """The source, if it is an address on the web. Any other is only words."""
        return self.source if re.fullmatch(r"https?://\S+", self.source, re.IGNORECASE) else ""
