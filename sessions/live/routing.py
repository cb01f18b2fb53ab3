from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.urls import path, re_path

from sessions.live.consumer import TableConsumer

TABLE = f"{settings.PREFIX}/ws/campaigns/<id:campaign_id>/".removeprefix("/")

routes: list[Any] = [
    path(TABLE, TableConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", WebsocketDenier.as_asgi()),  # type: ignore[arg-type]
]
socket_application = URLRouter(routes)
