"""Firefox and WebKit as Debian packs them, which Playwright can't drive.

Selenium would need geckodriver, which Debian lacks. An evening takes only a few commands, so
these speak WebDriver themselves: BiDi to Firefox, and the classic protocol to WebKit.
"""

import json
import os
import re
import subprocess
from base64 import b64decode
from contextlib import ExitStack, suppress
from itertools import count

import httpx
import psutil
from websockets.sync.client import connect

from tests.services import free_port, wait_for

SMALL_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; font-size: 6px }"  # to fit a phone
# WebKit's driver can't read the console, so each page is listened to from the first command on.
HEAR_ERRORS = """if (!window.isHeard && location.protocol === "http:") {
  window.isHeard = true;
  const note = (...what) => sessionStorage.setItem(`Error: ${what.join(" ")}`, "");
  console.error = note;
  addEventListener("error", (event) => note(event.message ?? event.target.outerHTML), true);
  addEventListener("unhandledrejection", (event) => note(event.reason));
  const refused = (reports) => reports.forEach((report) => note(JSON.stringify(report)));
  new ReportingObserver(refused, { types: ["csp-violation"], buffered: true }).observe();
}"""


class Driver(ExitStack):
    """One person's browser, which keeps all its files in `folder`."""

    def __init__(self, folder):
        super().__init__()
        folder.mkdir()
        self.folder, self.output = folder, folder / "output.txt"
        self.env = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"}

    def launch(self, *command):
        with self.output.open("a") as output:
            process = psutil.Popen(command, env=self.env, stdout=output, stderr=subprocess.STDOUT)
        self.callback(stop, process)

    def printed(self, pattern):
        return wait_for(lambda: re.search(pattern, self.output.read_text(), re.M))[1]


def stop(process):
    for each in [*process.children(recursive=True), process]:
        with suppress(psutil.NoSuchProcess):
            each.terminate()
    process.wait(30)


class Firefox(Driver):
    programs = ("firefox-esr",)
    # So that it fetches nothing of its own accord.
    preferences = {"network.proxy.type": 0, "network.dns.disabled": True}

    def start(self, width, height):
        lines = (f"user_pref({json.dumps(each)[1:-1]});\n" for each in self.preferences.items())
        (self.folder / "user.js").write_text("".join(lines))
        self.launch(
            "firefox-esr", "--headless", "--profile", self.folder, "--remote-debugging-port=0"
        )
        url = self.printed(r"BiDi listening on (\S+)\n")
        self.socket = self.enter_context(connect(f"{url}/session", proxy=None, max_size=None))
        self.ids, self.logged = count(), []
        self.ask("session.new", capabilities={})
        self.ask("session.subscribe", events=["log.entryAdded"])
        self.tab = {"context": self.ask("browsingContext.create", type="tab")["context"]}
        size = {"width": width, "height": height}
        self.ask("browsingContext.setViewport", **self.tab, viewport=size)

    def ask(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(60)))["type"] == "event":
            self.logged.append(message["params"])
        if message["type"] == "error":
            raise DriverError(message["message"])
        return message["result"]

    def go(self, url):
        self.ask("browsingContext.navigate", **self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        answer = self.ask(
            "script.evaluate", target=self.tab, expression=expression, awaitPromise=False
        )
        if answer["type"] == "exception":
            raise DriverError(answer["exceptionDetails"]["text"])
        return answer["result"]["value"]

    def perform(self, source):
        self.ask("input.performActions", **self.tab, actions=[source])

    def screenshot(self):
        return b64decode(self.ask("browsingContext.captureScreenshot", **self.tab)["data"])

    def errors(self):
        return [each["text"] for each in self.logged if each["level"] == "error"]


class WebKit(Driver):
    programs = ("WebKitWebDriver", "Xvfb")

    def start(self, width, height):
        self.launch("Xvfb", "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp")
        self.env["DISPLAY"] = ":" + self.printed(r"^(\d+)\n")
        styles = self.folder / ".config/gtk-3.0/gtk.css"
        styles.parent.mkdir(parents=True)
        styles.write_text(SMALL_TOOLBAR)
        self.launch("WebKitWebDriver", f"--port={(port := free_port())}")
        self.http = self.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, verify=False)
        )
        wait_for(self.is_up)
        session = self.ask("session", capabilities={})
        self.http.base_url = self.http.base_url.join(f"/session/{session['sessionId']}")
        wait_for(lambda: self.resize(width, height))

    def resize(self, width, height):
        """The toolbar's height is known only once it has been drawn."""
        toolbar = self.evaluate("outerHeight - innerHeight")
        self.ask("window/rect", width=width, height=height + toolbar)
        return self.evaluate("[innerWidth, innerHeight]") == [width, height]

    def is_up(self):
        with suppress(httpx.TransportError):
            return self.http.get("status").is_success

    def ask(self, path, **body):
        response = self.http.post(path, json=body) if body else self.http.get(path)
        if response.is_error:
            raise DriverError(response.text)
        return response.json()["value"]

    def go(self, url):
        self.ask("url", url=url)

    def evaluate(self, expression):
        return self.ask("execute/sync", script=f"{HEAR_ERRORS} return {expression}", args=[])

    def perform(self, source):
        self.ask("actions", actions=[source])

    def screenshot(self):
        return b64decode(self.ask("screenshot"))

    def errors(self):
        return self.evaluate(
            "Object.keys(sessionStorage).filter((key) => key.startsWith('Error: '))"
        )


class DriverError(Exception):
    pass
