"""Turns Gestura's GLB files into FBX for Unity or Unreal, through Blender. It needs nothing else of the package.

python -m gestura.to_fbx --engine unity --out Assets/Lines baked/
blender --background --python to_fbx.py -- --engine unreal --out Content/Lines a.glb b.glb
"""

import argparse
import importlib
import itertools
import json
import math
import os
import shutil
import struct
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

__all__: list[str] = []  # It is a command, and offers nothing to import.

INSIDE_BLENDER = "bpy" in sys.modules
bpy: Any = sys.modules.get("bpy")


@dataclass(frozen=True)
class Engine:
    """A file's space. The character is put into it, so that no node needs a turn or a scale to get there."""

    unit: float  # Metres.
    up: str
    forward: str  # Blender's exporter means the way that one looks when facing the character.
    turn: float  # About X, from Blender's own space.


ENGINES = {"unity": Engine(1.0, "Y", "-Z", -math.pi / 2), "unreal": Engine(0.01, "Z", "Y", 0.0)}


def is_bone(node: dict[str, Any]) -> bool:
    """Of a node below a bone, such as a toe or a socket that moves no skin. Leaf bones are not."""
    return "mesh" not in node and ("children" in node or not node.get("name", "").lower().endswith("_end"))


def rate_of(times: list[float]) -> float:
    """The lowest that has a frame at each of these times. Compact keys leave frames out."""
    if len(times) <= 2:
        return 30
    gaps = [later - earlier for earlier, later in itertools.pairwise(times)]
    for parts in range(1, 1000):
        step = min(gaps) / parts
        fps = sum(round(gap / step) for gap in gaps) / times[-1]
        if all(abs(time * fps - round(time * fps)) < 0.05 for time in times):
            return round(fps, 3)
    raise ValueError("its keys are not on frames of any rate")


class Glb:
    """A GLB, pared down to what Blender should see of it."""

    def __init__(self, file: Path) -> None:
        data = file.read_bytes()
        if data[:4] != b"glTF":
            raise ValueError("this is not a GLB; bake the line to a .glb")
        if len(data) < 20 or struct.unpack_from("<I", data, 8)[0] > len(data):
            raise ValueError("the file is cut short")
        size: int = struct.unpack_from("<I", data, 12)[0]
        self.json: dict[str, Any] = json.loads(data[20 : 20 + size])
        self.binary = bytearray(data[28 + size :])
        if not self.json.get("animations"):
            raise ValueError("it has no animation")
        # Gestura's comes first, ahead of those that the character came with.
        del self.json["animations"][1:]
        self.fps, self.last_frame = self._count_in_frames()
        self._join_skeleton()
        self.compressions = [name for name in self.json.get("extensionsRequired", []) if name.endswith("_compression")]
        self._drop_extensions()

    def save(self, file: Path) -> None:
        text = json.dumps(self.json).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.binary), b"BIN\0")
        file.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(self.binary)) + chunks + self.binary)

    def _count_in_frames(self) -> tuple[float, int]:
        """Rewrites seconds as frames, so that each key lands on a whole one at any rate."""
        clocks = [self.json["accessors"][i] for i in {s["input"] for s in self.json["animations"][0]["samplers"]}]
        views = self.json["bufferViews"]
        starts = [views[clock["bufferView"]].get("byteOffset", 0) + clock.get("byteOffset", 0) for clock in clocks]
        keys = [struct.unpack_from(f"<{c['count']}f", self.binary, at) for c, at in zip(clocks, starts, strict=True)]
        times = sorted({time for clock in keys for time in clock})
        fps = rate_of(times)
        for clock, start, seconds in zip(clocks, starts, keys, strict=True):
            frames = [round(time * fps) for time in seconds]
            struct.pack_into(f"<{len(frames)}f", self.binary, start, *frames)
            clock.update(min=frames[:1], max=frames[-1:])
        return fps, round(times[-1] * fps)

    def _join_skeleton(self) -> None:
        """Blender makes bones only of a skin's joints, and an armature of each skin that shares none."""
        targets = [channel["target"] for channel in self.json["animations"][0]["channels"]]
        joints = {target["node"] for target in targets if target["path"] != "weights"}
        skins = self.json.setdefault("skins", [])
        for skin in skins:
            joints.update(skin["joints"])
            skin.pop("skeleton", None)
        nodes, pending = self.json["nodes"], list(joints)
        while pending:
            node = nodes[index := pending.pop()]
            node.setdefault("name", f"node_{index}")
            more = [below for below in node.get("children", []) if below not in joints and is_bone(nodes[below])]
            joints.update(more)
            pending += more
        skins.append({"joints": sorted(joints)})

    def _drop_extensions(self) -> None:
        self.json["extensionsUsed"] = self.json["extensionsRequired"] = self.compressions
        for material in self.json.get("materials", []):
            material.pop("extensions", None)  # The exporter finds the textures only of a plain one.
        for texture in self.json.get("textures", []):
            for other in texture.pop("extensions", {}).values():
                texture.setdefault("source", other.get("source"))


