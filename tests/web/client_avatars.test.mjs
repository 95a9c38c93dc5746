// The client moves three.js and three-vrm avatars, in Node, against the real server.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";

import { FBXLoader, three, VRMLoaderPlugin, VRMUtils, WebSocket } from "../../web/test_packages.js";
import { importClient, temporaryFolder, until, vrmOfMannequin } from "./client_support.mjs";
import { needsCorpus, program, render, rigs, serve } from "./program.mjs";
import { loadGltf, readCsv, validationErrors } from "./readers.mjs";

const { connect, fromMediaPipe } = await importClient("index.ts");
const server = await serve();
const engine = await connect(server.url, { WebSocket, onWarning() {} });
after(() => server.stop());

const folder = temporaryFolder({ after });
const mannequin = join(folder, "mannequin.glb");
writeFileSync(mannequin, Buffer.from(await engine.model()));
const { rig } = await engine.find("default");
const vrms = [0, 1].map((version) => {
  const path = join(folder, `mannequin${version}.vrm`);
  writeFileSync(path, vrmOfMannequin(readFileSync(mannequin), rig, version));
  return path;
});
const worldOf = (node) => node.getWorldPosition(new three.Vector3());

/** Runs a page's loop, a frame for each pose. */
async function animate(t, avatar, options, onDrawn) {
  const character = await engine.character(avatar, options);
  t.after(() => character.remove());
  let last;
  character.on("pose", ({ time }) => {
    character.update(time - (last ?? time));
    last = time;
    if (avatar.humanoid) avatar.update(1 / 60);
    onDrawn?.(character.time);
  });
  return character;
}

function place(root) {
  new three.Group().translateX(-2).add(root);
  root.position.set(3, 0.5, -1);
  root.rotateY(0.7).scale.setScalar(1.5);
}

/** As pages do: optimised, turned, and posed before Gestura comes. */
function prepare(vrm) {
  VRMUtils.removeUnnecessaryVertices(vrm.scene);
  VRMUtils.combineSkeletons(vrm.scene);
  VRMUtils.combineMorphs(vrm);
  VRMUtils.rotateVRM0(vrm);
  vrm.humanoid.getNormalizedBoneNode("leftUpperArm").rotation.z = 1;
  vrm.update(0);
  return vrm;
}

/** As a page has it: a VRM, or else a scene. */
async function load(t, path) {
  if (path.endsWith(".fbx")) {
    const noTextures = { setPath() {}, load: () => new three.Texture() };
    const loader = new FBXLoader(new three.LoadingManager().addHandler(/./, noTextures));
    return loader.parse(new Uint8Array(readFileSync(path)).buffer, "");
  }
  // In Node, three.js cannot fetch the buffers of a .gltf.
  const file = path.endsWith(".gltf") ? render(t, { character: path }, ["glb"]).glb : path;
  const { scene, userData } = await loadGltf(file, VRMLoaderPlugin);
  return userData.vrm ? prepare(userData.vrm) : scene;
}

const fps = 60;
const script = join(folder, "script.bml");
writeFileSync(script, '<bml><gesture lexeme="WAVE" stroke="0.8"/><gesture lexeme="ME" stroke="2"/></bml>');

/** Performs live, and gives when the script was sent and where every node was in some of the frames. */
async function watch(t, avatar, metresPerUnit) {
  const root = avatar.scene ?? avatar;
  place(root);
  const nodes = [];
  root.traverse((node) => nodes.push(node));
  const shown = [];
  const character = await engine.character(avatar);
  character.on("pose", ({ time }) => {
    if (time < (shown.at(-1)?.[0] ?? 0) + 0.08) return;
    // A page that runs ahead is held at the newest pose, which is exact.
    while (character.time < time) character.update(0.1);
    if (avatar.humanoid) avatar.update(1 / 60);
    shown.push([time, nodes.map((node) => root.worldToLocal(worldOf(node)).multiplyScalar(metresPerUnit))]);
  });
  const { time: sent } = await character.perform(readFileSync(script, "utf8"));
  await until(() => character.time > sent + 2.2);
  await character.remove();
  return { sent, shown, nodes };
}

