"""Debian's WebKit and Firefox, which Playwright cannot drive. Start them only inside `own_network`."""

import http.client
import json
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

from tests.harness.tablet_driver import DOUBLE_TAP_MS, DOUBLE_TAP_PX
from tests.harness.waiting import accepts, free_port, until

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
"""The key under which WebDriver names an element."""
FIND = """const [selector, text] = arguments;
  return [...document.querySelectorAll(selector)].find((each) => {
    return each.getClientRects().length > 0 && !each.closest("[inert]") && each.textContent.includes(text);
  }) || null;"""
CENTER = """const box = arguments[0].getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];"""


class Browser:
    """A subclass starts the program, and has `send`, which takes one of WebDriver's commands."""

    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def launch(self, *command, stdout=None, **env):
        # A home of its own, and no way to the desktop of whoever runs the tests.
        env = {"PATH": os.environ["PATH"], "HOME": str(self.folder), "LANG": "C.UTF-8", **env}
        self.processes.append(subprocess.Popen(command, env=env, stdout=stdout))
        return self.processes[-1]

    def close(self):
        for process in reversed(self.processes):
            process.kill()
            process.wait()

    def open(self, url, size):
        """A window and not a tab, since a page in the background closes its stream."""
        window = Window(self, self.send("NewWindow", type="window")["handle"])
        window.send("SetWindowRect", **size)
        return window.go(url)


class Window:
    def __init__(self, browser, handle):
        self.browser, self.handle, self.last_tap = browser, handle, None

    def send(self, command, **parameters):
        self.browser.send("SwitchToWindow", handle=self.handle, focus=False)
        return self.browser.send(command, **parameters)

    def go(self, url):
        self.send("Navigate", url=url)
        return self

    def run(self, script, *arguments):
        return self.send("ExecuteScript", script=script, args=arguments)

    def sees(self, selector, text=""):
        """Wait for a visible element that holds the text, and return it."""
        try:
            return until(lambda: self.run(FIND, selector, text), 40, f"{selector} with {text!r}")
        except AssertionError as error:
            error.add_note(self.run("return document.body.innerText"))
            raise

    def tap(self, selector, text=""):
        target = self.sees(f"{selector}:enabled", text)
        spot = complex(*self.run(CENTER, target))
        if self.last_tap is not None and abs(spot - self.last_tap) <= DOUBLE_TAP_PX:
            # The page would take two quick taps on one spot for a double tap.
            time.sleep(DOUBLE_TAP_MS / 1000)
        self.send("ElementClick", id=target[ELEMENT])
        self.last_tap = spot


class WebKit(Browser):
    """Its windows keep nothing on disk, like the browser of an iPhone's code scanner."""

    missing = "No WebKit. Install it (apt install webkit2gtk-driver xvfb)."
    ROUTES = {
        "NewWindow": "window/new",
        "SwitchToWindow": "window",
        "SetWindowRect": "window/rect",
        "Navigate": "url",
        "ExecuteScript": "execute/sync",
        "ElementClick": "element/{id}/click",
    }

    @staticmethod
    def installed():
        return shutil.which("WebKitWebDriver") and shutil.which("Xvfb")

    def start(self):
        # The screen listens on an abstract socket alone, which belongs to this network namespace.
        screen = ["Xvfb", ":77", "-screen", "0", "1920x1200x24", "-nolock", "-nolisten", "unix"]
        assert self.launch(*screen, "-displayfd", "1", stdout=subprocess.PIPE).stdout.readline()
        self.port = free_port()
        self.launch(
            "WebKitWebDriver", f"--port={self.port}", DISPLAY=":77", WEBKIT_DISABLE_COMPOSITING_MODE="1"
        )
        until(lambda: accepts(self.port), what="WebKitWebDriver")
        program = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"))
        options = {"webkitgtk:browserOptions": {"binary": str(program), "args": ["--automation"]}}
        self.session = self._request("/session", {"capabilities": {"alwaysMatch": options}})["sessionId"]

    def send(self, command, **parameters):
        path = f"/session/{self.session}/{self.ROUTES[command].format(**parameters)}"
        return self._request(path, parameters)

    def _request(self, path, body):
        link = http.client.HTTPConnection("127.0.0.1", self.port, timeout=90)
        link.request("POST", path, json.dumps(body))
        response = link.getresponse()
        value = json.load(response)["value"]
        link.close()
        assert response.status == 200, value
        return value


class Firefox(Browser):
    """Marionette is WebDriver's commands as length-prefixed JSON on a socket, and needs no geckodriver."""

    missing = "No Firefox. Install it (apt install firefox-esr)."

    @staticmethod
    def installed():
        return shutil.which("firefox-esr") or shutil.which("firefox")

    def start(self):
        port = free_port()
        # With only a loopback interface, Firefox would decide that it is offline.
        settings = {"marionette.port": port, "network.manage-offline-status": False}
        lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in settings.items()]
        (self.folder / "user.js").write_text("".join(lines))
        self.launch(self.installed(), "--headless", "--marionette", "--no-remote", "--profile", self.folder)
        until(lambda: accepts(port), 90, "Marionette")
        self.link = socket.create_connection(("127.0.0.1", port), timeout=90).makefile("rwb")
        self._read()
        self.send("NewSession")

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.link.write(b"%d:%s" % (len(message), message))
        self.link.flush()
        _, _, error, result = self._read()
        assert error is None, error
        return result.get("value", result)

    def _read(self):
        length = b""
        while (byte := self.link.read(1)) != b":":
            assert byte, "Firefox has gone."
            length += byte
        return json.loads(self.link.read(int(length)))
