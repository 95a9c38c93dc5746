#!/usr/bin/env python3
"""Usage: long_outputs.py GESTURA [WORD...]

Makes an hour of lively speech, writes it to each format, and prints the processor time, the peak memory and the size.
Words choose the rows whose names hold them all.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

SILENT = ["--file", "hour.txt", "--set", "speech.voice=false"]
ROWS = {
    "silent glb": [*SILENT, "-o", "out.glb"],
    "silent compact glb": [*SILENT, "--compact", "-o", "out.glb"],
    "silent vrma": [*SILENT, "-o", "out.vrma"],
    "silent bvh": [*SILENT, "-o", "out.bvh"],
    "silent csv": [*SILENT, "-o", "out.csv"],
    "voice wav": ["--file", "hour.txt", "-o", "hour.wav"],
    "voice html": ["--file", "hour.txt", "-o", "out.html"],
    "voice mp4": ["--file", "hour.txt", "--fps", "1", "--size", "160x90", "-o", "out.mp4"],
    "recording of the voice, glb": ["--file", "hour.txt", "--audio", "hour.wav", "-o", "out.glb"],
}


def main(program: str, *words: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "hour.txt").write_text(Path(__file__).with_name("lively.txt").read_text() * 62)
        wanted = [row for row in ROWS if all(word in row for word in words)]
        if any("hour.wav" in ROWS[row] for row in wanted) and "voice wav" not in wanted:
            wanted.insert(0, "voice wav")
        for row in wanted:
            command = [str(Path(program).resolve()), "say", *ROWS[row]]
            child = subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(child.pid, 0)
            if status != 0:
                sys.exit(f"{row}: the program failed")
            seconds, memory = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6
            size = (folder / ROWS[row][-1]).stat().st_size / 1e6
            print(f"| {row} | {seconds:.1f} s | {memory:.0f} MB | {size:.0f} MB |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
