"""WebKitGTK's MiniBrowser, through WebDriver. Playwright cannot drive Debian's build."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager

import httpx

from tests.web.serving import PATIENCE, eventually

NO_WEBKIT = "no WebKit: install Debian's packages webkit2gtk-driver, xvfb and xauth"
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"


def has_webkit():
    return all(map(shutil.which, ("WebKitWebDriver", "xvfb-run", "xauth")))


class WebKit:
    def __init__(self, client):
        self._client, self._session = client, ""
        self._session = "/" + self._post("", capabilities={})["sessionId"]

    def _post(self, command, **body):
        answer = self._client.post(f"/session{self._session}{command}", json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def _element(self, selector):
        return "/element/" + self._post("/element", using="css selector", value=selector)[_ELEMENT]

    def goto(self, address):
        self._post("/url", url=address)

    def resize(self, width, height):
        self._post("/window/rect", width=width, height=height)

    def run(self, script, *arguments):
        return self._post("/execute/sync", script=script, args=arguments)

    def click(self, selector):
        self._post(f"{self._element(selector)}/click")

    def type(self, selector, text):
        self._post(f"{self._element(selector)}/value", text=text)

    def shows(self, selector, words):
        """Waits for it, through any change of page."""
        script = "return document.querySelector(arguments[0])?.textContent.includes(arguments[1])"
        body = {"script": script, "args": [selector, words]}
        address = f"/session{self._session}/execute/sync"
        eventually(lambda: self._client.post(address, json=body).json()["value"] is True)


@contextmanager
def webkit(home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    words = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    settings = {"HOME": str(home), "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
    environment = {"PATH": os.environ["PATH"], "TMPDIR": str(home), **settings}
    client = httpx.Client(
        base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=2 * PATIENCE
    )
    with client, subprocess.Popen(words, env=environment, start_new_session=True) as process:
        try:
            eventually(lambda: client.get("/status").is_success)
            yield WebKit(client)
        finally:
            # The display and the browser are in its group.
            os.killpg(process.pid, signal.SIGTERM)
