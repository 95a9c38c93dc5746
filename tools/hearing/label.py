"""label.py LIST FOLDER times the phonemes of recordings, for fit.py.

A line of LIST is an audio file, its speaker, eSpeak's name for its language, and its text, with tabs between.
It needs ffmpeg, espeak-ng and the program of pocketsphinx 5, whose English model aligns every language.
"""

# ruff: noqa: RUF001

import json
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from os import cpu_count
from pathlib import Path

# The nearest English phoneme to each IPA symbol.
NEAREST = {
    "aa": "a ɑ", "ae": "æ", "ah": "ʌ", "ax": "ə ɐ ᵻ", "ao": "ɔ ɒ o ɵ", "eh": "ɛ e", "er": "ɜ ɚ", "ih": "ɪ ɨ",
    "iy": "i", "uh": "ʊ ø œ", "uw": "u y", "ay": "aɪ", "aw": "aʊ", "ey": "eɪ", "ow": "oʊ", "oy": "ɔɪ",
    "b": "b β", "ch": "tʃ", "jh": "dʒ", "d": "d ɾ", "dh": "ð", "f": "f", "g": "ɡ ɣ ʁ", "hh": "h x", "k": "k",
    "l": "l ɭ ʎ", "m": "m", "n": "n ɲ", "ng": "ŋ", "p": "p", "r": "r ɹ", "s": "s", "sh": "ʃ ɕ", "t": "t ʔ",
    "th": "θ", "v": "v", "w": "w ɥ", "y": "j ʝ", "z": "z", "zh": "ʒ ʑ",
}  # fmt: skip
PHONEMES = {symbol: phoneme for phoneme, symbols in NEAREST.items() for symbol in symbols.split()}
SYMBOL = re.compile("ˈ|" + "|".join(sorted(PHONEMES, key=len, reverse=True)))


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def pronounce(word: str, language: str) -> list[tuple[str, int]]:
    """Each phoneme with its stress: 1 or 0 for a vowel, and -1 otherwise."""
    if language == "ru":
        word = word.replace("y", "ɨ")
    phonemes: list[tuple[str, int]] = []
    stress = 0
    for symbol in SYMBOL.findall(word):
        if symbol == "ˈ":
            stress = 1
        elif (phoneme := PHONEMES[symbol])[0] in "aeiou":
            phonemes.append((phoneme, stress))
            stress = 0
        elif phoneme != "r" or not phonemes or phonemes[-1][0] != "er":
            phonemes.append((phoneme, -1))
    return phonemes


def label(line: str, stem: Path) -> None:
    file, speaker, language, text = line.split("\t")
    spoken = re.sub(r"\(.*?\)", "", output_of("espeak-ng", "-q", "--ipa", "-v", language, "--", text))
    words = [phonemes for word in spoken.split() if (phonemes := pronounce(word, language))]
    sound = stem.parent / speaker / f"{stem.name}.raw"
    sound.parent.mkdir(parents=True, exist_ok=True)
    output_of("ffmpeg", "-y", "-i", file, "-ac", "1", "-ar", "16000", "-f", "s16le", sound)
    with tempfile.NamedTemporaryFile("w") as dictionary:
        for index, word in enumerate(words):
            print(f"w{index}", *(phoneme.replace("ax", "ah").upper() for phoneme, _ in word), file=dictionary)
        dictionary.flush()
        options = ["-dict", dictionary.name, "-phone_align", "yes", "-bestpath", "no"]
        aligned = output_of("pocketsphinx", *options, "align", sound, *(f"w{i}" for i in range(len(words))))
    timed = [word["w"] for word in json.loads(aligned or '{"w": []}')["w"] if word["t"].startswith("w")]
    if words and len(timed) == len(words):
        rows = zip(chain(*words), chain(*timed), strict=True)
        lines = [f"{name} {stress} {at['b']:.2f} {at['b'] + at['d']:.2f}\n" for (name, stress), at in rows]
        sound.with_suffix(".lab").write_text("".join(lines))


if __name__ == "__main__":
    recordings = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    with ThreadPoolExecutor(cpu_count()) as pool:
        list(pool.map(label, recordings, [Path(sys.argv[2], str(i)) for i in range(len(recordings))]))
