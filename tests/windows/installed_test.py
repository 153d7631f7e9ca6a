"""Installs Floof for Windows under Wine, and uses it as a streamer would."""
import functools
import http.server
import json
import os
import re
import shutil
import struct
import threading
import unittest
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from live.chromium import Chromium, find_chromium
from live.programs import ROOT, free_port, wait_for
from wine import Studio, Wine, windows_path

PACKAGE = os.environ["FLOOF_PACKAGE"]
LINUX_FLOOF = ROOT / "build/floof"
SHARED = ROOT.parent / "shared/data"
MODEL = SHARED / "models/face_landmarker.task"
CLIP = SHARED / "faces/grid_bbaf2n.mpg"
SMALL = ("--frame", "head", "--size", "160x120")
STILL = ("--input", "none", "--size", "160x160")

needs_shared = unittest.skipUnless(SHARED.exists(), "needs the sample data in ../shared")
wine = Wine()


def setUpModule() -> None:
    unittest.enterModuleContext(wine)
    wine.boot()


def pictures_in(folder: Path) -> np.ndarray:
    """Premultiplied, since the colour of a clear pixel means nothing."""
    pictures = np.array([np.asarray(Image.open(file)) for file in sorted(folder.glob("[0-9]*.png"))], dtype=float)
    return np.concatenate([pictures[..., :3] * pictures[..., 3:] / 255, pictures[..., 3:]], axis=-1)


def files_in(folder: Path) -> dict[str, bytes]:
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def opens_a_console(program: Path) -> bool:
    data = program.read_bytes()
    subsystem = struct.unpack_from("<H", data, struct.unpack_from("<I", data, 0x3C)[0] + 92)[0]
    return bool(subsystem == 3)


def covered(studio: Studio) -> float:
    """The share of the view that the fox's orange has."""
    picture = studio.look_at("viewport").astype(int)
    return float((picture[..., 0] > picture[..., 2] + 40).mean())


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


class Installer(unittest.TestCase):
    def test_it_installs_for_the_user_upgrades_and_leaves_their_files(self) -> None:
        folder = wine.user / "AppData/Local/Programs/Floof"
        shortcut = wine.user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Floof.lnk"
        entry = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Floof"
        wine.run(PACKAGE + "-setup.exe", "/S")
        self.assertIn("Floof Studio.exe".encode("utf-16-le"), shortcut.read_bytes())
        self.assertIn("Uninstall Floof.exe", wine.run("reg", "query", entry))
        self.assertEqual([opens_a_console(folder / name) for name in ("Floof Studio.exe", "floof.exe")], [False, True])
        with zipfile.ZipFile(PACKAGE + ".zip") as archive:
            zipped = {name.removeprefix("Floof/") for name in archive.namelist() if not name.endswith("/")}
        self.assertEqual(set(files_in(folder)), zipped | {"Uninstall Floof.exe"})
        self.assertLessEqual({"licences/ffmpeg.txt", "fonts/Inter-Regular.otf", "manual/index.html"}, zipped)

        avatars = [wine.user / "Documents/floof/avatars/kept", folder / "share/floof/avatars/kept"]
        for avatar in avatars:
            wine.run(folder / "floof.exe", "create", "cat", "--out", windows_path(avatar))
        before = [files_in(avatar) for avatar in avatars]
        running = wine.begin(folder / "floof.exe", "stream", "fox", "--input", "demo", "--fps", 1, "--output", "null",
                             *SMALL)
        wait_for(lambda: wine.begin(folder / "floof.exe", "ctl", "status").wait() == 0, "Floof to run")
        wine.run(PACKAGE + "-setup.exe", "/S", status=2)
        self.assertEqual(running.interrupt(), 0, running.said())
        wine.run(PACKAGE + "-setup.exe", "/S")
        self.assertIn("floof", wine.run(folder / "floof.exe", "--version"))

        wine.run(folder / "Uninstall Floof.exe", "/S")
        wait_for(lambda: wine.begin("reg", "query", entry).wait() == 1, "the uninstaller")
        self.assertFalse(shortcut.exists())
        self.assertEqual([files_in(avatar) for avatar in avatars], before)
        self.assertEqual(len(files_in(folder)), len(before[1]))


