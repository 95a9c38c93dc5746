"""The Blender script, with its FBX read back by a reader that owes nothing to Blender's."""

import csv
import json
import os
import runpy
import shutil
import struct
import subprocess
import sys
import zlib
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace as Stub

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
SCRIPT = ROOT / "bindings/python/gestura/to_fbx.py"
PROGRAM = os.environ.get("GESTURA_PROGRAM", ROOT / "build/bin/gestura")
RIGS = Path(os.environ.get("GESTURA_CORPUS", ROOT / "../shared/data")) / "rigs"
TICKS_A_SECOND = 46186158000

pytestmark = pytest.mark.skipif(not shutil.which("blender"), reason="needs Blender")


def read_records(data, at, end):
    """The nodes of a binary FBX 7.4, as (name, values, children)."""
    records = []
    while at < end and (head := struct.unpack_from("<IIIB", data, at))[0]:
        after, count, _, size = head
        name, at, values = data[at + 13 : at + 13 + size].decode(), at + 13 + size, []
        for _ in range(count):
            kind, at = chr(data[at]), at + 1
            layout = {"Y": "<h", "C": "<?", "I": "<i", "F": "<f", "D": "<d", "L": "<q", "B": "<?"}.get(kind.upper())
            if kind in "SR":
                [size] = struct.unpack_from("<I", data, at)
                value, at = data[at + 4 : at + 4 + size].decode(errors="replace").partition("\0")[0], at + 4 + size
            elif kind.islower():
                _, zipped, size = struct.unpack_from("<III", data, at)
                packed, at = data[at + 12 : at + 12 + size], at + 12 + size
                value = np.frombuffer(zlib.decompress(packed) if zipped else packed, layout)
            else:
                [value], at = struct.unpack_from(layout, data, at), at + struct.calcsize(layout)
            values.append(value)
        records.append((name, values, read_records(data, at, after)))
        at = after
    return records


def child(record, name):
    return next(found for found in record[2] if found[0] == name)


def properties(record):
    return {values[0]: values[4:] for _, values, _ in child(record, "Properties70")[2]}


def turn(axis, degrees):
    matrix, (a, b) = np.eye(4), [(1, 2), (2, 0), (0, 1)][axis]
    matrix[a, a] = matrix[b, b] = np.cos(np.radians(degrees))
    matrix[b, a], matrix[a, b] = np.sin(np.radians(degrees)), -np.sin(np.radians(degrees))
    return matrix


class Fbx:
    def __init__(self, file):
        data = file.read_bytes()
        top = ("", [], read_records(data, 27, len(data)))
        self.settings = {name: values[0] for name, values in properties(child(top, "GlobalSettings")).items()}
        self.objects = {record[1][0]: record for record in child(top, "Objects")[2]}
        self.parents, self.drivers = {}, {}
        for _, (kind, source, target, *name), _ in child(top, "Connections")[2]:
            if kind == "OP":
                self.drivers[target, name[0]] = source
            elif target in self.objects and self.objects[target][0] == self.objects[source][0] == "Model":
                self.parents[source] = target

    def named(self, element, kind=None):
        return {r[1][1]: key for key, r in self.objects.items() if r[0] == element and kind in (None, r[1][2])}

    def curve(self, key, name, channel):
        curve = self.objects.get(self.drivers.get((self.drivers.get((key, name)), "d|" + channel)))
        return curve and (child(curve, "KeyTime")[1][0] / TICKS_A_SECOND, child(curve, "KeyValueFloat")[1][0])

    def vector(self, key, name, time, default):
        curves = [None if time is None else self.curve(key, name, axis) for axis in "XYZ"]
        still = properties(self.objects[key]).get(name, [default] * 3)
        return [np.interp(time, *curve) if curve else value for curve, value in zip(curves, still, strict=True)]

    def world(self, key, time=None):
        """At rest, without a time."""
        x, y, z = self.vector(key, "Lcl Rotation", time, 0)
        local = turn(2, z) @ turn(1, y) @ turn(0, x) @ np.diag([*self.vector(key, "Lcl Scaling", time, 1), 1])
        local[:3, 3] = self.vector(key, "Lcl Translation", time, 0)
        return self.world(self.parents[key], time) @ local if key in self.parents else local


