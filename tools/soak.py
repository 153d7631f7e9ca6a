#!/usr/bin/python3
"""Shows that memory stays flat while trackers and consumers come and go. It takes 30 minutes, and is not part of CI.

The studio runs on a virtual display with a VMC tracker, and has its outputs switched on and off. Beside it, one
`floof stream` runs for each other network tracker. Browsers and pipe readers visit them all: they read, stall, or
vanish in the middle of a picture. It needs xvfb, xdotool and iproute2.
"""
import argparse
import http.client
import os
import random
import select
import socket
import statistics
import sys
import threading
import time
from collections import Counter
from pathlib import Path
from typing import Callable, NamedTuple

from live import fake_trackers
from live.programs import ROOT, Workshop, free_port, virtual_display_without_network, wait_for

MOST_GROWTH_MEGABYTES = 5


class Sample(NamedTuple):
    megabytes: float
    descriptors: int
    threads: int


class Subject:
    """A running Floof, and all that visits it."""

    def __init__(self, workshop: Workshop, protocol: str, command: list[str]) -> None:
        self.workshop = workshop
        self.protocol = protocol
        self.tracker_port = free_port(socket.SOCK_DGRAM)
        self.browser_port = free_port()
        self.pipe = workshop.home / f"{protocol}.pipe"
        self.program = workshop.start(*command, "--input", fake_trackers.source_name(protocol, self.tracker_port),
                                      "--output", f"browser:{self.browser_port}", "--output", f"pipe:{self.pipe}")
        self.samples: list[Sample] = []
        self.visits: Counter[str] = Counter()

    def require_alive(self) -> None:
        if not self.program.running():
            sys.exit(f"Floof has ended with status {self.program.wait()}:\n{self.program.said()[-2000:]}")

    def sample(self) -> None:
        self.require_alive()
        process = Path(f"/proc/{self.program.process.pid}")
        status = dict(line.split(":", 1) for line in (process / "status").read_text().splitlines())
        self.samples.append(Sample(int(status["VmRSS"].split()[0]) / 1024, len(os.listdir(process / "fd")),
                                   int(status["Threads"])))

    def tracker(self) -> bool:
        return fake_trackers.perform(self.protocol, self.tracker_port, random.uniform(2, 15))

    def browser(self) -> bool:
        connection = http.client.HTTPConnection("127.0.0.1", self.browser_port, timeout=20)
        try:
            pictures = 0
            for _ in range(random.randrange(1, 20)):
                connection.request("GET", "/frame", headers={"Floof-After": "0"})
                pictures += len(connection.getresponse().read()) > 0
                time.sleep(0.2)
            connection.request("GET", "/frame", headers={"Floof-After": "0"})
            time.sleep(random.choice([0, 4]))
            return pictures > 0
        finally:
            connection.close()

    def reader(self) -> bool:
        with open(os.open(self.pipe, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as pipe:
            pieces = [pipe.read(30000) for _ in range(random.randrange(1, 40)) if select.select([pipe], [], [], 5)[0]]
            time.sleep(random.choice([0, 4]))
            return bool(pieces and pieces[0] and pieces[0].startswith(b"\x1a\x45\xdf\xa3"))

    def click(self, control: str) -> bool:
        self.require_alive()
        controls = self.workshop.home / "controls"
        for line in controls.read_text().splitlines() if controls.exists() else []:
            left, top, width, height, name = line.split(" ", 4)
            if name == control:
                self.workshop.output_of("xdotool", "search", "--onlyvisible", "--classname", "^floof$", "windowraise",
                                        "mousemove", "--window", "%1", int(left) + int(width) // 2,
                                        int(top) + int(height) // 2, "sleep", 0.5, "mousedown", 1, "sleep", 0.5,
                                        "mouseup", 1)
                return True
        return False

    def switch(self) -> bool:
        """Each output but the two that have visitors is mostly off, and those are mostly on."""
        output = random.choice(["browser", "pipe", "window", "recording", "snapshot"])
        order = ["stop", "start"] if output in ("browser", "pipe") else ["start", "stop"]
        clicked = self.click(f"output.{output}.{order[0]}")
        time.sleep(random.uniform(2, 6))
        return self.click(f"output.{output}.{order[1]}") or clicked

    def keep_up(self, visit: Callable[[], bool], over: threading.Event) -> threading.Thread:
        def repeat() -> None:
            while not over.wait(random.uniform(1, 8)):
                try:
                    self.visits[visit.__name__] += visit()
                except (OSError, http.client.HTTPException):  # Its output was switched off.
                    self.visits[visit.__name__] += 0

        thread = threading.Thread(target=repeat, daemon=True)
        thread.start()
        return thread

    def report(self) -> bool:
        """Compares the second sixth of the run, by when all is warm, with the last."""
        sixth = len(self.samples) // 6
        parts = [self.samples[sixth * part:sixth * (part + 1)] for part in range(6)]
        memory = [statistics.median(sample.megabytes for sample in part) for part in parts]
        descriptors = [min(sample.descriptors for sample in part) for part in parts]
        threads = [min(sample.threads for sample in part) for part in parts]
        status = self.program.interrupt()
        print(f"{self.protocol}: {' '.join(f'{value:.1f}' for value in memory)} MB; descriptors {descriptors}; "
              f"threads {threads}; good visits {dict(self.visits)}; exit status {status}")
        return (memory[-1] - memory[1] < MOST_GROWTH_MEGABYTES and descriptors[-1] <= descriptors[1] + 2
                and threads[-1] <= threads[1] + 2 and len(self.visits) >= 3 and all(self.visits.values())
                and status == 0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--floof", type=Path, default=ROOT / "build/floof")
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--size", default="96x96")
    parser.add_argument("--fps", default="2")
    arguments = parser.parse_args()
    display = virtual_display_without_network()

    with Workshop() as workshop:
        workshop.environment.update(DISPLAY=display, FLOOF_CONTROL_MAP="controls")
        workshop.output_of("ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=300:d=2", "microphone.wav")
        floof, flags = str(arguments.floof.resolve()), ["fox", "--size", arguments.size, "--fps", arguments.fps]
        studio = Subject(workshop, "vmc", [floof, *flags])
        subjects = [studio] + [Subject(workshop, protocol, [floof, "stream", *flags, "--no-fur"])
                               for protocol in ("osf", "ifacialmocap", "vts")]
        wait_for(lambda: studio.click("tab.Output"), "the studio")

        over = threading.Event()
        visitors = [subject.keep_up(visit, over) for subject in subjects
                    for visit in (subject.tracker, subject.browser, subject.reader)]
        visitors.append(studio.keep_up(studio.switch, over))
        end = time.monotonic() + arguments.minutes * 60
        while time.monotonic() < end:
            for subject in subjects:
                subject.sample()
            time.sleep(2)
        over.set()
        for visitor in visitors:
            visitor.join()
        print("For each sixth of the run: the median resident memory, and the fewest descriptors and threads.")
        flat = all([subject.report() for subject in subjects])
    print("Flat." if flat else "Not flat, or a visitor was never served.")
    return 0 if flat else 1


if __name__ == "__main__":
    sys.exit(main())
