"""The floor: the least that a Channels consumer on stock Daphne can do for a table."""

from collections import defaultdict

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

settings.configure()
tables = defaultdict(list)
FRAME = '<p class="total">Somebody rolled 7.</p>'.ljust(300)


class Relay(AsyncWebsocketConsumer):
    async def dispatch(self, message):
        """Without Channels' hop to its database thread, which Napkin does not pay for either."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self):
        tables[self.scope["path"]].append(self)
        await self.accept()

    async def disconnect(self, code):
        tables[self.scope["path"]].remove(self)

    async def receive(self, text_data):
        for socket in tables[self.scope["path"]]:
            await socket.send(FRAME)


application = Relay.as_asgi()
