"""`bake` on threads, processes and a real Dask cluster."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from samples import KNOCK, WAVE, command

import gestura
from gestura import bake

TEXTS = ["[KNOCK] Is she there?", "So this is [BIG] huge.", "Yes, [WAVE] see you soon."]


def write_project(folder):
    (folder / "mine").mkdir()
    (folder / "mine/pack.json").write_text(json.dumps({"version": 1, "gestures": [KNOCK]}))
    gestura.render(WAVE, fps=2).save(folder / "anna.bvh")
    rows = [
        {
            "text": TEXTS[i % 3],
            "character": "anna.bvh" if i % 2 else None,
            "pack": "mine",
            "seed": i,
            "fps": 10,
            "output": [f"out/{i}.glb", f"out/{i}.wav"],
        }
        for i in range(6)
    ]
    rows.append({"text": "Hi", "character": "mine/pack.json", "output": "out/bad.glb"})
    (folder / "lines.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return folder / "lines.jsonl"


def outputs(manifest):
    return {file.name: file.read_bytes() for file in (manifest.parent / "out").iterdir()}


@pytest.fixture
def manifest(tmp_path):
    return write_project(tmp_path)


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    """As the program bakes them, one after another."""
    manifest = write_project(tmp_path_factory.mktemp("program"))
    command("bake", manifest, "--jobs", "1", status=1)
    assert len(outputs(manifest)) == 12
    return outputs(manifest)


def check(rows, manifest, expected):
    assert [(row.line, row.status) for row in rows] == [*((line, "baked") for line in range(1, 7)), (7, "failed")]
    assert rows[-1].error.startswith("mine/pack.json: ")
    assert outputs(manifest) == expected


def test_without_an_executor(manifest, expected, capsys):
    counts = []
    rows = bake(manifest, jobs=3, progress=True, on_row=lambda row, done, total: counts.append((done, total)))
    check(rows, manifest, expected)
    assert counts == [(done, 7) for done in range(1, 8)]
    assert "7 of 7" in capsys.readouterr().err
    assert rows[0].outputs == [manifest.parent / "out/0.glb", manifest.parent / "out/0.wav"]
    command("bake", manifest, "--report", manifest.parent / "report.csv", status=1)
    assert (manifest.parent / "report.csv").read_text().count(",unchanged,") == 6


@pytest.mark.parametrize("kind", ["threads", "default", "spawn"])
def test_on_a_pool(manifest, expected, kind):
    context = multiprocessing.get_context("spawn" if kind == "spawn" else None)
    with ThreadPoolExecutor(3) if kind == "threads" else ProcessPoolExecutor(2, context) as pool:
        check(bake(manifest, executor=pool), manifest, expected)
        assert {row.status for row in bake(manifest, executor=pool)} == {"unchanged", "failed"}


def test_on_a_dask_cluster(manifest, expected, tmp_path_factory):
    distributed = pytest.importorskip("distributed")
    settings = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None, "worker_dashboard_address": None}
    settings |= {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, local_directory=tmp_path_factory.mktemp("dask"), **settings
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        check(bake(manifest, executor=client.get_executor()), manifest, expected)
        orders = client.run(lambda dask_worker: dask_worker.state.executed_count)
        assert len(orders) == 2 and sum(orders.values()) > 7
        with pytest.raises(TypeError, match="get_executor"):
            bake(manifest, executor=client)


def test_keywords_are_the_defaults_and_mean_what_they_do_to_say(manifest, monkeypatch):
    monkeypatch.chdir(manifest.parent)
    (manifest.parent / "sub").mkdir()
    (manifest.parent / "sub/one.csv").write_text(
        "text,output,actor,seed\n[POINT target=door] There [KNOCK] it is,a.glb,Anna,9\n"
    )
    options = {"effort": {"time": 1}, "seed": 9, "settings": {"emote.squash": True}, "fps": 7.5, "idle_ends": True}
    options |= {"targets": {"door": {0: (1, 1, 1), 1.5: (-1, 2, 1)}}, "rules": False}
    with pytest.warns(gestura.GesturaWarning, match='ignored the column "actor"'):
        bake("sub/one.csv", character="anna.bvh", packs="mine", report="report.json", **options)
    repertoire = gestura.Repertoire("anna.bvh", ["mine"])
    said = gestura.say("[POINT target=door] There [KNOCK] it is", character=repertoire, **options)
    assert (manifest.parent / "sub/a.glb").read_bytes() == said.encode("glb", name="a")
    assert json.loads((manifest.parent / "report.json").read_text())["rows"][0]["status"] == "baked"
    with pytest.raises(gestura.Error, match="cannot be read"):
        bake("absent.csv")


def test_a_speaker_column_chooses_one_and_passes_over_a_characters_name(tmp_path):
    (tmp_path / "cast.csv").write_text("text,output,speaker,seed\nWell then,a.csv,Anna,1\nWell then,b.csv,Bossy,1\n")
    anna, bossy = bake(tmp_path / "cast.csv", fps=5)
    assert ["Anna" in warning for warning in anna.warnings] == [True]
    assert not bossy.warnings
    for name, speaker in (("a.csv", None), ("b.csv", "bossy")):
        assert (tmp_path / name).read_bytes() == gestura.say("Well then", speaker=speaker, seed=1, fps=5).encode("csv")


class Failing(Executor):
    """Works in the caller's thread, and gives `error` from its call number `start` on."""

    def __init__(self, error, start):
        self.error, self.left = error, start

    def submit(self, function, *arguments):
        future, self.left = Future(), self.left - 1
        if self.left >= 0:
            future.set_result(function(*arguments))
        else:
            future.set_exception(self.error)
        return future


