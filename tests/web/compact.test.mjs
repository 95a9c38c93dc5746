import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";

import { needsCorpus, program, render, rigs, root } from "./program.mjs";
import { loadGltf, playGlb, playVrma, playVrmaFace, validationErrors } from "./readers.mjs";

const millimetre = 0.001;
const lively = readFileSync(join(root, "bench/lively.txt"), "utf8");

/** The lively minute as a GLB and a VRMA, `plain` and `compact`. */
function talk(t, character) {
  const folder = dirname(render(t, {}, ["csv"]).csv);
  const say = (name, ...options) => {
    const [glb, vrma] = ["glb", "vrma"].map((extension) => join(folder, `${name}.${extension}`));
    const words = ["say", lively, "--character", character, "--set", "speech.voice=false", "-o", glb, "-o", vrma];
    execFileSync(program, [...words, ...options], { stdio: "pipe" });
    return { glb, vrma };
  };
  return { plain: say("plain"), compact: say("compact", "--compact") };
}

/** Calls `check` at every seventh half frame, and so both on frames and between them. */
function through(duration, check) {
  for (let time = 0; time < duration; time += 7 / 120) check(time);
}

function assertSamePlaces(given, fitted, time) {
  given.forEach(([name, place], index) => {
    const miss = place.distanceTo(fitted[index][1]);
    assert.ok(miss < millimetre, `${name} is ${miss} m off at ${time} s`);
  });
}

async function check(t, character) {
  const { plain, compact } = talk(t, character);
  const [given, fitted] = [(await loadGltf(plain.glb)).animations[0], (await loadGltf(compact.glb)).animations[0]];
  const { duration } = given;
  assert.equal(fitted.duration, duration);

  const inherited = new Set(character === "mannequin" ? [] : await validationErrors(character));
  assert.deepEqual(
    (await validationErrors(compact.glb)).filter((error) => !inherited.has(error)),
    [],
  );
  assert.deepEqual(await validationErrors(compact.vrma), []);

  // All that a GLB has beyond one of a single second.
  const still = render(t, { character, script: "<bml/>", fps: 1 }, ["glb"]).glb;
  for (const bytes of [statSync(compact.glb).size - statSync(still).size, statSync(compact.vrma).size]) {
    assert.ok((bytes / duration) * 60 <= 800_000, `${bytes} bytes for ${duration} s`);
  }

  const [givenAt, fittedAt] = [await playGlb(plain.glb), await playGlb(compact.glb)];
  through(duration, (time) => assertSamePlaces(givenAt(time), fittedAt(time), time));

  const weightsOf = ({ tracks }) =>
    tracks.filter(({ name }) => name.endsWith("Influences")).map((track) => track.createInterpolant());
  const [givenWeights, fittedWeights] = [weightsOf(given), weightsOf(fitted)];
  assert.ok(givenWeights.length > 0 && fittedWeights.length === givenWeights.length);
  through(duration, (time) => {
    givenWeights.forEach((track, index) => {
      const other = fittedWeights[index].evaluate(time);
      assert.ok(track.evaluate(time).every((weight, morph) => Math.abs(weight - other[morph]) < 0.0101));
    });
  });

  if (!character.endsWith(".vrm")) return;
  const [wrists, fittedWrists] = [await playVrma(plain.vrma, character), await playVrma(compact.vrma, character)];
  const withEyes = rigs.find((rig) => rig.includes("debug_robot"));
  const [faceAt, fittedFaceAt] = [await playVrmaFace(plain.vrma, withEyes), await playVrmaFace(compact.vrma, withEyes)];
  through(duration, (time) => {
    assertSamePlaces(wrists(time), fittedWrists(time), time);
    const [face, fittedFace] = [faceAt(time), fittedFaceAt(time)];
    assert.ok(Math.abs(face.weightOf("aa") - fittedFace.weightOf("aa")) < 0.0101);
    assert.ok(face.gaze.angleTo(fittedFace.gaze) < 0.01);
  });
}

test("a compact minute of the mannequin is valid, small and within a millimetre in three.js", (t) =>
  check(t, "mannequin"));

test("so is one of a VRM, and of a rig with two meshes of morphs", needsCorpus, async (t) => {
  for (const character of rigs.filter((rig) => /crimsom|valid_aian/.test(rig))) {
    await t.test(basename(character), (subtest) => check(subtest, character));
  }
});

test("an hour is written in less than 200 MB of memory", { skip: process.platform !== "linux" }, () => {
  const table = execFileSync("python3", [join(root, "bench/long_outputs.py"), program, "silent", "glb"]);
  const peaks = [...String(table).matchAll(/s \| (\d+) MB/g)].map(([, megabytes]) => Number(megabytes));
  assert.ok(peaks.length === 2 && Math.max(...peaks) < 200, String(table));
});
