// node bench/hands_accuracy.mjs FOLDER projects the VRMA clips of a folder to Holistic's landmarks, with noise and
// dropouts, and prints how near Gestura and Kalidokit come to the true hands, for docs/hands-and-face.md.
// First run `npm --prefix web install --no-save kalidokit@1.1.5`.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { three } from "../web/test_packages.js";

const { Euler, Matrix4, Quaternion, Vector3 } = three;
const kalidokit = {};
// Its modules lack the extensions that Node needs, and its bundle is not marked as CommonJS.
const bundle = createRequire(new URL("../web/", import.meta.url)).resolve("kalidokit/dist/kalidokit.umd.js");
new Function("exports", "module", readFileSync(bundle, "utf8"))(kalidokit, {});

const program = process.env.GESTURA_PROGRAM ?? fileURLToPath(new URL("../build/bin/gestura", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "gestura-"));
const [fps, degree] = [30, Math.PI / 180];
const sides = ["left", "right"];
const fingers = ["Thumb", "Index", "Middle", "Ring", "Little"];
const bonesOf = (finger) =>
  (finger === "Thumb" ? ["Metacarpal", "Proximal", "Distal"] : ["Proximal", "Intermediate", "Distal"]).map(
    (bone) => finger + bone,
  );

/** For each frame of the mannequin, whose bones are unturned in its T-pose: each one's matrix and local rotation. */
function framesOf(command, input) {
  const file = join(scratch, "out.glb");
  execFileSync(program, [command, input, "--fps", String(fps), "--animation-only", "-o", file], { stdio: "pipe" });
  const bytes = readFileSync(file);
  const { nodes, accessors, bufferViews, animations } = JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));
  const floatsOf = (index) => {
    const { bufferView, byteOffset = 0, count, type } = accessors[index];
    const start = 28 + bytes.readUInt32LE(12) + (bufferViews[bufferView].byteOffset ?? 0) + byteOffset;
    return Array.from({ length: count * Number(type.at(-1)) }, (_, i) => bytes.readFloatLE(start + 4 * i));
  };
  const tracks = nodes.map(({ translation = [0, 0, 0], rotation = [0, 0, 0, 1] }) => ({ translation, rotation }));
  for (const { sampler, target } of animations[0].channels)
    tracks[target.node][target.path] = floatsOf(animations[0].samplers[sampler].output);
  return Array.from({ length: Math.max(...tracks.map((track) => track.rotation.length / 4)) }, (_, i) => {
    const frame = {};
    const place = (node, parent) => {
      const { translation, rotation } = tracks[node];
      const offset = new Vector3().fromArray(translation, Math.min(3 * i, translation.length - 3));
      const local = new Quaternion().fromArray(rotation, Math.min(4 * i, rotation.length - 4));
      const world = parent.clone().multiply(new Matrix4().compose(offset, local, new Vector3(1, 1, 1)));
      frame[nodes[node].name] = { offset, local, world, turn: new Quaternion().setFromRotationMatrix(world) };
      for (const child of nodes[node].children ?? []) place(child, world);
    };
    place(nodes.findIndex((node) => node.name === "hips"), new Matrix4());
    return frame;
  });
}

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
const scatter = () => new Vector3(normal(), normal(), normal());

