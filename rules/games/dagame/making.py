from dataclasses import replace

from rules.errors import Refusal
from rules.fields import Choice, Field, Number, Option, Text, Values
from rules.games.dagame import sheet
from rules.games.dagame.sheet import CASTING, STATS, has_job, rating
from rules.making import Making, Step
from rules.moves import Button, Move, Play
from rules.reports import Report, line

NAMES = ["Big Marge", "Dolph", "Esquire Finch", "Grunhild", "Lefty", "Mumbles", "Ozwick", "Twig"]
POINTS = Number(
    "points", "Points to buy stats with", default=21, low=len(STATS), high=99 * len(STATS)
)
SCHOOLS = {"Black Wizard": ("smarts", "Fire dart"), "White Wizard": ("soul", "Mend wounds")}
ELSE = "Something else"


def listed(field_id: str, names: list[str]) -> Choice:
    options = [Option(name, name) for name in names]
    return Choice(field_id, field_id.title(), options=options, default=names[0], is_headed=True)


WHO = [
    listed("species", sheet.SPECIES),
    listed("job", sheet.JOBS),
    Text("other_species", "Another species", tucked=ELSE),
    Text("other_job", "Another job", tucked=ELSE),
]


def write_who(play: Play) -> None:
    for key in ("species", "job"):
        play.actor[key] = play.choices[f"other_{key}"] or play.choices[key]
    if sheet.is_barred(play.actor):
        raise Refusal(sheet.LAWYERS, "species")


def random_who(play: Play) -> Values:
    job = play.pick(sheet.JOBS)
    return {"job": job, "species": "Human" if job == "Lawyer" else play.pick(sheet.SPECIES)}


def points(play: Play) -> int:
    return int(play.world.house_rules.get(POINTS.id, POINTS.default))


def method_inputs(play: Play) -> list[Field]:
    options = [
        Option("roll", "Roll them", "(a die each)"),
        Option("buy", "Buy them", f"({points(play)} points)"),
    ]
    return [Choice("method", "Stats", options=options, default="roll")]


def roll_stats(play: Play) -> Report | None:
    if play.choices["method"] == "buy":
        return None
    play.actor["_rolled"] = faces = play.dice.roll(len(STATS), 6)
    return {
        "title": f"{play.actor.name} · stats",
        "lines": [line(6, faces, ""), {"text": told(faces)}],
    }


def told(values: list[int]) -> str:
    pairs = zip(STATS, values, strict=True)
    return ", ".join(f"{stat.label} {value} ({rating(value)})" for stat, value in pairs)


def stat_inputs(play: Play) -> list[Field]:
    if play.actor["_rolled"]:
        return []
    even, odd = divmod(points(play), len(STATS))
    return [replace(stat, low=1, default=even + (n < odd)) for n, stat in enumerate(STATS)]


def stats_of(play: Play) -> list[int]:
    """As rolled or bought, and then with the Fighter's extra Brawn."""
    values = play.actor["_rolled"] or [play.choices[stat.id] for stat in STATS]
    if play.choices and sum(values) > points(play):
        raise Refusal(f"That is {sum(values)} points, and you have {points(play)}.")
    brawn, *rest = values
    return [min(brawn + has_job(play.actor, "Fighter"), STATS[0].high), *rest]


def stats_button(play: Play) -> Button:
    left = points(play) - sum(play.choices.values()) if play.choices else 0
    return Button(
        f"Leave {left} unspent" if left > 0 else "Take these", remark=told(stats_of(play))
    )


def write_stats(play: Play) -> None:
    for stat, value in zip(STATS, stats_of(play), strict=True):
        play.actor[stat.id] = value
    play.actor["_rolled"] = None


def magic_inputs(play: Play) -> list[Field]:
    schools = (school for job, school in SCHOOLS.items() if has_job(play.actor, job))
    casting, spell = next(schools, (CASTING.default, ""))
    fold = "" if spell else "A first spell"
    return [
        replace(CASTING, default=casting),
        Text("spell", "First spell", default=spell, tucked=fold),
        Number("cost", "Its cost in MP", default=1, low=0, tucked=fold),
    ]


def finish(play: Play) -> Report:
    hero = play.actor
    hero["casting"] = play.choices["casting"]
    if play.choices["spell"]:
        hero.add("spells", name=play.choices["spell"], cost=play.choices["cost"], effect="")
    for pool, most in sheet.maxima(hero).items():
        hero.fill(pool, most)
    about = f"{hero['species']} {hero['job']}, with {hero['hp']} HP and {hero['mp']} MP"
    if has_job(hero, "Fighter"):
        about += ". A Fighter's +1 is in their Brawn"
    return {"title": f"{hero.name} is ready", "lines": [{"text": about}]}


WHO_HINT = "A Fighter gets +1 Brawn, and a die for each level in melee. Lawyers are human."
MAGIC_HINT = "Your MP are this stat times your level. Spells and modifiers can be added later."

MAKING = Making(
    [
        Step(
            "Species and job",
            Move("who", "Next", write_who, hint=WHO_HINT, inputs=lambda play: WHO),
            by_chance=random_who,
        ),
        Step("Roll or buy", Move("method", "Next", roll_stats, inputs=method_inputs)),
        Step(
            "Your stats",
            Move("stats", "Take these", write_stats, inputs=stat_inputs, button=stats_button),
        ),
        Step("Magic", Move("magic", "Finish", finish, hint=MAGIC_HINT, inputs=magic_inputs)),
    ]
)
