"""What a move asks its player, as the fields of a form."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from rules.errors import Refusal
from rules.fields import Choice, Field, Number, Option, Several, Text, Toggle, Values
from rules.games.homemade.definition import Ask, GameMove
from rules.games.homemade.language import wording
from rules.games.homemade.language.formulas import formula, holds, names_in
from rules.games.homemade.layout import ITEM_NAME, Slot, item_name
from rules.games.homemade.playing import answers, costs
from rules.games.homemade.reading import Reader
from rules.games.homemade.scope import Scope
from rules.names import ident, path, plain
from rules.sheet import Sheet
from rules.world import BareWorld

OF_EACH = ("stat", "item", "items", "friend", "track")  # their `only_if` is put to each option
HIGHEST = "highest"  # what a stat can start at, besides one by name


def input_id(ask: Ask) -> str:
    return answers.input_id(ask.kind, ask.name)


def is_habit(ask: Ask) -> bool:
    """Whether the answer is likely to be the same next time, as a stat or a weapon is."""
    is_needed = ask.kind in ("item", "track") and not ask.optional
    return ask.by == "you" and (ask.kind == "stat" or is_needed)


@dataclass(frozen=True)
class Questions:
    """Those of one move, as they are put to one sheet: its maker's, or its target's."""

    move: GameMove
    scope: Scope
    sheet: Sheet
    world: BareWorld
    shows_stats: bool = True

    def fields(self, asks: Sequence[Ask]) -> list[Field]:
        return [field for ask in asks if (field := self.field(ask))]

    def field(self, ask: Ask) -> Field | None:
        if ask.kind not in OF_EACH and not holds(ask.only_if, self.scope):
            return None
        key, name, hint = input_id(ask), ask.name, ask.hint
        match ask.kind:
            case "number":
                return Number(key, name, hint=hint, default=ask.start, low=ask.least, high=ask.most)
            case "tick":
                return Toggle(key, name, hint=hint or self.effect_of(ask))
            case "text":
                return Text(key, name, hint=hint, longest=200)
        options = [each for each in self.options(ask) if self.offers(ask, each)]
        if ask.kind == "items":
            return Several(
                key,
                name,
                hint=hint,
                options=options,
                is_open=len(self.move.ask) == 1 and not self.move.roll,
            )
        if not options and ask.kind != "item":
            return None
        is_optional = ask.optional or ask.kind == "item"
        widget = {"stat": "tiles", "option": "list"}.get(ask.kind, "chips")
        usual = "" if ask.optional or not options else self.usual(ask, options)
        return Choice(
            key,
            name,
            hint=hint,
            options=options,
            default=usual,
            optional=is_optional,
            widget=widget,
        )

    def options(self, ask: Ask) -> list[Option]:
        layout, sheet = self.scope.layout, self.sheet
        match ask.kind:
            case "choice":
                found = answers.options_in(ask.options).items()
                return [
                    Option(key, label, "" if n is None else str(n)) for key, (label, n) in found
                ]
            case "stat":
                stats = answers.stats_of(ask, layout).items()
                return [Option(key, slot.name, self.shown(slot)) for key, slot in stats]
            case "friend":
                return [Option(s.ref, s.name) for s in self.world.party() if s.ref != sheet.ref]
            case "track":
                return [Option(each.sheet.ref, each.name) for each in self.world.tracks()]
        slot = answers.list_of(ask, layout)
        items = sheet.items(slot.field.id)
        if ask.kind != "option":
            return [Option(item["id"], item[ITEM_NAME], detail(slot, item)) for item in items]
        # What is carried can be had twice, and what is learnt can't.
        had = () if slot.spec.carried else {item_name(item[ITEM_NAME]) for item in items}
        return [
            Option(ident(key), each.name, costs.told(each.cost, self.scope), note=each.text)
            for key, each in slot.options.items()
            if key not in had and holds(each.only_if, self.scope)
        ]

    def shown(self, stat: Slot) -> str:
        reader = Reader(self.scope.layout, self.sheet)
        return stat.field.show(reader.safely(stat.name)) if self.shows_stats else ""

    def offers(self, ask: Ask, option: Option) -> bool:
        if ask.kind not in OF_EACH or not ask.only_if:
            return True
        one = ask.model_copy(update={"kind": "item"}) if ask.kind == "items" else ask
        answer = answers.answer(one, self.scope, self.sheet, option.id, self.world)
        return holds(ask.only_if, self.scope.answered({plain(ask.name): answer}))

    def usual(self, ask: Ask, options: Sequence[Option]) -> str:
        layout = self.scope.layout
        if ask.kind == "stat" and (ask.by == "target" or plain(ask.usually) == HIGHEST):
            reader = Reader(layout, self.sheet)
            return max(options, key=lambda each: reader.safely(each.label)).id
        if ask.kind == "item":
            return self.best_item(ask, options)
        if ask.kind == "track" and len(options) > 1:
            return ""  # a guess would mark the wrong card
        usual = (each.id for each in options if ident(each.label) == ident(ask.usually))
        return next(usual, options[0].id)

    def best_item(self, ask: Ask, options: Sequence[Option]) -> str:
        """By the first column that the move rolls with, so that it is never the rations."""
        slot = answers.list_of(ask, self.scope.layout)
        used = [slot.columns.get(name) for name in columns_used(self.move, plain(ask.name))]
        column = next((c for c in used if c and c.spec.kind in ("die", "number")), None)
        if column is None:
            return options[0].id
        items = {o.id: self.sheet.part(f"{slot.field.id}.{o.id}", {}) for o in options}
        best = max(items, key=lambda key: int(column.of(items[key])))
        stands_out = int(column.of(items[best])) > int(column.field.default)
        return best if stands_out or ask.only_if or column.spec.kind != "die" else ""

    def effect_of(self, tick: Ask) -> str:
        effects = [f"{tick.dice:+}d"] if tick.dice else []
        with suppress(Refusal):  # it may depend on another answer
            if tick.adds:
                adds = wording.said(formula(tick.adds).bound(self.scope).tree)
                effects.insert(0, adds if adds.startswith("−") else f"+{adds}")
        cost = costs.told(tick.cost, self.scope)
        return " ".join([*effects, f"({cost})"] if cost else effects)


def columns_used(move: GameMove, answer: str) -> list[str]:
    changes = (*(c for outcome in move.outcome for c in outcome.changes), *move.changes)
    texts = [*(part.roll for part in move.part), move.roll, *(each.amount for each in changes)]
    paths = (path(name) for name in names_in(" ".join(texts)))
    return [steps[1] for steps in paths if steps[0] == answer and steps[1:]]


def detail(slot: Slot, item: Values) -> str:
    """Its first two figures that are not nothing, such as “d8, Armour 1”."""
    told = []
    for name, column in slot.columns.items():
        value = item.get(column.field.id, column.field.default)
        is_bulk = name == plain(slot.spec.bulk)
        if column.spec.kind in ("number", "die") and int(value) and not is_bulk:
            shown = column.field.show(value)
            told.append(shown if column.spec.kind == "die" else f"{column.name} {shown}")
    return ", ".join(told[:2])
