from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from rules.errors import Refusal

Values = dict[str, Any]


@dataclass(frozen=True)
class Field:
    kind: ClassVar[str]  # by which templates choose how to draw it

    id: str
    label: str
    _: KW_ONLY
    hint: str = ""
    default: Any = None
    tucked: str = ""  # in a move's form, the name of a fold that keeps it out of the way
    also: Sequence[str] = ()  # other names that books and files have for it

    def clean(self, raw: object) -> Any:
        raise NotImplementedError

    def show(self, value: Any) -> str:
        return str(value)

    def note(self, value: Any) -> str:
        """A word to go with the value, such as the name of a rating."""
        return ""

    def refusal(self, problem: str) -> Refusal:
        return Refusal(f"{self.label} {problem}.", self.id)


def defaults_of(fields: Iterable[Field]) -> Values:
    return {field.id: field.default for field in fields}


def check_known(fields: Sequence[Field], raw: Mapping[str, object]) -> None:
    if unknown := raw.keys() - {field.id for field in fields}:
        known = ", ".join(field.id for field in fields) or "nothing"
        raise Refusal(f"There is no “{min(unknown)}” to choose here. It takes: {known}.")


def clean_all(fields: Sequence[Field], raw: Mapping[str, object]) -> Values:
    check_known(fields, raw)
    return {field.id: field.clean(raw.get(field.id, field.default)) for field in fields}
