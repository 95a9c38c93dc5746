import assert from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";

import { needsCorpus, render, rigs, speech, wave } from "./program.mjs";
import { morphPeaks, playBvh, playGlb, playVrma, playVrmaFace, readCsv, validationErrors } from "./readers.mjs";

const millimetre = 0.001;
const faces = `<faceLexeme lexeme="CLOSE_EYES" amount="1" start="0" attackPeak="0.3" relax="0.7" end="1"/>
  <faceLexeme lexeme="OPEN_MOUTH" amount="1" start="1" attackPeak="1.3" relax="1.7" end="2"/>`;

/** BVH names are written without spaces or punctuation. */
const plain = (name) => name.replace(/\W/g, "_");

/** Every pair in `wanted` has one of its name in `found`, nearer than `tolerance`. Names may repeat. */
function assertMatched(wanted, found, tolerance, time) {
  for (const [name, position] of wanted) {
    const namesakes = found.filter(([other]) => plain(other) === plain(name));
    const distance = Math.min(...namesakes.map(([, other]) => other.distanceTo(position)));
    assert.ok(distance < tolerance, `${name} is ${distance} m off at ${time} s`);
  }
}

function farthestMove(frames) {
  const [first, ...later] = frames.values();
  return Math.max(
    ...later.flatMap((joints) => joints.map(([, at], index) => at.distanceTo(first[index][1]))),
  );
}

async function checkOutputs(t, character) {
  const outputs = render(t, { character, script: wave + faces }, ["glb", "vrma", "bvh", "csv"]);
  const frames = readCsv(outputs.csv);
  assert.ok(farthestMove(frames) > 0.2, "a wave moves the hand");
  const someFrames = [...frames].filter((_, index) => index % 5 === 0);

  await t.test("the GLB has no validation error of ours", async () => {
    const inherited = new Set(/\.(glb|gltf|vrma?)$/.test(character) ? await validationErrors(character) : []);
    assert.deepEqual(
      (await validationErrors(outputs.glb)).filter((error) => !inherited.has(error)),
      [],
    );
  });
  await t.test("the VRMA has no validation error", async () => {
    assert.deepEqual(await validationErrors(outputs.vrma), []);
  });
  await t.test("three.js plays the GLB as the CSV says", async () => {
    const positionsAt = await playGlb(outputs.glb);
    for (const [time, joints] of someFrames) assertMatched(joints, positionsAt(time), millimetre, time);
  });
  await t.test("three.js plays the BVH as the CSV says", () => {
    const positionsAt = playBvh(outputs.bvh);
    for (const [time, joints] of someFrames) assertMatched(joints, positionsAt(time), millimetre, time);
  });
  if (!character.endsWith(".vrm")) return;
  await t.test("three-vrm plays the VRMA to the same wrists", async () => {
    const wristsAt = await playVrma(outputs.vrma, character);
    assert.equal(wristsAt(0).length, 2);
    for (const [time, joints] of someFrames) assertMatched(wristsAt(time), joints, millimetre, time);
  });
}

test("the mannequin", (t) => checkOutputs(t, "mannequin"));

test("third-party rigs", needsCorpus, async (t) => {
  for (const rig of rigs) await t.test(basename(rig), (subtest) => checkOutputs(subtest, rig));
});

test("three.js moves the mannequin's lips and lids", async (t) => {
  const peaks = await morphPeaks(render(t, { script: speech + faces }, ["glb"]).glb);
  for (const name of ["viseme_aa", "viseme_O", "viseme_PP", "eyeBlinkLeft"]) assert.ok(peaks.get(name) > 0.4, name);
  assert.equal(peaks.get("tongueOut"), 0);
});

test("three-vrm plays the mannequin's face on another character", needsCorpus, async (t) => {
  const script = `${faces}<gazeShift target="upLeft" influence="EYES" start="2" end="2.5"/><wait duration="3"/>`;
  const { vrma } = render(t, { script, options: ["--target", "upLeft=1,2.2,3"] }, ["vrma"]);
  const faceAt = await playVrmaFace(vrma, rigs.find((rig) => rig.endsWith("vrm1.vrm")));
  assert.ok(faceAt(0.5).weightOf("blink") > 0.99 && faceAt(0.5).weightOf("aa") === 0);
  assert.ok(faceAt(1.5).weightOf("aa") > 0.9);
  const { gaze } = faceAt(2.9);
  assert.ok(gaze.x > 0.02 && gaze.y > 0.01, `the eye points along ${gaze.toArray()}`);
});