def morph_weights(file):
    """The times and values of each morph target of a GLB."""
    data = file.read_bytes()
    [size] = struct.unpack_from("<I", data, 12)
    gltf, tracks = json.loads(data[20 : 20 + size]), {}

    def floats(index):
        accessor = gltf["accessors"][index]
        start = gltf["bufferViews"][accessor["bufferView"]].get("byteOffset", 0) + accessor.get("byteOffset", 0)
        return np.frombuffer(data, "<f", accessor["count"], 28 + size + start)

    for channel in gltf["animations"][0]["channels"]:
        if channel["target"]["path"] == "weights":
            names = gltf["meshes"][gltf["nodes"][channel["target"]["node"]]["mesh"]]["extras"]["targetNames"]
            sampler = gltf["animations"][0]["samplers"][channel["sampler"]]
            columns = floats(sampler["output"]).reshape(-1, len(names)).T
            tracks |= {name: (floats(sampler["input"]), column) for name, column in zip(names, columns, strict=True)}
    return tracks


# The unit in centimetres, the axis that is up, and the way from the file's space to Gestura's.
SPACES = {"unity": (100, 1, np.eye(3)), "unreal": (1, 2, np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]]) / 100)}
LINES = {"plain": ("with a clip.glb", 7.5, "no"), "bare": ("mannequin", 4, "yes")}
if RIGS.is_dir():  # It is in centimetres, and its bones point along X.
    LINES["small"] = (RIGS / "rocketbox_female05_apose_cm.glb", 3, "no")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fbx")
    rows = [f"[WAVE] Mama,{rig},{fps},{bare},in/a b/{n}.glb|{n}.csv" for n, (rig, fps, bare) in LINES.items()]
    (folder / "lines.csv").write_text("\n".join(["text,character,fps,animation_only,output", *rows]))
    subprocess.run(
        [PROGRAM, "say", "[BOW] So long then", "--fps", "1", "-o", "with a clip.glb"], cwd=folder, check=True
    )
    subprocess.run([PROGRAM, "bake", "lines.csv"], cwd=folder, check=True)
    (folder / "in/a b/broken.glb").write_bytes((folder / "in/a b/plain.glb").read_bytes()[:500])
    # The first starts Blender itself, and the second is started by it.
    environment = os.environ | {"PATH": str(Path(shutil.which("blender")).parent) + os.pathsep + os.environ["PATH"]}
    starts = {"unity": [sys.executable, SCRIPT], "unreal": ["blender", "--background", "--python", SCRIPT, "--"]}
    for engine, start in starts.items():
        words = [*start, "--engine", engine, "--out", engine, "in"]
        result = subprocess.run(words, cwd=folder, env=environment, capture_output=True, text=True, timeout=800)
        assert result.returncode == 1 and "broken.glb: the file is cut short" in result.stderr, result.stderr
        assert {file.name for file in (folder / engine / "a b").iterdir()} == {f"{name}.fbx" for name in LINES}
    return folder


