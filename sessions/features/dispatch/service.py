"""What a feature declares in its `delivering`, as `SERVICE`, to have the courier work for it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from django.db.models import QuerySet

from sessions.features.dispatch.calling import Letter
from sessions.features.dispatch.models import Follower

F = TypeVar("F", bound=Follower)


class Step(NamedTuple):
    progress: Mapping[str, Any]  # the follower's columns, once this is done
    letters: Sequence[Letter] = ()  # any after the first are tried if that is refused


class Service(ABC, Generic[F]):
    model: type[F]
    gone: Collection[int]  # the statuses that mean it must never be called again
    refused: Collection[int]  # and those that mean the same letter would never be taken
    rest: float = 0  # seconds after each letter

    @abstractmethod
    def with_news(self) -> QuerySet[F]:
        """Those that may have a step to take."""

    @abstractmethod
    def next_step(self, follower: F) -> Step | None:
        """None if there is nothing to do yet."""

    @abstractmethod
    def drop(self, follower: F) -> None:
        """Its service says that it is gone."""
