import assert from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";

import { needsCorpus, render, rigs } from "./program.mjs";
import { playBvh, playGlb, playVrma, readCsv, validationErrors } from "./readers.mjs";

const millimetre = 0.001;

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
  const outputs = render(t, { character }, ["glb", "vrma", "bvh", "csv"]);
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
