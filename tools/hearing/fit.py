"""fit.py TRAINING_FRAMES FOLDER OUT fits the network of src/audio/mouth_network.cpp to what label.py left in FOLDER.

OUT holds each layer in turn: a float32 scale for each output, a float32 bias for each, and then int8 weights by
input and output.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]

RATE = 16000
FEATURES, WIDTH, VISEMES = 28, 96, 15
TAPS = [(0, 1, 2), (0, 2), (0, 4), (0, 8), (0, 13)]  # How many frames back each layer looks.
DELAYS = (1, 8)  # Of the early and the late answer.
COPIES, STEPS, BATCH, LENGTH = 5, 30000, 12, 240
random = np.random.default_rng(1)


def disguise(sound: Array) -> tuple[Array, float]:
    """Another throat, microphone, room and level. Also gives the factor on its times."""
    size = 1 << len(sound).bit_length()
    new_size = size * int(random.integers(28, 39)) // 32
    spectrum = np.zeros(new_size // 2 + 1, np.complex64)
    kept = min(size, new_size) // 2
    spectrum[:kept] = np.fft.rfft(sound, size)[:kept]
    place = np.sqrt(np.linspace(0, 1, len(spectrum)))

    def colour(decibels: float) -> Array:
        curve = np.interp(place, np.linspace(0, 1, 7), random.normal(0, decibels, 7))
        return np.asarray(10 ** (curve / 20), np.float32)

    spectrum *= colour(4)
    if random.random() < 0.15:
        spectrum[place**2 > random.uniform(0.43, 0.8)] = 0
    if random.random() < 0.25:
        room = random.normal(0, random.uniform(0.003, 0.02), 8000)
        room *= np.exp(-np.arange(8000) / random.uniform(400, 1200))
        room[0] = 1
        spectrum *= np.fft.rfft(room, new_size)
    length = len(sound) * new_size // size
    result = np.fft.irfft(spectrum)[:length]
    result /= result.std()
    if random.random() < 0.6:
        tilt = colour(5) / (0.1 + place) ** random.uniform(0, 2.5)
        noise = np.fft.irfft(np.fft.rfft(random.standard_normal(new_size, np.float32)) * tilt)[:length]
        result += noise / noise.std() * 10 ** (-random.uniform(8, 45) / 20)
    return np.clip(result * 10 ** (random.uniform(-42, -12) / 20), -1, 1).astype(np.float32), new_size / size


def rows_of(program: str, files: list[Path]) -> Array:
    """Of some recordings of one speaker, in a row."""
    sounds: list[Array] = []
    labels = []
    for file in files:
        sound = np.fromfile(file.with_suffix(".raw"), np.int16).astype(np.float32)
        lines = [line.split() for line in file.read_text().splitlines()]
        start = max(0.0, float(lines[0][2]) - random.uniform(0, 0.5))
        end = float(lines[-1][3]) + random.uniform(0, 0.4)
        shift = sum(map(len, sounds)) / RATE - start + 0.008  # The aligner's frames are centred 8 ms after ours.
        labels += [(name, stress, float(a) + shift, float(b) + shift) for name, stress, a, b in lines]
        sounds.append(sound[int(start * RATE) : int(end * RATE)])
        if random.random() < 0.15:
            sounds.append(np.zeros(random.integers(RATE), np.float32))
    sound, stretch = disguise(np.concatenate(sounds))
    with tempfile.NamedTemporaryFile("w") as text:
        text.writelines(f"{name} {stress} {a * stretch} {b * stretch}\n" for name, stress, a, b in labels)
        text.flush()
        rows = subprocess.run([program, text.name], input=sound.tobytes(), capture_output=True, check=True).stdout
    return np.frombuffer(rows, np.float32).reshape(-1, FEATURES + 2)


def gather(program: str, folder: Path) -> Array:
    parts = []
    for speaker in sorted(folder.iterdir()) * COPIES:
        files = sorted(speaker.glob("*.lab"))
        files = [files[i] for i in random.permutation(len(files))]
        while files:
            count = random.integers(1, 7)
            parts.append(rows_of(program, files[:count]))
            files = files[count:]
    return np.concatenate(parts)


def batch_of(rows: Array) -> Array:
    """By time, sample and column. Most are hurried, since the recordings are slower than talk."""
    steps = np.arange(LENGTH)[:, None] * random.uniform(0.9, 1.6, BATCH)
    return np.asarray(rows[random.integers(0, len(rows) - 2 * LENGTH, BATCH) + steps.astype(int)])


def gradients(layers: list[Array], batch: Array) -> tuple[list[Array], float]:
    """A layer's last row is its bias. Also gives the share of late answers that are right."""
    x = batch[..., :FEATURES].copy()
    x[..., :24] += random.normal(0, 0.08, (BATCH, 24)).astype(np.float32)
    inputs, fired = [], []
    for index, (layer, taps) in enumerate(zip(layers, TAPS, strict=False)):
        inputs.append(np.concatenate([x[taps[-1] - tap : len(x) - tap] for tap in taps], axis=2))
        sums = (inputs[-1].reshape(-1, len(layer) - 1) @ layer[:-1] + layer[-1]).reshape(-1, BATCH, WIDTH)
        fired.append(sums > 0)
        x = sums * fired[-1] + (x[taps[-1] :] if index > 0 else 0)
    flat = x.reshape(-1, WIDTH)
    answers = (flat @ layers[-1][:-1] + layers[-1][-1]).reshape(-1, len(DELAYS), VISEMES + 1)
    error = np.zeros_like(answers)
    for head, delay in enumerate(DELAYS):
        viseme, stress = batch[LENGTH - len(x) - delay : LENGTH - delay, :, FEATURES:].reshape(-1, 2).T
        shares = np.exp(answers[:, head, :-1] - answers[:, head, :-1].max(1, keepdims=True))
        right = float((shares.argmax(1) == viseme).mean())
        error[:, head, :-1] = shares / shares.sum(1, keepdims=True) - (viseme[:, None] == np.arange(VISEMES))
        error[:, head, -1] = (0.5 + 0.5 * np.tanh(answers[:, head, -1] / 2) - stress) * (stress >= 0)
    error = error.reshape(len(flat), -1)
    found = [np.vstack([flat.T @ error, error.sum(0)])]
    back = (error @ layers[-1][:-1].T).reshape(x.shape)
    for index in reversed(range(len(TAPS))):
        error = (back * fired[index]).reshape(-1, WIDTH)
        found.append(np.vstack([inputs[index].reshape(len(error), -1).T @ error, error.sum(0)]))
        if index > 0:
            both = (error @ layers[index][:-1].T).reshape(-1, BATCH, 2, WIDTH)
            earlier = np.zeros((len(back) + TAPS[index][1], BATCH, WIDTH), np.float32)
            earlier[-len(back) :] = back + both[:, :, 0]
            earlier[: len(back)] += both[:, :, 1]
            back = earlier
    return found[::-1], right


