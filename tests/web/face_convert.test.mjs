// What `convert` makes of a face, as three.js and three-vrm play it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { edited } from "./client_support.mjs";
import {
  acting,
  addAnimation,
  glbFrames,
  inVrm,
  loadVrma,
  mannequin,
  outputsOf,
  renamed,
  save,
  turn,
  vrmaFrames,
  vrmWith,
} from "./face_support.mjs";
import { validationErrors } from "./readers.mjs";

const rounded = (value) => Math.round(value * 1000) / 1000 + 0;

/** The morphs that are not at rest. */
const moved = ({ weights }) =>
  Object.fromEntries(Object.entries(weights).flatMap(([name, weight]) => (rounded(weight) ? [[name, rounded(weight)]] : [])));
const asInVrm = (weights) => Object.fromEntries(Object.entries(weights).map(([name, weight]) => [inVrm(name), weight]));
const convert = (source, ...options) => outputsOf(["convert", source, ...options], "glb", "vrma");
const converted = async (...args) => glbFrames((await convert(...args)).glb);

const own = { tongueOut: "Scar_L", cheekPuff: "Scar_R" };
const scarred = renamed(mannequin, (name) => own[name] ?? name);
const keys = [{}, { jawOpen: 0.4, viseme_O: 0.9, eyeBlinkLeft: 1, Scar_L: 1.5, mouthLeft: -0.25 }, {}];
const clip = acting(scarred, keys);
const vrm = vrmWith({});

test("on its own rig, every curve is kept", async () => {
  const partOf = (share) => Object.entries(keys[1]).map(([name, weight]) => [name, share * weight]);
  const source = Array.from({ length: 61 }, (_, frame) => ({
    weights: Object.fromEntries(partOf(1 - Math.abs(frame - 30) / 30)),
  }));
  for (const options of [[], ["--character", save("glb", scarred)]]) {
    const { glb, stderr } = await convert(clip, ...options);
    assert.deepEqual((await glbFrames(glb)).map(moved), source.map(moved));
    assert.equal(stderr, "");
  }
});

test("a mirror swaps the sides of known and unknown morphs, and of the gaze", async () => {
  const source = acting(scarred, [{}, { ...keys[1], leftEye: turn(20, 5), rightEye: turn(10, 5) }, {}]);
  const frame = (await converted(source, "--mirror"))[30];
  assert.deepEqual(moved(frame), { jawOpen: 0.4, viseme_O: 0.9, eyeBlinkRight: 1, Scar_R: 1.5, mouthRight: -0.25 });
  assert.deepEqual([frame.bearings.leftEye.map(rounded), frame.bearings.rightEye.map(rounded)], [[-10, 5], [-20, 5]]);
});

test("the face keeps time with a body that changes its tempo", async () => {
  const frames = await converted(acting(scarred, [{}, { jawOpen: 1, jaw: turn(0, -10) }, {}]), "--effort", "time=-1");
  assert.ok(Math.abs(frames.length - 61) > 5, `${frames.length} frames`);
  for (const { weights, bearings } of frames) assert.ok(Math.abs(weights.jawOpen + bearings.jaw[1] / 10) < 0.01);
});

test("other names go by their meaning, and what has none is reported", async () => {
  const theirs = { viseme_O: "vrc.v_oh", eyeBlinkLeft: "Blink_L", jawOpen: "jawOpen" };
  const character = save("glb", renamed(mannequin, (name) => theirs[name] ?? inVrm(name)));
  const { glb, stderr } = await convert(clip, "--character", character);
  assert.deepEqual(moved((await glbFrames(glb))[30]), { jawOpen: 0.4, "vrc.v_oh": 0.9, Blink_L: 1 });
  assert.match(stderr, /nothing to show.*Scar_L/);
});

test("visemes become ARKit's shapes, or the turn of a jaw bone", async () => {
  const source = acting(mannequin, [{}, { viseme_U: 1 }, { viseme_aa: 1 }, {}]);
  const arkit = save("glb", renamed(mannequin, (name) => (name.startsWith("viseme") ? inVrm(name) : name)));
  const frames = await converted(source, "--character", arkit);
  assert.ok(frames[30].weights.mouthPucker > 0.5 && frames[60].weights.jawOpen > 0.5);
  const byJaw = await converted(source, "--character", save("glb", renamed(mannequin, inVrm)));
  assert.ok(byJaw[60].bearings.jaw[1] < -8 && rounded(byJaw[0].bearings.jaw[1]) === 0);
});