@pytest.mark.parametrize("engine", SPACES)
@pytest.mark.parametrize("line", LINES)
def test_joints_are_where_the_csv_has_them(folder, engine, line):
    fbx = Fbx(folder / engine / f"a b/{line}.fbx")
    unit, up, to_ours = SPACES[engine]
    assert fbx.settings["UnitScaleFactor"] == pytest.approx(unit)
    assert [fbx.settings[name] for name in ("UpAxis", "UpAxisSign", "CoordAxis", "CoordAxisSign")] == [up, 1, 0, 1]
    assert fbx.settings["CustomFrameRate"] == pytest.approx(LINES[line][1])
    assert list(fbx.named("AnimationStack")) == [line]
    assert np.allclose(fbx.world(fbx.named("Model", "Null")["Armature"]), np.eye(4), atol=1e-5)

    paths = defaultdict(list)
    for row in csv.DictReader((folder / f"{line}.csv").read_text().splitlines()):
        paths[row["joint"]].append([float(row[name]) for name in ("time", "x", "y", "z")])
    bones = fbx.named("Model", "LimbNode")
    assert len(bones) > 20 and bones.keys() <= paths.keys(), "no bone is added"
    for name, key in bones.items():
        assert np.allclose(fbx.curve(key, "Lcl Rotation", "X")[0], np.array(paths[name])[:, 0], atol=1e-4)
        assert np.allclose(fbx.vector(key, "Lcl Scaling", None, 1), 1, atol=1e-3)
        for time, *place in paths[name][::4]:
            assert np.linalg.norm(to_ours @ fbx.world(key, time)[:3, 3] - place) < 1e-4, f"{name} at {time}"


@pytest.mark.parametrize("engine", SPACES)
def test_the_mannequin_rests_in_its_t_pose_with_its_skin_on_and_speaks(folder, engine):
    fbx, to_ours = Fbx(folder / engine / "a b/plain.fbx"), SPACES[engine][2]
    bones = fbx.named("Model", "LimbNode")
    rest = {name: to_ours @ fbx.world(key)[:3, 3] for name, key in bones.items()}
    assert rest["leftHand"][0] > 0.6 and rest["leftHand"][1] == pytest.approx(rest["leftUpperArm"][1], abs=0.01)
    assert rest["leftToes"][2] > rest["leftFoot"][2]
    meshes = [child(fbx.objects[key], "Vertices")[1][0] for key in fbx.named("Geometry", "Mesh").values()]
    skin = np.concatenate(meshes).reshape(-1, 3) @ to_ours.T
    assert abs(skin[:, 1].min()) < 0.01 and 0.1 < skin[:, 1].max() - rest["head"][1] < 0.3
    assert 0.1 < skin[:, 0].max() - rest["leftHand"][0] < 0.25

    shapes, weights = fbx.named("Deformer", "BlendShapeChannel"), morph_weights(folder / "in/a b/plain.glb")
    assert sum(values.max() > 0.2 for _, values in weights.values()) >= 2
    for name, (times, values) in weights.items():
        percents = np.interp(times, *fbx.curve(shapes[name], "DeformPercent", "DeformPercent"))
        assert np.allclose(percents, 100 * values, atol=0.1), name
        assert child(fbx.objects[shapes[name]], "DeformPercent")[1] == [0], f"{name} is at rest in the mesh"


def test_curves_are_found_in_every_slot_of_an_action_that_has_no_fcurves():
    """In the shape of Blender 5's, for where an older one is installed."""
    curves_of = runpy.run_path(str(SCRIPT))["curves_of"]
    curves_of.__globals__["bpy"] = Stub(app=Stub(version=(5, 0, 0)))
    strip = Stub(channelbags=[Stub(fcurves=["hips", "spine"]), Stub(fcurves=["jawOpen"])])
    assert curves_of(Stub(layers=[Stub(strips=[strip])])) == ["hips", "spine", "jawOpen"]


def test_two_files_for_one_fbx_are_refused(tmp_path):
    words = [sys.executable, SCRIPT, "--engine", "unity", "--out", tmp_path, "a/x.glb", "b/x.glb"]
    result = subprocess.run(words, capture_output=True, text=True, timeout=300)
    assert result.returncode == 2 and "would both become" in result.stderr


def test_the_rate_is_found_from_compact_keys():
    rate_of = runpy.run_path(str(SCRIPT))["rate_of"]
    assert rate_of([frame / 60 for frame in (0, 4, 10, 25, 90)]) == 60
    assert rate_of([frame / 7.5 for frame in range(9)]) == 7.5