def import_glb(glb: Glb, engine: Engine) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.unit_settings.scale_length = engine.unit
    scene.render.fps, scene.render.fps_base = 1, 1
    with tempfile.TemporaryDirectory() as folder:
        glb.save(file := Path(folder, "line.glb"))
        try:
            # These keep each bone's own axes and rest pose, so that the clip fits a skeleton that the game already has.
            bpy.ops.import_scene.gltf(filepath=str(file), bone_heuristic="BLENDER", guess_original_bind_pose=False)
        except RuntimeError as error:
            if not glb.compressions:
                raise
            raise ValueError(
                f"this Blender could not decode its meshes ({glb.compressions[0]}); bake it with animation_only, "
                "or from an uncompressed character"
            ) from error
    scene.render.fps = round(glb.fps)
    scene.render.fps_base = round(glb.fps) / glb.fps
    scene.frame_start, scene.frame_end = 0, glb.last_frame
    # Newer importers add a shape to draw the bones with.
    for shape in {bone.custom_shape for bone in armature().pose.bones} - {None}:
        bpy.data.objects.remove(shape)


def armature() -> Any:
    return next(thing for thing in bpy.context.scene.objects if thing.type == "ARMATURE")


def curves_of(action: Any) -> list[Any]:
    """From Blender 4.4, one action holds the bones' and each mesh's shape keys', in a slot each."""
    if bpy.app.version < (4, 4):
        return list(action.fcurves)
    strips = [strip for layer in action.layers for strip in layer.strips]
    return [curve for strip in strips for bag in strip.channelbags for curve in bag.fcurves]


def rest_before_the_first_frame() -> None:
    """The exporter takes a node's own transform from the present frame, and engines want the rest pose there."""
    for action in bpy.data.actions:
        for curve in curves_of(action):
            if not curve.data_path.endswith("scale"):
                is_w = curve.data_path.endswith("rotation_quaternion") and curve.array_index == 0
                curve.keyframe_points.insert(-1, float(is_w)).interpolation = "CONSTANT"
    bpy.context.scene.frame_set(-1)


def bake_placement(engine: Engine) -> None:
    """Moves all that lies above the skeleton into its bones and meshes."""
    matrix = importlib.import_module("mathutils").Matrix
    rig, turn = armature(), matrix.Rotation(engine.turn, 4, "X")
    placement = turn @ rig.matrix_world
    scale = placement.to_scale()
    if max(scale) - min(scale) > 1e-3 * max(scale) or placement.is_negative:
        raise ValueError("its skeleton is mirrored or unevenly scaled; apply that to the character first")
    meshes = {thing: turn @ thing.matrix_world for thing in bpy.context.scene.objects if thing.type == "MESH"}

    rig.parent = None
    rig.matrix_world = matrix()
    rig.data.transform(placement)
    rig.data.update_tag()
    for curve in curves_of(rig.animation_data.action):
        if curve.data_path.startswith("pose.bones") and curve.data_path.endswith("location"):
            for key in curve.keyframe_points:
                key.co.y *= scale.x
    bpy.context.view_layer.update()
    for mesh, world in meshes.items():
        if mesh.find_armature():
            mesh.data = mesh.data.copy() if mesh.data.users > 1 else mesh.data
            mesh.data.transform(world, shape_keys=True)
            mesh.parent, world = None, matrix()
        mesh.matrix_world = world
        bpy.context.view_layer.update()
    # Unreal passes over a node of the first name, and takes any other for the one root that it insists on.
    rig.name = "Armature" if sum(bone.parent is None for bone in rig.data.bones) == 1 else "Skeleton"


