"""Plays the clips of library.glb on model.glb, in the working folder, as godot_player.gd does in Godot."""

import json
import re
from pathlib import Path

import bpy
import numpy

if "bool" not in vars(numpy):
    numpy.bool = bool  # Blender 3.4's importer was written for an older NumPy.

FPS = 60


def imported(file):
    """Its objects by name, and its shape keys by their mesh's. They then give those names up for the next file."""
    bpy.ops.import_scene.gltf(filepath=file)
    objects = {item.name: item for item in bpy.context.scene.objects if not item.name.startswith("taken ")}
    keys = {item.data.name: item.data.shape_keys for item in objects.values() if item.type == "MESH"}
    for index, item in enumerate(objects.values()):
        item.name = f"taken {file} {index}"
        if item.data:
            item.data.name = item.name
    return objects, keys


def play(clip, sources, targets):
    for name, target in targets.items():
        tracks = sources.get(name) and sources[name].animation_data and sources[name].animation_data.nla_tracks
        if tracks and clip in tracks:
            target.animation_data_create().action = tracks[clip].strips[0].action


def pose_of(objects, placement):
    joints, morphs = {}, {}
    for name, item in objects.items():
        places = {name: item.matrix_world.translation}
        places |= {bone.name: item.matrix_world @ bone.head for bone in (item.pose.bones if item.pose else [])}
        for joint, place in places.items():
            x, y, z = placement.matrix_world @ place if placement else place
            joints[joint] = [x, z, -y]
        if item.type == "MESH" and item.data.shape_keys:
            # An animated node's mesh becomes its child, with a number after its name.
            morphs[re.sub(r"\.\d+$", "", name)] = [key.value for key in item.data.shape_keys.key_blocks[1:]]
    return {"joints": joints, "morphs": morphs}


bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.context.scene.render.fps = FPS
own, own_keys = imported("model.glb")
lines, line_keys = imported("library.glb")
poses = []
for clip_name, time in json.loads(Path("samples.json").read_text()):
    play(clip_name, lines, own)
    play(clip_name, line_keys, own_keys)
    bpy.context.scene.frame_set(round(time * FPS))
    poses.append(pose_of(own, None if "placement" in own else lines.get("placement")))
Path("poses.json").write_text(json.dumps(poses))
