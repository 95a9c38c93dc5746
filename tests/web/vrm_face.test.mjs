// A VRM's overrides, binary expressions and range maps, as three-vrm plays them: baked and live.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { WebSocket } from "../../web/test_packages.js";
import { importClient, until } from "./client_support.mjs";
import {
  faceNow,
  glbFrames,
  inVrm,
  loadVrm,
  mannequin,
  outputsOf,
  renamed,
  run,
  save,
  vrmaFrames,
  vrmWith,
} from "./face_support.mjs";
import { serve } from "./program.mjs";

const { connect } = await importClient("index.ts");
const server = await serve();
const engine = await connect(server.url, { WebSocket, onWarning() {} });
after(() => server.stop());

const vowels = ["aa", "I", "U", "E", "O"].map((sound) => inVrm(`viseme_${sound}`));
const [smile, lid] = ["mouthSmileLeft", "eyeBlinkLeft"].map(inVrm);
const opening = ({ weights }) => vowels.reduce((sum, vowel) => sum + weights[vowel], 0);
const peak = (frames, name) => Math.max(...frames.map(({ weights }) => weights[name]));

const smiling = (amount) =>
  `<faceLexeme lexeme="SMILE" amount="${amount}" start="0" attackPeak="0.2" relax="7" end="7.2"/>`;
const talk = (amount) => `<bml>${smiling(amount)}<speech start="0.8"><text>Father calls a calm palm.</text></speech></bml>`;
/** To the left of a VRM and above it. Version 0 faces the other way. */
const asideOf = ({ meta }) => (meta.metaVersion === "0" ? [-2, 2.6, -3] : [2, 2.6, 3]);
const glance = `<bml>${smiling(1)}<gazeShift target="aside" influence="EYES" start="0.5" end="0.8"/></bml>`;

/** What three-vrm makes of the VRMA, once the GLB is seen to show the same. */
async function baked(vrm, script) {
  const options = ["--character", vrm, "--target", `aside=${asideOf(await loadVrm(vrm))}`, "--set", "mask=head"];
  options.push("--speaker", "none"); // The angles below are for a head that faces ahead.
  const { glb, vrma } = await outputsOf(["render", save("bml", script), ...options], "glb", "vrma");
  const [ours, theirs] = [await glbFrames(glb), await vrmaFrames(vrma, vrm)];
  const differing = theirs.filter(({ weights }, frame) =>
    Object.keys(weights).some((name) => Math.abs(weights[name] - ours[frame].weights[name]) > 1e-3),
  );
  assert.equal(differing.length, 0, "frames in which the GLB differs");
  return theirs.map((frame, index) => ({ ...frame, inGlb: ours[index] }));
}

async function live(t, path, script, seconds) {
  const vrm = await loadVrm(path);
  const character = await engine.character(vrm, { targets: { aside: asideOf(vrm) }, mask: "head" });
  t.after(() => character.remove());
  const frames = [];
  let last;
  character.on("pose", ({ time }) => {
    character.update(time - (last ?? time));
    last = time;
    vrm.update(0);
    frames.push({ ...faceNow(vrm.scene), gaze: [vrm.lookAt.yaw, -vrm.lookAt.pitch] });
  });
  const { time } = await character.perform(script);
  await until(() => character.time > time + seconds);
  return frames;
}

const free = await baked(vrmWith({}), talk(1));

for (const override of ["block", "blend"]) {
  const vrm = vrmWith({ flags: { happy: { overrideMouth: override, overrideBlink: override } } });
  test(`a smile that would ${override} leaves the lips and the lids their movement`, async () => {
    const frames = await baked(vrm, talk(1));
    for (const [frame, wanted] of free.entries()) {
      for (const vowel of vowels) {
        const least = Math.min(wanted.weights[vowel], override === "blend" ? 0.75 : 1);
        if (opening(wanted) > 0.05) assert.ok(Math.abs(frames[frame].weights[vowel] - least) < 0.01, `frame ${frame}`);
      }
      if (wanted.weights[lid] > 0.4) assert.ok(Math.abs(frames[frame].weights[lid] - wanted.weights[lid]) < 0.01);
    }
    assert.ok(peak(free, lid) > 0.9 && peak(free, vowels[0]) > 0.8);
    assert.ok(peak(frames, smile) > 0.69, "in silence it shows");
  });
}

