"""A move's roll in the words of the log: “4 + 2 = 6 against 3 and 9”."""

from rules.dice.in_words import listed
from rules.dice.source import Face
from rules.games.homemade.definition import GameMove, Outcome, Step
from rules.games.homemade.language.binding import plain_number
from rules.games.homemade.language.names import AGAINST, OWN
from rules.games.homemade.playing import costs
from rules.games.homemade.playing.attempts import Attempt
from rules.games.homemade.playing.rolling import kept_from_players, of_also
from rules.games.homemade.playing.throws import Cast
from rules.games.homemade.scope import Scope, about_target
from rules.names import path, plain
from rules.reports import Line, Report, outcome


def title(attempt: Attempt) -> str:
    scope = attempt.scope
    is_aimed = attempt.spec.target != "nobody" and not attempt.spec.hidden
    aimed = f" → {scope.target.name}" if scope.target and is_aimed else ""
    return f"{scope.actor.name} · {attempt.spec.name}{aimed}"


def headed(attempt: Attempt, cast: Cast) -> Report:
    report: Report = {"title": title(attempt)}
    if told := attempt.told():
        report["working"] = told
    is_secret = about_target(attempt.deciding) or cast.scope.tells_secret_health(attempt.own_roll)
    if attempt.spec.roll and not is_secret:
        report["total"] = cast.scope.falls[OWN].total
    return report


def named(happened: Outcome) -> Line:
    if happened.tone == "mixed":
        return {"text": happened.name, "is_mixed": True}
    return outcome(happened.name, good=happened.tone == "good")


def spent(step: Step, scope: Scope) -> Line:
    """While a roll waits, since its sheet pays only at the end."""
    return Line(text=step.name, working=costs.told(step.cost, scope))


def roll_lines(attempt: Attempt, cast: Cast) -> list[Line]:
    """A part's dice are shown with the side that names it, or else on a line of their own."""
    spec, scope, left = attempt.spec, attempt.scope, dict(cast.rolled)

    def faces(side: str, names: list[str]) -> list[Face]:
        keys = [*(key for key in left if key in {path(name)[0] for name in names}), side]
        return [face for key in keys if key in left for face in left.pop(key).faces]

    sides: list[Line] = []
    if own := cast.throw.own:
        line = Line(text=cast.rolled[OWN].sum_told, faces=faces(OWN, own.names))
        line = of_also(line, (each.scope.me for each in attempt.others))
        sides.append(kept_from_players(line, scope, attempt.own_roll))
    if other := cast.throw.against:
        line = Line(text=f"against {opposed(cast)}", faces=faces(AGAINST, other.names))
        if told := attempt.told("target"):
            line["working"] = told
        if sides and not (
            about_target(spec.against) or told or scope.tells_secret_health(spec.against)
        ):
            both = [*sides[0]["faces"], *line["faces"]]
            sides[0] = {**sides[0], "text": f"{sides[0]['text']} {line['text']}", "faces": both}
        else:
            sides.append(kept_from_players(line, scope, attempt.opposing, "against "))
    loose = (part for part in spec.part if plain(part.name) in left)
    return [
        *sides,
        *(
            kept_from_players({"faces": left[plain(p.name)].faces, "text": p.name}, scope, p.roll)
            for p in loose
        ),
    ]


def opposed(cast: Cast) -> str:
    """Against a named part by itself, each of its dice stands alone."""
    assert cast.throw.against
    if (part := cast.rolled.get(plain(cast.throw.against.lone_name))) and len(part.seen) > 1:
        standing = [str(die.value) for die, _ in part.seen if not die.is_cancelled]
        cancelled = [str(die.value) for die, _ in part.seen if die.is_cancelled]
        said = listed(standing) if standing else "nothing"
        return f"{said}, with {listed(cancelled)} cancelled" if cancelled else said
    return plain_number(cast.scope.falls[AGAINST].total).words


def as_lines(report: Report, scope: Scope, spec: GameMove) -> list[Line]:
    """A move within another's entry. One with no button and no dice is only a piece of a rule."""
    if spec.hidden and not spec.roll:
        return report["lines"]
    head: Line = {"text": report["title"]}
    npc = next((each for each in (scope.me, scope.target) if each and each.prefix), None)
    if "working" in report:
        head["working"] = report["working"]
        head |= {"of": npc.ref, "is_title": True} if npc else {}
    return [head, *report["lines"]]
