// Faces of our own making, and what three.js and three-vrm show of them.
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { promisify } from "node:util";

import {
  createVRMAnimationClip,
  three,
  VRMAnimationLoaderPlugin,
  VRMLoaderPlugin,
} from "../../web/test_packages.js";
import { edited, temporaryFolder, vrmOfMannequin } from "./client_support.mjs";
import { program } from "./program.mjs";
import { loadGltf } from "./readers.mjs";

const folder = temporaryFolder({ after });
let files = 0;

/** Gives the path of a new file. */
export function save(extension, content = "") {
  const path = join(folder, `${files++}.${extension}`);
  writeFileSync(path, content);
  return path;
}

export const run = (...args) => promisify(execFile)(program, args);

/** Runs a command that writes a file of each extension, and gives their paths and its `stderr`. */
export async function outputsOf(args, ...extensions) {
  const paths = extensions.map((extension) => [extension, save(extension)]);
  const { stderr } = await run(...args, "--fps", "30", ...paths.flatMap(([, path]) => ["-o", path]));
  return { ...Object.fromEntries(paths), stderr };
}

const still = await outputsOf(["render", save("bml", '<wait duration="1"/>')], "glb");
const { humanoid } = JSON.parse((await run("inspect", still.glb, "--json")).stdout);
const rig = { humanoid: {}, joints: [] };

/** The bytes of a GLB without an animation. */
export const mannequin = edited(readFileSync(still.glb), (json) => {
  delete json.animations;
  for (const [bone, name] of Object.entries(humanoid)) {
    rig.humanoid[bone] = rig.joints.push({ node: json.nodes.findIndex((node) => node.name === name) }) - 1;
  }
});

const faceOf = (json) => json.meshes.find(({ extras }) => extras?.targetNames).extras;

/** `nameOf` takes the name and the index of each morph. */
export function renamed(glb, nameOf) {
  return edited(glb, (json) => (faceOf(json).targetNames = faceOf(json).targetNames.map(nameOf)));
}

/** By their names in VRM 1.0: the name in 0.x, and the mannequin's morph, any of which will do for a look. */
const moreExpressions = {
  happy: ["joy", "mouthSmileLeft"],
  lookLeft: ["lookleft", "jawLeft"],
  lookRight: ["lookright", "jawRight"],
  lookUp: ["lookup", "cheekPuff"],
  lookDown: ["lookdown", "tongueOut"],
};
const morphNames = [];
renamed(mannequin, (name) => morphNames.push(name));

/** What a VRM of `vrmWith` calls a morph of the mannequin. */
export const inVrm = (name) => `shape${morphNames.indexOf(name)}`;

/**
 * The path of a VRM whose face moves only through its expressions. `flags` adds to them, by name. `ranges` are
 * the input and the output of the inner, outer, down and up range maps.
 */
export function vrmWith({ version = 1, flags = {}, byExpression = false, ranges = [] }) {
  const glb = edited(vrmOfMannequin(mannequin, rig, version, moreExpressions), ({ extensions }) => {
    const maps = ["HorizontalInner", "HorizontalOuter", "VerticalDown", "VerticalUp"];
    const { VRM, VRMC_vrm } = extensions;
    for (const [name, more] of Object.entries(flags)) {
      const presetName = moreExpressions[name]?.[0];
      const isIt = (group) => group.presetName === presetName;
      Object.assign(VRM?.blendShapeMaster.blendShapeGroups.find(isIt) ?? VRMC_vrm.expressions.preset[name], more);
    }
    if (VRM) VRM.firstPerson.lookAtTypeName = byExpression ? "BlendShape" : "Bone";
    else VRMC_vrm.lookAt.type = byExpression ? "expression" : "bone";
    for (const [index, map] of maps.entries()) {
      const [input, output] = ranges[index] ?? [];
      if (VRM) VRM.firstPerson[`lookAt${map}`] = { xRange: input, yRange: output, curve: [0, 0, 0, 1, 1, 1, 1, 0] };
      else VRMC_vrm.lookAt[`rangeMap${map}`] = { inputMaxValue: input, outputScale: output };
    }
  });
  return save("vrm", renamed(glb, inVrm));
}