test("ARKit's shapes and eye bones become a VRM's expressions and lookAt", async () => {
  const eyes = { leftEye: turn(27, -18), rightEye: turn(27, -18) };
  const source = acting(mannequin, [
    {},
    { jawOpen: 0.12, mouthFunnel: 0.3, mouthPucker: 0.8, eyeBlinkRight: 1, ...eyes },
    { mouthSmileLeft: 1, mouthSmileRight: 1 },
    {},
  ]);
  const { glb, vrma } = await convert(source, "--character", vrm);
  assert.deepEqual([await validationErrors(vrma)], [[]]);
  for (const frames of [await glbFrames(glb), await vrmaFrames(vrma, vrm)]) {
    assert.deepEqual(moved(frames[30]), asInVrm({ viseme_U: 1, eyeBlinkRight: 1 }));
    assert.deepEqual(frames[30].bearings.leftEye.map(rounded), [3, -2]);
    assert.deepEqual(moved(frames[60]), asInVrm({ mouthSmileLeft: 0.7 }));
  }
  const back = await converted(glb, "--character", "mannequin");
  assert.deepEqual(back[30].bearings.leftEye.map(rounded), [27, -18]);
  assert.deepEqual(moved(back[30]), { viseme_U: 1, eyeBlinkRight: 1 });
  assert.deepEqual(moved(back[60]), { mouthSmileLeft: 1, mouthSmileRight: 1 });
});

/** With the face's nodes outside its scene, and perhaps without a body. */
async function vrmaOfAFace(hasBody) {
  const act = (json) => {
    const node = () => json.nodes.push({}) - 1;
    const [aa, blinkLeft, Blush, lookAt] = [node(), node(), node(), node()];
    const vrma = json.extensions.VRMC_vrm_animation;
    if (!hasBody) {
      delete vrma.humanoid;
      json.scenes[0].nodes = [lookAt];
    }
    vrma.expressions = { preset: { aa: { node: aa }, blinkLeft: { node: blinkLeft } }, custom: { Blush: { node: Blush } } };
    vrma.lookAt = { node: lookAt };
    const times = [0, 1, 2];
    const rise = (top) => [0, top, 0].map((weight) => [weight, 0, 0]);
    delete json.animations;
    addAnimation(json, [
      [aa, "translation", times, rise(0.6)],
      [blinkLeft, "translation", times, rise(1), "STEP"],
      [Blush, "translation", times, rise(0.5)],
      [lookAt, "rotation", times, [turn(0, 0), turn(45, 9), turn(0, 0)]],
    ]);
  };
  return save("vrma", edited(readFileSync((await convert(acting(mannequin, [{}, {}]))).vrma), act));
}

test("a VRMA's face plays on a GLB as three-vrm would play it", async () => {
  for (const hasBody of [true, false]) {
    const source = await vrmaOfAFace(hasBody);
    const frames = await converted(source, "--character", vrm);
    assert.deepEqual(moved(frames[15]), asInVrm({ viseme_aa: 0.3 }));
    assert.deepEqual(moved(frames[45]), asInVrm({ viseme_aa: 0.3, eyeBlinkLeft: 1 }));
    assert.deepEqual(frames[30].bearings.rightEye.map(rounded), [5, 1]);
  }
});

test("a VRMA keeps its expressions, its own too, and is mirrored", async () => {
  const { vrma } = await convert(await vrmaOfAFace(true), "--mirror");
  const { preset, custom } = (await loadVrma(vrma)).expressionTracks;
  const peaks = [...preset, ...custom].map(([name, { values }]) => [name, rounded(Math.max(...values))]);
  assert.deepEqual(Object.fromEntries(peaks), { aa: 0.6, blinkRight: 1, Blush: 0.5 });
  assert.deepEqual((await vrmaFrames(vrma, vrm))[30].gaze.map(rounded), [-45, 9]);
});

test("a jaw bone opens a mouth of morphs", async () => {
  const source = acting(renamed(mannequin, inVrm), [{}, { jaw: turn(0, -11) }, {}]);
  const { vrma } = await convert(source);
  assert.deepEqual(moved((await vrmaFrames(vrma, vrm))[30]), asInVrm({ viseme_aa: 1 }));
  assert.deepEqual(moved((await converted(source, "--character", "mannequin"))[30]), { jawOpen: 0.55 });
});

test("the bones of a face go to their namesakes", async () => {
  const lidded = edited(mannequin, ({ nodes }) => {
    const lids = [["lid_L", 0.03], ["lid_R", -0.03]].map(([name, x]) => nodes.push({ name, translation: [x, 0.1, 0.08] }) - 1);
    nodes.find(({ name }) => name === "head").children.push(...lids);
  });
  const source = acting(lidded, [{}, { lid_L: turn(4, -30) }, {}]);
  const lidsOf = async (...options) => {
    const { lid_L, lid_R } = (await converted(source, ...options))[30].bearings;
    return [...lid_L, ...lid_R].map(rounded);
  };
  assert.deepEqual(await lidsOf("--character", save("glb", lidded)), [4, -30, 0, 0]);
  assert.deepEqual(await lidsOf("--mirror"), [0, 0, -4, -30]);
});

test("weights that do not fit their mesh are left out with a warning", async () => {
  const broken = edited(readFileSync(clip), ({ accessors }) => accessors.at(-1).count--);
  assert.match((await convert(save("glb", broken))).stderr, /samplers\[0\] has 170 weights for 3 key times and 57 morphs/);
});
