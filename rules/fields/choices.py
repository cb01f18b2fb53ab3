import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from rules.fields.base import Field
from rules.fields.text import Text

DIE_SIZES = (0, 2, 4, 6, 8, 10, 12, 20, 100)


@dataclass(frozen=True, kw_only=True)
class Toggle(Field):
    kind = "toggle"

    default: bool = False

    def clean(self, raw: object) -> bool:
        if (word := str(raw).lower()) not in ("true", "false"):
            raise self.refusal("must be true or false")
        return word == "true"

    def show(self, value: Any) -> str:
        return "on" if value else "off"


@dataclass(frozen=True)
class Option:
    id: str
    label: str
    detail: str = ""
    # Another choice that this one only goes with, as (field id, option id).
    needs: tuple[str, str] | None = None
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class Choice(Field):
    """One of several options or, if optional, none: the empty string."""

    kind = "choice"

    options: Sequence[Option]
    default: str = ""
    optional: bool = False
    is_headed: bool = False  # its label is shown, since the options alone would not say enough
    # Or "tiles", "menu", "list" for long notes, "buttons" that each send the answer, or "targets"
    # for a choice that tapping a foe makes.
    widget: str = "chips"

    @classmethod
    def at_first(cls, field_id: str, label: str, options: Sequence[Option], **more: Any) -> Self:
        """One that starts at its first option, if it has any."""
        return cls(
            field_id, label, options=options, default=options[0].id if options else "", **more
        )

    def clean(self, raw: object) -> str:
        if raw == "" and self.optional:
            return ""
        if any(option.id == str(raw) for option in self.options):
            return str(raw)
        if len(named := [option.id for option in self.options if option.label == raw]) == 1:
            return named[0]  # as a program may send it
        choices = ", ".join(option.label for option in self.options)
        raise self.refusal(f"must be one of: {choices}" if choices else "has nothing to pick")

    def show(self, value: Any) -> str:
        return next((option.label for option in self.options if option.id == value), str(value))


@dataclass(frozen=True, kw_only=True)
class OpenChoice(Choice):
    """Its options may be changed in mid-campaign, so a value that is no longer one is kept."""

    def clean(self, raw: object) -> str:
        return Text(self.id, self.label, longest=2000).clean(raw)


@dataclass(frozen=True, kw_only=True)
class Die(Choice):
    """A size of die, such as "8" for a d8, or "0" for none."""

    options: Sequence[Option] = tuple(Option(str(n), f"d{n}" if n else "none") for n in DIE_SIZES)

    def clean(self, raw: object) -> str:
        size = re.fullmatch(r"(?:1?[dD])?([1-9]?[0-9]|100)|[nN]one", str(raw).strip())
        if size is None:
            raise self.refusal("must be a die up to d100, such as d6")
        return size[1] or "0"

    def show(self, value: Any) -> str:
        return f"d{value}" if str(value) != "0" else "none"


@dataclass(frozen=True, kw_only=True)
class Several(Field):
    """Any number of the options."""

    kind = "several"

    options: Sequence[Option]
    default: Sequence[str] = ()
    is_open: bool = False  # and not folded away

    def clean(self, raw: object) -> list[str]:
        one = Choice(self.id, self.label, options=self.options)
        given = raw if isinstance(raw, list | tuple) else [raw]
        chosen = (one.clean(each) for each in given if each != "")  # a form's way to say "none"
        return list(dict.fromkeys(chosen))
