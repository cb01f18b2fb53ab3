"""Questions in the middle of a move, which then waits for their answers."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from rules.asking import Question
from rules.errors import Refusal
from rules.fields import Choice, Field, Option, Several, Values, defaults_of
from rules.reports import Line
from rules.sheet import Sheet
from rules.world import BareWorld

Pick = Callable[[Sequence[Any]], Any]
CHOSEN = "chosen"


class Asker:
    def __init__(self, world: BareWorld, maker: Sheet, pick: Pick | None) -> None:
        """With `pick`, chance answers for everyone."""
        self.maker = maker
        self.world = world
        self.pick = pick
        self.asked = Counter[str]()

    def ask(
        self,
        sheet: Sheet,
        about: str,
        prompt: str,
        fields: Sequence[Field],
        lines: Sequence[Line] = (),
        button: str = "Go on",
    ) -> Values:
        """If a sheet changes while this waits, `about` keeps its answer from any other question."""
        if self.pick:
            return by_chance(fields, self.pick)
        name = f"{about} of {self.maker.ref} to {sheet.ref}"
        self.asked[name] += 1
        fields = [replace(f, is_headed=True) if isinstance(f, Choice) else f for f in fields]
        question = Question(f"{name}: {self.asked[name]}", prompt, fields, button, lines=lines)
        return self.world.ask(sheet, question)

    def one_of(
        self,
        sheet: Sheet,
        about: str,
        prompt: str,
        options: Sequence[Option],
        lines: Sequence[Line],
    ) -> str:
        field = Choice.at_first(CHOSEN, "Your choice", options, widget="buttons")
        return str(self.ask(sheet, about, prompt, [field], lines)[CHOSEN])

    def some_of(
        self,
        sheet: Sheet,
        about: str,
        prompt: str,
        options: Sequence[Option],
        count: int,
        lines: Sequence[Line],
    ) -> list[str]:
        """Nobody is asked if there is no choice to make."""
        if count <= 0 or len(options) <= count:
            return [each.id for each in options[: max(count, 0)]]
        if count == 1:
            return [self.one_of(sheet, about, f"{prompt}. Pick one", options, lines)]
        first = [each.id for each in options[:count]]
        field = Several(CHOSEN, f"Pick {count}", options=options, default=first, is_open=True)
        chosen = self.ask(sheet, f"{count} for {about}", prompt, [field], lines)[CHOSEN]
        if len(chosen) != count:
            raise Refusal(f"Pick {count}. That is {len(chosen)}.")
        return [each.id for each in options if each.id in chosen]


def is_open(field: Field) -> bool:
    """Whether there is anything to decide. A lone option that is already chosen is not."""
    return not isinstance(field, Choice) or any(o.id != field.default for o in field.options)


def by_chance(fields: Sequence[Field], pick: Pick) -> Values:
    chosen = defaults_of(fields)
    for field in fields:
        if isinstance(field, Choice) and field.options and (field.default or not field.optional):
            chosen[field.id] = pick(field.options).id
        elif isinstance(field, Several):
            left = [each.id for each in field.options]
            chosen[field.id] = [left.pop(pick(range(len(left)))) for _ in field.default]
    return chosen
