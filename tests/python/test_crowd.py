"""Base poses, live settings and crowds."""

import logging
import threading

import numpy as np
import pytest

import gestura

pytestmark = pytest.mark.filterwarnings("error::gestura.GesturaWarning")

WAVE = '<bml id="b"><gesture id="g" lexeme="WAVE" stroke="1.2"/></bml>'


@pytest.fixture(scope="module")
def mannequin():
    return gestura.Repertoire()


@pytest.fixture(scope="module")
def sitting_down(mannequin):
    return gestura.render('<postureShift><stance type="SITTING"/></postureShift>', character=mannequin)


def wavers(repertoire, count, **options):
    characters = [gestura.Character(repertoire, seed=seed, **options) for seed in range(count)]
    for character in characters:
        character.perform(WAVE)
    return characters


def test_a_wave_rides_on_a_base_pose_alone_in_a_crowd_and_baked(mannequin, sitting_down, tmp_path):
    clip = sitting_down.poses()
    alone, *others = wavers(mannequin, 3)
    crowd = gestura.Crowd(others)
    for frame in range(1, 73):
        alone.advance(1 / 60)
        alone.set_base(clip.local[frame])
        crowd.poses.local[:] = clip.local[frame]
        crowd.step(1 / 60, crowd.poses)
    sitting_down.save(tmp_path / "sit.glb")
    baked = gestura.render(WAVE, character=mannequin, over=tmp_path / "sit.glb")

    legs = [mannequin.rig.bone(name) for name in ("hips", "leftLowerLeg", "rightFoot")]
    hand = mannequin.rig.bone("rightHand")
    assert clip.positions[72, legs[0], 1] < 0.8
    for positions in alone.pose().positions, crowd.poses.positions[1], baked.pose(72).positions:
        np.testing.assert_allclose(positions[legs], clip.positions[72, legs], atol=0.002)
        assert positions[hand, 1] > clip.positions[72, hand, 1] + 0.3

    alone.set_base(None)
    alone.advance(2)
    assert alone.pose().positions[legs[0], 1] > 0.85


def test_a_base_pose_is_converted_or_refused(mannequin, sitting_down):
    character = gestura.Character(mannequin)
    seated = sitting_down.pose(len(sitting_down) - 1)
    character.set_base(np.asfortranarray(seated.local, np.float64))
    foot = mannequin.rig.bone("leftFoot")
    np.testing.assert_allclose(character.pose().positions[foot], seated.positions[foot], atol=1e-4)
    with pytest.raises(gestura.Error, match="shape"):
        character.set_base(seated.rotations)
    with pytest.raises(gestura.Error, match="finite"):
        character.set_base(seated.local * np.nan)
    with pytest.raises(gestura.Error, match="shape"):
        gestura.Crowd([character]).step(0, seated)


def test_settings_change_live(mannequin):
    character = gestura.Character(mannequin)

    def hand_of_wave():
        character.interrupt()
        character.advance(5)
        return character.perform('<gesture lexeme="WAVE" stroke="1.2"/>')["gestures"][-1]["hand"]

    character.set("busyHand", "right")
    assert hand_of_wave() == "LEFT_HAND"
    character.set("busyHand", None)
    assert hand_of_wave() == "RIGHT_HAND"
    character.set("weight.arms", 0)
    character.advance(1.2)
    assert character.pose().positions[mannequin.rig.bone("rightHand"), 1] < 1
    with pytest.raises(gestura.Error, match="fixed"):
        character.set("mask", "head")


def test_a_new_repertoire_reaches_a_stream_and_spares_what_is_under_way(mannequin, tmp_path):
    gestura.render(WAVE, character=mannequin).save(tmp_path / "wave.glb")
    gestura.learn(tmp_path / "wave.glb", lexeme="HAIL", into=tmp_path / "mine", words=["taxi"], whole=True)
    character, twin = (wavers(gestura.Repertoire(mannequin.rig), 1)[0] for _ in range(2))
    stream = gestura.SpeechStream(character)
    stream.push("I would very much ")
    mine = gestura.Repertoire(mannequin.rig, packs=[tmp_path / "mine"])
    character.set_repertoire(mine)
    assert character.repertoire is mine
    for each in character, twin:
        each.advance(1.2)
    np.testing.assert_array_equal(character.pose().local, twin.pose().local)

    character.advance(3)
    (sentence,) = stream.push("like to have a taxi now") + stream.finish()
    stream.audio_started(sentence.id)
    assert "HAIL" in [gesture["lexeme"] for gesture in character.plan()["gestures"]]


def test_a_crowd_is_the_same_on_any_threads_and_as_its_characters(mannequin):
    one, three = (gestura.Crowd(wavers(mannequin, 150), threads=threads) for threads in (1, 3))
    assert one.step(1.2) is one.poses
    three.step(1.2)
    for name in "local", "world", "face":
        np.testing.assert_array_equal(getattr(one.poses, name), getattr(three.poses, name))
    last = three.characters[-1]
    assert last.time == 1.2
    np.testing.assert_allclose(three.poses.positions[-1], last.pose().positions, atol=1e-4)

    lean = gestura.Crowd([last], world=False, face=False).step(0)
    assert lean.world.size == lean.face.size == 0
    np.testing.assert_allclose(lean.local[0], last.pose().local, atol=1e-6)
    assert gestura.Crowd([]).step(1).local.size == 0
    with pytest.raises(gestura.Error, match="twice"):
        gestura.Crowd([last, last])
    with pytest.raises(gestura.Error, match="threads"):
        gestura.Crowd([last], threads=0)


def test_a_crowds_feedback_comes_on_the_callers_thread_and_may_use_it(mannequin):
    strokes = []

    def on_feedback(feedback):
        if feedback.id == "b:g:stroke":
            strokes.append((threading.get_ident(), crowd.characters[0].time))

    crowd = gestura.Crowd(wavers(mannequin, 150, on_feedback=on_feedback), threads=3)
    crowd.step(1.5)
    assert strokes == [(threading.get_ident(), 1.5)] * 150


def test_a_hook_on_a_crowds_thread_cannot_deadlock(mannequin, caplog, monkeypatch):
    crowd = gestura.Crowd(wavers(mannequin, 150, settings={"gestureRequest.gestureLog": True}), threads=3)
    for character in crowd.characters:
        character.perform('<bml id="later" bmla:preplan="true"><gesture lexeme="WHY"/></bml>')
        character.perform('<bml><bmla:activate target="later" start="4"/></bml>')
    caplog.set_level(logging.INFO, "gestura")
    monkeypatch.setattr(logging.getLogger("gestura"), "filters", [lambda _: crowd.characters[0].pose()])
    with pytest.raises(RuntimeError, match="handler"):
        crowd.step(5)
    assert crowd.characters[-1].time == 5


def test_threads_take_turns_at_crowds_that_share_characters(mannequin):
    characters = wavers(mannequin, 100)
    crowds = [gestura.Crowd(characters), gestura.Crowd(reversed(characters), threads=2)]
    steps = [crowds[0].step, crowds[1].step, characters[50].advance]
    threads = [threading.Thread(target=lambda step=step: [step(1 / 64) for _ in range(64)]) for step in steps]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (characters[0].time, characters[50].time) == (2, 3)
