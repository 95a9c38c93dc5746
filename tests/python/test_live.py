import gc
import signal
import subprocess
import sys
import threading
import warnings
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from samples import WAVE, hailing, python

import gestura

pytestmark = pytest.mark.filterwarnings("error::gestura.GesturaWarning")


@pytest.fixture(scope="module")
def mannequin():
    return gestura.Repertoire()


def test_text_that_only_looks_like_markup_is_spoken(mannequin):
    character = gestura.Character(mannequin)
    assert character.perform("<3 you all")["words"][-1]["text"] == "all"
    with pytest.raises(gestura.Error, match="XML"):
        character.perform("<bml you all")


def test_a_live_character_moves_as_a_baked_one(mannequin):
    options = {"effort": "flick", "seed": 3}
    baked = gestura.render(WAVE, character=mannequin, **options)
    character = gestura.Character(mannequin, **options)
    assert character.perform(WAVE) == character.plan()
    assert character.plan()["arms"] == baked.plan()["arms"]
    pose = character.pose()
    rotations = pose.rotations
    character.advance(1.25)
    assert character.time == 1.25
    assert character.pose(pose) is pose
    np.testing.assert_allclose(rotations, baked.pose(75).rotations, atol=1e-6)
    np.testing.assert_allclose(pose.world, baked.pose(75).world, atol=1e-5)
    np.testing.assert_allclose(pose.face, baked.pose(75).face, atol=1e-6)
    with pytest.raises(gestura.Error, match="single pose"):
        character.pose(baked.poses())


def test_a_mask_keeps_the_callers_values(mannequin):
    character = gestura.Character(mannequin, settings={"mask": "head"})
    character.perform('<head lexeme="NOD"/>')
    character.advance(0.3)
    head, pose = character.rig.bone("head"), character.pose()
    np.testing.assert_array_equal(pose.rotations[head], character.rig.rest_pose()[head, 3:7])
    pose.rotations[head] = (0, 1, 0, 0)
    assert character.pose(pose).rotations[head].tolist() == [0, 1, 0, 0]


def test_a_pointing_arm_follows_its_target(mannequin):
    character = gestura.Character(mannequin, targets={"bird": (-3, 1.4, 3)})
    character.perform('<pointing target="bird" mode="RIGHT_HAND" stroke="1" relax="9"/>')
    character.advance(2)
    wrist = character.rig.bone("rightHand")
    low = character.pose().positions[wrist, 1]
    character.set_target("bird", np.array([-3, 5, 3]))
    character.advance(2)
    assert character.pose().positions[wrist, 1] > low + 0.15


@pytest.mark.parametrize(
    "change",
    [
        lambda character: character.set_style(shape={"vertical": -1}),
        lambda character: character.set_emotion("sad"),
        lambda character: character.set_attention("thinking"),
    ],
)
def test_a_change_shows_in_the_head(mannequin, change):
    changed, plain = gestura.Character(mannequin), gestura.Character(mannequin)
    change(changed)
    for character in (changed, plain):
        character.advance(2)
    head = mannequin.rig.bone("head")
    assert np.abs(changed.pose().world[head] - plain.pose().world[head]).max() > 0.02


def test_speech_sounds_until_it_is_interrupted(mannequin):
    character = gestura.Character(mannequin)
    words = character.perform("One two three four five six")["words"]
    if not character.sounds():
        pytest.skip("built without the voice")
    character.advance((words[2]["start"] + words[2]["end"]) / 2)
    [sound] = character.sounds()
    assert sound.end - sound.start == pytest.approx(len(sound.samples) / sound.rate, abs=0.3)
    assert character.interrupt() == "three"
    assert all(each.end <= character.time for each in character.sounds())
    del character
    assert np.abs(sound.samples).max() > 1000
    assert not sound.samples.flags.writeable


def test_streamed_text_puts_the_stroke_on_its_word(mannequin):
    character = gestura.Character(mannequin)
    stream = gestura.SpeechStream(character, rules=False, passed_tags=["laughs"])
    text = "The café is [BIG] huge. Yes [laughs] it is".encode()
    sentences = [sentence for at in range(len(text)) for sentence in stream.push(text[at : at + 1])] + stream.finish()
    assert sentences == [gestura.Sentence(1, "The café is huge."), gestura.Sentence(2, "Yes [laughs] it is")]
    stream.add_timings(1, [("The", 0, 0.5), ("café", 0.5, 1)])
    stream.add_timings(1, {"words": [{"word": "is", "start": 1, "end": 2}]})
    stream.add_timings(1, '{"words": [{"word": "huge", "start": 2, "end": 2.5}]}')
    character.advance(1)
    stream.audio_started(1)
    character.advance(0.25)
    stream.audio_paused()
    character.advance(1)
    stream.audio_resumed()
    played = [gesture for gesture in character.plan()["gestures"] if gesture["status"] == "played"]
    assert played[-1]["lexeme"] == "BIG"
    assert 3.8 <= played[-1]["sync"]["stroke"] <= 4.5
    character.advance(0.5)
    assert stream.interrupt() == "café"
    stream.audio_ended()
    with pytest.raises(gestura.Error, match="99"):
        stream.audio_started(99)


