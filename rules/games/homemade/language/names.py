"""What a formula can ask about: a name's number, the dice as they fell, and a table's row."""

from collections import Counter
from typing import NamedTuple, Protocol

from rules.errors import Refusal

OWN, AGAINST, OUTCOME = "roll", "against", "outcome"
BUILT_IN = (OWN, AGAINST, OUTCOME)  # a field of the same name hides one of these
FACES = ""  # among a formula's names, this says that it looks at the faces of the roll


class Fall(NamedTuple):
    """How one part of a roll came out."""

    total: int
    faces: tuple[int, ...] = ()  # in order. One that was cancelled is 0
    natural: int = 0  # what the dice that were kept add up to
    alike: int = 0  # the most that show one face

    @classmethod
    def of(cls, total: int, faces: list[int], kept: list[int], shown: list[int]) -> "Fall":
        alike = max(Counter(shown).values()) if len(shown) > 1 else len(shown)
        return cls(total, tuple(sorted(faces)), sum(kept), alike)

    def measure(self, what: str) -> int:
        match what:
            case "":
                return self.total
            case "natural":
                return self.natural
            case "highest" | "lowest":
                return self.faces[-1 if what == "highest" else 0] if self.faces else 0
            case "alike":
                return self.alike
            case "dice":
                return len(self.faces)
        raise Refusal(f"Dice have a highest, lowest, natural, alike and dice, but no “{what}”.")


class Names(Protocol):
    def __call__(self, name: str) -> int:
        """For whatever is yes or no, this is a `bool`."""

    def fall(self, name: str) -> Fall: ...

    def row(self, table: str, number: int) -> int: ...
