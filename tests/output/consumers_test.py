"""The live outputs, as Chromium, FFmpeg and an X server see them."""
import http.client
import http.server
import json
import socket
import struct
import threading
import unittest
from pathlib import Path
from typing import Any, Callable

import numpy as np

from live.chromium import Chromium, find_chromium
from live.programs import Program, free_port, wait_for
from stream_case import HEIGHT, WIDTH, StreamCase, premultiplied

# Each way in which a page might get at the picture or send something, and whether it was let through.
ATTEMPTS = """(async floof => {
  const loads = (tag, path) => new Promise((yes, no) => document.body.append(
      Object.assign(document.createElement(tag), {onload: yes, onerror: no, src: floof + path})));
  const attempts = {
    page: () => fetch(floof),
    frame: () => fetch(floof + "frame", {headers: {"Floof-After": "0"}}),
    opaque: () => fetch(floof + "frame", {mode: "no-cors"}),
    post: () => fetch(floof, {mode: "no-cors", method: "POST", body: "x"}),
    image: () => loads("img", "frame"),
    script: () => loads("script", "worker.js"),
    itself: () => fetch("/"),
  };
  const through = [];
  for (const [name, attempt] of Object.entries(attempts)) await attempt().then(() => through.push(name), () => {});
  await loads("iframe", "");
  return through;
})"""


