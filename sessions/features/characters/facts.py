from typing import Annotated

from sessions.log.facts import LOCAL, Fact


class Edited(Fact):
    kind = "edit"
    searched_as = "Changes to sheets"

    character: Annotated[int, LOCAL] = 0
    name: str = ""
    label: str = ""
    before: str = ""
    after: str = ""

    def summary(self) -> str:
        return f"{self.name}'s {self.label} {self.before} → {self.after}"
