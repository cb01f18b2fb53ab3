from sessions.features.desk.actions.party import adjustable
from sessions.parts.registry import Context, part
from sessions.state.table import Table


@part("desk/adjust_party.html")
def adjust_party(table: Table) -> Context:
    finished = [each for each in table.playing() if not each.game.making.due(each.sheet)]
    return {"characters": finished, "adjustable": adjustable(table.game)}
