from sessions.features.discord.models import DISCORD, Webhook
from sessions.state.table import Table


def discord_is(table: Table) -> str:
    """On, off or gone."""

    def query() -> str:
        url = Webhook.objects.filter(campaign=table.campaign).values_list("url", flat=True).first()
        return "off" if url is None else "on" if url else "gone"

    return table.store.read(DISCORD, query)


FUNCTIONS = [discord_is]
