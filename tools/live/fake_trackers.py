"""Stand-ins for the four network trackers. Each sends a face that turns and talks, on loopback."""
import json
import math
import random
import socket
import struct
import time
from typing import Callable, Optional

Address = tuple[str, int]


def osc(address: str, text: str = "", *numbers: float) -> bytes:
    def padded(word: str) -> bytes:
        return word.encode().ljust(len(word) // 4 * 4 + 4, b"\0")

    tags = "," + ("s" if text else "") + "f" * len(numbers)
    return padded(address) + padded(tags) + (padded(text) if text else b"") + struct.pack(f">{len(numbers)}f", *numbers)


def vmc(turn: float, jaw: float) -> bytes:
    half = math.radians(turn) / 2
    messages = [osc("/VMC/Ext/Bone/Pos", "Head", 0, 0, 0, 0, math.sin(half), 0, math.cos(half)),
                osc("/VMC/Ext/Blend/Val", "jawOpen", jaw),
                osc("/VMC/Ext/Blend/Val", f"never the same {random.getrandbits(32)}", jaw), osc("/VMC/Ext/Blend/Apply")]
    return b"#bundle\0" + bytes(8) + b"".join(struct.pack(">i", len(message)) + message for message in messages)


def open_see_face(turn: float, jaw: float) -> bytes:
    pose = [0.7071, 0.7071, 0, 0, 180, turn, 90, 0, 0, -3]
    head = struct.pack("<di4fB11f", time.time(), 0, 640, 480, 1, 1, 1, 10, *pose)
    return head + struct.pack("<428f", *[0.9] * 68, *[100] * 136, *[0] * 210, *[0] * 12, jaw, 0)


def ifacialmocap(turn: float, jaw: float) -> bytes:
    return f"jawOpen-{jaw * 100:.0f}|=head#0,{turn},0,0,0,-0.5|rightEye#0,0,0|leftEye#0,0,0|".encode()


def vtube_studio(turn: float, jaw: float) -> bytes:
    zero = {"x": 0, "y": 0, "z": 0}
    return json.dumps({"Timestamp": int(time.time() * 1000), "Hotkey": -1, "FaceFound": True, "Position": zero,
                       "Rotation": zero | {"x": turn}, "EyeLeft": zero, "EyeRight": zero,
                       "BlendShapes": [{"k": "JawOpen", "v": jaw}]}).encode()


PACKETS: dict[str, Callable[[float, float], bytes]] = {"vmc": vmc, "osf": open_see_face, "ifacialmocap": ifacialmocap,
                                                       "vts": vtube_studio}
PHONES = ("ifacialmocap", "vts")


def source_name(protocol: str, port: int) -> str:
    return f"{protocol}:127.0.0.1:{port}" if protocol in PHONES else f"{protocol}:{port}"


def await_request(phone: socket.socket, protocol: str) -> Optional[Address]:
    try:
        request, (host, _) = phone.recvfrom(8192)
    except TimeoutError:
        return None
    return host, json.loads(request)["ports"][0] if protocol == "vts" else 49983


def perform(protocol: str, port: int, seconds: float) -> bool:
    """One run of the tracker, with some damaged packets and a flood. False if a phone was never asked to send."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
        sender.settimeout(15)
        sender.bind(("127.0.0.1", port if protocol in PHONES else 0))
        floof = await_request(sender, protocol) if protocol in PHONES else ("127.0.0.1", port)
        if floof is None:
            return False
        for frame in range(int(seconds * 30)):
            packet = PACKETS[protocol](20 * math.sin(frame / 20), abs(math.sin(frame / 5)))
            if frame % 20 == 19:
                packet = random.choice([packet[:random.randrange(len(packet))], PACKETS[protocol](math.nan, 0.5)])
            for _ in range(2000 if frame == 30 else 1):
                sender.sendto(packet, floof)
            time.sleep(1 / 30)
    return True
