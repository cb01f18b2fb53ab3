"""What every part of a definition has in common, and how it describes itself to the builder."""

import unicodedata
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from rules.fields import CONTROLS
from rules.names import suggestion

UNSHOWN = ("kind", "id", "removed", "version", "extends")
WORDS = ("kind", "who", "target", "tone", "drops", "by", "turns", "lasts", "accent", "portrait")


@dataclass(frozen=True)
class Shown:
    """A setting's label and hint. With `kinds`, it is for parts of those kinds alone."""

    label: str
    hint: str = ""
    kinds: str = ""
    rare: bool = False  # folded away until it is wanted
    long: bool = False

    def suits(self, kind: str) -> bool:
        return not self.kinds or kind in self.kinds.split()


def as_text(between: str) -> BeforeValidator:
    """Text is the same however its accents and line ends were saved, or if it came as a list."""

    def tidy(raw: Any) -> Any:
        if isinstance(raw, list) and all(isinstance(each, str | int) for each in raw):
            raw = between.join(map(str, raw))
        if isinstance(raw, bool):
            return "yes" if raw else "no"
        if not isinstance(raw, str | int):
            return raw
        return unicodedata.normalize("NFC", CONTROLS.sub("", str(raw))).strip()

    return BeforeValidator(tidy)


Name = Annotated[str, Field(max_length=40), as_text(" ")]
Called = Annotated[Name, Shown("Name")]
Words = Annotated[str, Field(max_length=400), as_text(", ")]
Names = Annotated[str, Field(max_length=2000), as_text(", ")]
Prose = Annotated[str, Field(max_length=4000), as_text("\n")]
Page = Annotated[str, Field(max_length=30_000), as_text("\n")]
Whole = Annotated[int, Field(ge=-9999, le=9999)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    called: ClassVar[str]

    @classmethod
    def settings(cls, kind: str = "") -> dict[str, Shown]:
        return {
            key: shown
            for key, field in cls.model_fields.items()
            for shown in field.metadata
            if isinstance(shown, Shown) and shown.suits(kind)
        }

    def given(self) -> dict[str, Any]:
        """The settings that are not at their defaults."""
        fields = type(self).model_fields
        return {key: value for key, value in self if key in fields and value != fields[key].default}

    @model_validator(mode="before")
    @classmethod
    def knows_each_key(cls, raw: Any) -> Any:
        for key in raw if isinstance(raw, dict) else ():
            if key not in cls.model_fields:
                typed = key[:40].encode(errors="replace").decode()  # JSON can hold broken text
                hint = suggestion(typed, cls.model_fields)
                raise ValueError(f"There is no setting called “{typed}”. {hint}")
        return raw

    @field_validator(*WORDS, mode="before", check_fields=False)
    @classmethod
    def in_any_case(cls, word: Any) -> Any:
        return word.strip().lower() if isinstance(word, str) else word

    @model_validator(mode="after")
    def has_only_its_own_settings(self) -> Self:
        kind = getattr(self, "kind", "")
        if strays := self.model_fields_set - {*self.settings(kind), *UNSHOWN}:
            raise ValueError(f"The kind “{kind}” has no setting called “{min(strays)}”.")
        return self
