// `engine.scene`, which is the same in the page's own engine and over a server.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { three, VRMLoaderPlugin, VRMUtils, WebSocket } from "../../web/test_packages.js";
import { temporaryFolder, vrmOfMannequin } from "./client_support.mjs";
import { installPackage, needsWasm } from "./installed_package.mjs";
import { program, serve } from "./program.mjs";
import { loadGltf } from "./readers.mjs";

const folder = temporaryFolder({ after });
const installed = installPackage(folder);
const { connect, loadEngine } = await import(pathToFileURL(join(installed, "package.js")));
const server = await serve();
after(() => server.stop());

const maker = await connect(server.url, { WebSocket });
const glb = Buffer.from(await maker.model());
writeFileSync(join(folder, "a.glb"), glb);
writeFileSync(join(folder, "a.vrm"), vrmOfMannequin(glb, (await maker.find("default")).rig, 0));
maker.close();

const gltf = async () => (await loadGltf(join(folder, "a.glb"))).scene;
const oldVrm = async () => (await loadGltf(join(folder, "a.vrm"), VRMLoaderPlugin)).userData.vrm;
const placeOf = (root, name) => root.getObjectByName(name).getWorldPosition(new three.Vector3());

/** Degrees by which the way from one joint to another misses somebody's head, seen from above. */
function miss(root, from, to, other) {
  const wayTo = (place) => place.sub(placeOf(root, from)).setY(0);
  return three.MathUtils.radToDeg(wayTo(placeOf(root, to)).angleTo(wayTo(placeOf(other, "head"))));
}

function faceMiss(root, other) {
  const head = root.getObjectByName("head");
  const way = placeOf(other, "head").sub(placeOf(root, "head")).setY(0);
  return three.MathUtils.radToDeg(head.getWorldDirection(new three.Vector3()).setY(0).angleTo(way));
}

for (const [where, start, options, wait] of [
  ["in the page", (options) => loadEngine(options), needsWasm, () => sleep(0)],
  ["over a server", (options) => connect(server.url, { ...options, WebSocket }), {}, () => sleep(50)],
]) {
  async function open(t) {
    const warnings = [];
    const engine = await start({ onWarning: ({ message }) => warnings.push(message) });
    t.after(() => engine.close());
    return { engine, warnings };
  }

  async function runUntil(scene, isDone) {
    for (let frame = 0; !isDone(); frame++) {
      assert.ok(frame < 1200, `in vain: ${isDone}`);
      await wait();
      scene.update(0.05);
    }
  }

  test(`${where}, avatars are arranged and play a screenplay`, options, async (t) => {
    const { engine, warnings } = await open(t);
    const [anna, ben] = [await gltf(), await oldVrm()];
    const screenplay = "Anna: Ben, is that you?\nBen: Yes, it is me, at last.\nCleo (to all): Hello.";
    const scene = await engine.scene({ Anna: anna, Ben: ben }, { screenplay });
    assert.deepEqual(Object.keys(scene.placements), ["Anna", "Ben", "Cleo"]);
    assert.ok(placeOf(anna, "hips").distanceTo(placeOf(ben.scene, "hips")) > 0.8);
    assert.ok(miss(ben.scene, "rightFoot", "rightToes", anna) < 90, "a VRM 0.x is turned to the others");

    const [turns, voices, misses] = [[], new Set(), []];
    scene.on("turn", (name) => name && turns.push(name));
    for (const [name, character] of Object.entries(scene.cast)) character.on("sound", () => voices.add(name));
    let finished = false;
    scene.on("finished", () => (finished = true));
    await scene.play();
    await runUntil(scene, () => {
      if (scene.speaking === "Ben") misses.push(faceMiss(anna, ben.scene));
      return finished;
    });
    assert.deepEqual(turns, ["Anna", "Ben", "Cleo"]);
    assert.ok(Math.min(...misses) < 15, `${Math.min(...misses)} degrees`);
    assert.equal(voices.size, where === "in the page" ? 0 : 3);
    assert.match(await (await scene.export("csv", screenplay, { fps: 2 })).text(), /Anna\/[^]*Ben\/[^]*Cleo\//);
    assert.deepEqual(warnings, []);

    const { Anna } = scene.cast;
    await scene.close();
    await assert.rejects(Anna.perform("Hi."), /has ended/);
    await assert.rejects(scene.say("Anna", "Hi."), /scene has ended/);
  });

  test(`${where}, avatars that the page has placed are followed as they move`, options, async (t) => {
    const { engine } = await open(t);
    const [anna, ben, world] = [await gltf(), await oldVrm(), new three.Group()];
    VRMUtils.rotateVRM0(ben);
    world.add(anna, ben.scene).position.set(5, 1, -3);
    world.rotation.y = 1;
    world.scale.setScalar(100);
    anna.rotation.y = 0.4;
    ben.scene.position.set(2, 0, 2);
    ben.scene.scale.setScalar(0.6);
    const own = await engine.character(anna);
    const scene = await engine.scene({ Anna: own, Ben: ben });
    assert.deepEqual([anna.position.toArray(), anna.rotation.y], [[0, 0, 0], 0.4]);

    ben.scene.position.set(-1, 0, 2.5);
    const before = scene.placements.Ben.position[0];
    await runUntil(scene, () => scene.placements.Ben.position[0] !== before);
    const pointing = '<pointing target="Ben" mode="RIGHT_HAND" stroke="1" relax="60"/>';
    await scene.perform(`<bml characterId="Anna">${pointing}</bml>`);
    const sent = own.time;
    await runUntil(scene, () => own.time > sent + 1.6);
    const [knuckle, tip] = ["rightIndexProximal", "rightIndexDistal"].map((name) => placeOf(anna, name));
    const angle = three.MathUtils.radToDeg(tip.sub(knuckle).angleTo(placeOf(ben.scene, "head").sub(knuckle)));
    assert.ok(angle < 8, `${angle} degrees`);

    await assert.rejects(scene.add("Twin", own), /in a scene/);
    await scene.add("Cleo", null);
    await scene.remove("Ben");
    await assert.rejects(scene.say("Ben", "Hi."), /Ben/);
    assert.deepEqual(Object.keys(scene.cast), ["Anna", "Cleo"]);
    await scene.close();
    await own.perform("I am still here.");
  });

  test(`${where}, a character that is given a recording of its own has the turn`, options, async (t) => {
    const { engine } = await open(t);
    const scene = await engine.scene({ Anna: null, Agent: null });
    const words = ["say", "Let me tell you about my garden.", "-o", "line.wav"];
    execFileSync(program, words, { cwd: folder, stdio: "pipe" });
    await scene.address("Agent", "Anna");
    await scene.cast.Agent.perform({ audio: readFileSync(join(folder, "line.wav")) });
    await runUntil(scene, () => scene.speaking === "Agent");
    await scene.interrupt();
    await runUntil(scene, () => scene.speaking === null);
  });
}

test("npx gestura scene writes the whole cast", needsWasm, () => {
  writeFileSync(join(folder, "talk.txt"), "Anna: Hello, Ben.\nBen: Hello!");
  const words = ["scene", "talk.txt", "--cast", "Anna=a.vrm", "--fps", "5", "-o", "talk.csv"];
  execFileSync(process.execPath, [join(installed, "bin.js"), ...words], { cwd: folder, stdio: "pipe" });
  assert.match(readFileSync(join(folder, "talk.csv"), "utf8"), /Anna\/hips[^]*Ben\/hips/);
});
