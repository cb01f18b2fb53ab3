"""Messages from a browser that are no actions: nothing is stored, and nothing is answered."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from sessions.plumbing import features

Handler = Callable[[int, int, str], Awaitable[None]]  # given the player, the campaign and the text
H = TypeVar("H", bound=Handler)

handlers: dict[str, Handler] = {}


def gesture(key: str) -> Callable[[H], H]:
    """For a function in a feature's `gestures`. It gets each message that starts with this key."""

    def register(handler: H) -> H:
        handlers[f'{{"{key}"'] = handler
        return handler

    return register


def handler_for(message: str) -> Handler | None:
    features.modules("gestures")
    return next((handlers[start] for start in handlers if message.startswith(start)), None)
