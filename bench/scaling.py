#!/usr/bin/env python3
"""Usage: scaling.py GESTURA [WORD...]

Runs the program on inputs of two sizes, one ten times the other, and prints how its processor time and peak
memory grow. Words choose the rows whose names hold them all. What a tiny input costs is taken off both sizes.
"""

import json
import math
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

Point = tuple[float, float, float]


@dataclass(frozen=True)
class Case:
    name: str
    size: int  # The smaller one.
    command: Callable[[Path, int], list[str]]  # Writes an input of that size into a folder; gives the arguments.


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Joint:
    name: str
    offset: Point
    children: tuple["Joint", ...] = ()


def write(path: Path, text: str) -> str:
    path.write_text(text, "utf-8")
    return str(path)


def chain(prefix: str, offsets: dict[str, Point], side: int = 1, below: tuple[Joint, ...] = ()) -> Joint:
    for name, (x, y, z) in reversed(offsets.items()):
        below = (Joint(prefix + name, (side * x, y, z), below),)
    return below[0]


def humanoid(joints: int) -> Joint:
    """In centimetres. Joints beyond its own 21 hang from the head, in strands of five."""
    arm: dict[str, Point] = {"Shoulder": (3, 20, 0), "Arm": (14, 0, 0), "ForeArm": (28, 0, 0), "Hand": (26, 0, 0)}
    leg: dict[str, Point] = {"UpLeg": (9, -5, 0), "Leg": (0, -42, 0), "Foot": (0, -41, 0), "Toe": (0, -6, 12)}
    strands = tuple(
        chain(f"Strand{strand}_", {str(link): (math.sin(strand), 1, math.cos(strand)) for link in range(5)})
        for strand in range((joints - 21) // 5)
    )
    head = chain("", {"Neck": (0, 24, 0), "Head": (0, 10, 0)}, below=strands)
    arms = (chain("Left", arm), chain("Right", arm, -1))
    spine = chain("", {"Spine": (0, 12, 0), "Chest": (0, 15, 0)}, below=(head, *arms))
    return Joint("Hips", (0, 96, 0), (spine, chain("Left", leg), chain("Right", leg, -1)))


def bvh(folder: Path, frames: int, joints: int) -> str:
    def lines(joint: Joint, kind: str) -> Iterator[str]:
        yield "{} {}\n{{\nOFFSET {:.3f} {:.3f} {:.3f}".format(kind, joint.name, *joint.offset)
        yield "CHANNELS 3 Zrotation Xrotation Yrotation"
        for child in joint.children:
            yield from lines(child, "JOINT")
        yield "}"

    hierarchy = list(lines(humanoid(joints), "ROOT"))
    count = hierarchy.count("}")
    cycle = [" ".join([f"{4 * math.sin(math.tau * frame / 90):.4f}"] * 3 * count) for frame in range(min(frames, 90))]
    header = ["HIERARCHY", *hierarchy, "MOTION", f"Frames: {frames}", "Frame Time: 0.0166667"]
    return write(folder / "clip.bvh", "\n".join(header + [cycle[frame % 90] for frame in range(frames)]))


def kinect_joints(frame: int) -> list[Point]:
    """Somebody who swings both forearms, in the order of a Kinect v1."""
    swing = 0.8 + 0.6 * math.sin(frame / 10)
    points: list[Point] = [(0, 0, 0), (0, 0.22, 0), (0, 0.48, 0), (0, 0.66, 0)]
    for side in (-1, 1):
        points += [(0.18 * side, 0.46, 0), (0.24 * side, 0.2, 0)]
        points += [(0.26 * side, 0.2 - reach * math.cos(swing), -reach * math.sin(swing)) for reach in (0.25, 0.32)]
    for side in (-1, 1):
        points += [(0.09 * side, y, z) for y, z in ((-0.02, 0), (-0.43, -0.03), (-0.83, 0.02), (-0.88, -0.11))]
    return [(round(x + 0.1, 4), round(y + 0.1, 4), round(z + 2.4, 4)) for x, y, z in points]


def recording(folder: Path, frames: int, extension: str) -> str:
    def row(frame: int) -> str:
        if extension == "csv":
            return ",".join(map(str, [round(frame / 30, 4), *(x for point in kinect_joints(frame) for x in point)]))
        return json.dumps({"time": frame / 30, "bodies": [{"id": "1", "positions": kinect_joints(frame)}]})

    header = [] if extension == "csv" else ['{"format": "gestura-take", "version": 1, "device": "kinect-v1"}']
    return write(folder / f"recording.{extension}", "\n".join(header + [row(frame) for frame in range(frames)]))


def clip_cases(what: str, size: int, clip: Callable[[Path, int], str]) -> Iterator[Case]:
    def converting(output: str, *options: str) -> Callable[[Path, int], list[str]]:
        return lambda folder, n: ["convert", clip(folder, n), *options, "-o", str(folder / f"out.{output}")]

    yield Case(f"clip {what}: inspect", size, lambda folder, n: ["inspect", clip(folder, n)])
    for output in ("glb", "vrma", "bvh", "csv", "png", "html"):
        yield Case(f"clip {what}: convert to {output}", size, converting(output))
    yield Case(f"clip {what}: retarget", size, converting("glb", "--character", "mannequin"))


def recording_case(extension: str) -> Case:
    def command(folder: Path, frames: int) -> list[str]:
        return ["capture", recording(folder, frames, extension), "-o", str(folder / "out.glb")]

    return Case(f"recording frames: capture {extension}", 1_000, command)


def gesture(index: int, times: str = "") -> str:
    lexemes = ("YOU", "ME", "BIG", "OFFER", "NEGATE", "WHY", "BEAT")
    return f'<gesture id="g{index}" lexeme="{lexemes[index % len(lexemes)]}" {times}/>'


def script_cases() -> Iterator[Case]:
    def rendering(name: str, size: int, blocks: Callable[[int], list[str]]) -> Case:
        def command(folder: Path, n: int) -> list[str]:
            files = [write(folder / f"{i}.bml", block) for i, block in enumerate(blocks(n))]
            return ["render", *files, "-o", str(folder / "out.glb")]

        return Case(name, size, command)

    def timed(n: int) -> list[str]:
        return ["".join(gesture(i, f'stroke="{1.2 * (i + 1):.1f}"') for i in range(n))]

    def chained(n: int) -> list[str]:
        return [gesture(0) + "".join(gesture(i, f'stroke="g{i - 1}:stroke+1.2"') for i in range(1, n))]

    def appended(n: int) -> list[str]:
        return [f'<bml composition="APPEND">{gesture(i)}</bml>' for i in range(n)]

    def say(folder: Path, sentences: int) -> list[str]:
        text = write(folder / "talk.txt", "I think you will love this, but it is not small.\n" * sentences)
        return ["say", "--file", text, "--set", "speech.voice=false", "-o", str(folder / "out.glb")]

    yield rendering("script gestures: render at absolute times", 300, timed)
    yield rendering("script gestures: render a chain of references", 300, chained)
    yield rendering("script blocks: render, each appended", 100, appended)
    yield Case("script sentences: say, without the voice", 100, say)


def pack_cases() -> Iterator[Case]:
    def playing(name: str, size: int, motion: Callable[[Path, int], dict[str, object]]) -> Case:
        def command(folder: Path, n: int) -> list[str]:
            gestures = [{"lexeme": f"G{i}", **motion(folder, i)} for i in range(n)]
            pack = write(folder / "pack.json", json.dumps({"version": 1, "gestures": gestures}))
            played = "".join(f'<gesture lexeme="G{i}" stroke="{i + 1}"/>' for i in range(0, n, 10))
            script = write(folder / "play.bml", played)
            # So few frames leave the cost of the pack alone.
            return ["render", script, "--pack", pack, "--fps", "1", "-o", str(folder / "out.glb")]

        return Case(f"{name}: render every tenth", size, command)

    def keys(_: Path, index: int) -> dict[str, object]:
        return {"keys": [{"time": 0.6, "sync": "stroke", "at": "chest", "offset": [0.15, math.sin(index) / 10, 0.3]}]}

    def clip(folder: Path, index: int) -> dict[str, object]:
        return {"clip": Path(bvh(folder, 90, 21)).rename(folder / f"{index}.bvh").name}

    yield playing("pack gestures", 1_000, keys)
    yield playing("pack clips", 200, clip)


CASES = [
    *script_cases(),
    *pack_cases(),
    *clip_cases("frames", 3_000, lambda folder, n: bvh(folder, n, 21)),
    *clip_cases("joints", 1_000, lambda folder, n: bvh(folder, 100, n)),
    *map(recording_case, ("csv", "jsonl")),
]


def measure(program: str, case: Case, size: int) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        log, arguments = Path(scratch) / "log", Path(scratch) / "arguments"
        # A program's peak memory includes that of the process that starts it, so another one writes the input.
        if (writer := os.fork()) == 0:
            arguments.write_text(json.dumps(case.command(Path(scratch), size)), "utf-8")
            os._exit(0)
        os.waitpid(writer, 0)
        appending = os.O_WRONLY | os.O_CREAT | os.O_APPEND
        output = [(os.POSIX_SPAWN_OPEN, stream, str(log), appending, 0o600) for stream in (1, 2)]
        command = [program, *json.loads(arguments.read_text("utf-8"))]
        _, status, used = os.wait4(os.posix_spawnp(program, command, os.environ, file_actions=output), 0)
        if status != 0:
            sys.exit(f"{case.name} failed at {size}:\n{log.read_text('utf-8')}")
        return Cost(used.ru_utime + used.ru_stime, used.ru_maxrss / 1000)


def growth(base: float, small: float, large: float, least: float) -> str:
    """Nothing where the smaller input costs too little to measure."""
    return f"{(large - base) / (small - base):.1f}" if small - base >= least else "-"


def main(program: str, *words: str) -> None:
    print("| Input and command | Sizes | Seconds | Growth | MB | Growth |\n|---|---|---|---|---|---|")
    for case in (case for case in CASES if all(word in case.name for word in words)):
        base, small, large = (measure(program, case, n) for n in (case.size // 100, case.size, case.size * 10))
        cells = [
            case.name,
            f"{case.size:,}, {case.size * 10:,}",
            f"{small.seconds:.2f}, {large.seconds:.2f}",
            growth(base.seconds, small.seconds, large.seconds, 0.02),
            f"{small.megabytes:.0f}, {large.megabytes:.0f}",
            growth(base.megabytes, small.megabytes, large.megabytes, 2),
        ]
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
