"""Plays any game at random, by pressing what its pages offer."""

from contextlib import suppress
from random import Random

from rules.errors import Refusal
from rules.fields import Choice, Number, Several, Toggle
from sessions.features.offers import offering
from sessions.state.refs import SHARED


class Monkey:
    def __init__(self, people, seed):
        self.people, self.random = {person.id: person for person in people}, Random(seed)
        self.pick, self.anyone = self.random.choice, people[0]

    @property
    def gm(self):
        return self.people[self.anyone.table.roster.first_gm]

    def act(self):
        """One action that works, and its event."""
        while True:
            with suppress(Refusal):
                person, action, fields = self.pick(self.ideas())
                return person.do(action, **fields)

    def ideas(self):
        gm, table = self.gm, self.gm.table
        fight, character = table.world.current_fight, self.pick(table.playing())
        counter = self.pick(character.game.counters or [None])
        ideas = [
            (gm, "new_scene", {"title": self.pick(["", "A ditch"])}),
            (gm, self.pick(["start_session", "end_session", "roll_order"]), {}),
            (gm, "new_fight", {}),
            *self.moves(gm, SHARED),
            *self.moves(self.people[character.owner_id], character.ref),
        ]
        if counter:
            step = {
                "character": character.pk,
                "field": counter.id,
                "by": self.random.randint(-6, 6),
            }
            ideas.append((gm, "adjust", step))
        if waiting := table.campaign.pending.first():
            return [(gm, self.pick(["answer", "answer", "cancel"]), {"pending": waiting.pk})]
        return ideas + (self.in_fight(gm, fight) if fight else [])

    def in_fight(self, gm, fight):
        hidden = {switch: self.random.random() < 0.3 for switch in ("hidden", "veiled")}
        foes = [{"foe": foe.id, "count": 2, **hidden} for foe in fight.rules.foes]
        ideas = [(gm, "begin_fight", {})] * 4 + [(gm, "add_foes", self.pick(foes or [{}]))] * 2
        if not fight.combatants:
            return [*ideas, (gm, "end_fight", {})]
        someone = self.pick(fight.combatants)
        up = self.pick(fight.up) if fight.is_by_sides and fight.up else fight.now[1] or someone
        action, fields = self.pick(
            [
                ("shift_combatant", {"by": -1}),
                ("remove_combatant", {}),
                ("withdraw", {"how": self.pick(["fled", "surrendered", ""])}),
                ("set_condition", {"text": "Sticky", "turns": 2}),
                ("adjust_combatant", {"by": self.random.randint(-9, 9)}),
                ("edit_foe", {"choices": {"hidden": False}}),
            ]
        )
        return [
            *ideas,
            *[(gm, action, {**fields, "combatant": someone.id})] * 3,
            *[(gm, turn, {"combatant": up.id}) for turn in ("end_turn", "play_foes")] * 2,
            *self.moves(gm, up.sheet.ref) * 2,
            (gm, "end_fight", {}),
            *[(gm, "end_turn", {"combatant": up.id, "whole_side": True})] * fight.is_by_sides,
            *[(gm, "roll_round", {})] * fight.rules.each_round,
        ]

    def moves(self, person, ref):
        table = person.table
        forms = [
            offering.filled_in(table, each) for each in offering.for_actor(table, "monkey", ref)
        ]
        return [
            (
                person,
                "move",
                {"actor": ref, "move": form.move.id, "choices": self.fill(form.inputs)},
            )
            for form in forms
        ]

    def fill(self, fields):
        return {field.id: self.value(field) for field in fields if self.random.random() < 0.4}

    def value(self, field):
        match field:
            case Choice(options=[_, *_]):
                return self.pick(field.options).id
            case Several(options=[_, *_]):
                return [self.pick(field.options).id]
            case Toggle():
                return self.random.random() < 0.5
            case Number():
                return max(field.low, min(field.high, self.random.randint(0, 6)))
        return field.default
