"""A table with no database, at which dice and answers are known beforehand."""

from collections import deque

from rules import items
from rules.fields import Several, Toggle, clean_all
from rules.games.homemade.trial import Trial
from rules.names import plain
from rules.sheet import Sheet
from rules.tracks import Track
from tests.dice import ListedDice


class Sitting(Trial):
    """`hero` is rolled up by the seed. Everything is called by the name that a player sees."""

    def __init__(self, game, seed=1):
        self.game, self.others, self.cards, self.answers = game, {}, [], None
        super().__init__(game, seed)
        self.asked = []

    def sheet(self, ref):
        return self.others.get(ref) or super().sheet(ref)

    def party(self):
        return [*super().party(), *self.others.values()]

    def tracks(self):
        return self.cards

    def settled(self, sheet, what, choose):
        return choose()

    def friend(self, name, seed=2):
        self.others[name] = self.game.sheet(Trial(self.game, seed).hero.values, name)
        self.others[name]["name"] = name
        return self.others[name]

    def foe(self, name):
        """Puts a row of the chart in place of `other`, whom attacks are aimed at."""
        (row,) = (each for each in self.game.combat.foes if each.label == name)
        self.other = Sheet(dict(row.values), self.game.npc_defaults, "other")
        return self.other

    def card(self, name, size, filled=0, step=1, per_box=1):
        sheet = Sheet({"filled": filled}, {}, name)
        self.cards.append(Track(name, sheet, "filled", size, step, per_box))
        return sheet

    def field(self, name):
        game = self.game
        label, _, most = name.partition(".")
        fields = (*game.npc_fields.values(), *game.computed, *game.shared_fields)
        field = next(each for each in fields if plain(each.label) == plain(label))
        return field.maximum if most else field

    def set(self, sheet, values):
        """By name, such as "HP" or "HP.max". A list is given its items, as they are typed."""
        for name, value in values.items():
            if (field := self.field(name)).kind != "items":
                sheet[field.id] = field.clean(value) if field.kind != "computed" else value
                continue
            for old in sheet.items(field.id):
                sheet.remove(field.id, old["id"])
            for text in value:
                sheet.add(field.id, **field.filled(items.typed(text, field)))

    def get(self, sheet, name):
        if (field := self.field(name)).kind == "items":
            return [each["name"] for each in sheet.items(field.id)]
        if field.kind == "computed":
            return field.work(sheet)
        return field.default if sheet[field.id] is None else sheet[field.id]

    def move(self, name):
        moves = (*self.game.moves, *self.game.fight_moves, *self.game.shared_moves)
        return next(each for each in moves if each.label == name)

    def make(self, name, choices=None, dice=(), answers=(), by=None):
        """Every die and every answer must be used. An answer is an option's label, a list of
        them, or choices by label."""
        move, listed = self.move(name), ListedDice(dice)
        play = self.play(by or (self.shared if move.for_gm else self.hero))
        self.roll, self.answers, self.asked = listed.roll, deque(answers), []
        report = move.make(play, as_sent(move.fields(play), choices or {}))
        assert not listed.left, f"{list(listed.left)} were not rolled"
        assert not self.answers, f"{list(self.answers)} were not asked for"
        return report

    def button(self, name, choices=None, by=None):
        move, play = self.move(name), self.play(by or self.hero)
        return move.preview(play, as_sent(move.fields(play), choices or {}))

    def ask(self, sheet, question):
        if self.answers is None:
            return super().ask(sheet, question)
        self.asked.append((sheet, question))
        assert self.answers, f"{sheet.name} was asked: {question}"
        answer, inputs = self.answers.popleft(), question.inputs
        given = answer if isinstance(answer, dict) else {inputs[0].label: answer}
        return clean_all(inputs, as_sent(inputs, given))


def as_sent(fields, choices):
    by_label = {each.label: each for each in fields}
    return {by_label[label].id: sent(by_label[label], value) for label, value in choices.items()}


def sent(field, value):
    if isinstance(field, Toggle) or not hasattr(field, "options") or value == "":
        return value
    ids = {each.label: each.id for each in reversed(field.options)}
    return [ids[each] for each in value] if isinstance(field, Several) else ids[value]


def told(report):
    """All its words."""
    lines = (line["text"] for line in report.get("lines", []))
    return [*lines, *filter(None, [report.get("outcome")])]