/** The same faults as in tests/capture/holistic.hpp. */
function project(frames) {
  const [errors, spells] = [new Map(), new Map()];
  const drift = (key, kept) => {
    const error = (errors.get(key) ?? scatter()).multiplyScalar(kept);
    error.addScaledVector(scatter(), Math.sqrt(1 - kept ** 2));
    return errors.set(key, error).get(key).clone();
  };
  const lasts = (key, chance) => {
    const left = spells.get(key) > 0 ? spells.get(key) : random() < chance ? Math.ceil(10 * random()) : 0;
    spells.set(key, left - 1);
    return left > 0;
  };
  // A square picture, 2.2 m across.
  const inPicture = ({ x, y, z }) => ({ x: 0.5 + x / 2.2, y: 0.95 - y / 2.2, z: -z / 2.2, visibility: 1 });
  return frames.map((frame, i) => {
    const on = (bone, x = 0, y = 0, z = 0) =>
      new Vector3(bone.startsWith("right") ? -x : x, y, z).applyMatrix4(frame[bone].world);
    const pair = (bone, ...place) => sides.map((side) => on(side + bone, ...place));
    const onHead = (x, y, z) => [on("head", x, y, z), on("head", -x, y, z)];
    const [leftEye, rightEye] = onHead(0.03, 0.07, 0.08);
    const pose = [
      ...[on("head", 0, 0.04, 0.11), leftEye, leftEye, leftEye, rightEye, rightEye, rightEye],
      ...[onHead(0.075, 0.06, 0), onHead(0.025, 0.01, 0.09), pair("UpperArm"), pair("LowerArm"), pair("Hand")].flat(),
      ...[pair("LittleProximal"), pair("IndexProximal"), pair("ThumbDistal"), pair("UpperLeg")].flat(),
      ...[pair("LowerLeg"), pair("Foot"), pair("Foot", 0, -0.05, -0.04), pair("Toes")].flat(),
    ].map((point) => point.clone().addScaledVector(scatter(), 0.012));
    const hips = on("leftUpperLeg").lerp(on("rightUpperLeg"), 0.5);
    const result = {
      t: i / fps,
      aspect: 1,
      poseLandmarks: pose.map(inPicture),
      poseWorldLandmarks: pose.map(({ x, y, z }) => ({ x: x - hips.x, y: hips.y - y, z: hips.z - z, visibility: 1 })),
    };
    const swapped = lasts("swap", 0.01);
    for (const [index, side] of sides.entries()) {
      const wrong = new Euler().setFromVector3(drift(side, 0.9).multiplyScalar(6 * degree));
      if (lasts(side, 0.02)) continue;
      const wrist = on(`${side}Hand`);
      const points = fingers.flatMap((finger) => {
        const last = frame[side + finger + "Distal"];
        const tip = last.offset.clone().multiplyScalar(0.9).applyMatrix4(last.world);
        return [...bonesOf(finger).map((bone) => on(side + bone)), tip];
      });
      result[`${sides[swapped ? 1 - index : index]}HandLandmarks`] = [wrist.clone(), ...points].map((point, k) => {
        const error = drift(side + k, 0.5).multiply(new Vector3(0.0025, 0.0025, 0.005));
        const way = point.sub(wrist).applyEuler(wrong).add(error);
        return { ...inPicture(way.clone().add(wrist)), z: -way.z / 2.2 / 2.5 }; // Holistic's depths are this shallow.
      });
    }
    return result;
  });
}

/**
 * As its own example drives a VRM, which mirrors the person and faces -Z. `depth` gives it true depths, `easing` is the
 * example's smoothing, and with `trueForearm` it is told where the forearm is.
 */
