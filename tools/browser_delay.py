#!/usr/bin/python3
"""Measures the delay that the browser output adds, from a finished picture until headless Chromium paints it."""
import argparse
import statistics
import sys
from pathlib import Path

from live.chromium import Chromium
from live.programs import ROOT, Workshop, free_port, wait_for

# A task that is posted from an animation frame runs just after that frame is painted.
COLLECT = """new Promise(done => {
  const delays = [];
  addEventListener("floof-frame", ({detail}) => requestAnimationFrame(() => setTimeout(() => {
    if (delays.push(Date.now() - detail.time) === COUNT) done(delays);
  })));
})"""
WARM_UP = 10


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--floof", type=Path, default=ROOT / "build/floof")
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--frames", type=int, default=100)
    arguments, stream_flags = parser.parse_known_args()
    width, height = map(int, arguments.size.split("x"))
    with Workshop() as workshop:
        port = free_port()
        floof = workshop.start(arguments.floof.resolve(), "stream", "fox", "--input", "demo", "--size", arguments.size,
                               "--output", f"browser:{port}", *stream_flags)
        wait_for(lambda: "Waiting" in floof.said(), "Floof")
        browser = Chromium(workshop, width, height)
        browser.open(f"http://127.0.0.1:{port}/")
        delays = browser.evaluate(COLLECT.replace("COUNT", str(WARM_UP + arguments.frames)))[WARM_UP:]
    print(f"{arguments.size}, {len(delays)} frames: median {statistics.median(delays):.0f} ms, "
          f"95% within {statistics.quantiles(delays, n=20)[-1]:.0f} ms, worst {max(delays):.0f} ms")
    return 0


if __name__ == "__main__":
    sys.exit(main())
