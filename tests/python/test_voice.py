import io
import os
import re
import subprocess
import wave

import numpy as np
import pytest

import gestura

TEXT = "Hello there, the garden is enormous today."


@pytest.fixture(scope="module")
def spoken(tmp_path_factory):
    file = tmp_path_factory.mktemp("voice") / "line.wav"
    line = gestura.Speech(TEXT, rules=False)
    animation = gestura.render(line)
    animation.save(file)
    with wave.open(io.BytesIO(file.read_bytes())) as sound:
        return sound.readframes(sound.getnframes()), sound.getframerate(), animation.plan()["words"]


def test_raw_audio_gives_words_with_a_text_and_accents_without(spoken):
    pcm, rate, words = spoken
    found = gestura.say(TEXT, audio=pcm, audio_rate=rate, rules=False).plan()["words"]
    assert [word["start"] for word in found] == pytest.approx([word["start"] for word in words], abs=0.1)
    assert len(gestura.say(audio=pcm, audio_rate=rate).plan()["accents"]) >= 2


def test_a_voice_takes_bytes_cut_anywhere_and_says_how_far_it_got(spoken):
    pcm, rate, words = spoken
    anna = gestura.Character()
    voice = gestura.VoiceStream(anna, rate)
    voice.transcript(TEXT)
    for first in range(0, len(pcm), 999):
        voice.push(pcm[first : first + 999])
    voice.finish()
    middle = (words[3]["start"] + words[3]["end"]) / 2
    anna.advance(middle)
    assert [word.text for word in voice.take_words()] == ["Hello", "there", "the", "garden"]
    assert voice.interrupt() == ("Hello there, the garden", pytest.approx(middle))


def test_a_voice_refuses_samples_that_it_would_misread():
    voice = gestura.VoiceStream(gestura.Character(), 16000)
    with pytest.raises(ValueError, match="one channel"):
        voice.push(np.zeros((100, 2)))
    with pytest.raises(TypeError, match="int16 or floats"):
        voice.push(np.zeros(100, np.int32))


@pytest.mark.skipif("GESTURA_PROGRAM" not in os.environ, reason="needs the program")
def test_the_client_drives_a_server(spoken, tmp_path):
    pcm, rate, _ = spoken
    command = [os.environ["GESTURA_PROGRAM"], "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=tmp_path) as server:
        try:
            anna = gestura.Client(re.search(r"http://[^\s/]+", server.stdout.readline())[0])
            assert anna.say("[WAVE] Hello!")["gestures"][0]["lexeme"] == "WAVE"
            anna.voice(rate, pcm, text=TEXT, startsIn=-10, finish=True)
            assert anna.voice(rate, interrupt=True)["heardText"] == TEXT
            with pytest.raises(gestura.Error, match="odd number"):
                anna.voice(rate, b"abc")
        finally:
            server.terminate()