/** Adds an animation to the JSON of a glTF. A channel is [node, path, times, values, interpolation]. */
export function addAnimation(json, channels) {
  const add = (list, item) => (json[list] ??= []).push(item) - 1;
  const accessor = (numbers, width) => {
    const bytes = Buffer.from(new Float32Array(numbers).buffer);
    const uri = `data:application/octet-stream;base64,${bytes.toString("base64")}`;
    const buffer = add("buffers", { uri, byteLength: bytes.length });
    const bufferView = add("bufferViews", { buffer, byteLength: bytes.length });
    const type = width === 1 ? "SCALAR" : `VEC${width}`;
    return add("accessors", { bufferView, componentType: 5126, type, count: numbers.length / width });
  };
  add("animations", {
    channels: channels.map(([node, path], sampler) => ({ sampler, target: { node, path } })),
    samplers: channels.map(([, path, times, values, interpolation]) => ({
      input: accessor(times, 1),
      output: accessor(values.flat(), { weights: 1, rotation: 4 }[path] ?? 3),
      interpolation,
    })),
  });
}

/** The path of a GLB with a key each second. `keys` has weights by morph, and rotations by joint. */
export function acting(glb, keys) {
  const act = (json) => {
    const times = keys.map((_, time) => time);
    const { targetNames } = faceOf(json);
    const face = json.nodes.findIndex(({ mesh }) => json.meshes[mesh]?.extras?.targetNames);
    const turns = json.nodes.flatMap(({ name }, node) =>
      keys.some((key) => Array.isArray(key[name]))
        ? [[node, "rotation", times, keys.map((key) => key[name] ?? [0, 0, 0, 1])]]
        : [],
    );
    const weights = keys.map((key) => targetNames.map((name) => key[name] ?? 0));
    addAnimation(json, [[face, "weights", times, weights], ...turns]);
  };
  return save("glb", edited(glb, act));
}

/** The rotation that looks so many degrees to the left and up. */
export function turn(left, up) {
  const { degToRad } = three.MathUtils;
  return new three.Quaternion().setFromEuler(new three.Euler(degToRad(-up), degToRad(left), 0, "YXZ")).toArray();
}

/** The morphs' weights by name, and a function that gives a joint's bearing in degrees to the left and up. */
export function faceNow(scene) {
  const weights = {};
  scene.traverse(({ morphTargetDictionary = {}, morphTargetInfluences }) => {
    for (const [name, index] of Object.entries(morphTargetDictionary)) weights[name] = morphTargetInfluences[index];
  });
  const bearings = {};
  scene.getObjectByName("head").traverse(({ name, quaternion }) => {
    const { x, y } = new three.Euler().setFromQuaternion(quaternion, "YXZ");
    bearings[name] = [y, -x].map(three.MathUtils.radToDeg);
  });
  return { weights, bearings };
}

function framesOf(scene, clip, more = () => {}) {
  const mixer = new three.AnimationMixer(scene);
  const action = mixer.clipAction(clip).play();
  return Array.from({ length: Math.round(clip.duration * 30) + 1 }, (_, frame) => {
    action.time = Math.fround(frame / 30); // On the key, since the least trace of an expression blocks others.
    mixer.update(0);
    return { ...more(), ...faceNow(scene) };
  });
}

/** The face in each frame, at 30 a second. */
export async function glbFrames(path) {
  const { scene, animations } = await loadGltf(path);
  return framesOf(scene, animations[0]);
}

export const loadVrm = async (path) => (await loadGltf(path, VRMLoaderPlugin)).userData.vrm;
export const loadVrma = async (path) => (await loadGltf(path, VRMAnimationLoaderPlugin)).userData.vrmAnimations[0];

/** The same of a VRMA in three-vrm, with the `gaze` before the range maps. */
export async function vrmaFrames(path, vrmPath) {
  const vrm = await loadVrm(vrmPath);
  return framesOf(vrm.scene, createVRMAnimationClip(await loadVrma(path), vrm), () => {
    vrm.update(0);
    return { gaze: [vrm.lookAt.yaw, -vrm.lookAt.pitch] };
  });
}
