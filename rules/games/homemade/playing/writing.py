"""What a move does to sheets' words and lists: an injury is written in, a torch is used up."""

import re

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.fields import USES, Items, Text, Values
from rules.games.homemade import statlines
from rules.games.homemade.definition import Change, Option
from rules.games.homemade.language.clauses import NAME
from rules.games.homemade.layout import ITEM_NAME, Slot, item_name
from rules.games.homemade.playing import rolling, tables
from rules.games.homemade.playing.changes import Subject, about
from rules.games.homemade.scope import NOTHING, Scope
from rules.names import find, path, plain
from rules.reports import Line
from rules.sheet import Sheet

BLANK = re.compile(rf"\[\[(?P<inner>[^\[\]]+)\]\]|{NAME.pattern}")
BETWEEN_ITEMS = ";"  # in a table's row
NO_ITEM = ("", "nothing", "none")


def filled(text: str, scope: Scope, dice: Dice, lines: list[Line]) -> str:
    """`[[Armour]]` is a table, `[[Scars: @total]]` one of its rows, and `[[d6]]` a roll."""

    def fill(blank: re.Match[str]) -> str:
        if not (inner := blank["inner"]):
            return words_of(blank[2].strip("{}"), scope)
        name, _, row = inner.partition(":")
        if not row and plain(name) not in scope.layout.tables:
            number, rolled = rolling.amount_of(scope, inner, dice)
            lines.extend(rolled)
            return str(number)
        number, rolled = rolling.amount_of(scope, row or "0", dice)
        drawn = tables.drawn(scope.layout, name, dice, number if row else None)
        if faces := [face for line in (*rolled, drawn) for face in line["faces"]]:
            lines.append({"faces": faces, "text": name.strip()})
        return drawn["text"]

    return " ".join(BLANK.sub(fill, text).split())


def words_of(name: str, scope: Scope) -> str:
    if (answer := scope.answers.get(plain(name))) is not None:
        return answer.words
    if path(name)[0] not in scope.falls and name.lower() not in ("total", "margin"):
        slots, sheets, steps, _ = scope.owner(path(name))
        if steps == ("name",):
            return sheets[0].name
        if len(steps) == 1 and (slot := slots.get(steps[0])):
            return slot.field.show(slot.of(sheets[0])) if is_stored(slot) else str(scope(name))
    return str(int(scope(name)))


def is_stored(slot: Slot) -> bool:
    return slot.spec.kind not in ("computed", "list")


def apply(change: Change, to: Subject, scope: Scope, dice: Dice) -> tuple[list[Line], list[Option]]:
    """Also gives the options that have just been taken, whose own changes are then due."""
    slot, lines, taken = to.slots[0], list[Line](), list[str]()
    for sheet in (each for each in to.sheets if not each[NOTHING]):
        if slot.spec.kind != "list":
            text = written(sheet, slot, change.how, filled(change.amount, scope, dice, lines))
            taken.append(plain(text))
            told = about(
                scope, sheet, f"{slot.name}: {text}" if text else f"{slot.name} is cleared"
            )
        elif names := changed_items(change, sheet, slot, scope, dice, lines):
            taken += map(item_name, names if change.how == "gains" else ())
            told = about(scope, sheet, f"{change.how} {', '.join(names)}", between=" ")
        else:
            continue
        lines += [] if slot.spec.hidden else [told]
    return lines, [slot.options[key] for key in taken if key in slot.options]


def changed_items(
    change: Change, sheet: Sheet, slot: Slot, scope: Scope, dice: Dice, lines: list[Line]
) -> list[str]:
    if change.how == "loses":
        return removed(sheet, slot, change.amount, scope)
    text = filled(change.amount, scope, dice, lines)
    # A player's own words are one item, whatever marks they hold.
    return added(sheet, slot, [text] if NAME.match(change.amount) else text.split(BETWEEN_ITEMS))


