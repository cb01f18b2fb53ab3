"""What a change costs on a sheet of forty moves whose odds all depend on it, beside the floor."""

from asyncio import to_thread

from tests import many_moves
from tests.bench.fight import beside_the_floor
from tests.bench.growth import HomeMade


def edits(via):
    player, hero = via.party.player, via.party.hero.pk
    ids = {field.label: field.id for field in via.party.hero.game.own_fields}

    def doing(turn):
        for name in ("Momentum", "Health"):
            via.do(player, "adjust", character=hero, field=ids[name], by=1 if turn % 2 else -1)
            yield f"A step of {name}"
        via.do(player, "edit", character=hero, field=ids["Heart"], value=turn % 4)
        yield "An edit of a stat"
        table = via.party.campaign.get_absolute_url()
        via.get(player, f"{table}preview/?actor={via.party.hero.ref}&move=move_face_danger")
        yield "Opening a move"

    return doing


async def measure():
    for row in beside_the_floor(await to_thread(HomeMade, many_moves.game_file()), edits):
        yield row
