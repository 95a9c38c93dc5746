"""SMPL's .npz, as NumPy itself writes it."""

import warnings
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

import gestura

Floats = NDArray[np.float64]
FRAMES = 31
LEFT_SHOULDER, RIGHT_SHOULDER, RIGHT_INDEX = 16, 17, 40


def matrices(vectors: Floats) -> Floats:
    """By Rodrigues's formula."""
    angle = np.linalg.norm(vectors, axis=-1)[..., None, None]
    cross = np.cross(np.eye(3), vectors[..., None, :]) / np.maximum(angle, 1e-12)
    return np.asarray(np.eye(3) + np.sin(angle) * cross + (1 - np.cos(angle)) * cross @ cross)


def take() -> tuple[Floats, Floats]:
    """In SMPL-X with Y up: walks a metre forward, lowers the left arm, and curls the right index finger."""
    progress = np.linspace(0, 1, FRAMES)
    poses = np.zeros((FRAMES, 55, 3))
    poses[:, LEFT_SHOULDER, 2] = -1.4 * progress
    poses[:, RIGHT_SHOULDER, 1] = 0.3
    poses[:, RIGHT_INDEX : RIGHT_INDEX + 2, 2] = 1.2 * progress[:, None]
    return poses, np.stack([0 * progress, 1.3 + 0 * progress, progress], axis=1)


def pitched(angle: float, offset: tuple[float, float, float] = (0, 0, 0)) -> tuple[Floats, Floats]:
    poses, trans = take()
    poses[:, 0, 0] = angle
    return poses, trans @ matrices(np.array([angle, 0, 0])).T + offset


def without_face(poses: Floats) -> Floats:
    return np.delete(poses, [22, 23, 24], axis=1)


def parts(poses: Floats) -> dict[str, Floats]:
    return {
        "global_orient": poses[:, :1],
        "body_pose": poses[:, 1:22],
        "jaw_pose": poses[:, 22:23],
        "left_hand_pose": poses[:, 25:40],
        "right_hand_pose": poses[:, 40:],
    }


def joints(file: Path) -> dict[str, Floats]:
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        animation = gestura.convert(file, fps=30)
    return dict(zip(animation.joint_names, animation.poses().positions.swapaxes(0, 1).astype(float), strict=True))


def saved(folder: Path, **arrays: Any) -> Path:
    np.savez(folder / "take.npz", **arrays)
    return folder / "take.npz"


def assert_same(found: dict[str, Floats], expected: dict[str, Floats], within: float = 1e-4) -> None:
    shared = found.keys() & expected.keys()
    assert len(shared) >= 22
    for name in shared:
        np.testing.assert_allclose(found[name], expected[name], atol=within, err_msg=name)


@pytest.fixture
def plain(tmp_path: Path) -> dict[str, Floats]:
    poses, trans = take()
    return joints(saved(tmp_path, poses=poses.reshape(FRAMES, 165), trans=trans, fps=30))


def test_stands_on_the_floor_and_moves_the_joints_that_it_names(plain: dict[str, Floats]) -> None:
    np.testing.assert_allclose(plain["pelvis"][[0, -1]], [[0, 0.96, 0], [0, 0.96, 1]], atol=1e-4)
    arm = plain["left_wrist"] - plain["left_shoulder"]
    np.testing.assert_allclose(arm[-1], matrices(np.array([0, 0, -1.4])) @ arm[0], atol=1e-4)
    assert arm[0, 0] > 0.5
    finger = plain["right_index3"] - plain["right_index1"]
    assert finger[-1, 1] < -0.04 < finger[0, 1]


def test_amass_has_z_up(tmp_path: Path, plain: dict[str, Floats]) -> None:
    poses, trans = pitched(np.pi / 2)
    flat = without_face(poses).reshape(FRAMES, 156)
    notes = np.array({"never": "opened"})
    file = saved(tmp_path, poses=flat, trans=trans, mocap_framerate=30.0, gender="male", dmpls=trans, labels=notes)
    assert_same(joints(file), plain)


def test_somebody_who_lies_on_the_floor_stays_there(tmp_path: Path) -> None:
    poses, trans = np.zeros((FRAMES, 156)), np.tile([0.5, 2, 0.12], (FRAMES, 1))
    for hint in ({"dmpls": trans}, {"up": [0, 0, 1]}):
        assert joints(saved(tmp_path, poses=poses, trans=trans, fps=30, **hint))["head"][0, 1] < 0.2


@pytest.mark.parametrize("tilt", [0, 0.35])
@pytest.mark.parametrize("as_matrices", [False, True])
def test_a_camera_is_levelled(tmp_path: Path, plain: dict[str, Floats], tilt: float, as_matrices: bool) -> None:
    poses, trans = pitched(np.pi + tilt, (0.3, 0.8, 6))
    arrays = {name: matrices(part) if as_matrices else part for name, part in parts(poses).items()}
    told = {} if as_matrices else {"flat_hand_mean": True}
    # The person is taken to start at the origin and to stand straight, which the skeleton does to within a degree.
    assert_same(joints(saved(tmp_path, transl=trans, fps=30, **arrays, **told)), plain, within=0.06)


def test_fingers_count_from_the_hand_that_the_tool_means(tmp_path: Path, plain: dict[str, Floats]) -> None:
    poses, trans = take()
    beat = joints(saved(tmp_path, poses=poses, trans=trans, expressions=np.zeros((FRAMES, 100)), mocap_frame_rate=30))
    by_parts = joints(saved(tmp_path, fps=30, **parts(poses)))
    backwards = joints(saved(tmp_path, poses=-poses, fps=30))
    unmoved = joints(saved(tmp_path, poses=0 * poses, fps=30))
    for found, drop in ((beat, 0), (by_parts, 0.04), (backwards, 0.04), (unmoved, 0.04)):
        for side in ("left", "right"):
            assert (found[f"{side}_middle1"] - found[f"{side}_middle3"])[0, 1] == pytest.approx(drop, abs=0.005)
    assert_same(beat, plain)


