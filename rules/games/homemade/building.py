"""From a definition to a game."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import get_args

from rules.combat.arena import Arena
from rules.errors import Refusal
from rules.fields import Computed, Field, Items, Values
from rules.game import EDITION, Game, Section
from rules.games.homemade.definition import Definition, SheetField
from rules.games.homemade.definition.sheet import Kind
from rules.games.homemade.language.formulas import formula, holds
from rules.games.homemade.layout import Layout, Slot, item_name
from rules.games.homemade.playing import clocks, fighting, making, standing, tables
from rules.games.homemade.playing.groups import scope_of
from rules.games.homemade.playing.moves import OwnMove
from rules.games.homemade.playing.resolving import Resolver
from rules.games.homemade.reading import Reader
from rules.games.homemade.scope import lonely
from rules.look import Credit, Look
from rules.moves import Play
from rules.names import find, ident, listed
from rules.reports import Line
from rules.scenes import Story
from rules.sheet import Sheet

NAMES = ["Ash", "Bramble", "Cinder", "Dov", "Esme", "Flint", "Greta", "Hob", "Isa", "Juniper"]
Bases = Mapping[str, Game]  # the games that can be extended


def as_stored(definition: Definition) -> Values:
    return {"version": 1, **definition.model_dump(mode="json", exclude_defaults=True)}


def family_of(definition: Definition) -> str:
    return definition.extends or ident(definition.id or definition.name) or "game"


def layout_of(definition: Definition, bases: Bases) -> Layout:
    base = base_of(definition, bases)
    return Layout.of(definition, base.own_fields if base else ())


def base_of(definition: Definition, bases: Bases) -> Game | None:
    if not definition.extends:
        return None
    return find(bases, definition.extends, "built-in game")


def build(definition: Definition, bases: Bases) -> Game:
    """For a definition that has been checked."""
    layout, stored = layout_of(definition, bases), as_stored(definition)
    if base := base_of(definition, bases):
        game = replace(base, making=making.extended(base.making, layout))
    else:
        game = own_game(layout)
    slots = [each for each in layout.own.values() if each.spec.who == "anyone"]
    digest = hashlib.sha256(json.dumps(stored, sort_keys=True).encode()).hexdigest()[:32]
    return replace(
        game,
        id=f"{game.id}{EDITION}{digest}",
        definition=stored,
        own_fields=[
            *game.own_fields,
            *(stored_field(s, layout) for s in slots if s.spec.kind != "computed"),
        ],
        computed=[computed(each, layout) for each in layout.of_kind("computed")],
        shared_fields=[each.field for each in layout.shared.values()],
        sections=sections(layout),
        shows=partial(shows, layout, {each.field.id: each.spec for each in layout.own.values()}),
        never_shown=frozenset(each.field.id for each in layout.own.values() if each.spec.hidden),
    )


def stored_field(slot: Slot, layout: Layout) -> Field:
    def count(sheet: Sheet) -> int:
        try:
            return formula(slot.spec.slots)(Reader(layout, sheet))
        except Refusal:  # it divides by zero just now
            return 0

    field = slot.field
    return replace(field, slots=count) if isinstance(field, Items) and slot.spec.slots else field


def shows(layout: Layout, specs: Mapping[str, SheetField], field: Field, sheet: Sheet) -> bool:
    spec = specs.get(field.id)
    return spec is None or (not spec.hidden and holds(spec.only_if, Reader(layout, sheet)))


def follow(layout: Layout, before: Sheet, sheet: Sheet) -> list[Line]:
    """Standing rules roll no dice and ask nobody, so they need no table."""
    rules = (each for each in layout.definition.rule if each.changes)
    states = standing.states(rules, lonely(layout, before))
    return Resolver(Arena({}, seed=0, keeps_log=True), sheet).follow(states, lonely(layout, sheet))


def grant(layout: Layout, play: Play, items: Items, name: str) -> list[Line]:
    lists = (each for each in layout.of_kind("list") if each.field.id == items.id)
    options = [each.options[key] for each in lists if (key := item_name(name)) in each.options]
    return Resolver(play.world, play.actor).grant(options, scope_of(play, layout))


def suggestions(layout: Layout, play: Play) -> dict[str, list[str]]:
    lists = (each for each in layout.of_kind("list") if each.options)
    return {each.field.id: [option.name for option in each.options.values()] for each in lists}


def sections(layout: Layout) -> list[Section]:
    titled: dict[str, list[str]] = {}
    for slot in layout.of_kind(*set(get_args(Kind)) - {"notes"}):
        titled.setdefault(slot.spec.section, []).append(slot.field.id)
    # What has no heading goes first, where it can't seem to belong under another's.
    return [Section(title, titled[title]) for title in sorted(titled, key=bool)]


def computed(slot: Slot, layout: Layout) -> Computed:
    def work(sheet: Sheet) -> int:
        return Reader(layout, sheet).safely(slot.name)

    spec, field = slot.spec, slot.field
    return Computed(
        field.id, slot.name, hint=spec.hint, also=field.also, work=work, signed=spec.signed
    )


def look_of(definition: Definition, layout: Layout) -> Look:
    def ids(names: str) -> list[str]:
        return [find(layout.own, name, "field").field.id for name in listed(names)]

    top, stats, summary = map(ids, (definition.top, definition.stats, definition.summary))
    return Look(top, stats, summary, definition.accent, definition.portrait, definition.scale)


def own_game(layout: Layout) -> Game:
    definition = layout.definition
    rules = [OwnMove(spec, layout) for spec in layout.moves.values()]
    has_fights = definition.fight.are_fought
    at_table = [rule for rule in rules if rule.spec.is_for_all and not rule.spec.hidden]
    own = [rule for rule in rules if not (rule.spec.is_for_all or rule.spec.hidden)]
    turns = [r for r in own if has_fights and (r.spec.target != "nobody" or r.spec.takes_turn)]
    free = [rule for rule in own if rule not in turns]
    return Game(
        id=family_of(definition),
        title=definition.name,
        blurb=definition.about,
        is_homemade=True,
        rules_page=definition.rules,
        look=look_of(definition, layout),
        credit=Credit(definition.author, definition.licence, definition.source, definition.credit),
        tables={each.name: each.read for each in definition.table},
        own_fields=[],
        making=making.making(layout),
        remarks=partial(standing.remarks, layout),
        follow=partial(follow, layout) if layout.rules_about else None,
        grant=partial(grant, layout),
        suggestions=partial(suggestions, layout),
        names=listed(definition.names) or NAMES,
        moves=[rule.move(folded=n > 0) for n, rule in enumerate(free)],
        shared_moves=[
            *(rule.move(folded=True) for rule in at_table),
            *([tables.move(layout)] if definition.table else []),
            *([clocks.move(layout.shared)] if layout.shared else []),
        ],
        tabletop=clocks.tabletop(layout.shared) if layout.shared else None,
        story=Story(gm_title=definition.gm or "GM"),
        combat=fighting.combat(definition, layout, rules, turns) if has_fights else None,
    )
