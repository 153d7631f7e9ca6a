"""Headless Chromium, worked through its DevTools pipe."""
import base64
import io
import json
import os
import select
import shutil
from typing import Any, Optional

from PIL import Image

from live.programs import Workshop

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--remote-debugging-pipe"]


def find_chromium() -> Optional[str]:
    return shutil.which("chromium") or shutil.which("chromium-browser")


class Chromium:
    """One tab with a clear background, as OBS gives a browser source."""

    def __init__(self, workshop: Workshop, width: int, height: int) -> None:
        its_input, self.commands = os.pipe()
        self.replies, its_output = os.pipe()
        workshop.callback(os.close, self.commands)
        workshop.callback(os.close, self.replies)
        # It reads commands from descriptor 3 and answers on 4. It looks up no name, and so calls no other host.
        self.program = workshop.start(
            "sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", find_chromium(), *FLAGS,
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
            f"--user-data-dir={workshop.home / 'chromium'}", *(["--no-sandbox"] if os.geteuid() == 0 else []),
            "about:blank", stdin=its_input, stdout=its_output)
        os.close(its_input)
        os.close(its_output)
        self.unread = b""
        self.last_id = 0
        self.session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=tab, flatten=True)
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def call(self, method: str, **parameters: Any) -> Any:
        self.last_id += 1
        message = {"id": self.last_id, "method": method, "params": parameters, **self.session}
        os.write(self.commands, json.dumps(message).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.last_id:
            pass
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']}")
        return reply["result"]

    def receive(self) -> Any:
        while b"\0" not in self.unread:
            piece = os.read(self.replies, 1 << 20) if select.select([self.replies], [], [], 180)[0] else b""
            if not piece:
                raise RuntimeError(f"Chromium does not answer: {self.program.said()}")
            self.unread += piece
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def open(self, address: str) -> None:
        if error := self.call("Page.navigate", url=address).get("errorText"):
            raise RuntimeError(f"{address}: {error}")

    def evaluate(self, script: str) -> Any:
        reply = self.call("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(reply["exceptionDetails"])
        return reply["result"].get("value")

    def screenshot(self) -> Image.Image:
        self.call("Emulation.setDefaultBackgroundColorOverride", color={"r": 0, "g": 0, "b": 0, "a": 0})
        return Image.open(io.BytesIO(base64.b64decode(self.call("Page.captureScreenshot")["data"]))).convert("RGBA")