async function compareWithRender(t, paths) {
  const avatars = await Promise.all(paths.map((path) => load(t, path)));
  const watched = await Promise.all(
    avatars.map((avatar, index) => watch(t, avatar, paths[index].endsWith(".fbx") ? 0.01 : 1)),
  );
  for (const [index, path] of paths.entries()) {
    await t.test(basename(path), async (t) => {
      const { sent, shown, nodes } = watched[index];
      const csv = join(folder, "out.csv");
      await promisify(execFile)(program, ["render", `${script}@${sent}`, "--character", path, "-o", csv]);
      const frames = [...readCsv(csv).values()];
      const nameOf = ({ userData }) => userData.name ?? userData.originalName;
      const candidates = frames[0].map(([name]) => {
        const named = nodes.flatMap((node, at) => (nameOf(node) === name ? [at] : []));
        return named.length > 0 ? named : nodes.flatMap((node, at) => (nameOf(node) ? [] : [at]));
      });
      let [worst, farthest] = [0, 0];
      for (const [time, positions] of shown) {
        const frame = Math.floor(time * fps);
        if (frame < 1 || frame + 2 >= frames.length) continue;
        for (const joint of candidates.keys()) {
          const around = frames.slice(frame - 1, frame + 3).map((joints) => joints[joint][1]);
          const wanted = new three.CatmullRomCurve3(around, false, "catmullrom").getPoint(
            (1 + time * fps - frame) / 3,
          );
          worst = Math.max(
            worst,
            Math.min(...candidates[joint].map((at) => positions[at].distanceTo(wanted))),
          );
          farthest = Math.max(farthest, wanted.distanceTo(frames[0][joint][1]));
        }
      }
      t.diagnostic(`${(1000 * worst).toFixed(2)} mm off at most, in ${shown.length} frames`);
      assert.ok(farthest > 0.15, "the frames compared include a gesture");
      assert.ok(worst < 0.001, `a joint is ${worst} m off`);
    });
  }
}

test("the mannequin, also as a VRM, moves as the program renders it", (t) =>
  compareWithRender(t, [mannequin, ...vrms]));

test("so do third-party rigs", needsCorpus, (t) =>
  compareWithRender(
    t,
    rigs.filter((path) => !path.endsWith(".vrma")),
  ),
);

/** The greatest weight that each morph is drawn with, and the least. */
function morphRanges(root) {
  const ranges = new Map();
  const sample = () =>
    root.traverse(({ morphTargetDictionary = {}, morphTargetInfluences: weights }) => {
      for (const [name, index] of Object.entries(morphTargetDictionary)) {
        const [least, most] = ranges.get(name) ?? [1, 0];
        ranges.set(name, [Math.min(least, weights[index]), Math.max(most, weights[index])]);
      }
    });
  return { ranges, sample };
}

const talk = `<bml><speech><text>Father calls a calm palm.</text></speech>
  <faceLexeme lexeme="CLOSE_EYES" amount="1" start="0" attackPeak="0.2" relax="100" end="101"/>
  <faceLexeme lexeme="LOWER_BROWS" amount="1" start="0" attackPeak="0.2" relax="100" end="101"/></bml>`;

async function talkWith(t, avatar, options) {
  const { ranges, sample } = morphRanges(avatar.scene ?? avatar);
  const character = await animate(t, avatar, options, sample);
  const { words } = await character.perform(talk);
  await until(() => character.time > words.at(-1).end);
  return ranges;
}