def fit(rows: Array) -> list[Array]:
    """By AdamW."""
    shapes = [(3 * FEATURES, WIDTH), *[(2 * WIDTH, WIDTH)] * 4, (WIDTH, len(DELAYS) * (VISEMES + 1))]
    layers = [random.normal(0, 0.7 / np.sqrt(n), (n + 1, m)).astype(np.float32) for n, m in shapes]
    means = [np.zeros_like(layer) for layer in layers]
    squares = [np.zeros_like(layer) for layer in layers]
    right = 0.0
    for step in range(STEPS):
        found, share = gradients(layers, batch_of(rows))
        right += (share - right) / 200
        rate = 0.004 * min(1, (step + 1) / 200) * (1 - step / STEPS)
        for layer, gradient, mean, square in zip(layers, found, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            layer -= rate * (mean / (np.sqrt(square) + 1e-6) + 0.05 * layer)
        if step % 1000 == 999:
            print(f"step {step + 1}: {right:.1%} of frames right", flush=True)
    return layers


def packed(layer: Array) -> bytes:
    scale = np.abs(layer[:-1]).max(0) / 63  # Seven bits lose nothing, and compress.
    weights = np.round(layer[:-1] / scale).astype(np.int8)
    return bytes(scale.astype("<f4").tobytes() + layer[-1].astype("<f4").tobytes() + weights.tobytes())


if __name__ == "__main__":
    frames = gather(sys.argv[1], Path(sys.argv[2]))
    shares = np.bincount(frames[:, FEATURES].astype(int)) / len(frames)
    print(f"{len(frames) / 360_000:.1f} hours; the visemes' shares are {shares.round(3)}", flush=True)
    Path(sys.argv[3]).write_bytes(b"".join(map(packed, fit(frames))))
