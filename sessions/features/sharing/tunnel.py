"""The server's one tunnel. It is up only from when the host asks until they stop it, or Napkin."""

from collections.abc import Callable
from threading import Event, Lock, Thread
from typing import Literal, NamedTuple

from django.conf import settings

from rules.errors import Refusal
from sessions.features.sharing import installing, running
from sessions.features.sharing.programs import PROGRAMS, Program
from sessions.live.hub import hub

FIRST_PAUSE, LONGEST_PAUSE = 1.0, 60.0  # seconds before it is started again


class Status(NamedTuple):
    stage: Literal["off", "starting", "up", "down", "failed"] = "off"
    address: str = ""
    trouble: str = ""
    set_up_link: str = ""

    @property
    def is_wanted(self) -> bool:
        return self.stage in ("starting", "up", "down")


class Tunnel:
    def __init__(self) -> None:
        self.status = Status()
        self.listeners: list[Callable[[Status], None]] = []
        self.invited_to = ""  # the address that the host's friends were last given
        self.changing = Lock()
        self.stopping = Event()
        self.thread: Thread | None = None

    @property
    def has_moved(self) -> bool:
        return self.status.stage == "up" and self.status.address != self.invited_to

    def start(self, name: str = "") -> None:
        """With no name, by the first program that is installed. It does not wait."""
        with self.changing:
            if not self.status.is_wanted:
                program = chosen(name)
                self.stopping.clear()
                self.tell(Status("starting"))
                self.thread = Thread(target=self.keep_up, args=[program], daemon=True)
                self.thread.start()

    def stop(self) -> None:
        with self.changing:
            if self.thread:
                self.stopping.set()
                self.thread.join()
                self.thread = None
                self.tell(Status())

    def keep_up(self, program: type[Program]) -> None:
        """One that has been up is started again and again. One that never was has failed."""
        pause = 0.0
        while not self.stopping.wait(pause):
            try:
                for sign in running.run(program(), settings.ADDRESSES.here, self.stopping):
                    if sign.address:
                        self.invited_to = self.invited_to if pause else sign.address
                        self.tell(Status("up", sign.address))
                        pause = FIRST_PAUSE / 2
                    else:
                        self.tell(self.status._replace(set_up_link=sign.set_up_link))
            except (Refusal, OSError) as error:
                stage: Literal["down", "failed"] = "down" if pause else "failed"
                self.tell(self.status._replace(stage=stage, address="", trouble=str(error)))
                if not (pause := min(2 * pause, LONGEST_PAUSE)):
                    return

    def tell(self, status: Status) -> None:
        if status != self.status:
            settings.ADDRESSES.use_tunnel(status.address)
            self.status = status
            hub.redraw_all()
            for listener in self.listeners:
                listener(status)


def chosen(name: str) -> type[Program]:
    if settings.PUBLIC_ORIGIN:
        raise Refusal("This server has a public URL already. Leave that out to use a tunnel.")
    wanted = [each for each in PROGRAMS.values() if name in ("", each.name)]
    if program := next((each for each in wanted if each.find()), None):
        return program
    lines = ["Sharing needs a program that is not installed. Get one, and try again."]
    for each in wanted:
        command, then = installing.advice(each.executable)
        lines += ["", f"{each.title}. {each.about}", f"    {command}", *filter(None, [then])]
    raise Refusal("\n".join(lines))


tunnel = Tunnel()
