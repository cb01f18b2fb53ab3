"""The mistakes that a sheet's fields can have."""

from rules.errors import Refusal
from rules.fields import Items
from rules.games.homemade import building, layout
from rules.games.homemade.building import Bases
from rules.games.homemade.checking.changes import check_options
from rules.games.homemade.checking.formulas import check_condition, check_formula
from rules.games.homemade.checking.mistakes import PROBLEMS, Mistake, Mistakes, Place
from rules.games.homemade.definition import Definition, SheetField
from rules.games.homemade.layout import Layout
from rules.games.homemade.playing import tables
from rules.games.homemade.reading import Circle, Reader
from rules.games.homemade.scope import lonely
from rules.items import WHOLE
from rules.names import find, listed, plain
from rules.sheet import Sheet


def check_fields(definition: Definition, bases: Bases, found: Mistakes) -> None:
    live = [(n, spec) for n, spec in enumerate(definition.field) if not spec.removed]
    for n, spec in live:
        with found.at("field", n, "start"):
            layout.slot(spec.model_copy(update={"column": ()}))
        for m, column in enumerate(spec.column):
            with found.at("field", n, "column", m, "start"):
                layout.slot(layout.as_field(column))
                if column.kind == "number" and not WHOLE.fullmatch(column.start or "0"):
                    raise Refusal("This must be a whole number.")
    if not found:
        laid_out = building.layout_of(definition, bases)
        for n, spec in live:
            check_field(spec, ("field", n), laid_out, found)


def check_field(spec: SheetField, place: Place, laid_out: Layout, found: Mistakes) -> None:
    blank = Sheet({}, {})
    keys = {"computed": ["formula"], "counter": ["maximum", "start"], "number": ["start"]}
    for key in keys.get(spec.kind, []):
        with found.at(*place, key):
            if not (text := getattr(spec, key)) and key == "formula":
                raise Refusal(PROBLEMS["missing"])
            check_formula(text, Fresh(laid_out, blank), dice=key != "formula")
            is_fixed = laid_out.definition.extends or spec.who == "monsters"
            if is_fixed and key != "formula" and not WHOLE.fullmatch(text or "0"):
                raise Refusal("Only a plain number can go here, since nobody rolls for this field.")
            if key == "formula":
                check_circle(Reader(laid_out, blank), spec.name)
    slot = laid_out.own[plain(spec.name)]
    with found.at(*place, "options"):
        if spec.kind == "choice" and not slot.options:
            raise Refusal("List the options, with commas between.")
        if spec.kind == "choice" and spec.start not in (
            "",
            *(o.name for o in slot.options.values()),
        ):
            raise Refusal(f"It starts as “{spec.start}”, which is not one of these.")
    with found.at(*place, "only_if"):
        check_condition(spec.only_if, Fresh(laid_out, blank))
    with found.at(*place, "slots"):
        check_formula(spec.slots, Fresh(laid_out, blank), dice=False)
    with found.at(*place, "for_monsters"):
        check_formula(spec.for_monsters, Fresh(laid_out, blank), dice=False)
    with found.at(*place, "bulk"):
        if spec.bulk and find(slot.columns, spec.bulk, "column").spec.kind not in (
            "number",
            "tick",
        ):
            raise Refusal("That column must be a number or a tick box.")
    with found.at(*place, "table"):
        for name in tables.names_in(spec.table, laid_out):
            laid_out.table(name)


class Fresh(Reader):
    """One name's mistake must not leave the next one half worked out."""

    def __call__(self, name: str) -> int:
        return Reader(self.layout, self.sheet)(name)


def check_grants(laid_out: Layout, found: Mistakes) -> None:
    scope = lonely(laid_out, Sheet({}, {}))
    for n, spec in enumerate(laid_out.definition.field):
        check_options(() if spec.removed else spec.option, ("field", n, "option"), scope, found)
        for m, option in enumerate(spec.option):
            with found.at("field", n, "option", m, "cost"):
                if option.cost and spec.kind == "choice":
                    raise Refusal("Nobody pays for a choice's option. Put this among its changes.")


def check_look(laid_out: Layout, found: Mistakes) -> None:
    numbers = ("number", "counter", "die", "computed")
    for key, kinds in (
        ("top", ("counter",)),
        ("stats", numbers),
        ("summary", (*numbers, "text", "choice")),
    ):
        known = {plain(each.name): each for each in laid_out.of_kind(*kinds)}
        with found.at(key):
            for name in listed(getattr(laid_out.definition, key)):
                find(known, name, " or ".join(kinds))


def check_first_items(definition: Definition, bases: Bases, found: Mistakes) -> None:
    """A sheet with more than a list can hold could be saved as a file, and never opened."""
    for n, spec in enumerate(definition.field):
        count = len(listed(spec.start)) + bool(spec.table)
        if spec.kind == "list" and count > Items.most and not spec.removed:
            found.append(Mistake(("field", n, "start"), f"A list holds {Items.most} items."))


def check_circle(reader: Reader, name: str) -> None:
    try:
        reader(name)
    except Circle:
        raise
    except Refusal:
        pass  # another field's mistake, which is named there
