"""A test that runs `floof stream`, and reads what comes out with FFmpeg."""
import os
import unittest
from typing import Any

import numpy as np
from PIL import Image

from live.programs import Program, Workshop

WIDTH, HEIGHT = 97, 65  # Odd, which encoders like least.


def premultiplied(pictures: np.ndarray) -> np.ndarray:
    return np.concatenate([pictures[..., :3] * pictures[..., 3:] / 255, pictures[..., 3:]], axis=-1)


class StreamCase(unittest.TestCase):
    def setUp(self) -> None:
        self.workshop = self.enterContext(Workshop())
        self.home = self.workshop.home

    def stream(self, *arguments: Any, source: str = "demo") -> Program:
        return self.workshop.start(os.environ["FLOOF_PROGRAM"], "stream", "fox", "--input", source, "--frame", "head",
                                   "--size", f"{WIDTH}x{HEIGHT}", *arguments)

    def ffmpeg(self, *arguments: Any) -> bytes:
        return self.workshop.output_of("ffmpeg", "-v", "error", "-xerror", *arguments)

    def pictures_in(self, file: str, *options: Any) -> np.ndarray:
        decoder = ["-c:v", "libvpx-vp9"] if file.endswith(".webm") else []  # FFmpeg's own leaves out the alpha.
        raw = self.ffmpeg(*decoder, "-i", f"file:{file}", *options, "-vsync", "passthrough", "-f", "rawvideo",
                          "-pix_fmt", "rgba", "-")
        return np.frombuffer(raw, np.uint8).reshape(-1, HEIGHT, WIDTH, 4).astype(float)

    def drawn(self, folder: str = "drawn") -> np.ndarray:
        """The pictures of a PNG output in that folder, so far."""
        files = sorted((self.home / folder).glob("[0-9]*.png"))
        return np.array([np.asarray(Image.open(file)) for file in files], dtype=float).reshape(-1, HEIGHT, WIDTH, 4)
