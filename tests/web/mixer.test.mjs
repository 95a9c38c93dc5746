// Gestures over a page's own animation, in Node. A twin with the mixer alone says where each bone belongs.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test as nodeTest } from "node:test";
import { pathToFileURL } from "node:url";

import { three, VRMLoaderPlugin, WebSocket } from "../../web/test_packages.js";
import { temporaryFolder, until, vrmOfMannequin } from "./client_support.mjs";
import { installPackage, needsWasm } from "./installed_package.mjs";
import { distance, gap, joltOf, legs, Pair, swingOf, walkClip, wave } from "./mixer_support.mjs";
import { serve } from "./program.mjs";
import { loadGltf } from "./readers.mjs";

const test = (name, run) => nodeTest(name, needsWasm, run);
const folder = temporaryFolder({ after });
const { connect, loadEngine } = await import(pathToFileURL(join(installPackage(folder), "package.js")));
const engine = needsWasm.skip ? undefined : await loadEngine({ onWarning() {} });
const everything = [...legs, "head", "leftHand", "rightHand"];
const highest = (frames, bone) => Math.max(...frames.map(({ ours }) => ours[bone][1]));

/** The mannequin as glTF, or as a VRM of `version`, whose clip is on its normalized bones. */
async function pairOf({ version, wrap = (scene) => scene, ...clipOptions } = {}) {
  const glb = Buffer.from(await engine.model());
  const path = join(folder, "avatar.glb");
  writeFileSync(
    path,
    version === undefined ? glb : vrmOfMannequin(glb, (await engine.find("default")).rig, version),
  );
  const load = async () => {
    const { scene, userData } = await loadGltf(path, VRMLoaderPlugin);
    return { root: wrap(scene), vrm: userData.vrm, nodeOf: (bone) => scene.getObjectByName(bone) };
  };
  const [ours, twin] = [await load(), await load()];
  const animated = twin.vrm ? (bone) => twin.vrm.humanoid.getNormalizedBoneNode(bone) : twin.nodeOf;
  const pair = new Pair(three, ours, twin, walkClip(three, animated, clipOptions));
  pair.start = async (options, by = engine) =>
    (pair.character = await by.character(ours.vrm ?? ours.root, { seed: 1, ...options }));
  return pair;
}

async function walking(options, model) {
  const pair = await pairOf(model);
  await pair.start(options);
  pair.both((action) => action.play());
  return pair;
}

/** Where the character would be with no animation. */
async function standing(seconds, options) {
  const pair = await pairOf();
  await pair.start({ overAnimation: false, ...options });
  return pair.run(seconds).at(-1).ours;
}

function assertNear(pose, wanted, metres) {
  for (const bone of everything) assert.ok(distance(pose[bone], wanted[bone]) < metres, bone);
}

/** In centimetres with Z up, and set right by the page. */
function inOtherUnits(scene) {
  scene.rotateX(Math.PI / 2).scale.setScalar(100);
  const outer = new three.Group().add(scene).rotateX(-Math.PI / 2);
  outer.scale.setScalar(0.01);
  return outer;
}

for (const [name, model] of [
  ["a VRM 1.0", { version: 1 }],
  ["a model in other units and axes", { wrap: inOtherUnits }],
]) {
  test(`${name} waves over its walk`, async () => {
    const pair = await walking({}, model);
    await pair.character.perform(wave);
    const during = pair.run(4);
    assert.ok(gap(during, legs) < 0.002 && highest(during, "rightHand") > 1.3);
    assert.ok(swingOf(during.slice(30, 120), "ours", "leftHand") > 0.9 * swingOf(during, "twin", "leftHand"));
    assert.ok(gap(pair.run(1), everything) < 0.002);
  });
}

test("a VRM 0.x follows its normalized bones", async () => {
  const pair = await walking({}, { version: 0 });
  const frames = pair.run(1);
  assert.ok(swingOf(frames, "twin", "leftFoot") > 0.3 && gap(frames, everything) < 0.002);
});

test("a paused action stays the base through many gestures, and is given back", async () => {
  const pair = await walking();
  pair.run(0.25);
  pair.both((action) => (action.paused = true));
  for (let round = 0; round < 3; round++) {
    await pair.character.perform(wave);
    assert.ok(highest(pair.run(4), "rightHand") > 1.3);
    assert.ok(gap(pair.run(0.1), everything) < 0.002);
  }
  await pair.character.perform(wave);
  pair.run(1);
  await pair.character.remove();
  assert.ok(gap(pair.run(0.1), everything) < 1e-6);
});

test("with no mixer, the character is as it is without this", async () => {
  const pair = await pairOf();
  await pair.start();
  assert.deepEqual(pair.run(3).at(-1).ours, await standing(3));
});