function byKalidokit(results, truth, { depth, easing, trueForearm }) {
  const turnOf = ({ x, y, z }) => {
    const turn = new Quaternion().setFromEuler(new Euler(x, y, z));
    return turn.set(-turn.x, -turn.y, turn.z, turn.w);
  };
  const held = {};
  const follow = (bone, goal) => {
    if (goal) held[bone] = held[bone]?.slerp(turnOf(goal), easing) ?? turnOf(goal);
    return held[bone]?.clone() ?? new Quaternion();
  };
  return results.map((result, i) => {
    // It would drop a hand below the hips, taking it for out of view.
    const raised = result.poseWorldLandmarks.map((point) => ({ ...point, y: point.y - 1 }));
    const pose = kalidokit.Pose.solve(raised, result.poseLandmarks, { runtime: "mediapipe" });
    const frame = {};
    for (const [side, its] of [["left", "Right"], ["right", "Left"]]) {
      const landmarks = result[`${side}HandLandmarks`]?.map((point) => ({ ...point, z: point.z * depth }));
      const hand = landmarks && kalidokit.Hand.solve(landmarks, its);
      const arm = follow(`${side}UpperArm`, pose[`${its}UpperArm`]);
      arm.multiply(follow(`${side}LowerArm`, pose[`${its}LowerArm`]));
      const wrist = follow(`${side}Hand`, hand && { ...hand[`${its}Wrist`], z: pose[`${its}Hand`].z });
      frame[`${side}Hand`] = { turn: (trueForearm ? truth[i][`${side}LowerArm`].turn.clone() : arm).multiply(wrist) };
      for (const finger of fingers) {
        bonesOf(finger).forEach((bone, k) => {
          frame[side + bone] = { local: follow(side + bone, hand?.[its + finger + bonesOf("")[k]]) };
        });
      }
    }
    return frame;
  });
}

const measures = { "Finger joints": fingers, "without the thumb": fingers.slice(1), Palms: [], "when raised": [] };
const errors = new Map();
function compare(name, truth, solved, facing = new Quaternion()) {
  if (!errors.has(name)) errors.set(name, Object.fromEntries(Object.keys(measures).map((measure) => [measure, []])));
  for (let i = 0; i < Math.min(truth.length, solved.length); ++i) {
    for (const side of sides) {
      for (const [measure, own] of Object.entries(measures)) {
        for (const bone of own.flatMap(bonesOf))
          errors.get(name)[measure].push(truth[i][side + bone].local.angleTo(solved[i][side + bone].local));
      }
      const palm = facing.clone().multiply(solved[i][`${side}Hand`].turn);
      const { turn } = truth[i][`${side}Hand`];
      errors.get(name).Palms.push(turn.angleTo(palm));
      if (new Vector3(side === "left" ? 1 : -1, 0, 0).applyQuaternion(turn).y > 0.5)
        errors.get(name)["when raised"].push(turn.angleTo(palm));
    }
  }
}

function headingOf(frames) {
  const at = (bone) =>
    frames.reduce((sum, frame) => sum.add(new Vector3().setFromMatrixPosition(frame[bone].world)), new Vector3());
  const line = at("leftUpperArm").sub(at("rightUpperArm"));
  return Math.atan2(-line.z, line.x);
}

for (const clip of readdirSync(process.argv[2]).filter((name) => name.endsWith(".vrma"))) {
  const truth = framesOf("convert", join(process.argv[2], clip));
  const results = project(truth);
  writeFileSync(join(scratch, "landmarks.jsonl"), results.map((result) => JSON.stringify(result)).join("\n"));
  const solved = framesOf("capture", join(scratch, "landmarks.jsonl"));
  // Capture turns the performer to face the audience.
  const facing = new Euler(0, headingOf(truth) - headingOf(solved), 0);
  compare("Gestura", truth, solved, new Quaternion().setFromEuler(facing));
  for (const depth of [1, 2.5]) {
    for (const easing of [1, 0.3, 0.1]) {
      for (const trueForearm of [false, true]) {
        const name = `${trueForearm ? "Kalidokit, told the forearm" : "Kalidokit"}|${depth}|${easing}`;
        compare(name, truth, byKalidokit(results, truth, { depth, easing, trueForearm }));
      }
    }
  }
}
rmSync(scratch, { recursive: true });

// Kalidokit is credited with the best of its settings, for each measure by itself.
const table = {};
for (const [name, own] of errors) {
  const row = (table[name.split("|")[0]] ??= {});
  for (const [measure, values] of Object.entries(own)) {
    const median = Float64Array.from(values).sort()[values.length >> 1] / degree;
    row[measure] = Math.min(row[measure] ?? Infinity, Number(median.toFixed(1)));
  }
}
console.log("Median error, in degrees");
console.table(table);
