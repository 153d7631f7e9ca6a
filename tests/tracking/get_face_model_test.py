"""Runs tools/get-face-model against a server on loopback and a stand-in for npm."""
import functools
import hashlib
import http.server
import os
import re
import subprocess
import tarfile
import tempfile
import threading
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "tools/get-face-model"
FULL = "face_landmarker.task"
FALLBACK = "face_mesh_solution_packed_assets.data"
CONTENT = {"full": b"the full model", "fallback": b"the older model"}
BODY = {"pose_landmark_lite.tflite": b"pose", "hand_landmark_lite.tflite": b"hand",
        "palm_detection_lite.tflite": b"palm"}


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def expecting_stand_ins(script: str) -> str:
    """The script with the sizes and checksums of CONTENT in place of the real models'."""
    for kind, content in CONTENT.items():
        script = re.sub(rf"{kind}_size=\d+", f"{kind}_size={len(content)}", script)
        script = re.sub(rf"{kind}_sha256=\w+", f"{kind}_sha256={hashlib.sha256(content).hexdigest()}", script)
    for name, content in BODY.items():
        script = re.sub(rf"\({name} \d+ \w+", f"({name} {len(content)} {hashlib.sha256(content).hexdigest()}", script)
    return script


class GetFaceModel(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(suffix=" with space")))
        self.cache = self.folder / "cache/floof"
        self.script = self.write("floof/tools/get-face-model", expecting_stand_ins(SCRIPT.read_text()).encode())
        self.write("site/good", CONTENT["full"])
        self.write("site/altered", CONTENT["full"].upper())
        self.offer_package(None)
        handler = functools.partial(QuietHandler, directory=str(self.folder / "site"))
        self.server = self.enterContext(http.server.HTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=self.server.serve_forever, args=(0.01,)).start()
        self.addCleanup(self.server.shutdown)

    def write(self, name: str, content: bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        path.chmod(0o755)
        return path

    def offer_package(self, content: bytes | None) -> None:
        """Makes npm pack a package with this model, or fail."""
        if content is None:
            self.write("bin/npm", b"#!/bin/sh\necho 'network is down' >&2; exit 1\n")
            return
        with tarfile.open(self.folder / "package.tgz", "w:gz") as package:
            package.add(self.write("packed", content), f"package/{FALLBACK}")
        self.write("bin/npm", f"#!/bin/sh\ncp '{self.folder}/package.tgz' .\n".encode())

    def get(self, page: str, *arguments: str, model: str = "", body: str = "") -> tuple[int, str]:
        environment = {
            "PATH": f"{self.folder}/bin:{os.environ['PATH']}",
            "XDG_CACHE_HOME": str(self.cache.parent),
            "FLOOF_FACE_MODEL": model,
            "FLOOF_BODY_MODELS": body,
            "FLOOF_FACE_MODEL_URL": page and f"http://127.0.0.1:{self.server.server_port}/{page}",
        }
        result = subprocess.run(["bash", str(self.script), *arguments], env=environment, capture_output=True, text=True)
        return result.returncode, result.stderr

    def cached(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in self.cache.glob("*")}

    def test_downloads_once_and_is_then_silent(self) -> None:
        self.assertEqual(self.get("good")[0], 0)
        self.assertEqual(self.cached(), {FULL: CONTENT["full"]})
        self.assertEqual(self.get("absent"), (0, ""))

    def test_replaces_a_damaged_copy(self) -> None:
        self.write(f"cache/floof/{FULL}", b"the full mode!")
        self.assertIn("damaged", self.get("good")[1])
        self.assertEqual(self.cached(), {FULL: CONTENT["full"]})

    def test_keeps_nothing_that_fails_its_checksum(self) -> None:
        self.offer_package(CONTENT["fallback"].upper())
        status, said = self.get("altered")
        self.assertEqual((status, said.count("SHA-256"), self.cached()), (1, 2, {}))

    def test_falls_back_and_upgrades_on_request(self) -> None:
        self.offer_package(CONTENT["fallback"])
        status, said = self.get("absent")
        self.assertEqual((status, self.cached()), (0, {FALLBACK: CONTENT["fallback"]}))
        self.assertIn("468 points", said)
        self.assertEqual(self.get("good"), (0, ""))
        self.assertEqual(self.get("absent", "--full")[0], 1)
        self.assertEqual(self.get("good", "--full")[0], 0)
        self.assertEqual(set(self.cached()), {FULL, FALLBACK})

    def test_says_what_to_do_when_nothing_is_in_reach(self) -> None:
        status, said = self.get("")
        self.assertEqual(status, 1)
        self.assertNotIn("http", said)
        self.assertIn("network is down", said)
        self.assertIn(f"put a copy of {FULL} in {self.cache}", said)

    def test_gets_the_body_models_or_says_what_to_do(self) -> None:
        status, said = self.get("", "--body")
        self.assertEqual(status, 1)
        self.assertIn("copy pose_landmark_lite.tflite", said)
        packed = {"pose_landmark_lite.tflite": b"pose", "hand_landmark_lite.tflite": b"hand",
                  "hands_solution_packed_assets.data": b"other files, and then palm"}
        self.offer_package(b"")
        with tarfile.open(self.folder / "package.tgz", "w:gz") as package:
            for name, content in packed.items():
                package.add(self.write("packed", content), f"package/{name}")
        self.assertEqual((self.get("", "--body")[0], self.cached()), (0, BODY))
        self.assertEqual(self.get("", "--body", body=str(self.cache)), (0, ""))
        self.write("cache/floof/hand_landmark_lite.tflite", b"ha")
        self.assertIn("FLOOF_BODY_MODELS", self.get("", "--body", body=str(self.cache))[1])
        self.assertEqual((self.get("", "--body")[0], self.cached()), (0, BODY))

    def test_the_program_for_windows_expects_the_same_files(self) -> None:
        program = (SCRIPT.parents[1] / "app/cli/windows/get_face_model/main.cpp").read_text()
        files = re.findall(r'\{"(\S+)", (\d+),\s+"(\w{64})"', program)
        self.assertEqual({name for name, _, _ in files}, {FULL, *BODY})
        for name, size, checksum in files:
            self.assertRegex(SCRIPT.read_text(), rf"{name}\s+(readonly full_size=)?{size}\s+(\w+ \w+=)?{checksum}")

    def test_fetches_nothing_when_given_a_model(self) -> None:
        self.assertEqual(self.get("good", model=str(self.write("mine.task", b"mine"))), (0, ""))
        self.assertIn("FLOOF_FACE_MODEL", self.get("good", model="nowhere.task")[1])
        self.write(f"shared/data/models/{FULL}", b"sample")
        self.assertEqual((self.get("good"), self.cached()), ((0, ""), {}))


if __name__ == "__main__":
    unittest.main()
