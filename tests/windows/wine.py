"""A Windows of its own, with a display, and a way to work Floof's studio on it with real pointer and key events."""
import subprocess
from pathlib import Path
from typing import Any, Optional

import numpy as np
from PIL import ImageGrab

from live.programs import Program, Workshop, wait_for


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Wine(Workshop):
    def boot(self) -> None:
        self.start_display()
        for name in ("WINEPATH", "FLOOF_MICROPHONE_FILE"):
            self.environment.pop(name, None)
        self.environment.update(WINEPREFIX=str(self.home / "wine"), WINEDEBUG="-all", LC_ALL="C.UTF-8",
                                WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winebrowser.exe=")
        (self.home / "wine").mkdir()
        self.start("wineserver", "--foreground", "--persistent")
        self.callback(self.output_of, "wineserver", "--kill")
        self.run("wineboot", "--init")
        self.run("winecfg", "-v", "win10")
        # A crash is to print its backtrace and end, as its dialog would look like a hang.
        self.run("reg", "add", r"HKCU\Software\Wine\WineDbg", "/v", "ShowCrashDialog", "/t", "REG_DWORD", "/d", 0)
        self.user = next(folder for folder in (self.home / "wine/drive_c/users").iterdir() if folder.name != "Public")

    def begin(self, *command: Any, **variables: str) -> Program:
        return self.start("env", *(f"{name}={value}" for name, value in variables.items()), "wine", *command)

    def run(self, *command: Any, status: int = 0, **variables: str) -> str:
        program = self.begin(*command, **variables)
        if program.wait() != status:
            raise AssertionError(f"{command} ended with {program.process.returncode}:\n{program.said()}")
        return program.said().replace("\r", "")

    def xdotool(self, *words: Any) -> str:
        return self.output_of("xdotool", *words).decode().strip()

    def find_window(self, title: str) -> Optional[str]:
        try:
            return self.xdotool("search", "--onlyvisible", "--name", title).split()[0]
        except subprocess.CalledProcessError:
            return None

    def window(self, title: str) -> str:
        return wait_for(lambda: self.find_window(title), f"the window {title}", pause=0.2)

    def look_at(self, window: str) -> np.ndarray:
        place = dict(line.split("=") for line in self.xdotool("getwindowgeometry", "--shell", window).split())
        x, y, width, height = (int(place[key]) for key in ("X", "Y", "WIDTH", "HEIGHT"))
        return np.asarray(ImageGrab.grab((x, y, x + width, y + height), xdisplay=self.environment["DISPLAY"]))


class Studio:
    """Controls are found by the names that the editor writes to FLOOF_CONTROL_MAP."""

    def __init__(self, wine: Wine, program: Path, *arguments: Any, **variables: str) -> None:
        self.wine = wine
        self.controls = wine.home / "controls"
        self.controls.unlink(missing_ok=True)
        self.program = wine.begin(program, *arguments, FLOOF_CONTROL_MAP=windows_path(self.controls), **variables)
        self.place_of("viewport")
        self.window = wine.window(" - Floof$")
        self.focus()

    def focus(self) -> None:
        self.wine.xdotool("windowfocus", "--sync", self.window)

    def find(self, control: str) -> Optional[list[int]]:
        if not self.program.running():
            raise AssertionError(f"the studio has ended:\n{self.program.said()}")
        lines = self.controls.read_text().splitlines() if self.controls.exists() else []
        rows = (line.split(" ", 4) for line in lines)
        return next(([int(number) for number in row[:4]] for row in rows if row[4] == control), None)

    def place_of(self, control: str) -> list[int]:
        try:
            return wait_for(lambda: self.find(control), f"the control {control}")
        except TimeoutError as error:  # A studio that has failed waits in its message box.
            raise AssertionError(f"no control {control} came:\n{self.program.said()}") from error

    def drag(self, control: str, *shares: float) -> None:
        """Through shares of its width."""
        x, y, width, height = self.place_of(control)
        for step, share in enumerate(shares):
            self.wine.xdotool("mousemove", "--window", self.window, int(x + share * width), y + height // 2,
                              *(["mousedown", 1] if step == 0 else []))
        self.wine.xdotool("mouseup", 1)

    def click(self, control: str) -> None:
        self.drag(control, 0.5)

    def look_at(self, control: str) -> np.ndarray:
        x, y, width, height = self.place_of(control)
        return self.wine.look_at(self.window)[y:y + height, x:x + width]

    def title(self) -> str:
        return self.wine.xdotool("getwindowname", self.window)

    def quit(self) -> int:
        self.wine.xdotool("key", "ctrl+q")
        try:
            wait_for(lambda: not self.program.running(), "the studio to end")
        except TimeoutError as error:
            state = f"it still shows {self.title()}" if self.wine.find_window(" - Floof$") else "its window has gone"
            raise AssertionError(f"{state}:\n{self.program.said()}\n{self.controls.read_text()}") from error
        return self.program.wait()