def test_feedback_comes_in_order_and_may_send_the_next_block(mannequin):
    heard = []

    def on_feedback(feedback):
        if feedback.id == "b:end":
            character.perform('<bml id="next"><head lexeme="NOD"/></bml>')
        heard.append(feedback)

    character = gestura.Character(mannequin, on_feedback=on_feedback)
    character.perform(WAVE)
    character.advance(10)
    ids = [feedback.id for feedback in heard]
    assert (heard[0].kind, heard[0].id) == ("predictionFeedback", "b")
    assert heard[ids.index("b:g:stroke")].time == 1.2
    assert heard[ids.index("b:end")].attributes["status"] == "DONE"
    assert ids.index("b:end") < ids.index("next") < ids.index("next:start")


def test_feedback_survives_any_id(mannequin):
    heard = []
    character = gestura.Character(mannequin, on_feedback=heard.append)
    with pytest.warns(gestura.GesturaWarning):
        character.perform({"version": 1, "id": "<é&\x01\uffff", "behaviors": [{"kind": "gesture", "lexeme": "\x02"}]})
    assert heard[0].id.startswith("<é&")
    assert any(feedback.kind == "warningFeedback" and feedback.text for feedback in heard)


def test_a_handler_that_raises_loses_no_feedback(mannequin):
    heard = []

    def on_feedback(feedback):
        heard.append(feedback)
        if feedback.id == "b:g:stroke":
            raise KeyError(feedback.id)

    character = gestura.Character(mannequin, on_feedback=on_feedback)
    character.perform(WAVE)
    with pytest.raises(KeyError):
        character.advance(10)
    character.advance(0)
    assert heard == gestura.render(WAVE, character=mannequin).feedback()


def test_a_warnings_hook_cannot_reenter_and_its_block_changes_nothing(mannequin):
    character = gestura.Character(mannequin)
    before = character.perform(WAVE)
    with warnings.catch_warnings(action="always"), pytest.raises(RuntimeError, match="handler"):
        warnings.showwarning = lambda *arguments: character.interrupt()
        character.perform('<bml composition="REPLACE"><gesture lexeme="NO_SUCH"/></bml>')
    assert character.plan() == before


def test_a_character_that_its_handler_refers_to_is_collected(mannequin):
    cycle = []
    cycle.append(gestura.Character(mannequin, on_feedback=cycle.append))
    alive = weakref.ref(cycle[0])
    del cycle
    gc.collect()
    assert alive() is None


def test_threads_share_characters_whose_handlers_use_each_other(mannequin):
    heard = []

    def on_feedback(feedback):
        heard.append(feedback.id)
        for character in pair:
            character.set_target("x", (1, 1, 1))

    pair = [gestura.Character(mannequin, on_feedback=on_feedback) for _ in range(2)]
    capture, bodies = gestura.Capture("kinect-v2"), hailing()
    for character in pair:
        capture.attach(character)

    def work(number):
        character, stream = pair[number % 2], gestura.SpeechStream(pair[number % 2])
        for step in range(40):
            character.perform(f'<bml id="t{number}s{step}"><gesture lexeme="BEAT"/></bml>')
            stream.push("So. ")
            character.advance(0.125)
            capture.feed(bodies[step])
            assert np.isfinite(character.pose().world).all()
            if step % 8 == 0:
                stream.interrupt()

    with warnings.catch_warnings(action="ignore"), ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert [character.time for character in pair] == [10, 10]
    assert {f"t{number}s{step}" for number in range(4) for step in range(40)} <= set(heard)


def test_other_threads_run_while_the_engine_works(mannequin):
    """With so long a switch interval, only a call that gives up the GIL lets the other thread run."""
    animation, ticks, stop = gestura.render((WAVE, 30), character=mannequin), [], threading.Event()

    def tick():
        while not stop.wait(0.0005):
            ticks.append(None)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    ticker = threading.Thread(target=tick)
    ticker.start()
    try:
        before = len(ticks)
        assert any(animation.encode("csv") and len(ticks) > before for _ in range(100))
    finally:
        stop.set()
        ticker.join()
        sys.setswitchinterval(interval)


def test_python_exits_cleanly_while_daemon_threads_use_a_character():
    program = """
import threading, gestura
character, running = gestura.Character(on_feedback=repr), threading.Barrier(3)

def run():
    running.wait()
    while True:
        character.advance(0.01)
        character.pose()

for _ in range(2):
    threading.Thread(target=run, daemon=True).start()
running.wait()
print(len(character.perform('<head lexeme="NOD"/>')["behaviors"]))
"""
    assert python("-c", program) == "1\n"


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_stops_a_long_output_before_its_last_frame(tmp_path):
    # The handler runs no Python, which would itself notice the signal.
    program = f"""
import functools, signal, gestura
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    animation = gestura.render(({WAVE!r}, 3000))
    animation.save({str(tmp_path / "long.glb")!r}, on_progress=functools.partial(print, flush=True))
except KeyboardInterrupt:
    print("stopped")
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True) as process:
        assert float(process.stdout.readline()) < 0.1
        process.send_signal(signal.SIGINT)
        *steps, last = process.stdout.read().split()
    assert last == "stopped"
    assert "1.0" not in steps
    assert list(tmp_path.iterdir()) == []