def test_an_executor_that_fails(manifest):
    with pytest.raises(gestura.Error, match=r"No module named.*install version"):
        bake(manifest, executor=Failing(ModuleNotFoundError("No module named 'gestura'"), 0))
    rows = bake(manifest, executor=Failing(MemoryError(), 1))
    assert [row.error for row in rows[:6]] == ["the worker failed: MemoryError()"] * 6
    with pytest.raises(BrokenExecutor):
        bake(manifest, executor=Failing(BrokenExecutor(), 5), jobs=1)
    assert {row.status for row in bake(manifest)} == {"baked", "unchanged", "failed"}


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_keeps_the_finished_rows(tmp_path):
    lines = [f"So this is what she said,{i},2,out/{i}.bvh" for i in range(5000)]
    (tmp_path / "lines.csv").write_text("\n".join(["text,seed,fps,output", *lines]))
    program = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from gestura import bake\n"
        "bake('lines.csv', jobs=1, on_row=lambda row, *_: print(row.line, flush=True))"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path, **pipes) as child:
        assert child.stdout.readline() == "2\n"
        child.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in child.communicate(timeout=300)[1]
    finished = len(list((tmp_path / "out").iterdir()))
    assert finished < len(lines)
    (tmp_path / "lines.csv").write_text("\n".join(["text,seed,fps,output", *lines[: finished + 1]]))
    assert [row.status for row in bake(tmp_path / "lines.csv")] == ["unchanged"] * finished + ["baked"]


def test_a_slip_in_a_table_concerns_its_row_alone(tmp_path):
    rows = ['"#1",a.csv,Yes,', "2,b.csv,Well, no, sir", "3,c.csv,Thanks, Sam"]
    (tmp_path / "lines.csv").write_text("\n".join(["id,output,text,notes", *rows]))
    whole, split, cut = bake(tmp_path / "lines.csv", fps=2)
    assert (whole.id, whole.status, list(whole.warnings)) == ("#1", "baked", [])
    assert (split.line, split.status) == (3, "failed")
    assert cut.status == "baked" and '"Sam" falls into the column notes' in cut.warnings[0]


def test_a_library_is_the_same_from_an_executor_and_from_animations(tmp_path):
    (tmp_path / "lines.csv").write_text("id,text,seed\ngreet,Hello,0\nagree,Yes,0\n")
    options = {"fps": 5, "settings": {"clip.tail": 1}}
    with ThreadPoolExecutor(2) as pool:
        rows = bake(tmp_path / "lines.csv", executor=pool, library=tmp_path / "a/all.glb", **options)
    assert [row.outputs[0].name for row in rows] == ["greet.wav", "agree.wav"]
    clips = {"greet": gestura.say("Hello", **options), "agree": gestura.say("Yes", **options)}
    gestura.save_library(tmp_path / "b/all.glb", clips)
    for name in ("all.glb", "all/agree.wav"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes()
