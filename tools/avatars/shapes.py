"""ARKit's 52 shapes, as offsets computed from where each vertex lies relative to the lids and lips.

Shapes that come in pairs are written for the left; the right one is the same function seen in a mirror.
"""

from dataclasses import replace

import numpy as np

import eyes
from eyes import LOWER_LID, SHUT_LID, UPPER_LID, LidPose
from maths import (FORWARD, LEFT, MIRROR, UP, Array, Triple, falloff, fold, mix, normalize, reject, rotation,
                   smoothstep, vector)
from mouth import JAW_HINGE
from piece import Piece
from sculpture import Sculpture

JAW_OPEN_DEGREES = 19.0
GAZE_DEGREES = 3.0


def morph_offsets(sculpture: Sculpture, piece: Piece) -> dict[str, Array]:
    """Every shape's offsets for the piece's vertices, in alphabetical order."""
    left, right = _Face(sculpture, piece), _Face(sculpture, piece.mirrored())
    offsets = left.central_shapes()
    offsets |= {stem + "Left": moves for stem, moves in left.sided_shapes().items()}
    offsets |= {stem + "Right": moves * MIRROR for stem, moves in right.sided_shapes().items()}
    return dict(sorted(offsets.items()))


def _lid_poses() -> dict[str, LidPose]:
    along = np.linspace(0.0, 1.0, len(UPPER_LID))[:, None]
    arch = np.sin(np.pi * along) ** 0.8
    up, out = arch * vector(0.0, 1.0), arch * vector(1.0, 0.0)
    rest = LidPose(UPPER_LID, LOWER_LID)
    return {
        # The upper lid overlaps the lower, so that no white shows between them.
        "eyeBlink": LidPose(SHUT_LID - up * 0.002, SHUT_LID + up * 0.002, lift=0.0025),
        "eyeSquint": LidPose(mix(UPPER_LID, SHUT_LID, 0.13), LOWER_LID + up * 0.021),
        "eyeWide": LidPose(UPPER_LID + (UPPER_LID - SHUT_LID) * 0.12, LOWER_LID - up * 0.004, lift=0.002),
        "eyeLookUp": LidPose(UPPER_LID + up * 0.006, LOWER_LID + up * 0.007, lift=0.002),
        "eyeLookDown": LidPose(mix(UPPER_LID, SHUT_LID, 0.22), LOWER_LID - up * 0.004),
        "eyeLookIn": LidPose(UPPER_LID - out * 0.0045, LOWER_LID - out * 0.004),
        "eyeLookOut": LidPose(UPPER_LID + out * 0.006, LOWER_LID + out * 0.005),
        "browDown": replace(rest, upper=mix(UPPER_LID, SHUT_LID, 0.32 * smoothstep(1.0, 0.25, along))),
        "browInnerUp": replace(rest, upper=mix(UPPER_LID, SHUT_LID, 0.2 * smoothstep(0.3, 0.9, along) - 0.04)),
        "cheekSquint": replace(rest, lower=LOWER_LID + up * 0.013 * smoothstep(0.0, 0.6, along)),
        "mouthSmile": replace(rest, lower=LOWER_LID + up * 0.007),
    }


