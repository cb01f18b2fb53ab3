"""What a player keeps at their seat: saved rolls, and how they like to roll."""

from typing import Literal

from rules import chat
from rules.errors import Refusal
from rules.fields import Text
from sessions.state.table import Table
from sessions.state.topics import PREFERENCES
from sessions.writing.action import Action, Entry, private_note

ROLL = Text("text", "A saved roll", longest=520)
MAX_SAVED = 50


class SaveRoll(Action):
    """Keep a line such as `/r 2d6+@strong # Shove` as a button. Its comment is its name."""

    action: Literal["save_roll"] = "save_roll"
    text: str

    def run(self, table: Table) -> Entry:
        text = ROLL.clean(self.text)
        said = text and chat.read(text, table.house_rules["dialect"], table.numbers)
        if not isinstance(said, chat.RollCommand):
            raise Refusal("Type a roll to save, with its name after a #: 2d6+1 # Sneak", "text")
        name = said.line.comment or said.line.text
        saved = {each["name"]: each["text"] for each in saved_rolls(table)}
        if saved.get(name, text) != text:
            raise Refusal(
                f"“{name}” is saved already, as {saved[name]}. Forget it, or use another name.",
                "text",
            )
        rolls = [*without(table, name), {"name": name, "text": text}]
        if len(rolls) > MAX_SAVED:
            raise Refusal(f"You can keep {MAX_SAVED} rolls.", "text")
        return prefer(table, rolls=rolls)


class ForgetRoll(Action):
    action: Literal["forget_roll"] = "forget_roll"
    name: str

    def run(self, table: Table) -> Entry:
        return prefer(table, rolls=without(table, self.name))


class Prefer(Action):
    """Say whether you roll real dice, where the house rules allow them."""

    action: Literal["prefer"] = "prefer"
    real_dice: bool | None = None

    def run(self, table: Table) -> Entry:
        if self.real_dice and not table.house_rules["real_dice"]:
            raise Refusal("This campaign's house rules don't allow real dice.")
        return prefer(table, **self.model_dump(exclude={"action", "key"}, exclude_none=True))


def saved_rolls(table: Table) -> list[dict[str, str]]:
    return list(table.preferences(table.me.id).get("rolls", []))


def without(table: Table, name: str) -> list[dict[str, str]]:
    return [each for each in saved_rolls(table) if each["name"] != name]


def prefer(table: Table, **changed: object) -> Entry:
    seat = table.campaign.seats.filter(player=table.me.id)
    seat.update(preferences={**table.preferences(table.me.id), **changed})
    return private_note(table, "Saved.", PREFERENCES)
