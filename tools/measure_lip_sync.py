#!/usr/bin/python3
"""Measures lip sync on the GRID clips and on espeak-ng's voices.

Usage: measure_lip_sync.py FLOOF FACES_FOLDER
"""
import json
import subprocess
import sys
import tempfile
from pathlib import Path

Frames = list[tuple[float, dict[str, float]]]

OPEN = 0.1
ALIGN_TICKS_PER_SECOND = 25000
VOICES = ["es+f1", "it+m2", "ja+f3", "de+f5", "ja+m7", "pt+klatt", "fi+Annie", "es+m4"]
PHONEMES = {"aa": "a", "ih": "i", "ou": "u", "ee": "e", "oh": "o"}

# Model-labelled: PocketSphinx's times, in seconds, for each vowel of 60 ms or more that has a viseme of its own.
GRID_VOWELS = {
    "bbaf2n": [("ou", 1.27, 1.36), ("ee", 1.43, 1.52), ("ou", 1.74, 1.83)],
    "lbax4n": [("ee", 0.59, 0.70), ("ou", 0.86, 1.05), ("ee", 1.19, 1.29), ("oh", 1.48, 1.67)],
    "swiz3n": [("ee", 0.84, 0.97), ("ee", 1.74, 1.84), ("ih", 2.11, 2.28)],
    "swwp2s": [("ee", 0.63, 0.71), ("ih", 1.35, 1.44), ("ou", 1.56, 1.69), ("ou", 1.87, 2.01)],
}


def listen(floof: str, sound: Path) -> Frames:
    with tempfile.TemporaryDirectory() as folder:
        take = Path(folder) / "take.jsonl"
        subprocess.run([floof, "track", "none", "--voice", sound, "--out", take], check=True, capture_output=True)
        return [(frame["time"], frame["visemes"]) for frame in map(json.loads, take.read_text().splitlines())]


def strongest(frames: Frames, start: float = 0, end: float = float("inf")) -> str:
    totals = {name: sum(mouth[name] for time, mouth in frames if start <= time <= end) for name in PHONEMES}
    return max(totals, key=lambda name: totals[name]) if any(totals.values()) else "shut"


def report_speech(frames: Frames, alignment: Path) -> None:
    spans = [(int(start) / ALIGN_TICKS_PER_SECOND, int(end) / ALIGN_TICKS_PER_SECOND, word)
             for start, end, word in map(str.split, alignment.read_text().splitlines())]
    for name, silent in (("speech", False), ("silence", True)):
        openings = [sum(mouth.values()) for time, mouth in frames
                    if any(start <= time < end and (word == "sil") == silent for start, end, word in spans)]
        print(f"{name}: open in {sum(opening > OPEN for opening in openings)} of {len(openings)} frames")


def hears_espeak(floof: str, voice: str, viseme: str) -> bool:
    # German and Finnish are given their long vowels.
    phoneme = PHONEMES[viseme] + (":" if voice.startswith(("de", "fi")) else "")
    with tempfile.TemporaryDirectory() as folder:
        sound = Path(folder) / "vowel.wav"
        subprocess.run(["espeak-ng", "-v", voice, "-s", "90", "-w", sound, f"[[{phoneme}]]"], check=True)
        return strongest(listen(floof, sound)) == viseme


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    floof, faces = sys.argv[1], Path(sys.argv[2])
    clips = {name: listen(floof, faces / f"grid_{name}.mpg") for name in GRID_VOWELS}
    report_speech(clips["swwp2s"], faces / "grid_swwp2s.align")
    spoken = [strongest(clips[name], start, end) == viseme
              for name, vowels in GRID_VOWELS.items() for viseme, start, end in vowels]
    print(f"GRID's vowels: {sum(spoken)} of {len(spoken)}")
    made = [hears_espeak(floof, voice, viseme) for voice in VOICES for viseme in PHONEMES]
    print(f"espeak-ng's vowels: {sum(made)} of {len(made)}")


if __name__ == "__main__":
    main()
