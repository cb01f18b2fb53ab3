"""A folder of game files. Each is read when it is first wanted, since a big one takes a while."""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from rules.game import Game

# A game's own keys come before those of its parts, so the first id is the game's.
ID = re.compile(rb"""^id *= *["'](\w+)["']""", re.MULTILINE)


class LazyGames(Mapping[str, Game]):
    def __init__(self, folder: Path, build: Callable[[bytes], Game]) -> None:
        self.files = {id_in(path): path for path in sorted(folder.glob("*.toml"))}
        self.build = build
        self.built: dict[str, Game] = {}

    def __getitem__(self, name: str) -> Game:
        if name not in self.built:  # of two threads that build it at once, both get the first's
            self.built.setdefault(name, self.build(self.files[name].read_bytes()))
        return self.built[name]

    def __contains__(self, name: object) -> bool:
        return name in self.files

    def __iter__(self) -> Iterator[str]:
        return iter(self.files)

    def __len__(self) -> int:
        return len(self.files)


def id_in(path: Path) -> str:
    if not (found := ID.search(path.read_bytes())):
        raise ValueError(f'{path} needs a line such as id = "{path.stem}".')
    return found[1].decode()