test("the face", { concurrency: true }, async (t) => {
  const checks = vrms.flatMap((path, version) => [
    t.test(`VRM ${version} speaks through its expressions`, async (t) => {
      const vrm = await load(t, path);
      vrm.expressionManager.getExpression("angry").overrideMouth = "none";
      const ranges = await talkWith(t, vrm);
      for (const name of ["aa", "blinkLeft", "angry"]) assert.ok(ranges.get(name)[1] > 0.3, name);
    }),
    t.test(`under a mask, VRM ${version} keeps the page's own lip sync`, async (t) => {
      const vrm = await load(t, path);
      vrm.expressionManager.setValue("oh", 0.7); // Once, so that any write of ours would show.
      const ranges = await talkWith(t, vrm, { mask: "mouth" });
      assert.deepEqual(
        [ranges.get("oh"), ranges.get("aa")],
        [
          [0.7, 0.7],
          [0, 0],
        ],
      );
      assert.ok(ranges.get("blinkLeft")[1] > 0.9, "the eyes are still ours");
    }),
  ]);
  checks.push(
    t.test("so does a glTF", async (t) => {
      const scene = await load(t, mannequin);
      scene.traverse(({ morphTargetDictionary, morphTargetInfluences }) => {
        if (morphTargetDictionary) morphTargetInfluences[morphTargetDictionary.viseme_O] = 0.7;
      });
      const ranges = await talkWith(t, scene, { mask: "mouth" });
      assert.deepEqual(
        [ranges.get("viseme_O"), ranges.get("viseme_aa")],
        [
          [0.7, 0.7],
          [0, 0],
        ],
      );
      assert.ok(ranges.get("eyeBlinkLeft")[1] > 0.9);
    }),
    t.test("a VRM without expressions speaks through its morphs", needsCorpus, async (t) => {
      const { userData } = await loadGltf(
        rigs.find((path) => path.endsWith("vrm0.vrm")),
        VRMLoaderPlugin,
      );
      const ranges = await talkWith(t, userData.vrm);
      assert.ok([...ranges].some(([name, [, most]]) => name.endsWith("v_aa") && most > 0.3));
    }),
  );
  await Promise.all(checks);
});

const degrees = (a, b) => three.MathUtils.radToDeg(a.angleTo(b));

test("targets are in the page's world, and are followed", { concurrency: true }, async (t) => {
  const pointsAt = (name, avatar, nodeOf) =>
    t.test(name, async (t) => {
      const root = avatar.scene ?? avatar;
      const ball = new three.Object3D().translateX(1).translateY(1.5).translateZ(3);
      const character = await animate(t, avatar, { targets: { ball } });
      await character.perform('<pointing target="ball" mode="LEFT_HAND" stroke="0.8" relax="100"/>');
      const [elbow, wrist] = ["leftLowerArm", "leftHand"].map(nodeOf);
      const isOnTarget = () =>
        degrees(worldOf(wrist).sub(worldOf(elbow)), worldOf(ball).sub(worldOf(elbow))) < 4;
      await until(isOnTarget);
      root.position.x -= 1;
      root.rotateOnWorldAxis(new three.Vector3(0, 1, 0), 0.2);
      ball.position.y += 1;
      assert.ok(!isOnTarget());
      await until(isOnTarget);
    });
  const vrm = await load(t, vrms[0]);
  // In centimetres with Z up, and set right by the page.
  const inner = (await load(t, mannequin)).rotateX(Math.PI / 2);
  inner.scale.setScalar(100);
  const outer = new three.Group().add(inner).rotateX(-Math.PI / 2);
  outer.scale.setScalar(0.01);
  await Promise.all([
    pointsAt("for a VRM 0.x that was turned round", vrm, (bone) => vrm.humanoid.getRawBoneNode(bone)),
    pointsAt("for a model in other units and axes", outer, (bone) => outer.getObjectByName(bone)),
  ]);
});

test("a VRM's eyes turn through its own lookAt", { concurrency: true }, async (t) => {
  const looks = vrms.map((path, version) =>
    t.test(`VRM ${version}`, async (t) => {
      const vrm = await load(t, path);
      const upLeft = new three.Vector3(1, 2.2, 3);
      const character = await animate(t, vrm, { targets: { upLeft }, mask: "head", speaker: "none" });
      const { time } = await character.perform('<gazeShift target="upLeft" influence="EYES" end="0.3"/>');
      await until(() => character.time > time + 0.6);
      const { yaw, pitch } = vrm.lookAt;
      vrm.scene.updateMatrixWorld();
      vrm.lookAt.offsetFromHeadBone.copy(vrm.humanoid.getRawBoneNode("leftEye").position).setX(0);
      vrm.lookAt.lookAt(upLeft);
      const off = Math.hypot(yaw - vrm.lookAt.yaw, pitch - vrm.lookAt.pitch);
      assert.ok(Math.abs(yaw) > 10 && off < 5, `${yaw}, ${pitch} is ${off} degrees from three-vrm's own`);
    }),
  );
  await Promise.all(looks);
});

