import json

import numpy as np
import pytest
from samples import KINECT, ROOT, WAVE, command, hailing, kinect_positions, write_table

import gestura

pytestmark = pytest.mark.filterwarnings("error::gestura.GesturaWarning")


@pytest.fixture(scope="module")
def mannequin():
    return gestura.Repertoire()


@pytest.fixture(scope="module")
def recording():
    return gestura.Recording.from_frames(KINECT, hailing())


def raised_hands(rig, pose):
    height = pose.positions[:, 1]
    return [side for side in ("left", "right") if height[rig.bone(side + "Hand")] > height[rig.bone("neck")]]


def test_a_device_describes_its_joints():
    assert "mediapipe" in gestura.Device.builtin_names()
    assert KINECT.joint_names[KINECT.parents[KINECT.joint_names.index("WristLeft")]] == "ElbowLeft"
    np.testing.assert_allclose(KINECT.upright([[1, 2, 3]]), [[-1, 2, -3]])
    profile = ROOT / "packs/devices/kinect-v1.json"
    for device in (gestura.Device.load(profile), gestura.Device.parse(json.loads(profile.read_text()))):
        assert (device.name, len(device.joint_names)) == ("kinect-v1", 20)


def test_frames_of_a_device_that_is_not_built_in_make_a_recording():
    profile = json.loads((ROOT / "packs/devices/kinect-v2.json").read_text())
    own = gestura.Recording.from_frames(gestura.Device.parse(profile | {"name": "mine"}), hailing())
    assert (own.device.name, len(own)) == ("mine", len(hailing()))


@pytest.mark.parametrize(
    ("options", "parts", "raised"),
    [({}, "right_arm,torso", ["right"]), ({"mirror": True}, ["left_arm"], ["left"]), ({}, ["left_arm", "legs"], [])],
)
def test_arrays_drive_the_chosen_parts(mannequin, options, parts, raised):
    character, capture = gestura.Character(mannequin), gestura.Capture("kinect-v2", **options)
    capture.attach(character, parts)
    assert capture.body_id(character) is None
    for body in hailing()[:78]:
        capture.feed(gestura.Body(body.time, np.asfortranarray(body.positions), id=2**63 + 1))
        character.advance(1 / 30)
    assert raised_hands(character.rig, character.pose()) == raised
    assert capture.body_id(character) == 2**63 + 1


def test_calibration_is_read_and_set(mannequin):
    character, capture = gestura.Character(mannequin), gestura.Capture(KINECT, automatic_after=float("inf"))
    capture.attach(character)
    capture.set_floor_offset(1.02)
    for body in hailing()[:30]:
        capture.feed(body)
    assert (capture.calibration_state(character), capture.calibration(character)) == ("detecting", None)
    capture.set_calibration_state(character, "calibrated")
    capture.feed(hailing()[30])
    calibration = capture.calibration(character)
    assert (calibration.method, calibration.sensor_height) == ("automatic", pytest.approx(1.02, abs=0.01))


def test_missing_joints_and_dropped_characters_do_no_harm(mannequin):
    character, capture = gestura.Character(mannequin), gestura.Capture(KINECT)
    capture.attach(character)
    capture.attach(gestura.Character(mannequin))
    for number, body in enumerate(hailing()[:25]):
        body.positions[number] = np.nan
        capture.feed(body, gestura.Body(body.time, kinect_positions(0) + np.array([1, 0, 0]), id=2))
        character.advance(1 / 30)
        assert np.isfinite(character.pose().world).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda capture, _: capture.feed(gestura.Body(0, np.zeros((20, 3)))), r"kinect-v2.*\(25, 3\), not \(20, 3\)"),
        (lambda capture, _: capture.feed(gestura.Body(0, np.zeros((25, 3)), states=[0.9] * 25)), "inferred"),
        (lambda capture, _: capture.feed(gestura.Body(float("nan"))), "time"),
        (lambda capture, character: capture.attach(character, ["tail"]), "tail"),
        (lambda capture, character: capture.calibration(character), "not attached"),
        (lambda capture, character: capture.set_calibration_state(character, "done"), "detecting"),
    ],
)
def test_bad_input_says_what_is_wrong(mannequin, call, message):
    with pytest.raises(gestura.Error, match=message):
        call(gestura.Capture(KINECT), gestura.Character(mannequin))