def check(change: Change, slot: Slot) -> None:
    verbs = {"list": ("gains", "loses"), "choice": ("becomes",)}
    if change.how not in (fitting := verbs.get(slot.spec.kind, ("becomes", "gains"))):
        raise Refusal(f"With {slot.name}, say “{'” or “'.join(fitting)}”.")
    if slot.spec.kind == "choice" and not BLANK.search(change.amount):
        find(slot.options | dict.fromkeys(NO_ITEM), change.amount, "option")


def added(sheet: Sheet, slot: Slot, texts: list[str]) -> list[str]:
    """An option that is named with no details has the details of its own name."""
    assert isinstance(slot.field, Items)
    names = []
    for text in (each.strip()[:400] for each in texts if plain(each) not in NO_ITEM):
        if len(sheet.items(slot.field.id)) >= slot.field.most:
            raise slot.field.refusal(f"can hold {slot.field.most}")
        option = slot.options.get(plain(text))
        item = statlines.item(option.name if option else text, slot)
        had = (plain(each[ITEM_NAME]) for each in sheet.items(slot.field.id))
        is_learnt = item_name(text) in slot.options and not slot.field.is_carried
        if is_learnt and plain(item[ITEM_NAME]) in had:
            continue
        sheet.add(slot.field.id, **item)
        names.append(item[ITEM_NAME])
    return names


def removed(sheet: Sheet, slot: Slot, amount: str, scope: Scope) -> list[str]:
    """The items that were chosen for a question, or one by its name, or `every` one."""
    items = sheet.items(slot.field.id)
    answer = scope.answers.get(plain(amount)) if NAME.fullmatch(amount) else None
    if answer and answer.owner:
        refs = {each.ref for each in answer.owner.sheets}
        gone = [i for i in items if sheet.part(f"{slot.field.id}.{i['id']}", {}).ref in refs]
    else:
        gone = named(items, slot, answer.words if answer else amount)
        if len(gone) == 1 and plain(amount) == item_name(gone[0][ITEM_NAME]) and is_stack(gone[0]):
            sheet[f"{slot.field.id}.{gone[0]['id']}.{USES.id}"] -= 1
            return [f"a use of {gone[0][ITEM_NAME]}"]
    for item in gone:
        sheet.remove(slot.field.id, item["id"])
    return [item[ITEM_NAME] for item in gone]


def times_losable(sheet: Sheet, slot: Slot, text: str) -> int:
    """How often `removed` would find something of that name to take."""
    items = sheet.items(slot.field.id)
    found = [item for item in items if named([item], slot, text)]
    if item_name(text).startswith("every"):
        return min(len(found), 1)
    by_use = plain(text) == item_name(text)
    return sum(item[USES.id] if by_use and is_stack(item) else 1 for item in found)


def is_stack(item: Values) -> bool:
    return bool(item.get(USES.id, 0) > 1)


def named(items: list[Values], slot: Slot, text: str) -> list[Values]:
    """“Torch”, “every Torch”, “everything”, or only those like “everything (Level 0)”."""
    name, details = item_name(text), statlines.item(text, slot)
    cells = [each.field for each in slot.columns.values() if each.field.id in details]
    found = [
        item
        for item in items
        if name in ("everything", item_name(item[ITEM_NAME]), f"every_{item_name(item[ITEM_NAME])}")
        if all(item.get(c.id, None if c is USES else c.default) == details[c.id] for c in cells)
    ]
    return found if name.startswith("every") else found[-1:]


def written(sheet: Sheet, slot: Slot, how: str, text: str) -> str:
    text = "" if plain(text) in NO_ITEM else text
    if option := slot.options.get(plain(text)):
        text = option.name
    between = "\n" if slot.spec.kind == "notes" else "; "
    whole = between.join(filter(None, [slot.of(sheet), text])) if how == "gains" else text
    sheet[slot.field.id] = whole[: slot.field.longest if isinstance(slot.field, Text) else 400]
    return text
