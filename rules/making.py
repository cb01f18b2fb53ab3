"""Making a character: a game's steps, taken one by one or all at once by chance."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.fields import Values
from rules.moves import Move, Play
from rules.reports import Report
from rules.sheet import Sheet

STEP = "_step"  # the id of the step that is due; a finished sheet has none


@dataclass(frozen=True)
class Step:
    title: str
    move: Move
    by_chance: Callable[[Play], Values] = lambda play: {}
    applies: Callable[[Sheet], bool] = lambda sheet: True  # the first one always does


@dataclass(frozen=True)
class Making:
    steps: Sequence[Step]
    # Starts the fields that are new to a finished sheet, given those of the edition that it had.
    start_new: Callable[[Sheet, Collection[str], Dice], None] = lambda sheet, had, dice: None
    afterwards: Callable[[Play], object] = lambda play: None  # when the last step is taken

    def begin(self, sheet: Sheet) -> None:
        sheet[STEP] = self.steps[0].move.id

    def due(self, sheet: Sheet) -> Step | None:
        due = sheet[STEP]
        return next((step for step in self.steps if step.move.id == due), None) if due else None

    def keep_place(self, sheet: Sheet, earlier: "Making") -> None:
        """If the step that was due has been renamed or removed, no earlier one is taken again."""
        if not (due := earlier.due(sheet)) or self.due(sheet):
            return
        place = earlier.steps.index(due)
        if len(self.steps) != len(earlier.steps):
            passed = {each.move.id for each in earlier.steps[:place]}
            ends = (n for n, each in enumerate(self.steps, 1) if each.move.id in passed)
            place = max(ends, default=0)
        sheet[STEP] = next((e.move.id for e in self.steps[place:] if e.applies(sheet)), None)

    def catch_up(self, sheet: Sheet, had: Collection[str], dice: Dice) -> None:
        """Give a sheet what its game has gained since an edition that had these fields."""
        if not sheet[STEP]:
            self.start_new(sheet, had, dice)
        elif not self.due(sheet):
            self.begin(sheet)

    def take(self, play: Play, step_id: str, choices: Mapping[str, object]) -> Report | None:
        step = self.due(play.actor)
        if step is None or step.move.id != step_id:
            raise Refusal(f"{play.actor.name} is not at that step.")
        report = step.move.make(play, choices)
        later = self.after(step, play.actor)
        play.actor[STEP] = later[0].move.id if later else None
        if not later:
            self.afterwards(play)
        return report

    def after(self, step: Step, sheet: Sheet) -> list[Step]:
        return [each for each in self.steps[self.steps.index(step) + 1 :] if each.applies(sheet)]

    def finish(self, play: Play, first: Mapping[str, object] = {}) -> Report:
        """Take the steps that are left by chance, which makes the result legal by construction.

        `first` is what its player has already chosen for the one that is due, but for blanks.
        """
        play, lines = replace(play, by_chance=True), []
        while step := self.due(play.actor):
            chosen, first = {key: value for key, value in first.items() if value != ""}, {}
            if report := self.take(play, step.move.id, step.by_chance(play) | chosen):
                lines += report.get("lines", [])
        return {"title": f"{play.actor.name} is rolled up", "lines": lines}
