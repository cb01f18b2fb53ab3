from sessions.features.push.models import Subscription
from sessions.parts.registry import Context, part
from sessions.state.table import Table
from sessions.state.topics import SEATS


@part("push/button.html")
def button(table: Table) -> Context:
    """It tells the page whether the server needs to know when this player is looking."""

    def subscribers() -> set[int]:
        here = Subscription.objects.filter(seat__campaign=table.campaign)
        return set(here.values_list("player", flat=True))

    return {"is_notified": table.me.id in table.store.read(SEATS, subscribers, "subscribers")}