class Installed(unittest.TestCase):
    """The program, the user's folders and their work are all in a folder whose name is in two scripts."""

    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = wine.home / "Füchsin 狐"
        with zipfile.ZipFile(PACKAGE + ".zip") as archive:
            archive.extractall(cls.folder)

    def setUp(self) -> None:
        self.work = self.folder / self.id().split(".")[-1][:20]
        self.work.mkdir()
        self.program = self.folder / "Floof/floof.exe"
        self.variables = {f"XDG_{kind}_HOME": windows_path(self.work / kind.lower())
                          for kind in ("CONFIG", "DATA", "STATE")}
        self.model: dict[str, Any] = {"FLOOF_FACE_MODEL": windows_path(MODEL)}

    def words(self, arguments: tuple[Any, ...]) -> list[Any]:
        return [windows_path(word) if isinstance(word, Path) else word for word in arguments]

    def floof(self, *arguments: Any, status: int = 0, **variables: str) -> str:
        return wine.run(self.program, *self.words(arguments), status=status, **self.variables, **variables)

    def stream(self, *arguments: Any) -> Any:
        floof = wine.begin(self.program, "stream", "fox", "--input", "demo", "--fps", 4, *SMALL,
                           *self.words(arguments), **self.variables)
        self.addCleanup(floof.close)
        return floof

    def studio(self, *arguments: Any, **variables: str) -> Studio:
        studio = Studio(wine, self.folder / "Floof/Floof Studio.exe", *arguments, **self.variables, **variables)
        self.addCleanup(studio.program.close)
        return studio

    def plain_studio(self, **variables: str) -> Studio:
        """With a fox that keeps still, and without the steps of a first start."""
        (self.work / "config/floof").mkdir(parents=True, exist_ok=True)
        (self.work / "config/floof/settings.json").write_text("{}")
        return self.studio("fox", *STILL, **variables)

    def serve(self, folder: Path) -> str:
        server = http.server.HTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=folder))
        self.enterContext(server)
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}/"

    @needs_shared
    def test_a_clip_drives_the_fox_as_on_linux_and_is_recorded(self) -> None:
        clip = Path(shutil.copy(CLIP, self.work / "話す.mpg"))
        self.floof("stream", "fox", "--input", clip, *SMALL, "--output", self.work / "windows/%03d.png",
                   "--output", self.work / "撮影.webm", "--output", self.work / "撮影.mov", **self.model)
        wine.output_of(LINUX_FLOOF, "stream", "fox", "--input", clip, *SMALL, "--output", self.work / "linux/%03d.png")
        windows, linux = pictures_in(self.work / "windows"), pictures_in(self.work / "linux")
        self.assertEqual(windows.shape, (75, 120, 160, 4))
        error = np.abs(windows - linux).mean(axis=(1, 2, 3))
        movement = np.abs(linux[40] - linux[0]).mean()
        print(f"mean error {error.mean():.3f}, worst picture {error.max():.3f}, movement {movement:.3f}")
        self.assertLess(error.max(), movement / 10)
        for name, codecs in (("撮影.webm", ["vp9", "opus"]), ("撮影.mov", ["prores", "pcm_s16le"])):
            streams = json.loads(wine.output_of("ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of",
                                                "json", self.work / name))["streams"]
            self.assertEqual([stream["codec_name"] for stream in streams], codecs)
            self.assertEqual(streams[0]["nb_read_frames"], "75")
            decoder = ("-c:v", "libvpx-vp9") if name.endswith("webm") else ()  # FFmpeg's own drops the alpha.
            alpha = wine.output_of("ffmpeg", "-v", "error", *decoder, "-i", self.work / name, "-frames:v", 1, "-vf",
                                   "format=rgba,alphaextract", "-pix_fmt", "gray", "-f", "rawvideo", "-")
            self.assertLess(np.abs(np.frombuffer(alpha, np.uint8) - windows[0, ..., 3].ravel()).mean(), 3, name)

    def test_an_avatar_folder_moves_to_linux_unchanged_even_from_a_long_path(self) -> None:
        avatar = self.work / ("a" * 130) / ("b" * 130) / "狼"
        self.floof("create", "wolf", "--out", avatar)
        self.floof("furify", avatar, "--out", avatar.with_name("copy"), "--material", "cat")
        self.floof("render", avatar.with_name("copy"), *SMALL, "--out", self.work / "pictures/0.png")
        wine.output_of(LINUX_FLOOF, "render", avatar.with_name("copy"), *SMALL, "--out", self.work / "pictures/1.png")
        windows, linux = pictures_in(self.work / "pictures")
        self.assertGreater(linux[..., 3].mean(), 50)
        self.assertLess(np.abs(windows - linux).mean(), 0.5)
        for name, content in files_in(avatar.with_name("copy")).items():
            self.assertFalse(name.endswith(".json") and re.search(rb"\r|\\\\", content), name)

    def test_a_network_share_gets_what_is_saved_to_it(self) -> None:
        (self.work / "share").mkdir()
        (wine.home / "wine/dosdevices/unc").mkdir()
        (wine.home / "wine/dosdevices/unc/nas").symlink_to(self.work)
        cat = r"\\nas\share\cat"
        self.floof("create", "cat", "--out", cat)
        self.floof("furify", cat, "--out", cat, "--material", "wolf", "--force")
        self.floof("stream", cat, "--input", "demo", "--frames", 2, *SMALL, "--output", r"\\nas\share\a\%d.png",
                   "--output", r"\\nas\share\b\take.webm")
        self.assertLessEqual({"cat/avatar.json", "cat/wolf.json", "a/1.png", "b/take.webm"},
                             set(files_in(self.work / "share")))

    def test_logging_out_finishes_a_recording(self) -> None:
        take = self.work / "take.mov"
        floof = self.stream("--output", take, "--output", self.work / "%d.png")
        wait_for((self.work / "5.png").exists, "some pictures")
        wine.run("wineboot", "--end-session", "--kill")
        self.assertEqual(floof.wait(), 0, floof.said())
        frames = wine.output_of("ffprobe", "-v", "error", "-show_entries", "stream=nb_frames", "-of", "csv=p=0", take)
        self.assertRegex(frames, rb"^[1-9]", "a file that is left in fragments states no number of frames")

    def test_the_studio_changes_fur_saves_it_and_has_it_after_a_restart(self) -> None:
        studio = self.plain_studio()
        wait_for(lambda: covered(studio) > 0.03, "the fox")
        short_coat = covered(studio)
        studio.drag("shell.length", 0.1, 0.5, 0.99)
        wait_for(lambda: studio.title().startswith("*") and covered(studio) > 1.2 * short_coat, "longer fur")
        wine.xdotool("key", "ctrl+s")
        studio.place_of("typing")
        wine.xdotool("type", "Shaggy")
        wine.xdotool("key", "Return")
        wait_for(lambda: studio.title() == "Shaggy - Floof", "the save")
        self.assertTrue((self.work / "data/floof/avatars/Shaggy/avatar.json").exists())
        self.assertEqual(studio.quit(), 0, studio.program.said())

        studio = self.studio(*STILL)
        wait_for(lambda: covered(studio) > 1.2 * short_coat, "the saved fur")
        self.assertEqual(studio.title(), "Shaggy - Floof")

        self.floof("create", "cat", "--out", self.work / "cat")
        (wine.home / "wine/dosdevices/w:").symlink_to(self.work)  # xdotool types only ASCII reliably.
        wine.xdotool("key", "ctrl+shift+o")
        dialog = wine.window("^Open")  # Windows' own.
        wine.xdotool("mousemove", "--window", dialog, 5, 5, "windowfocus", "--sync", dialog, "sleep", 1)
        wine.xdotool("type", "W:\\cat\\avatar.json")
        wine.xdotool("key", "Return")
        wait_for(lambda: studio.title() == "My cat - Floof", "the chosen avatar")
        studio.focus()
        self.assertEqual(studio.quit(), 0, studio.program.said())

    def test_on_a_graphics_card_the_studio_shares_its_textures(self) -> None:
        studio = self.plain_studio(force_gl_renderer="Test Card")
        wait_for(lambda: covered(studio) > 0.03, "the fox")
        studio.click("tab.Performance")
        studio.click("section.Where the time goes")
        studio.place_of("pictures stay on the card")
        self.assertEqual(studio.quit(), 0, studio.program.said())

    def test_the_scale_of_the_screen_enlarges_the_studio(self) -> None:
        def menu_width(dots_per_inch: int) -> int:
            wine.run("reg", "add", r"HKCU\Control Panel\Desktop", "/v", "LogPixels", "/t", "REG_DWORD", "/d",
                     dots_per_inch, "/f")
            studio = self.plain_studio()
            width = studio.place_of("menu.Tracking")[2]
            self.assertEqual(studio.quit(), 0, studio.program.said())
            return width

        self.assertAlmostEqual(menu_width(144) / menu_width(96), 1.5, delta=0.1)

    def test_after_a_crash_the_studio_says_so_and_writes_a_report(self) -> None:
        (self.work / "state/floof").mkdir(parents=True)
        (self.work / "state/floof/new crash.txt").write_text("It fell over.")
        studio = self.plain_studio()
        wait_for(lambda: "Floof crashed the last time" in studio.program.said(), "the notice")
        studio.click("menu.Help")
        studio.click("menu.Write a report")
        wait_for(lambda: "sent it nowhere" in studio.program.said(), "the report")
        self.assertIn("It fell over.", (self.work / "data/floof/reports/floof-report.html").read_text())

    def test_a_report_that_fails_waits_in_no_message_box(self) -> None:
        (self.work / "mine.html").write_text("Not a report.")
        self.program = self.program.with_name("Floof Studio.exe")
        self.assertIn("mine.html", self.floof("doctor", "--out", self.work / "mine.html", status=1))

    def test_a_studio_without_its_files_asks_for_the_zip_to_be_unpacked(self) -> None:
        self.assertIn("unpack", self.floof(status=1, FLOOF_DATA_DIR=windows_path(self.work)))

    @needs_shared
    def test_the_first_start_offers_the_face_model(self) -> None:
        studio = self.studio("--size", "64x64", XDG_CACHE_HOME=windows_path(self.work / "cache"),
                             FLOOF_FACE_MODEL_URL=self.serve(MODEL.parent) + MODEL.name)
        for step in ("guide.Open my own…", "guide.Save preset…"):
            studio.place_of(step)
            studio.click("guide.Next")
        studio.click("guide.Get the face model")
        saved = self.work / "cache/floof" / MODEL.name
        wait_for(saved.exists, "the download")
        self.assertEqual(saved.read_bytes(), MODEL.read_bytes())

    def test_a_wrong_download_is_not_kept(self) -> None:
        (self.work / "wrong").write_bytes(b"x" * 3758596)
        site = self.serve(self.work)
        for url, cause in ((site + "wrong", "SHA-256"), (site + "absent", "404"), ("", "is empty")):
            said = self.floof("get-face-model", status=1, FLOOF_FACE_MODEL_URL=url,
                              XDG_CACHE_HOME=windows_path(self.work / "cache"))
            self.assertRegex(said, f"{cause}.*put a copy in .*Füchsin 狐")
        self.assertEqual(files_in(self.work / "cache"), {})
        self.assertIn("is empty", self.floof("get-face-model", "--body", status=1))

    @unittest.skipUnless(find_chromium(), "needs chromium")
    def test_ctl_changes_what_the_browser_source_shows(self) -> None:
        port = free_port()
        floof = self.stream("--output", f"browser:{port}")
        wait_for(lambda: f"http://127.0.0.1:{port}/" in floof.said(), "the address")
        self.assertRegex(self.floof("stream", "fox", "--input", "demo", "--output", f"browser:{port}", status=1),
                         f"{port}.*already in use")
        browser = Chromium(wine, 160, 120)
        browser.open(f"http://127.0.0.1:{port}/")

        def orange() -> float:
            picture = np.asarray(browser.screenshot(), dtype=int)
            return float(((picture[..., 0] > picture[..., 2] + 60) & (picture[..., 3] > 200)).mean())

        wait_for(lambda: orange() > 0.1, "the fox", pause=0.5)
        alpha = np.asarray(browser.screenshot())[..., 3]
        self.assertEqual((alpha[0, 0], alpha.max()), (0, 255))
        self.assertGreater(len(np.unique(alpha)), 30)
        self.floof("ctl", "preset", "neon")
        wait_for(lambda: orange() < 0.03, "another coat", pause=0.5)
        self.assertEqual(floof.interrupt(), 0, floof.said())
        self.stream("--output", f"browser:{port}")
        wait_for(lambda: orange() > 0.1, "the fox on the same port, after a restart", pause=0.5)

    def test_the_capture_window_shows_the_picture(self) -> None:
        self.stream("--output", "window,background=blue", "--output", self.work / "%03d.png,background=blue")
        window = wine.window("^Floof Output$")

        def shows_a_drawn_picture() -> bool:
            shown = wine.look_at(window)
            return shown.shape == (120, 160, 3) and any(self.work.glob("[0-9]*.png")) and any(
                np.array_equal(picture[..., :3], shown) for picture in pictures_in(self.work))

        wait_for(shows_a_drawn_picture, "a drawn picture", pause=0.5)

    def test_spout_offers_the_browser_source_as_wine_shares_no_texture(self) -> None:
        said = self.floof("stream", "fox", "--input", "demo", "--output", "spout", status=1)
        self.assertRegex(said, "Spout does not work here.*browser source")

    @needs_shared
    def test_a_camera_is_tracked_unless_it_is_missing(self) -> None:
        wine.output_of("ffmpeg", "-v", "error", "-i", CLIP, "-s", "1280x720", "-frames", 20, "-pix_fmt", "bgr24", "-f",
                       "rawvideo", self.work / "pictures")
        camera: dict[str, Any] = {"LD_PRELOAD": str(ROOT / "build/tests/end_to_end/libv4l2.so.0"),
                                  "FAKE_CAMERAS": "w", "FAKE_PICTURES": str(self.work / "pictures"), **self.model}
        take = ("--frames", 10, "--out", self.work / "take.jsonl")
        said = self.floof("track", "camera:0", "--camera-mode", "1280x720@30", *take, **camera)
        self.assertNotIn("has no mode", said)
        faces = [json.loads(line) for line in (self.work / "take.jsonl").read_text().splitlines()]
        self.assertEqual([face["found"] for face in faces], [True] * 10)
        self.assertRegex(self.floof("track", "camera:0", "--camera-mode", "800x600", *take, "--force", **camera),
                         "has no mode 800x600@30.*it offers 640x480@60, 1280x720@30")
        self.assertRegex(self.floof("track", "camera:1", *take, "--force", status=1, **camera),
                         r"no such camera.*camera:0 \(Webcam\)")

    @unittest.skipUnless(shutil.which("pulseaudio"), "needs pulseaudio")
    def test_a_microphone_moves_the_lips(self) -> None:
        socket = wine.home / "pulse"
        server = wine.start("pulseaudio", "-n", "--exit-idle-time=-1", "--disable-shm", "-L", "module-null-sink", "-L",
                            "module-sine-source frequency=800", "-L",
                            f"module-native-protocol-unix auth-anonymous=1 socket={socket}")
        self.addCleanup(server.close)
        wait_for(socket.exists, "PulseAudio")
        self.floof("track", "mic", "--frames", 30, "--out", self.work / "take.jsonl", PULSE_SERVER=f"unix:{socket}")
        last = json.loads((self.work / "take.jsonl").read_text().splitlines()[-1])
        self.assertGreater(max(last["visemes"].values()), 0.2)

    def test_the_report_names_windows_and_no_folder_of_the_users(self) -> None:
        # On Linux, /dev would be the system's.
        shutil.copytree(self.folder / "Floof", wine.home / "wine/drive_c/dev/alice/Floof")
        self.program = wine.home / "wine/drive_c/dev/alice/Floof/floof.exe"
        self.variables = {}  # The usual folders have the user's name in them.
        self.floof("doctor", "--report", "--out", self.work / "report.html")
        page = (self.work / "report.html").read_text()
        for words in ("Windows", "Spout", "(cache folder)", "It matches the expected picture", "ms a frame"):
            self.assertIn(words, page)
        for personal in ("alice", "Füchsin", wine.home.name, "users\\" + wine.user.name):
            self.assertNotIn(personal, page)


if __name__ == "__main__":
    unittest.main()
