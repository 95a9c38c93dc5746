"""Screenplays, baked and live, and scenes of characters that something else drives."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from samples import command, gltf_of, hailing

import gestura

TALK = """\
@door at=2,1.2,1.5
Anna: Ben, did you lock [POINT target=door] the door?
Ben (nervous): I was about to.
Cleo (to Anna): He forgot.
"""


def miss(scene, name, other):
    """Degrees by which a character's face misses another, seen from above."""
    character = scene.cast[name]
    head = scene.placement(name).matrix @ character.pose().world[character.rig.bone("head")]
    way = np.array(scene.placement(other).position) - head[:3, 3]
    return abs(np.degrees(np.angle(complex(way[2], way[0]) / complex(head[2, 2], head[0, 2]))))


def test_a_scene_is_what_the_command_writes(tmp_path):
    (tmp_path / "anna.glb").write_bytes(gestura.Rig.mannequin().glb())
    (tmp_path / "talk.txt").write_text("@Anna rig=anna.glb\n" + TALK)
    command("scene", "talk.txt", "-o", "talk.csv", "--fps", "10", "--seed", "4", cwd=tmp_path)
    done = []
    baked = gestura.scene(tmp_path / "talk.txt", fps=10, seed=4, on_progress=done.append)
    assert baked.encode("csv") == (tmp_path / "talk.csv").read_bytes() and done[-1] == 1
    assert len(gltf_of(baked.encode("glb"))["animations"]) == 1
    with pytest.raises(gestura.Error, match=r"talk\.txt"):
        baked.save_plan(tmp_path / "talk.txt")

    assert list(baked.cast) == ["Anna", "Ben", "Cleo"]
    ben = baked.cast["Ben"]
    own = ben.animation.pose(20).world[ben.animation.rig.bone("head")]
    placed = baked.pose(20).world[baked.joint_names.index("Ben/head")]
    assert ben.placement.matrix @ own == pytest.approx(placed, abs=1e-4)


def test_what_cannot_be_cast_is_refused(tmp_path):
    for screenplay, cast, cause in [
        ("talk.txt", {}, "pass a Path"),
        ("@Anna rig=anna.vrm\n" + TALK, {}, "opens no file"),
        (TALK, {"Ana": None}, "its roles are Anna, Ben, Cleo"),
        (TALK + "no name here", {}, "screenplay:5"),
    ]:
        with pytest.raises(gestura.Error, match=cause):
            gestura.scene(screenplay, cast=cast)


def test_a_staged_screenplay_keeps_the_times_of_its_bake():
    scene, starts = gestura.Scene.stage(TALK), {}
    while scene.time < scene.busy_until:
        scene.advance(0.02)
        starts.setdefault(scene.speaking, scene.time)
    lines = gestura.scene(TALK, fps=10).plan()["lines"]
    assert [starts[line["character"]] for line in lines] == pytest.approx([line["start"] for line in lines], abs=0.03)


def test_feedback_may_answer_in_the_scene_and_blocks_refer_to_each_other():
    def answer(feedback):
        if feedback.id == "greet:end":
            scene.say("Ben", "Nice to see you too, my friend.", to=["Anna"], mood="happy")

    scene = gestura.Scene({"Anna": gestura.Character(on_feedback=answer), "Ben": gestura.Character()})
    scene.perform('<bml id="greet" characterId="Anna"><gesture id="g" lexeme="WAVE" stroke="1"/></bml>')
    plan = scene.cast["Ben"].perform('<gesture lexeme="WAVE" stroke="greet:g:stroke + 0.5"/>')
    assert plan["gestures"][0]["sync"]["stroke"] == pytest.approx(1.5)
    speakers = set()
    while scene.time < 6:
        scene.advance(0.1)
        speakers.add(scene.speaking)
    assert speakers == {None, "Ben"}
    with pytest.raises(gestura.Error, match="use say"):
        scene.perform("Hello")
    assert gestura.Scene({"Ben": scene.remove("Ben")}).cast.keys() == {"Ben"} and list(scene.cast) == ["Anna"]


def test_a_tracked_character_with_a_microphone_is_one_of_the_party():
    speaker = gestura.Character()
    speaker.perform("Let me tell you both about the garden, which is enormous this year, and very green.")
    [sound] = speaker.sounds()
    scene = gestura.Scene()
    scene.add("Anna", gestura.Character(), gestura.Placement())
    scene.add("Ben", gestura.Character(), gestura.Placement((0, 0, 2), np.pi))
    scene.add("Me", me := gestura.Character(), gestura.Placement((2, 0, 1.6), -2))
    scene.address("Me", "Anna")
    capture, microphone = gestura.Capture("kinect-v2", automatic_after=0.3), gestura.VoiceStream(me, sound.rate)
    capture.attach(me)
    misses, heights = [], []
    for body, chunk in zip(hailing()[:90], np.split(sound.samples[: 90 * (sound.rate // 30)], 90), strict=True):
        capture.feed(body)
        microphone.push(chunk, starts_in=0)
        scene.advance(1 / 30)
        misses.append(miss(scene, "Anna", "Me"))
        heights.append(me.pose().positions[me.rig.bone("rightHand"), 1])
    assert scene.speaking == "Me" and np.median(misses[45:]) < 20 and max(heights) > 1.5


def test_threads_share_a_scene_and_its_characters():
    scene = gestura.Scene({name: gestura.Character() for name in ("Anna", "Ben", "Cleo")})
    crowd = gestura.Crowd(scene.cast.values())

    def step():
        crowd.step(0.05)
        scene.update()

    jobs = [step, lambda: scene.cast["Anna"].perform('<gaze target="Ben"/>'), lambda: scene.say("Ben", "Yes.")]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda job: [job() for _ in range(20)], jobs))
    assert scene.time == pytest.approx(1) and scene.busy_until > 10