class OtherSite(http.server.BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<body>")


class Consumers(StreamCase):
    def serve(self, port: int, *others: str) -> Program:
        floof = self.stream("--fps", 4, "--output", f"browser:{port}", *others)
        wait_for(lambda: f"http://127.0.0.1:{port}/" in floof.said(), "the address")
        return floof

    def wait_until_shown(self, look: Callable[[], np.ndarray], expected: Callable[[], np.ndarray]) -> None:
        """Until what a consumer shows is one of the pictures that were drawn."""
        def matches() -> bool:
            shown = look()
            return any(np.abs(picture - shown).max() <= 2 and picture[..., 3].any() for picture in expected())

        wait_for(matches, "a drawn picture to show", pause=0.5)

    @unittest.skipUnless(find_chromium(), "needs chromium")
    def test_the_page_has_true_alpha_comes_back_and_is_closed_to_other_pages(self) -> None:
        port = free_port()
        address = f"http://127.0.0.1:{port}/"
        browser = Chromium(self.workshop, WIDTH, HEIGHT)

        def look() -> np.ndarray:
            return premultiplied(np.asarray(browser.screenshot(), dtype=float))

        floof = self.serve(port, "drawn/%04d.png")
        browser.open(address)
        self.wait_until_shown(look, lambda: premultiplied(self.drawn()))
        self.assertGreater(len(np.unique(look()[..., 3])), 30)
        browser.evaluate("navigator.serviceWorker.ready.then(() => true)")
        self.assertEqual(floof.interrupt(), 0)
        wait_for(lambda: not look().any(), "the page to clear", pause=1)

        browser.open("about:blank")
        browser.open(address)  # As when OBS starts first.
        self.serve(port, "again/%04d.png")
        self.wait_until_shown(look, lambda: premultiplied(self.drawn("again")))

        site = self.enterContext(http.server.ThreadingHTTPServer(("127.0.0.1", 0), OtherSite))
        threading.Thread(target=site.serve_forever, daemon=True).start()
        self.addCleanup(site.shutdown)
        browser.open(f"http://127.0.0.1:{site.server_port}/")
        wait_for(lambda: browser.evaluate("!!document.body"), "the other page")
        self.assertEqual(browser.evaluate(f"{ATTEMPTS}('{address}')"), ["itself"])
        frames = browser.call("Page.getFrameTree")["frameTree"]["childFrames"]
        self.assertEqual([frame["frame"].get("unreachableUrl") for frame in frames], [address])

    @unittest.skipUnless(find_chromium(), "needs chromium")
    def test_the_page_asks_for_nothing_while_obs_hides_it(self) -> None:
        port = free_port()
        browser = Chromium(self.workshop, WIDTH, HEIGHT)
        floof = self.serve(port)
        browser.open(f"http://127.0.0.1:{port}/")

        def shows() -> bool:
            return bool(np.asarray(browser.screenshot()).any())

        def set_visible(visible: str) -> None:
            detail = f"{{detail: {{visible: {visible}}}}}"
            browser.evaluate(f"dispatchEvent(new CustomEvent('obsSourceVisibleChanged', {detail}))")

        wait_for(shows, "a picture")
        wait_for(lambda: "A browser is showing it" in floof.said(), "the browser to count")
        waits = floof.said().count("Waiting for a browser")
        set_visible("false")
        wait_for(lambda: floof.said().count("Waiting for a browser") > waits, "the requests to stop")
        self.assertFalse(shows())
        set_visible("true")
        wait_for(shows, "the picture to come back")

    def test_a_page_from_an_earlier_floof_still_gets_one_patch(self) -> None:
        port = free_port()
        self.serve(port)

        def is_answered() -> bool:
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
            self.addCleanup(connection.close)
            connection.request("GET", "/frame", headers={"Floof-After": "0"})
            reply = connection.getresponse()
            if reply.status == 200:
                _, _, across, down = json.loads(reply.getheader("Floof-Frame", ""))["patch"]
                self.assertGreater(across * down, 0)
                self.assertEqual(len(reply.read()), 4 * across * down)
            return reply.status == 200

        wait_for(is_answered, "a picture")

    def test_the_server_keeps_to_loopback_and_to_its_own_name(self) -> None:
        port = free_port()
        floof = self.serve(port)

        def status(path: str, method: str = "GET", **headers: Any) -> int:
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
            self.addCleanup(connection.close)
            connection.request(method, path, headers={"Floof-After": "0"} | headers)
            return connection.getresponse().status

        wait_for(lambda: status("/frame") == 200, "a picture")
        self.assertEqual(status("/frame", Host=f"rebound.example:{port}"), 403)
        self.assertEqual(status("/frame", Origin="http://other.example"), 403)
        self.assertEqual(status("/frame", Range="bytes=99999999-"), 416)
        self.assertEqual(status("/", "POST"), 403)
        sockets = [line.split() for table in Path("/proc/net").glob("tcp*") for line in table.read_text().splitlines()]
        listening = [row[1] for row in sockets if row[1].endswith(f":{port:04X}") and row[3] == "0A"]
        self.assertEqual(listening, [f"0100007F:{port:04X}"])

        second = self.stream("--output", f"browser:{port}")
        self.assertEqual(second.wait(), 1)
        self.assertIn("already in use", second.said())
        with socket.create_connection(("127.0.0.1", port)) as stuck:
            stuck.sendall(b"GET / HT")
            self.assertEqual(floof.interrupt(), 0)

    def test_ffmpeg_reads_the_pipe_and_another_reads_it_after(self) -> None:
        floof = self.stream("--fps", 8, "--output", "pipe:a", "pipe:b,alpha=premultiplied", "drawn/%04d.png")
        wait_for((self.home / "b").is_fifo, "the pipes")

        def look() -> np.ndarray:
            picture = self.pictures_in(pipe, "-frames:v", 3)[0]
            return premultiplied(picture) if pipe == "a" else picture

        for pipe in "aab":
            self.wait_until_shown(look, lambda: premultiplied(self.drawn()))
        self.assertEqual(floof.interrupt(), 0)

    def test_the_window_has_alpha_and_closing_it_ends_only_that_output(self) -> None:
        self.workshop.start_display("320x240")
        floof = self.stream("--fps", 4, "--output", "window,alpha=premultiplied", "drawn/%04d.png")
        window = int(self.workshop.output_of("xdotool", "search", "--sync", "--onlyvisible", "--name", "Floof Output"))

        def look() -> np.ndarray:
            dump = self.workshop.output_of("xwd", "-silent", "-id", window)
            self.assertEqual(struct.unpack_from(">3I", dump, 12), (32, WIDTH, HEIGHT))
            return np.frombuffer(dump[-WIDTH * HEIGHT * 4:], np.uint8).reshape(HEIGHT, WIDTH, 4)[..., [2, 1, 0, 3]]

        self.wait_until_shown(look, lambda: premultiplied(self.drawn()))
        self.workshop.output_of("xdotool", "windowkill", window)
        before = len(self.drawn())
        wait_for(lambda: len(self.drawn()) > before + 3, "more frames")
        self.assertEqual(floof.interrupt(), 0, floof.said())


if __name__ == "__main__":
    unittest.main()