def test_a_take_gives_back_its_bodies(tmp_path):
    turns, states = np.tile([0, 0.6, 0, 0.8], (25, 1)), np.arange(25) % 2 + 1
    with gestura.TakeWriter(tmp_path / "take.jsonl", "kinect-v2") as take:
        whole = gestura.Body(0, kinect_positions(1), orientations=turns, states=states, id=7, floor_plane=(0, 1, 0, 1))
        take.append(whole, gestura.Body(0, id=8, position=(1, 0, 3)))
        take.append(gestura.Body(0.5))
    with pytest.raises(gestura.Error, match="closed"):
        take.append(whole)

    gestura.Recording.load(tmp_path / "take.jsonl").save(tmp_path / "again.jsonl")
    [first, second], [nobody] = gestura.Recording.load(tmp_path / "again.jsonl")
    for name in ("positions", "orientations", "states", "floor_plane", "id"):
        np.testing.assert_allclose(getattr(first, name), getattr(whole, name), atol=1e-4)
    assert (second.id, second.position.tolist(), second.positions) == (8, [1, 0, 3], None)
    assert (nobody.time, nobody.positions, nobody.position) == (0.5, None, None)


def test_a_table_is_solved_as_the_command_does(tmp_path):
    write_table(tmp_path / "a.csv", [gestura.Body(body.time * 1000, body.positions * 100) for body in hailing()])
    flags = "--device kinect-v2 --units cm --time-unit ms --mirror --floor-offset 1 --fps 30 -o a.glb --report a.json"
    command("capture", "a.csv", *flags.split(), cwd=tmp_path)
    recording = gestura.Recording.load(tmp_path / "a.csv", device=KINECT, metres_per_unit=0.01, seconds_per_unit=1e-3)
    solved = recording.solve(mirror=True, floor_offset=1, fps=30)
    assert (len(recording), recording.device.name, solved.body_count) == (150, "kinect-v2", 1)
    assert solved.calibration().sensor_height == pytest.approx(1, abs=0.01)
    assert solved.report()["calibration"] == json.loads((tmp_path / "a.json").read_text())["calibration"]
    animation = solved.bake()
    assert animation.encode("glb", name="a") == (tmp_path / "a.glb").read_bytes()
    assert raised_hands(animation.rig, animation.pose(75)) == ["left"]


def test_a_recording_becomes_a_gesture(tmp_path, recording):
    options = {"words": "taxi, cab", "description": "Hails.", "sync": {"stroke": 2.5}, "hand_shape": "open"}
    [learned] = gestura.learn(recording, lexeme="HAIL", into=tmp_path, mirror=True, **options)
    assert (learned.lexeme, learned.hand, learned.replaced) == ("HAIL", "LEFT_HAND", False)
    assert learned.sync["stroke"] == pytest.approx(2.5, abs=0.02)
    assert learned.sheet.read_bytes().startswith(b"\x89PNG") and learned.clip.exists()

    repertoire = gestura.Repertoire(packs=tmp_path, builtin=False)
    [listed] = repertoire.describe()["gestures"]
    assert (listed["words"], listed["description"]) == (["taxi", "cab"], "Hails.")
    animation = gestura.render('<gesture lexeme="HAIL" stroke="2"/>', character=repertoire)
    assert raised_hands(animation.rig, animation.pose(120)) == ["left"]


