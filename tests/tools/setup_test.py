"""tools/run, in a made-up checkout, with stand-ins for the package manager and CMake that log their calls."""
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

TOOLS = Path(__file__).resolve().parents[2] / "tools"


class Run(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.checkout = self.folder / "my checkout"
        self.script("my checkout/tools/get-face-model", "")
        self.script("my checkout/build/floof", 'printf "%s|" "$PWD" "$@"')
        for name in ("run", "setup.sh"):
            shutil.copy(TOOLS / name, self.checkout / "tools")
        (self.checkout / "tools/packages").write_text("# To run it.\nrun have\nrun lack\n\ntest only-for-tests\n")
        self.script("bin/dpkg-query", "echo installed have; echo config-files lack; echo installed lack-not")
        self.script("bin/id", "echo 0")
        self.script("bin/sudo", 'echo "called sudo" >&2; exec "$@"')
        for name in ("apt-get", "cmake", "npm"):
            self.script(f"bin/{name}", f'echo "called {name} $*"')

    def script(self, name: str, body: str) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)

    def start(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([str(self.checkout / "tools/run"), *arguments], capture_output=True, text=True,
                              cwd=self.folder, env={"PATH": f"{self.folder}/bin:{os.environ['PATH']}"})

    def test_says_what_it_will_install_and_installs_only_that(self) -> None:
        messages = self.start().stderr
        self.assertLess(messages.index("install them: lack\n"), messages.index("called apt-get"))
        self.assertIn("--no-install-recommends lack\n", messages)
        self.assertNotIn("sudo", messages)

    def test_uses_sudo_when_not_root(self) -> None:
        self.script("bin/id", "echo 1000")
        self.assertIn("called sudo", self.start().stderr)

    def test_leaves_stdout_the_folder_and_the_arguments_to_floof(self) -> None:
        self.assertEqual(self.start("render", "my fox.vrm").stdout, f"{self.folder}|render|my fox.vrm|")

    def test_a_second_start_only_builds(self) -> None:
        self.script("bin/dpkg-query", "echo installed have; echo installed lack")
        (self.checkout / "build/build.ninja").touch()
        (self.checkout / "build/CMakeCache.txt").write_text(f"CMAKE_HOME_DIRECTORY:INTERNAL={self.checkout}\n")
        self.assertRegex(self.start().stderr, r"\Acalled cmake --build .* --target floof\n\Z")

    def test_runs_without_a_face_model(self) -> None:
        self.script("my checkout/tools/get-face-model", "exit 1")
        result = self.start()
        self.assertEqual(result.returncode, 0)
        self.assertIn("without a face model", result.stderr)

    def test_stops_if_the_build_fails(self) -> None:
        self.script("bin/cmake", '[ "$1" != --build ]')
        result = self.start()
        self.assertEqual((result.returncode, result.stdout), (1, ""))


if __name__ == "__main__":
    unittest.main()