test("live, a smile that blocks the mouth gives way to speech", async (t) => {
  const frames = await live(t, vrmWith({ flags: { happy: { overrideMouth: "block" } } }), talk(1), 2.5);
  assert.ok(peak(frames, vowels[0]) > 0.5 && peak(frames, smile) > 0.6);
});

for (const version of [0, 1]) {
  test(`a slight smile shows on a VRM ${version} that has it only in full`, async (t) => {
    const vrm = vrmWith({ version, flags: { happy: { isBinary: true } } });
    const frames = await baked(vrm, talk(0.4));
    assert.ok(frames.slice(10, 200).every(({ weights }) => weights[smile] === 1));
    assert.equal(peak(await live(t, vrm, talk(0.4), 1), smile), 1);
  });
}

test("binary vowels take turns, and binary lids shut, under a smile that would dim them", async () => {
  const binary = ["aa", "ih", "ou", "ee", "oh", "blinkLeft", "blinkRight"].map((name) => [name, { isBinary: true }]);
  const flags = { ...Object.fromEntries(binary), happy: { overrideMouth: "blend", overrideBlink: "blend" } };
  const frames = await baked(vrmWith({ flags }), talk(1));
  for (const [frame, wanted] of free.entries()) {
    if (opening(wanted) > 0.3) assert.equal(opening(frames[frame]), 1, `frame ${frame}`);
    if (opening(wanted) < 0.1) assert.equal(opening(frames[frame]), 0, `frame ${frame}`);
    if (wanted.weights[lid] > 0.6) assert.equal(frames[frame].weights[lid], 1);
  }
});

const near = (actual, expected, tolerance) =>
  assert.ok(
    expected.every((value, index) => Math.abs(actual[index] - value) < tolerance),
    `${actual} is not ${expected}`,
  );

// From between the eyes, at a height of 1.64 m and 0.07 m forward.
const sight = [34.3, 15.1];

for (const version of [0, 1]) {
  test(`the eye bones of a VRM ${version} go through its range maps once`, async (t) => {
    // Up and down are alike, since three-vrm takes each for the other.
    const vrm = vrmWith({ version, ranges: [[90, 6], [60, 12], [45, 9], [45, 9]] });
    const frames = await baked(vrm, glance);
    const { gaze, bearings, inGlb } = frames[45];
    near(gaze, sight, 4);
    for (const shown of [bearings, inGlb.bearings]) {
      near(shown.leftEye, [gaze[0] / 5, gaze[1] / 5], 0.01);
      near(shown.rightEye, [gaze[0] / 15, gaze[1] / 5], 0.01);
    }
    near((await live(t, vrm, glance, 1.3)).at(-1).gaze, gaze, 3);
  });

  test(`so do the look expressions of a VRM ${version}, which no smile blocks`, async (t) => {
    const flags = version === 1 ? { happy: { overrideLookAt: "block" } } : {};
    const vrm = vrmWith({ version, flags, byExpression: true, ranges: [[1, 1], [50, 1], [10, 1], [40, 0.5]] });
    const looks = ({ weights }) => ["jawLeft", "jawRight", "cheekPuff"].map((name) => weights[inVrm(name)]);
    const frame = (await baked(vrm, glance))[45];
    near(frame.gaze, sight, 4);
    near(looks(frame), [frame.gaze[0] / 50, 0, frame.gaze[1] / 80], 1e-3);
    near(frame.inGlb.bearings.leftEye, [0, 0], 1e-3);
    near(looks((await live(t, vrm, glance, 1.3)).at(-1)), looks(frame), 0.06);
  });
}

test("up and down have their own range maps", async () => {
  const { gaze, inGlb } = (await baked(vrmWith({ ranges: [[90, 10], [90, 10], [90, 3], [10, 7]] }), glance))[45];
  near(inGlb.bearings.leftEye, [gaze[0] / 9, 7], 0.01);
});

test("a face whose morphs mean nothing is doubted", async () => {
  const doubtsOf = async (path) => JSON.parse((await run("inspect", path, "--json")).stdout).doubts.join();
  assert.match(await doubtsOf(save("glb", renamed(mannequin, inVrm))), /cannot blink.*"shape0"/);
  assert.equal(await doubtsOf(vrmWith({})), "");
  assert.equal(await doubtsOf(save("glb", mannequin)), "");
});