def test_clips_and_recordings_become_a_speaker(tmp_path, recording):
    text = "We moved in last spring, and the roof leaked in a dozen places. Nobody had lived there for years."
    gestura.say(text, speaker="bossy").save(tmp_path / "talk.vrma")
    with pytest.warns(gestura.GesturaWarning, match="too short to tell"):
        alone = gestura.learn_speaker(tmp_path / "talk.vrma", speaker="boss", into=tmp_path)
        both = gestura.learn_speaker(gestura.SpeakerTake(recording), tmp_path / "talk.vrma", speaker="b", into=tmp_path)
    assert (alone.posture, alone.replaced) == ("arms_akimbo", False)
    assert both.seconds > alone.seconds + 2
    speakers = gestura.Repertoire(packs=tmp_path, builtin=False).describe()["speakers"]
    assert [speaker["name"] for speaker in speakers] == ["boss", "b"]
    gestura.delete_speaker("boss", pack=tmp_path)
    with pytest.raises(gestura.Error, match="no learned speaker"):
        gestura.delete_speaker("boss", pack=tmp_path)


def test_a_clip_becomes_a_gesture_whose_sync_can_be_moved(tmp_path, mannequin):
    gestura.render(WAVE, character=mannequin).save(tmp_path / "wave.bvh")
    [learned] = gestura.learn(tmp_path / "wave.bvh", lexeme="HELLO", into=tmp_path / "pack", whole=True)
    assert learned.hand == "RIGHT_HAND"

    def plan():
        repertoire = gestura.Repertoire(packs=tmp_path / "pack")
        return repertoire, gestura.render('<gesture lexeme="HELLO"/>', character=repertoire).plan()["gestures"][0]

    repertoire, before = plan()
    marks = {"ready": 0.7, "strokeStart": 0.8, "stroke": 1.0, "strokeEnd": 1.5, "relax": 1.6}
    repertoire.save_sync(before["animation"], marks, into=tmp_path / "pack")
    sync = plan()[1]["sync"]
    assert sync["strokeEnd"] - sync["stroke"] == pytest.approx(0.5, abs=0.02)
    repertoire.restore_sync(before["animation"], pack=tmp_path / "pack")
    assert plan()[1]["sync"] == before["sync"]
    gestura.delete_gesture("hello", pack=tmp_path / "pack")
    assert not learned.clip.exists()
    with pytest.raises(gestura.Error, match="no learned gesture"):
        gestura.delete_gesture("hello", pack=tmp_path / "pack")
    with pytest.raises(TypeError, match="pick"):
        gestura.learn(tmp_path / "wave.bvh", lexeme="HELLO", into=tmp_path / "pack", pick="first")


def test_hands_and_a_face_need_no_body_and_come_back_from_a_recording(mannequin):
    device = gestura.Device.load("mediapipe")
    assert (len(device.hand_joint_names), len(device.face_weight_names), len(device.face_point_names)) == (21, 52, 22)
    flat = [[0, 0, 0]] + [[0.02 * finger, -0.08 - 0.03 * joint, 0] for finger in range(-2, 3) for joint in range(4)]
    hand, face = gestura.Hand(flat), gestura.Face({"_neutral": 1, "jawOpen": 0.75})
    frames = [gestura.Body(i / 30, left_hand=hand, face=face) for i in range(45)]
    (body,) = gestura.Recording.from_frames(device, frames)[3]
    np.testing.assert_allclose(body.left_hand.positions, flat, atol=1e-6)
    assert body.right_hand is None and body.face.points is None
    assert body.face.weights[device.face_weight_names.index("jawOpen")] == 0.75

    character, capture = gestura.Character(mannequin), gestura.Capture(device)
    capture.attach(character)
    for frame in frames:
        capture.feed(frame)
        character.advance(1 / 30)
    height = character.pose().positions[:, 1]
    assert height[mannequin.rig.bone("leftHand")] > height[mannequin.rig.bone("rightHand")] + 0.3
    with pytest.raises(gestura.Error, match="kinect-v2 has no hands"):
        gestura.Capture("kinect-v2").feed(frames[0])