def mend_euler_angles() -> None:
    """The exporter's are a degree out near gimbal lock, which is where many a pelvis rests."""
    wrapper = importlib.import_module("io_scene_fbx.fbx_utils").ObjectWrapper
    transform_of = wrapper.fbx_object_tx

    def mended(self: Any, scene_data: Any, rest: bool = False, rot_euler_compat: Any = None) -> Any:
        parts = transform_of(self, scene_data, rest, rot_euler_compat)
        angles, matrix = parts[1], parts[4]
        if rot_euler_compat and math.hypot(matrix[0][0], matrix[1][0]) < 1e-4:
            angles.z = rot_euler_compat.z  # Any will do, and one that stays spares a spin between two keys.
        # X and Y from what is left once Z is undone, so that they make up for its error.
        cos, sin = math.cos(angles.z), math.sin(angles.z)
        x = math.atan2(sin * matrix[0][2] - cos * matrix[1][2], cos * matrix[1][1] - sin * matrix[0][1])
        y = math.atan2(-matrix[2][0], cos * matrix[0][0] + sin * matrix[1][0])
        near = rot_euler_compat or angles
        angles.x, angles.y = (
            near.x + math.remainder(x - near.x, math.tau),
            near.y + math.remainder(y - near.y, math.tau),
        )
        return parts

    wrapper.fbx_object_tx = mended


def export_fbx(file: Path, engine: Engine) -> None:
    bpy.context.scene.name = file.stem  # The take is named after it.
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".") as folder:
        bpy.ops.export_scene.fbx(
            filepath=str(draft := Path(folder, file.name)),
            object_types={"ARMATURE", "MESH"},
            axis_up=engine.up,
            axis_forward=engine.forward,
            use_space_transform=False,
            apply_scale_options="FBX_SCALE_ALL",
            add_leaf_bones=False,
            use_mesh_modifiers=False,  # Applying them would lose the shape keys.
            mesh_smooth_type="FACE",
            bake_anim_use_all_actions=False,
            bake_anim_use_nla_strips=False,
            bake_anim_simplify_factor=0,
            path_mode="COPY",
            embed_textures=True,
        )
        draft.replace(file)


def convert(source: Path, target: Path, engine: Engine) -> None:
    import_glb(Glb(source), engine)
    rest_before_the_first_frame()
    bake_placement(engine)
    export_fbx(target, engine)


def parse(words: list[str]) -> tuple[dict[Path, Path], Engine]:
    """Gives each FBX to write with its GLB, and the engine."""
    parser = argparse.ArgumentParser(prog="to_fbx.py", description=(__doc__ or "").partition("\n")[0])
    parser.add_argument("inputs", nargs="+", type=Path, metavar="GLB", help="files, or folders to search")
    parser.add_argument("--engine", required=True, type=str.lower, choices=ENGINES)
    parser.add_argument("--out", required=True, type=Path, metavar="FOLDER", help="a folder's layout is kept in it")
    parser.add_argument("--only-newer", action="store_true", help="pass over a GLB that is older than its FBX")
    arguments = parser.parse_args(words)

    work: dict[Path, Path] = {}
    for given in arguments.inputs:
        is_folder = given.is_dir()
        found = sorted(file for file in given.rglob("*") if file.suffix.lower() == ".glb") if is_folder else [given]
        if not found:
            parser.error(f"{given} holds no .glb file")
        for source in found:
            target = (arguments.out / source.relative_to(given if is_folder else given.parent)).with_suffix(".fbx")
            if work.setdefault(target, source) != source:
                parser.error(f"{work[target]} and {source} would both become {target}; name the folder above them")

    def is_current(target: Path, source: Path) -> bool:
        return target.exists() and source.exists() and target.stat().st_mtime >= source.stat().st_mtime

    kept = {
        target: source for target, source in work.items() if not (arguments.only_newer and is_current(target, source))
    }
    return kept, ENGINES[arguments.engine]


def convert_all(words: list[str]) -> int:
    work, engine = parse(words)
    # Blender 3.4's importer uses a name that NumPy 1.24 dropped.
    vars(importlib.import_module("numpy")).setdefault("bool", bool)
    mend_euler_angles()
    failures = 0
    for number, (target, source) in enumerate(work.items(), 1):
        try:
            convert(source, target, engine)
            print(f"{number} of {len(work)}: {target}", file=sys.stderr)
        except Exception as error:
            failures += 1
            print(f"error: {source}: {error}", file=sys.stderr)
    return 1 if failures else 0


def start_blender(words: list[str]) -> int:
    parse(words)
    program = shutil.which(os.environ.get("BLENDER", "blender"))
    if not program:
        print("error: Blender was not found; put it on PATH, or set BLENDER to the program", file=sys.stderr)
        return 1
    # A distribution's Blender takes the first Python on PATH for its own, even that of a virtual environment.
    environment = {**os.environ, "PATH": os.pathsep.join([str(Path(program).parent), os.environ.get("PATH", "")])}
    command = [program, "--background", "--factory-startup", "--python-exit-code", "1", "--python", __file__, "--"]
    return subprocess.call([*command, *words], env=environment, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    if INSIDE_BLENDER:
        sys.exit(convert_all(sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []))
    sys.exit(start_blender(sys.argv[1:]))
