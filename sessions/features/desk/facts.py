from typing import Annotated

from sessions.log.facts import Fact
from sessions.plumbing.moments import Moment
from sessions.plumbing.references import Number, reference


class Shown(Fact):
    kind = "handout"

    title: str = ""
    note: Annotated[Number, reference("note")] = 0


class Planned(Fact):
    kind = "plan"

    text: str = ""
    when: Moment = ""

    def summary(self) -> str:
        return self.text