def test_smpl_has_a_palm_for_fingers(tmp_path: Path, plain: dict[str, Floats]) -> None:
    poses, trans = take()
    found = joints(saved(tmp_path, smpl_poses=poses[None, :, :24], smpl_trans=90 * trans, smpl_scaling=[90], fps=30))
    assert_same(found, plain)
    assert "left_hand" in found
    assert "left_index1" not in found


def test_the_feet_hold_a_motion_that_has_no_place(tmp_path: Path) -> None:
    poses = np.zeros((FRAMES, 24, 3))
    poses[:, 1:3, 0], poses[:, 4:6, 0], poses[:, 7:9, 0] = np.outer([-1, 2, -1], np.linspace(0, 1, FRAMES))[..., None]
    found = joints(saved(tmp_path, pose=poses, fps=30))
    assert np.ptp(found["left_ankle"], axis=0).max() < 0.002
    assert found["pelvis"][-1, 1] < 0.7


@pytest.mark.parametrize("frames", [1, 3, 24])
def test_frames_are_not_taken_for_joints(tmp_path: Path, frames: int) -> None:
    arrays = {name: part[-frames:].reshape(frames, -1) for name, part in parts(take()[0]).items()}
    found = joints(saved(tmp_path, fps=30, **arrays))
    assert len(found["pelvis"]) == frames
    assert found["left_wrist"][-1, 1] < 1


@pytest.mark.parametrize("dtype", ["<f2", ">f2", "<f4", ">f4", ">f8"])
@pytest.mark.parametrize("order", ["C", "F"])
def test_any_floats_in_any_order(tmp_path: Path, plain: dict[str, Floats], dtype: str, order: Any) -> None:
    poses, trans = (np.array(values, dtype=dtype, order=order) for values in take())
    np.savez_compressed(tmp_path / "packed.npz", poses=poses, trans=trans, fps=np.array(30, dtype[0] + "i2"))
    assert_same(joints(tmp_path / "packed.npz"), plain, within=2e-3)


@pytest.mark.parametrize("version", [(2, 0), (3, 0)])
def test_zip64_and_later_headers(
    tmp_path: Path, plain: dict[str, Floats], monkeypatch: pytest.MonkeyPatch, version: tuple[int, int]
) -> None:
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 10)
    with zipfile.ZipFile(tmp_path / "large.npz", "w") as archive:
        for name, values in zip(("poses", "trans", "fps"), (*take(), np.array(30)), strict=True):
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.lib.format.write_array(member, values, version)
    assert_same(joints(tmp_path / "large.npz"), plain)


def test_warns_of_what_it_assumes_or_leaves_out(tmp_path: Path) -> None:
    file = saved(tmp_path, body_pose=np.zeros((61, 63)), left_hand_pose=np.ones((61, 12)))
    with pytest.warns(Warning) as heard:
        assert gestura.convert(file).times[-1] == pytest.approx(2)
    assert ["principal components" in str(heard[0].message), "30 a second" in str(heard[1].message)] == [True, True]


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"results": np.array({"poses": 1})}, '"results" is a pickle.*numpy.savez'),
        ({"poses": np.array([[0], [0, 0]], dtype=object)}, '"poses" is a pickle'),
        ({"joints": np.zeros((5, 22, 3))}, "no SMPL poses.*: joints"),
        ({"v_template": np.zeros((5, 3))}, "a body model"),
        ({"poses": np.ones((5, 24, 6))}, r"\(5, 24, 6\).*rotation vector"),
        ({"poses": np.zeros((2, 5, 72))}, "several people"),
        ({"poses": np.zeros((0, 72))}, "no frames"),
        ({"poses": np.full((5, 72), np.nan)}, "NaN"),
        ({"poses": np.array(["a"])}, "not an array of numbers"),
        ({"poses": np.zeros((5, 72)), "trans": np.zeros((4, 3)), "fps": 30}, "has 4 frames"),
        ({"poses": np.zeros((5, 72)), "fps": 0}, "frame rate"),
        ({"poses": np.zeros((5, 72)), "fps": 1e-4}, "limit"),
    ],
)
def test_refuses_with_the_cause(tmp_path: Path, arrays: dict[str, Any], message: str) -> None:
    with pytest.raises(gestura.Error, match=f"take.npz: .*{message}"):
        gestura.convert(saved(tmp_path, **arrays))


def test_refuses_damage(tmp_path: Path) -> None:
    file = saved(tmp_path, poses=take()[0], fps=30)
    whole = file.read_bytes()
    flipped = whole[:1000] + b"\1" + whole[1001:]
    longer = whole.replace(b"(31, 55, 3)", b"(99, 55, 3)")
    for damaged, message in ((whole[:-30], "cut short"), (flipped, "damaged"), (longer, "not hold"), (b"", "a zip")):
        file.write_bytes(damaged)
        with pytest.raises(gestura.Error, match=message):
            gestura.convert(file)


def test_unpacks_no_bomb(tmp_path: Path) -> None:
    file = tmp_path / "bomb.npz"
    zeros = np.zeros((100_000, 72), np.float32)
    np.savez_compressed(file, poses=zeros[:2], vertices=zeros, fps=30)
    assert len(joints(file)["pelvis"]) == 2
    np.savez_compressed(file, poses=zeros, fps=30)
    with pytest.raises(gestura.Error, match="unpacks to far more"):
        gestura.convert(file)