test("an interrupt lowers the arm, and the end gives the avatar back", async (t) => {
  const vrm = await load(t, vrms[1]);
  const poseOf = () =>
    Object.values(vrm.humanoid.getRawPose()).flatMap((bone) => [...bone.position, ...bone.rotation]);
  const before = poseOf();
  const wrist = vrm.humanoid.getRawBoneNode("rightHand");
  const anna = await animate(t, vrm, { name: "anna" });
  await until(() => worldOf(wrist).y < 1);
  await anna.perform('<gesture lexeme="WAVE" mode="RIGHT_HAND" stroke="0.7" relax="100"/>');
  await until(() => worldOf(wrist).y > 1.3);
  await anna.interrupt();
  await until(() => worldOf(wrist).y < 1);

  // Another program replaces it, with a rig whose poses would not fit.
  await fetch(`${server.url}/characters/anna`, { method: "PUT", body: "{}" });
  await until(() =>
    anna.perform("<bml/>").then(
      () => false,
      () => true,
    ),
  );
  vrm.update(0);
  poseOf().forEach((number, index) => assert.ok(Math.abs(number - before[index]) < 1e-6));
  await until(async () => (await (await fetch(`${server.url}/rigs`)).json()).rigs.join() === "default");
});

test("an avatar that takes another's name replaces it, and exports a valid animation", async (t) => {
  const first = await engine.character(await load(t, mannequin), { name: "ben" });
  const second = await animate(t, await load(t, vrms[0]), { name: "ben" });
  await first.remove();
  const path = join(folder, "ben.glb");
  writeFileSync(path, Buffer.from(await (await second.export("glb", "[WAVE] Hello")).arrayBuffer()));
  assert.deepEqual(await validationErrors(path), []);
  assert.ok((await loadGltf(path)).animations[0].tracks.some(({ name }) => name === "rightHand.quaternion"));
});

test("says what is wrong with an avatar", async (t) => {
  const scene = await load(t, mannequin);
  await assert.rejects(engine.character(scene.clone()), /SkeletonUtils/);
  await assert.rejects(engine.character((await load(t, vrms[1])).scene), /pass the VRM itself/);
  await assert.rejects(engine.character(new three.Mesh(new three.BoxGeometry())), { name: "GesturaError" });
});

test("follows MediaPipe's landmarks, and records them", needsCorpus, async (t) => {
  const recording = join(
    dirname(rigs[0]),
    "../trackers/mediapipe/from_video/bodypose3d_sit_stand_tpose.jsonl",
  );
  const frames = readFileSync(recording, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).world);
  const spanOf = (world) => Math.abs(world?.[15]?.[0] - world?.[16]?.[0]) || 0;
  const armsOut = frames.reduce((a, b) => (spanOf(b) > spanOf(a) ? b : a));
  const landmarks = armsOut.map(([x, y, z, visibility]) => ({ x, y, z, visibility }));
  assert.deepEqual(
    fromMediaPipe({ worldLandmarks: [landmarks] }),
    fromMediaPipe({ poseWorldLandmarks: landmarks }),
  );

  const scene = await load(t, mannequin);
  const character = await animate(t, scene);
  const span = () =>
    worldOf(scene.getObjectByName("leftHand")).distanceTo(worldOf(scene.getObjectByName("rightHand")));
  await until(() => span() < 0.8);
  await character.capture({ device: "mediapipe" });
  await character.track(fromMediaPipe({}));
  await character.record(true);
  await until(async () => {
    await character.track(fromMediaPipe({ poseWorldLandmarks: landmarks }));
    return span() > 1.1;
  });
  const take = await character.record(false);
  const vrma = Buffer.from(await (await character.export("vrma", take)).arrayBuffer());
  assert.ok(take.frames > 1 && vrma.includes("VRMC_vrm_animation"));
});
