"""The PipeWire output, with a real daemon and GStreamer as its consumer."""
import json
import shutil
import signal
import subprocess
import sys
import unittest
from typing import Any, Optional

import numpy as np

from live.programs import Program, wait_for
from stream_case import HEIGHT, WIDTH, StreamCase, premultiplied

SKIPPED = 77
# A daemon with no devices and no session manager, so the test makes the links.
DAEMON = """
context.properties = { core.daemon = true, core.name = pipewire-0, support.dbus = false }
context.spa-libs = { support.* = support/libspa-support }
context.modules = [
  { name = libpipewire-module-protocol-native } { name = libpipewire-module-access }
  { name = libpipewire-module-client-node } { name = libpipewire-module-adapter }
  { name = libpipewire-module-link-factory } { name = libpipewire-module-spa-node-factory }
]
"""


def has_peers() -> bool:
    return all(map(shutil.which, ["pipewire", "pw-link", "pw-dump", "gst-launch-1.0"])) and subprocess.run(
        ["gst-inspect-1.0", "pipewiresrc"], capture_output=True).returncode == 0


class PipeWire(StreamCase):
    def start_daemon(self) -> Program:
        (self.home / "daemon.conf").write_text(DAEMON)
        daemon = self.workshop.start("pipewire", "-c", self.home / "daemon.conf")
        wait_for(lambda: self.workshop.start("pw-dump").wait() == 0, "the daemon")
        return daemon

    def objects(self, kind: str) -> list[Any]:
        # An object that goes during the dump is reported in a second list.
        first, _ = json.JSONDecoder().raw_decode(self.workshop.output_of("pw-dump").decode())
        return [each for each in first if each.get("type") == f"PipeWire:Interface:{kind}"]

    def node(self, name: str) -> Optional[Any]:
        return next((each for each in self.objects("Node") if each["info"]["props"].get("node.name") == name), None)

    def port_of(self, name: str) -> int:
        node: Any = wait_for(lambda: self.node(name), f"the node {name}")
        ports: list[Any] = wait_for(
            lambda: [each for each in self.objects("Port") if each["info"]["props"]["node.id"] == node["id"]], "a port")
        return int(ports[0]["id"])

    def consume(self, source: str, name: str) -> Program:
        consumer = self.workshop.start("gst-launch-1.0", "pipewiresrc", f"stream-properties=p,node.name={name}", "!",
                                       "video/x-raw,format=RGBA", "!", "filesink", "buffer-mode=unbuffered",
                                       "sync=false", f"location={name}.rgba")
        self.workshop.output_of("pw-link", self.port_of(source), self.port_of(name))
        return consumer

    def received(self, name: str) -> np.ndarray:
        file = self.home / f"{name}.rgba"
        raw = np.frombuffer(file.read_bytes() if file.exists() else b"", np.uint8)
        return raw[:len(raw) - len(raw) % (HEIGHT * WIDTH * 4)].reshape(-1, HEIGHT, WIDTH, 4).astype(float)

    def wait_for_more(self, name: str) -> None:
        """For more pictures than there are buffers, so they must have come back."""
        wanted = len(self.received(name)) + 20
        wait_for(lambda: len(self.received(name)) >= wanted, f"pictures for {name}")

    def test_consumers_and_the_daemon_come_and_go(self) -> None:
        daemon = self.start_daemon()
        floof = self.stream("--no-fur", "--fps", 20, "--output", "pipewire", "drawn/%04d.png")
        node: Any = wait_for(lambda: self.node("Floof"), "the node")
        properties = node["info"]["props"]
        self.assertEqual((properties["media.class"], properties["media.role"]), ("Stream/Output/Video", "Production"))

        first = self.consume("Floof", "first")
        self.wait_for_more("first")
        first.interrupt()
        second = self.consume("Floof", "second")
        self.wait_for_more("second")
        second.send(signal.SIGSTOP)
        before = len(self.drawn())
        wait_for(lambda: len(self.drawn()) > before + 20, "the stream to go on past a frozen consumer", pause=0.5)
        second.send(signal.SIGCONT)
        self.wait_for_more("second")
        second.send(signal.SIGKILL)

        daemon.send(signal.SIGKILL)
        daemon.wait()
        wait_for(lambda: "PipeWire has stopped" in floof.said(), "word that the daemon is gone")
        self.start_daemon()
        self.consume("Floof", "third")
        self.wait_for_more("third")
        self.assertEqual(floof.interrupt(), 0, floof.said())
        wait_for(lambda: not self.node("Floof"), "the node to go")

    def test_the_pictures_are_those_drawn_with_either_alpha(self) -> None:
        self.start_daemon()
        floof = self.stream("--fps", 8, "--output", "pipewire:Füchsin 狐", "pipewire:plain,alpha=straight",
                            "drawn/%04d.png")
        for source, name in [("Füchsin 狐", "usual"), ("plain", "straight")]:
            self.consume(source, name)
        wait_for(lambda: len(self.received("usual")) > 4 and len(self.received("straight")) > 4, "pictures")
        self.assertEqual(floof.interrupt(), 0, floof.said())

        drawn = premultiplied(self.drawn())
        usual, straight = self.received("usual"), self.received("straight")
        self.assertGreater(len(np.unique(usual[-1, ..., 3])), 30)
        self.assertGreater(np.abs(usual[0] - usual[-1]).max(), 10, "it moves")
        for pictures in (usual, premultiplied(straight)):
            errors = [np.abs(drawn - picture).max(axis=(1, 2, 3)).min() for picture in pictures]
            self.assertLessEqual(np.median(errors), 1, errors)  # The PNG output may have missed one.

    def test_without_a_daemon_it_says_so_and_offers_another_output(self) -> None:
        floof = self.stream("--output", "pipewire")
        self.assertEqual(floof.wait(), 1)
        self.assertRegex(floof.said(), "pipewire:Floof: PipeWire is not running.*browser")


if __name__ == "__main__":
    if not has_peers():
        print("needs pipewire, gstreamer1.0-tools and gstreamer1.0-pipewire")
        sys.exit(SKIPPED)
    unittest.main()
