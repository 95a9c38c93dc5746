// What the client does only with a server: it outlives it, follows its exports, and changes its pack.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { three, VRMLoaderPlugin, WebSocket } from "../../web/test_packages.js";
import { importClient, temporaryFolder, until, vrmOfMannequin } from "./client_support.mjs";
import { serve } from "./program.mjs";
import { loadGltf } from "./readers.mjs";
import { bell, kinectFrame } from "./studio_samples.mjs";

const { connect } = await importClient("index.ts");

async function start(t) {
  const [server, warnings] = [await serve(), []];
  t.after(() => server.stop());
  const engine = await connect(server.url, { WebSocket, onWarning: (warning) => warnings.push(warning) });
  return { server, engine, warnings };
}

test("an avatar keeps its last pose when the server goes, and its rest for the next", async (t) => {
  const first = await start(t);
  const glb = Buffer.from(await first.engine.model());
  const files = { "a.glb": glb, "a.vrm": vrmOfMannequin(glb, (await first.engine.find("default")).rig, 1) };
  const folder = temporaryFolder(t);
  const avatars = await Promise.all(
    Object.entries(files).map(([name, bytes]) => {
      writeFileSync(join(folder, name), bytes);
      return loadGltf(join(folder, name), VRMLoaderPlugin);
    }),
  );
  const wrists = () =>
    avatars.map(({ scene, userData }) => {
      userData.vrm?.update(0);
      return scene.getObjectByName("rightHand").getWorldPosition(new three.Vector3());
    });
  const assertAt = (places, within = 1e-5) =>
    wrists().forEach((wrist, index) =>
      assert.ok(wrist.distanceTo(places[index]) < within, `avatar ${index}`),
    );
  const animate = async (characters, condition) =>
    until(() => {
      for (const character of characters) character.update(0.02);
      return wrists().every(condition);
    });
  const atRest = wrists();

  const before = await Promise.all(avatars.map((avatar) => first.engine.character(avatar)));
  await animate(before, ({ y }) => y < 1);
  const hanging = wrists();
  for (const character of before)
    await character.perform('<gesture lexeme="CHEER" stroke="0.8" relax="100"/>');
  await animate(before, ({ y }) => y > 1.55);
  const last = wrists();
  const closed = new Promise((resolve) => first.engine.on("close", resolve));
  await first.server.stop();
  await closed;
  for (const character of before) character.update(0.02);
  assertAt(last);

  const second = await start(t);
  const later = await Promise.all(avatars.map((avatar) => second.engine.character(avatar)));
  assertAt(last);
  later.forEach(({ rig }, index) => assert.deepEqual(rig.placement, before[index].rig.placement));
  await animate(later, ({ y }) => y < 1);
  assertAt(hanging, 0.05);
  await before[0].remove();
  assertAt(hanging, 0.05);
  await second.server.stop();
  for (const character of later) await character.remove().catch(() => undefined);
  assertAt(atRest);
});

test("an export's warnings are heard, however many there are", async (t) => {
  const { engine, warnings } = await start(t);
  const anna = await engine.find("default");
  await anna.export("json", '<wait/>\n<gesture lexeme="nœud"/>');
  assert.equal(warnings.length, 1);
  assert.deepEqual([warnings[0].line, /nœud/.test(warnings[0].message)], [2, true]);

  warnings.length = 0;
  await anna.export("json", `<wait/>${"<dance/>".repeat(300)}`);
  assert.equal(warnings.length - 1 + Number.parseInt(warnings.at(-1).message), 300);
});

test("an export is followed, and aborted even while it waits for its turn", async (t) => {
  const { engine } = await start(t);
  const anna = await engine.find("default");
  const [controller, heard] = [new AbortController(), []];
  const options = { signal: controller.signal, onProgress: (done) => heard.push(done) };
  const films = [1, 2, 3, 4].map(() => anna.export("mp4", '<gesture lexeme="WAVE" stroke="100"/>', options));
  await until(() => heard.some((done) => done > 0));
  controller.abort();
  await Promise.all(films.map((film) => assert.rejects(film, { name: "AbortError" })));
  assert.ok(heard.every((done) => done >= 0 && done < 1));
  // It queues behind them, and so is answered only if they have stopped.
  assert.ok((await anna.export("csv", "<wait/>", { signal: AbortSignal.timeout(90_000) })).size > 0);
});

test("the pack takes gestures and sync points, and gives them up with its takes", async (t) => {
  const { engine } = await start(t);
  const [anna, { pack }] = [await engine.find("default"), engine];
  await anna.capture({ device: "kinect-v1" });
  const { take } = await anna.record(true);
  for (let frame = 0; frame < 45; ++frame) {
    await anna.track({ time: frame / 15, ...kinectFrame({ left: 8, right: 8 + 110 * bell(frame) }) });
  }
  await assert.rejects(pack.deleteTake(take), { status: 409, message: /being recorded/ });
  await anna.record(false);

  const sync = { ready: 0.5, strokeStart: 0.6, stroke: 0.7, strokeEnd: 0.8, relax: 0.9 };
  await pack.saveSync("wave", sync);
  await pack.learn({ take, lexeme: "WAVE" });
  await assert.rejects(pack.learn({ take, lexeme: "WAVE" }), { status: 409 });
  assert.deepEqual(await pack.contents(), { learned: ["WAVE"], speakers: [], retimed: [] }, "hides the built-in one");
  const learned = await pack.learnSpeaker({ speaker: "me", takes: [{ take }, { take }] });
  assert.ok(learned.seconds > 5 && learned.unseen.includes("openness"));
  await assert.rejects(pack.learnSpeaker({ speaker: "me", takes: [{ take }] }), { status: 409 });
  const broken = { clip: new Blob(["HIERARCHY"]), name: "cut.bvh" };
  await assert.rejects(pack.learnSpeaker({ speaker: "you", takes: [broken] }), /cut\.bvh/);
  await pack.deleteSpeaker("me");
  await pack.deleteTake(take);
  assert.deepEqual(await pack.takes(), []);
  await pack.deleteGesture("WAVE");
  assert.deepEqual(await pack.contents(), { learned: [], speakers: [], retimed: ["wave"] });
  await pack.restoreSync("wave");
  await assert.rejects(pack.restoreSync("wave"), /holds no sync points/);
  await assert.rejects(pack.deleteGesture("WAVE"), /no learned gesture/);
});
