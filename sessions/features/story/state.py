from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from sessions.plumbing.references import Number, reference
from sessions.state.keys import Key


class Scene(TypedDict):
    number: Number
    title: Annotated[str, Field(max_length=600)]
    text: Annotated[str, Field(max_length=20_000)]
    foe: Annotated[str, Field(max_length=600)]  # a row of the game's chart, until it is fought


def scene_title(scene: Scene) -> str:
    return f"Scene {scene['number']}: {scene['title']}"


SESSION = Key[int]("session", Annotated[Number, reference("session")])  # the one that is on
SESSIONS = Key[int]("sessions", Number)  # how many have begun
SCENE = Key[Scene]("scene", Scene)
SCENES = Key[int]("scenes", Number)  # in this session
HAS_TOLD = Key[bool]("has_told", bool)  # whether the storyteller has had their scene
PAUSED = Key[int]("paused", Number)  # the number of the event that paused it