for (const version of [undefined, 1]) {
  for (const [how, begin, end] of [
    ["stops", (action) => action.play(), (action) => action.stop()],
    ["fades out", (action) => action.fadeIn(0.5).play(), (action) => action.fadeOut(0.5)],
  ]) {
    test(`a walk that starts in mid-wave and ${how} neither jumps nor sticks${version ? ", on a VRM" : ""}`, async (t) => {
      const pair = await pairOf({ version });
      await (await pair.start()).perform(wave);
      pair.run(1.1);
      pair.both(begin);
      pair.run(3.1);
      assert.ok(gap(pair.run(1), everything) < 0.002);
      pair.both(end);
      assertNear(pair.run(1.8).at(-1).ours, await standing(7), 0.002);
      const steps = pair.frames
        .slice(1)
        .flatMap(({ ours }, i) => everything.map((bone) => distance(ours[bone], pair.frames[i].ours[bone])));
      t.diagnostic(`${Math.max(...steps)} m in a frame; jolt ${joltOf(pair.frames, "ours", "rightHand")}`);
      assert.ok(Math.max(...steps) < 0.08);
    });
  }
}

for (const [when, seconds] of [
  ["before the first update", 0],
  ["before the character", 0.3],
]) {
  test(`a walk that began ${when} is followed, and does not end in a T-pose`, async () => {
    const pair = await pairOf();
    pair.both((action) => action.play());
    pair.run(seconds);
    await pair.start();
    assert.ok(gap(pair.run(2.2), everything) < 0.002);
    pair.both((action) => action.stop());
    const frames = pair.run(1);
    assert.ok(highest(frames, "leftHand") < 1.15 && highest(frames.slice(-1), "leftHand") < 1);
  });
}

test("arms that a clip leaves alone hang, and still gesture", async () => {
  const pair = await walking({}, { withArms: false });
  assert.ok(highest(pair.run(2), "leftHand") < 1);
  await pair.character.perform(wave);
  assert.ok(highest(pair.run(4), "rightHand") > 1.3);
  assert.ok(highest(pair.run(1), "rightHand") < 1 && gap(pair.frames, legs) < 0.002);
});

test("a page that turns only a masked head, or its hair, keeps the character's own posture", async () => {
  const pair = await pairOf();
  const head = pair.models[0].nodeOf("head");
  const hair = new three.Object3D();
  head.add(hair);
  await pair.start({ mask: "head" });
  [head.rotation.y, hair.rotation.x] = [0.5, 0.7];
  assertNear(pair.run(3).at(-1).ours, await standing(3, { mask: "head" }), 0.002);
  assert.deepEqual([head.rotation.y, hair.rotation.x], [0.5, 0.7]);
});

test("hands and weights change live", async () => {
  const pair = await walking();
  const raisedWith = async (settings) => {
    await pair.character.set({ settings });
    pair.run(0.6);
    await pair.character.perform('<gesture lexeme="WAVE" stroke="1"/>');
    const frames = pair.run(4);
    return ["leftHand", "rightHand"].filter((hand) => highest(frames, hand) > 1.3);
  };
  assert.deepEqual(await raisedWith({ busyHand: "right" }), ["leftHand"]);
  assert.deepEqual(await raisedWith({ busyHand: "none", dominantHand: "right" }), ["rightHand"]);
  assert.deepEqual(await raisedWith({ dominantHand: "left" }), ["leftHand"]);
  assert.deepEqual(await raisedWith({ "weight.arms": 0 }), []);
  await assert.rejects(pair.character.set({ settings: { "weight.arms": 2 } }), /from 0 to 1/);
});

test("a host without three.js gives its base pose as numbers", async () => {
  const { models } = await pairOf();
  const anna = await engine.character();
  const { joints, humanoid } = anna.rig;
  const base = joints.flatMap(({ name }) => {
    const { position, quaternion, scale } = models[0].nodeOf(name) ?? new three.Object3D();
    return [...position, ...quaternion, ...scale];
  });
  let lift;
  anna.on("pose", ({ rotations: { count, indices, values } }) => {
    const entry = indices.subarray(0, count).indexOf(humanoid.leftUpperLeg);
    lift = entry < 0 ? 0 : -2 * Math.asin(values[4 * entry]);
  });
  const liftOver = (pose) => {
    anna.setBase(pose);
    anna.update(1 / 60);
    return lift;
  };
  base.splice(10 * humanoid.leftUpperLeg + 3, 4, -Math.sin(0.35), 0, 0, Math.cos(0.35));
  assert.ok(Math.abs(liftOver(base) - 0.7) < 1e-3);
  assert.ok(Math.abs(liftOver(null)) < 0.2);
  assert.throws(() => anna.setBase([1, 2]), /10 for each joint, and has 2/);
  assert.throws(() => liftOver(base.map(() => NaN)), /must be finite/);
  assert.ok(Math.abs(liftOver(base) - 0.7) < 1e-3);
});

test("a server's character replaces the walk but for what the mask leaves", async (t) => {
  const server = await serve();
  t.after(() => server.stop());
  const pair = await pairOf();
  const anna = await pair.start(
    { mask: "lowerBody" },
    await connect(server.url, { WebSocket, onWarning() {} }),
  );
  pair.both((action) => action.play());
  await anna.perform('<gesture lexeme="WAVE" mode="RIGHT_HAND" stroke="0.7" relax="100"/>');
  await until(() => highest(pair.run(0.1), "rightHand") > 1.3);
  assert.ok(gap(pair.run(1), legs) < 1e-6);
  assert.throws(() => anna.setBase(null), /needs loadEngine/);
});