class _Face:
    """The weights that the shapes are made from, for one piece. Each is a column, with a row for each vertex."""

    def __init__(self, sculpture: Sculpture, piece: Piece) -> None:
        self.mouth, self.role = sculpture.mouth, piece.role
        self.nose_centre = sculpture.anatomy.nose_centre
        self.points = points = piece.mesh.positions
        self.lids = {name: sculpture.lids.offsets(points, pose) for name, pose in _lid_poses().items()}
        self.mirrored_lids = sculpture.lids.offsets(points * MIRROR, _lid_poses()["browInnerUp"]) * MIRROR
        self.on_left = smoothstep(-0.022, 0.022, points[:, :1])
        self.outward = LEFT * np.tanh(points[:, :1] / 0.025)

        is_eye = piece.role in ("eyeball", "lash")
        self.off_lids = smoothstep(0.008, 0.034, eyes.distance_to_rim(fold(points)))[:, None] * (not is_eye)
        if piece.lip_anchors is not None:
            self.off_lids = np.ones((len(points), 1))
        self.is_eye = is_eye

        anchors = points if piece.lip_anchors is None else piece.lip_anchors
        lips = self.mouth.coordinates(anchors)
        self.along = lips.along[:, None]
        self.parting = np.clip(1.0 - self.along ** 3.5, 0.0, 1.0) ** 0.8
        below = (lips.above < 0.0)[:, None]
        blended = smoothstep(0.03, -0.045, lips.above)[:, None]
        _, y, z = anchors.T[:, :, None]
        on_head = smoothstep(0.0, 0.115, z) * smoothstep(0.812, 0.846, y - 0.25 * np.minimum(z - 0.1, 0.0) * 0.0)
        self.lower_side = mix(blended, below * 1.0, self.parting)
        self.jaw = self.lower_side * on_head * smoothstep(0.19, 0.07, np.abs(anchors[:, :1])) * (not is_eye)
        is_soft = piece.role in ("skin", "lining")
        self.lip = smoothstep(0.036, 0.003, self.mouth.coordinates(points).distance)[:, None] * is_soft
        if piece.role == "tongue":
            self.jaw = self.jaw * smoothstep(0.0, 0.1, points[:, 2:])

    def _near(self, centre: Array | Triple, radii: Triple, both_sides: bool = False) -> Array:
        return falloff(fold(self.points) if both_sides else self.points, centre, radii)[:, None] * self.off_lids

    def _corner(self, offset: Triple, reach: float = 0.085) -> Array:
        return self._near(self.mouth.corner, (reach * 0.94, reach * 0.85, reach * 1.25)) * np.array(offset)

    def _brow(self, centre_x: float, width: float, lift: float, inward: float = 0.0) -> Array:
        """Slides the skin over the skull."""
        weight = falloff(self.points, (centre_x, 1.102, 0.11), (width, 0.078, 0.14))[:, None]
        weight = weight * smoothstep(0.008, 0.034, eyes.distance_to_rim(fold(self.points)))[:, None]
        skull_normals = normalize(self.points - vector(0.0, 1.0, 0.0))
        slide = reject(vector(-inward, lift, 0.0), skull_normals) * 1.4
        return weight * (slide + skull_normals * abs(lift) * 0.16) * (self.role == "skin")

    def _jaw_turn(self, weight: Array, yaw: float = 0.0, pitch: float = 0.0) -> Array:
        from_hinge = self.points - JAW_HINGE
        return (from_hinge @ rotation(yaw, pitch).T - from_hinge) * weight

    def _gaze(self, yaw: float = 0.0, pitch: float = 0.0) -> Array:
        from_centre = self.points - eyes.CENTRE
        is_left_eyeball = self.role == "eyeball" and self.points[:, 0].mean() > 0.0
        return (from_centre @ rotation(yaw, pitch).T - from_centre) * is_left_eyeball

    def sided_shapes(self) -> dict[str, Array]:
        lids, lip, left = self.lids, self.lip, self.on_left
        upper_lip, lower_lip = lip * (1.0 - self.lower_side) * self.parting, lip * self.lower_side * self.parting
        cheek = self._near((0.105, 0.945, 0.115), (0.08, 0.055, 0.09))
        muzzle = self._near(self.mouth.line[0] - FORWARD * 0.04, (0.17, 0.085, 0.17))
        sneer = self._near(self.nose_centre + vector(0.022, 0.0, -0.03), (0.05, 0.05, 0.075))
        return {
            "eyeBlink": lids["eyeBlink"] + self._brow(0.08, 0.08, -0.004),
            "eyeSquint": lids["eyeSquint"] + cheek * vector(0.0, 0.004, 0.002),
            "eyeWide": lids["eyeWide"] + self._brow(0.08, 0.08, 0.008),
            "eyeLookUp": lids["eyeLookUp"] + self._gaze(pitch=-GAZE_DEGREES),
            "eyeLookDown": lids["eyeLookDown"] + self._gaze(pitch=GAZE_DEGREES),
            "eyeLookIn": lids["eyeLookIn"] + self._gaze(yaw=-GAZE_DEGREES),
            "eyeLookOut": lids["eyeLookOut"] + self._gaze(yaw=GAZE_DEGREES),
            "browDown": lids["browDown"] + self._brow(0.045, 0.085, -0.021, inward=0.007),
            "browOuterUp": self._brow(0.108, 0.085, 0.022),
            "cheekSquint": lids["cheekSquint"] + cheek * vector(0.003, 0.013, 0.008),
            "noseSneer": sneer * vector(0.002, 0.013, -0.003) + self._brow(0.035, 0.05, -0.006),
            "mouthSmile": lids["mouthSmile"] + self._corner((0.014, 0.021, -0.008)) + cheek * vector(0.004, 0.006, 0.006),
            "mouthFrown": self._corner((-0.004, -0.032, 0.002)),
            "mouthDimple": self._corner((0.008, 0.005, -0.016), 0.055),
            "mouthStretch": self._corner((0.018, -0.015, -0.01)) - UP * lower_lip * left * 0.004,
            "mouthPress": self._corner((0.005, -0.005, -0.003)) + lip * left * self.parting * vector(0.0, 0.004, -0.004)
            + UP * lower_lip * left * 0.001,
            "mouthUpperUp": upper_lip * left * vector(0.002, 0.011, 0.001),
            "mouthLowerDown": lower_lip * left * vector(0.001, -0.011, 0.002),
            "mouth": muzzle * LEFT * 0.022 + self._corner((0.004, 0.008, -0.008)),
            "jaw": self._jaw_turn(self.jaw, yaw=5.0, pitch=1.5),
        }

    def central_shapes(self) -> dict[str, Array]:
        lip, points = self.lip, self.points
        upper_lip, lower_lip = lip * (1.0 - self.lower_side) * self.parting, lip * self.lower_side * self.parting
        corners = self._near(self.mouth.corner, (0.08, 0.07, 0.11), both_sides=True)
        purse = corners * (self.outward * -0.024 + vector(0.0, -0.014, 0.03))
        into_mouth = normalize((vector(0.0, 0.0, 0.13) - points) * vector(1.0, 0.0, 1.0))
        rim = lip ** 3
        chin = self._near(self.mouth.line[0] + vector(0.0, -0.03, -0.03), (0.07, 0.045, 0.08)) * self.lower_side
        inner_brows = self._brow(0.04, 0.075, 0.024) * self.on_left + self._brow(-0.04, 0.075, 0.024) * (1 - self.on_left)
        puff = self._near((0.095, 0.912, 0.11), (0.085, 0.07, 0.1), both_sides=True) * (self.role in ("skin", "lining"))
        return {
            "browInnerUp": inner_brows + self.lids["browInnerUp"] + self.mirrored_lids,
            "cheekPuff": puff * (self.outward * 0.026 + vector(0.0, -0.004, 0.02)),
            "jawOpen": self._jaw_turn(self.jaw, pitch=JAW_OPEN_DEGREES),
            "jawForward": self.jaw * vector(0.0, -0.002, 0.02),
            "mouthClose": self._lips_together(),
            "mouthFunnel": purse * 0.7 + upper_lip * vector(0.0, 0.008, 0.009) + lower_lip * vector(0.0, -0.007, 0.012)
            + self._jaw_turn(self.jaw, pitch=3.0),
            "mouthPucker": purse + lip * self.parting * FORWARD * 0.013,
            "mouthRollUpper": upper_lip * rim * (into_mouth * 0.007 - UP * 0.004),
            "mouthRollLower": lower_lip * rim * (into_mouth * 0.011 + UP * 0.004),
            "mouthShrugUpper": upper_lip * vector(0.0, 0.007, 0.005)
            + self._near(self.nose_centre, (0.06, 0.04, 0.07)) * UP * 0.004,
            "mouthShrugLower": lower_lip * vector(0.0, 0.002, 0.008) + chin * vector(0.0, 0.007, 0.006)
            + lip * self.parting ** 3 * UP * 0.006,
            "tongueOut": self._tongue_out() + self._jaw_turn(self.jaw, pitch=3.5),
        }

    def _lips_together(self) -> Array:
        """Undoes jawOpen at the lips, while the chin stays partly down."""
        to_lips = self.mouth.coordinates(self.points).distance[:, None]
        weight = mix(0.6, 1.0, smoothstep(0.05, 0.008, to_lips)) if self.role == "skin" else 1.0
        return -self._jaw_turn(self.jaw * weight, pitch=JAW_OPEN_DEGREES)

    def _tongue_out(self) -> Array:
        z = self.points[:, 2:]
        lip_z, travel = self.mouth.line[0, 2], 0.066
        past_lips = np.maximum(z + travel - lip_z + 0.008, 0.0)
        reach = smoothstep(0.06, lip_z - 0.05, z) * vector(0.0, 0.003, travel) - UP * past_lips ** 2 * 11.0
        return reach * (self.role == "tongue")
