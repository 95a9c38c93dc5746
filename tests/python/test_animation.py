import csv
import io
import json
import logging
import pickle
import shutil
import subprocess
import warnings
import wave
from html.parser import HTMLParser

import numpy as np
import pytest
from samples import KNOCK, ROOT, WAVE, command, gltf_of

import gestura

pytestmark = pytest.mark.filterwarnings("error::gestura.GesturaWarning")


@pytest.fixture(scope="module")
def mannequin():
    return gestura.Repertoire()


@pytest.fixture(scope="module")
def waving(mannequin):
    return gestura.render(WAVE, character=mannequin)


def lexemes(animation):
    return [gesture["lexeme"] for gesture in animation.plan()["gestures"] if gesture["status"] == "played"]


def matrices_of(pose):
    x, y, z, w = np.moveaxis(pose.rotations, -1, 0)
    rotation = [
        [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
        [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
        [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
    ]
    matrices = np.tile(np.eye(4), (len(x), 1, 1))
    matrices[:, :3, :3] = np.moveaxis(rotation, -1, 0) * pose.scales[:, None]
    matrices[:, :3, 3] = pose.translations
    return matrices


def test_every_option_gives_the_bytes_of_the_command(tmp_path):
    tour, hello = ROOT / "examples/tour.bml", ROOT / "examples/hello.bml"
    flags = "--effort time=0.5,weight=-0.5 --shape vertical=0.6 --seed 7 --fps 30 --set restraint=0.25 --mask face"
    flags += " --set emote.squash=true --target lift=2,1.25,1.5 --target lift=-1,1,2@3"
    flags += " -o a.glb --plan plan.json --feedback a.xml"
    command("render", tour, f"{hello}@9", *flags.split(), cwd=tmp_path)
    animation = gestura.render(
        tour,
        (hello, 9),
        effort={"time": 0.5, "weight": -0.5},
        shape="vertical=0.6",
        seed=np.int64(7),
        fps=30,
        settings={"restraint": 0.25, "mask": "face", "emote.squash": True},
        targets={"lift": {0: np.array([2, 1.25, 1.5]), 3: (-1, 1, 2)}},
    )
    animation.save_feedback(tmp_path / "b.xml")
    assert animation.encode("glb", name="a") == (tmp_path / "a.glb").read_bytes()
    assert animation.plan() == json.loads((tmp_path / "plan.json").read_text())
    assert (tmp_path / "b.xml").read_text() == (tmp_path / "a.xml").read_text()
    assert [each.xml for each in animation.feedback()] == (tmp_path / "a.xml").read_text().splitlines()


def test_world_matrices_follow_from_the_local_pose(waving):
    pose = waving.pose(72)
    world = matrices_of(pose)
    for joint, parent in enumerate(waving.rig.parents):
        if parent >= 0:
            world[joint] = world[parent] @ world[joint]
    np.testing.assert_allclose(pose.world, world, atol=1e-5)
    np.testing.assert_allclose(pose.positions, world[:, :3, 3], atol=1e-5)
    assert pose.positions[waving.rig.bone("rightHand"), 1] > pose.positions[waving.rig.bone("chest"), 1]


def test_all_poses_are_those_of_the_csv(waving):
    rows = list(csv.DictReader(io.StringIO(waving.encode(".csv").decode())))
    poses = waving.poses()
    for name in ("rightHand", "leftFoot", "head"):
        written = np.array([[row[key] for key in ("time", *"xyz")] for row in rows if row["joint"] == name], float)
        np.testing.assert_allclose(waving.times, written[:, 0], atol=1e-5)
        np.testing.assert_allclose(poses.positions[:, waving.joint_names.index(name)], written[:, 1:], atol=1e-5)
    assert poses.rotations.shape == (len(written), len(waving.joint_names), 4)
    assert poses.face.shape == (len(written), len(waving.rig.face_channels))
    np.testing.assert_array_equal(waving.pose(-1).world, poses.world[-1])
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(poses)).rotations, poses.rotations)
    with pytest.raises(IndexError):
        waving.pose(len(waving))


def test_a_script_comes_in_any_form(tmp_path, mannequin, waving):
    file = tmp_path / "héllo wörld.bml"
    file.write_text(WAVE)
    block = gestura.Script.parse(WAVE).to_dict()
    forms = [file, block, json.dumps(block), "\ufeff\r\n " + WAVE, gestura.Script.load(str(file))]
    for script in [*forms, gestura.Script.parse(block).to_bml()]:
        assert gestura.render(script, character=mannequin).plan() == waving.plan()
    spoken = gestura.render("[WAVE] Open package.json", character=mannequin)
    assert "WAVE" in lexemes(spoken)
    assert spoken.plan()["words"][0]["text"] == "Open"
    with pytest.raises(gestura.Error, match="pass a Path"):
        gestura.render("hello.bml")


def test_speech_takes_sound_and_timings_from_memory_or_files(tmp_path, mannequin):
    sound = io.BytesIO()
    with wave.open(sound, "wb") as writer:
        writer.setparams((1, 2, 16000, 0, "NONE", ""))
        writer.writeframes((8000 * np.sin(np.arange(48000) / 9)).astype("<i2").tobytes())
    times = {"It": 1.0, "is": 1.5, "huge": 2.0}
    timings = {"words": [{"word": w, "start": np.float32(t), "end": t + 0.5} for w, t in times.items()]}
    (tmp_path / "a.wav").write_bytes(sound.getvalue())
    (tmp_path / "a.json").write_text(json.dumps(timings, default=float))
    (tmp_path / "a.txt").write_text("It is [laughs] [BIG] huge")

    shared = {"rules": False, "passed_tags": ["laughs"]}
    said = gestura.say("It is [laughs] [BIG] huge", audio=sound.getvalue(), timings=timings, **shared)
    assert [word["start"] for word in said.plan()["words"]] == pytest.approx([1, 1.5, 2])
    assert lexemes(said) == ["BIG"]
    assert 1.8 <= said.plan()["gestures"][0]["sync"]["stroke"] <= 2.5
    assert said.has_sound

    speech = gestura.Speech(tmp_path / "a.txt", audio=tmp_path / "a.wav", timings=str(tmp_path / "a.json"), **shared)
    speech.script(mannequin).save(tmp_path / "a.bml")
    for script in (speech, tmp_path / "a.bml"):
        assert gestura.render(script, character=mannequin).encode("wav") == said.encode("wav")


def test_rules_choose_the_gestures(mannequin):
    rules = {"version": 1, "triggers": [{"words": "bananas", "gesture": "THUMBS_UP", "weight": 1}]}
    assert "THUMBS_UP" in lexemes(gestura.say("We have bananas", character=mannequin, rules=rules))


def test_rigs_come_from_files_and_bytes(tmp_path, mannequin, waving):
    rig = mannequin.rig
    (tmp_path / "anna.glb").write_bytes(rig.glb())
    nodes = gltf_of(rig.glb())["nodes"]
    for again in (gestura.Rig.load(tmp_path / "anna.glb"), gestura.Rig.parse(rig.glb(), "anna.glb")):
        assert nodes[again.nodes[again.bone("leftHand")]]["name"] == "leftHand"
        assert again.joint_names[again.parents[again.bone("leftHand")]] == "leftLowerArm"
        assert again.describe()["humanoid"]["head"] == "head"
        assert again.rest_pose().shape == again.t_pose().shape == (len(again.joint_names), 10)
    assert lexemes(gestura.render(WAVE, character=tmp_path / "anna.glb")) == ["WAVE"]
    assert "meshes" in gltf_of(waving.encode("glb"))
    assert "materials" not in gltf_of(waving.encode("glb", animation_only=True))
    assert any(accessor.get("normalized") for accessor in gltf_of(waving.encode("vrma", compact=True))["accessors"])


def test_packs_are_searched_before_the_builtin_one(tmp_path, mannequin):
    text = json.dumps({"version": 1, "name": "mine", "gestures": [KNOCK]})
    (tmp_path / "pack.json").write_text(text)
    for packs in (tmp_path, str(tmp_path), [gestura.Pack.parse({"pack.json": text.encode()})]):
        repertoire = gestura.Repertoire(mannequin.rig, packs, builtin=False)
        assert [gesture["lexeme"] for gesture in repertoire.describe()["gestures"]] == ["KNOCK"]
    both = gestura.Repertoire(packs=[tmp_path])
    assert "KNOCK" in both.prompt()
    assert lexemes(gestura.render('<gesture lexeme="KNOCK"/>', (WAVE, 3), character=both)) == ["KNOCK", "WAVE"]


def test_a_locked_plan_keeps_its_strokes(tmp_path, mannequin):
    script = '<gesture lexeme="CHOP"/>'
    plain = gestura.render(script, character=mannequin, effort="time=-0.5")
    plain.save_plan(tmp_path / "plan.json")
    locked = gestura.render(script, character=mannequin, effort="punch", lock_plan=tmp_path / "plan.json")
    free = gestura.render(script, character=mannequin, effort="punch")
    plain, locked, free = (each.plan()["gestures"][0]["sync"]["stroke"] for each in (plain, locked, free))
    assert locked == pytest.approx(plain, abs=1e-3)
    assert free < plain - 0.05


def test_convert_keeps_retargets_and_mirrors(tmp_path, waving):
    waving.save(tmp_path / "wave.bvh")
    height = waving.pose(72).positions[waving.rig.bone("rightHand"), 1]
    kept = gestura.convert(tmp_path / "wave.bvh", fps=30)
    assert kept.pose(36).positions[kept.joint_names.index("rightHand"), 1] == pytest.approx(height, abs=0.01)
    mirrored = gestura.convert(tmp_path / "wave.bvh", character="mannequin", mirror=True)
    assert mirrored.pose(72).positions[mirrored.rig.bone("leftHand"), 1] == pytest.approx(height, abs=0.03)
    with pytest.raises(gestura.Error, match="without a character"):
        _ = kept.rig


def test_an_output_never_replaces_what_it_was_made_from(tmp_path, monkeypatch, mannequin):
    monkeypatch.chdir(tmp_path)
    gestura.render(WAVE, character=mannequin, fps=2).save("rig.glb")
    (tmp_path / "rig.mapping.json").write_text('{"version": 1}')
    (tmp_path / "wave.bml").write_text(WAVE)
    (tmp_path / "words.json").write_text('{"words": [{"word": "Hi", "start": 0.5, "end": 1}]}')
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    waved = gestura.render(tmp_path / "wave.bml", character="rig.glb", fps=2)
    said = gestura.say("Hi", character=mannequin, timings=tmp_path / "words.json", fps=2)
    converted = gestura.convert("rig.glb", fps=2)
    monkeypatch.chdir(tmp_path.parent)
    for save, name in [
        (waved.save, "absent/../rig.glb"),
        (waved.save_plan, "rig.mapping.json"),
        (waved.save_feedback, "wave.bml"),
        (said.save_plan, "words.json"),
        (converted.save, "rig.glb"),
    ]:
        with pytest.raises(gestura.Error, match="also an input"):
            save(tmp_path / name)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before

    said.save(tmp_path / "rig.glb")  # It was read, but not for this.
    assert (tmp_path / "rig.glb").read_bytes() == said.encode("glb", name="rig")


@pytest.mark.skipif(not shutil.which("ffprobe"), reason="needs ffmpeg")
def test_video_has_every_frame_and_the_sound(tmp_path, mannequin):
    animation = gestura.say("Hi", character=mannequin, fps=5)
    animation.save(tmp_path / "new/-a b.mp4", size=(96, 64))
    probe = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", tmp_path / "new/-a b.mp4"]
    streams = json.loads(subprocess.run(probe, capture_output=True, check=True).stdout)["streams"]
    assert (streams[0]["width"], streams[0]["height"], int(streams[0]["nb_frames"])) == (96, 64, len(animation))
    assert len(streams) == 1 + animation.has_sound

    with pytest.raises(ZeroDivisionError):
        animation.save(tmp_path / "new/cancelled.mp4", size=(96, 64), on_progress=lambda done: 1 / 0)
    assert [file.name for file in (tmp_path / "new").iterdir()] == ["-a b.mp4"]


def test_images_and_the_player_take_a_camera_and_a_background(waving):
    near, wide = (next(waving.images((96, 64), camera=camera, background="transparent")) for camera in ("cuts", "wide"))
    assert near.shape == (64, 96, 4)
    assert 0 < wide[..., 3].sum() < near[..., 3].sum()
    assert b'"background":[1.0,1.0,1.0,1.0]' in waving.encode("html", background="white")


def test_images_show_the_character_in_the_middle(waving):
    image = next(waving.images((96, 64)))
    assert (image.shape, image.dtype) == ((64, 96, 3), np.uint8)
    assert np.abs(image[32, 48].astype(int) - image[32, 0]).sum() > 20


@pytest.mark.skipif(not gestura._core.HAS_PLAYER, reason="built without the player")
def test_a_notebook_gets_the_player_in_one_sandboxed_frame(mannequin):
    block = {"version": 1, "id": "\"'></iframe><img>&amp;", "behaviors": [{"kind": "gesture", "lexeme": "WAVE"}]}
    animation = gestura.render(block, character=mannequin)
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(animation._repr_html_())
    [(tag, attributes)] = tags
    assert (tag, attributes["sandbox"]) == ("iframe", "allow-scripts")
    assert attributes["srcdoc"] == animation.encode("html").decode()


def test_a_notebook_gets_a_picture_without_the_player(monkeypatch, waving):
    monkeypatch.setattr(gestura._core, "HAS_PLAYER", False)
    assert 'src="data:image/png;base64,iVBORw0KGgo' in waving._repr_html_()


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: gestura.render("<bml>\n<gesture"), gestura.Error, "script:2"),
        (lambda: gestura.render(WAVE, character="absent.vrm"), gestura.Error, "absent.vrm"),
        (lambda: gestura.Rig.load("caf\udce9.glb"), gestura.Error, "caf\ufffd.glb"),
        (lambda: gestura.render(WAVE, effort={"tim": 1}), gestura.Error, 'unknown Effort "tim"'),
        (lambda: gestura.render(WAVE, settings={"restrain": 1}), gestura.Error, "restraint"),
        (lambda: gestura.render(WAVE, targets={"door": (1, 2)}), gestura.Error, "x, y and z"),
        (lambda: gestura.render(WAVE, seed=-1), gestura.Error, "seed"),
        (lambda: gestura.render(WAVE, fps=0), gestura.Error, "frame"),
        (lambda: gestura.render((WAVE, float("nan"))), gestura.Error, "seconds"),
        (lambda: gestura.render((WAVE, 1e12)), gestura.Error, "beyond the limit"),
        (lambda: gestura.render(WAVE).save("a.txt"), gestura.Error, "unknown output format"),
        (lambda: gestura.render(WAVE).save("a.mp4", size=(15, 15)), gestura.Error, "even"),
        (lambda: gestura.Rig.mannequin().bone("tail"), gestura.Error, "tail"),
        (lambda: gestura.say(""), gestura.Error, "no words"),
        (lambda: gestura.render(WAVE, efort="punch"), TypeError, "efort"),
        (lambda: gestura.render([WAVE]), TypeError, "not list"),
        (lambda: gestura.Rig("anna.vrm"), TypeError, "Rig.load"),
    ],
)
def test_bad_input_says_what_is_wrong(call, error, message):
    with pytest.raises(error, match=message) as raised:
        call()
    assert type(pickle.loads(pickle.dumps(raised.value))) is error


@pytest.mark.parametrize("script", ['<gesture lexeme="NO_SUCH"/>', "It is [NO_SUCH] here"])
def test_warnings_point_at_the_caller_and_can_be_fatal(mannequin, script):
    with pytest.warns(gestura.GesturaWarning, match="NO_SUCH") as caught:
        gestura.render(script, character=mannequin)
    assert caught[0].filename == __file__
    with warnings.catch_warnings(action="error"), pytest.raises(gestura.GesturaWarning):
        gestura.render(script, character=mannequin)


def test_the_gesture_log_goes_to_logging(caplog, mannequin):
    with caplog.at_level(logging.INFO, "gestura"):
        gestura.render(WAVE, character=mannequin, settings={"gestureRequest.gestureLog": True})
    assert "b:g" in caplog.text


def test_progress_rises_to_one_and_may_cancel(mannequin):
    steps = []
    gestura.render((WAVE, 20), character=mannequin, on_progress=steps.append)
    assert len(steps) > 2 and steps == sorted(steps) and steps[-1] == 1
    with pytest.raises(ZeroDivisionError):
        gestura.render(WAVE, character=mannequin, on_progress=lambda done: 1 / 0)
