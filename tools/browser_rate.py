#!/usr/bin/python3
"""Measures how many pictures a second the browser output carries to headless Chromium, from a quick producer."""
import argparse
import subprocess
import sys
from pathlib import Path

from live.chromium import Chromium
from live.programs import ROOT, Workshop, free_port, wait_for

COUNT = """new Promise(done => {
  let pictures = 0;
  setTimeout(() => addEventListener("floof-frame", () => ++pictures), 2000);
  setTimeout(() => done(pictures), 2000 + 1000 * SECONDS);
})"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="it must have the target picture_producer")
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--fps", type=int, default=60)
    parser.add_argument("--seconds", type=int, default=5)
    arguments, render_flags = parser.parse_known_args()
    build = arguments.build.resolve()
    width, height = map(int, arguments.size.split("x"))
    with Workshop() as workshop:
        picture = workshop.home / "picture.png"
        subprocess.run([str(build / "floof"), "render", "fox", "--size", arguments.size, "--out", str(picture),
                        *render_flags], check=True)
        port = free_port()
        producer = workshop.start(build / "tests/output/picture_producer", picture, f"browser:{port}", arguments.fps)
        wait_for(lambda: "Sending" in producer.said(), "the producer")
        browser = Chromium(workshop, width, height)
        browser.open(f"http://127.0.0.1:{port}/")
        pictures = browser.evaluate(COUNT.replace("SECONDS", str(arguments.seconds)))
    print(f"{arguments.size}: {pictures / arguments.seconds:.1f} of {arguments.fps} pictures a second")
    return 0


if __name__ == "__main__":
    sys.exit(main())
