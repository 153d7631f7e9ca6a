"""Starting Floof and its neighbours in a scratch folder, and ending them again."""
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Callable, Optional, Sequence, TypeVar

ROOT = Path(__file__).resolve().parents[2]
Result = TypeVar("Result")


def wait_for(condition: Callable[[], Optional[Result]], what: str, pause: float = 0.05) -> Result:
    """The first true value of the condition. The deadline only ends a run that has failed."""
    deadline = time.monotonic() + 120
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(pause)
    return result


def free_port(kind: int = socket.SOCK_STREAM) -> int:
    with socket.socket(socket.AF_INET, kind) as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Program:
    """It has a process group of its own, so that a signal reaches it as Ctrl-C would."""

    def __init__(self, command: Sequence[Any], home: Path, environment: dict[str, str], **options: Any) -> None:
        self.log = tempfile.TemporaryFile(mode="a+b")
        streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": self.log, "stderr": self.log}
        self.process = subprocess.Popen([str(word) for word in command], cwd=home, env=environment,
                                        start_new_session=True, **(streams | options))

    def said(self) -> str:
        return os.pread(self.log.fileno(), 1 << 24, 0).decode(errors="replace")

    def running(self) -> bool:
        return self.process.poll() is None

    def send(self, number: int) -> None:
        if self.running():
            os.killpg(self.process.pid, number)

    def wait(self) -> int:
        return self.process.wait(timeout=300)

    def interrupt(self) -> int:
        self.send(signal.SIGINT)
        return self.wait()

    def close(self) -> None:
        self.send(signal.SIGTERM)
        try:
            self.process.wait(timeout=10)
        except subprocess.TimeoutExpired:
            self.send(signal.SIGKILL)
            self.process.wait()
        self.log.close()


class Workshop(ExitStack):
    """A home folder for programs, which end with it. They see none of the user's settings, devices or desktop."""

    def __init__(self) -> None:
        super().__init__()
        self.home = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="floof-", ignore_cleanup_errors=True)))
        (self.home / "run").mkdir(mode=0o700)
        desktop = ("XDG_", "DBUS_", "PULSE_", "PIPEWIRE_", "WAYLAND_", "DISPLAY")
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(desktop)}
        self.environment.update(HOME=str(self.home), XDG_RUNTIME_DIR=str(self.home / "run"), FLOOF_FACE_MODEL_URL="",
                                FLOOF_MICROPHONE_FILE=str(self.home / "microphone.wav"),
                                PIPEWIRE_REMOTE=str(self.home / "run/pipewire-0"))

    def start(self, *command: Any, **options: Any) -> Program:
        program = Program(command, self.home, self.environment, **options)
        self.callback(program.close)
        return program

    def output_of(self, *command: Any) -> bytes:
        return subprocess.run([str(word) for word in command], cwd=self.home, env=self.environment, check=True,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, timeout=300).stdout

    def start_display(self, size: str = "1280x720") -> Program:
        server = self.start("Xvfb", "-displayfd", 1, "-nolisten", "tcp", "-noreset", "-screen", 0, f"{size}x24",
                            stderr=subprocess.DEVNULL)
        wait_for(lambda: server.said().endswith("\n"), "Xvfb")
        self.environment["DISPLAY"] = ":" + server.said().strip()
        return server


def virtual_display_without_network() -> str:
    """Runs this script again where there is no network but a loopback of its own, and gives that run a display."""
    if display := os.environ.get("FLOOF_PRIVATE_DISPLAY"):
        subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
        return display
    with Workshop() as outer:
        # Started inside, Xvfb would not see which display numbers are in use.
        outer.start_display()
        inner = subprocess.Popen(["unshare", "--map-root-user", "--net", sys.executable, "-B", *sys.argv],
                                 env=os.environ | {"FLOOF_PRIVATE_DISPLAY": outer.environment["DISPLAY"]})
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the inner run, which has programs to end.
        status = inner.wait()
    sys.exit(status)
