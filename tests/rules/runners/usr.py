from rules.forecast import Arena
from rules.games.usr import GAME, attacks, checks, driving
from rules.games.usr.chase import Chase
from rules.moves import Play

PLENTY = 1000


class Stage(Arena):
    """A table with these heroes and these dice, at which everyone answers as they usually do."""

    fight = None

    def __init__(self, dice, *heroes, **house_rules):
        super().__init__(house_rules, seed=0)
        self.roll, self.luck, self.heroes = dice.roll, dice, list(heroes)

    def party(self):
        return self.heroes

    def kept_foes(self):
        return []

    def sheet(self, ref):
        return next(hero for hero in self.heroes if hero.ref == ref)


def hero(ref, die, specialism=0, **gear):
    sheet = GAME.sheet({"name": ref, "action": die, "_usual_drive": {"specialism": "1"}}, ref)
    sheet.fill("hits", PLENTY)
    sheet.add("specialisms", name="Trying", bonus=specialism)
    for kind, bonus in gear.items():
        sheet.add("gear", name=kind, kind=kind, bonus=bonus)
    return sheet


def check(given, dice):
    sheet = hero("hero", given["die"], given["bonus"])
    # Straight to the rule, since the form offers only the five named difficulties.
    choices = {"specialism": "1", "vehicle": "", "difficulty": given["difficulty"]}
    return checks.check(Play(sheet, Stage(dice), choices))


def attack(given, dice):
    attacker = hero("attacker", given["attack_die"], weapon=given["weapon"])
    defender = hero("defender", given["defence_die"], armour=given["armour"])
    attacks.ATTACK.make(Play(attacker, Stage(dice, attacker, defender)), {})
    return {"damage": PLENTY - defender["hits"]}


def chase_round(given, dice):
    first, second = (hero(r, given[f"{r}_die"], given[f"{r}_bonus"]) for r in ("pursuer", "target"))
    stage = Stage(dice, first, second)
    choices = {"rival": second.ref, "terrain": given["terrain"], "marks": given["marks"]}
    GAME.move("start_chase").make(Play(stage.shared, stage), choices)
    marks = {"heroes_mark": given["pursuer"], "rivals_mark": given["target"]}
    GAME.move("change_chase").make(Play(stage.shared, stage), marks)
    driving.DRIVE.make(Play(first, stage), {})
    track = Chase(stage).track
    return {"pursuer": track.pursuer, "target": track.target, "result": track.result}
