// The npm package with no server, in Node, against the native program.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test as nodeTest } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { loadVite, three, VRMLoaderPlugin } from "../../web/test_packages.js";
import { temporaryFolder, vrmOfMannequin } from "./client_support.mjs";
import { installPackage, needsWasm } from "./installed_package.mjs";
import { corpus, needsCorpus, program, root } from "./program.mjs";
import { loadGltf, validationErrors } from "./readers.mjs";

const test = (name, options, run) => nodeTest(name, needsWasm.skip ? needsWasm : options, run);
const folder = temporaryFolder({ after });
const installed = installPackage(folder);
const { loadEngine, fromMediaPipe, GesturaError } = await import(
  pathToFileURL(join(installed, "package.js"))
);

const paragraph =
  "Hello! I think you will love this. The new hall is huge, and no, we did not forget the small things. " +
  "First we walk up the stairs; then, if you like, [POINT target=door] that is the way out.";
const wave = '<bml id="w"><gesture id="g" lexeme="WAVE" mode="RIGHT_HAND" stroke="1"/></bml>';

function written(name, bytes) {
  writeFileSync(join(folder, name), bytes);
  return join(folder, name);
}

/** The greatest distance between the same rows of two tables of joints. */
function distanceBetween(...tables) {
  const [ours, native] = tables.map((table) => table.trim().split("\n").slice(1));
  assert.ok(ours.length > 1000 && ours.length === native.length, `${ours.length} and ${native.length} rows`);
  const pointOf = (row) => new three.Vector3(...row.split(",").slice(-3).map(Number));
  return ours.reduce((most, row, i) => Math.max(most, pointOf(row).distanceTo(pointOf(native[i]))), 0);
}

function nativeTable(...words) {
  execFileSync(program, [...words, "-o", join(folder, "native.csv")], { stdio: "pipe" });
  return readFileSync(join(folder, "native.csv"), "utf8");
}

async function open(t, options) {
  const engine = await loadEngine({ onWarning() {}, ...options });
  t.after(() => engine.close());
  return engine;
}

/** The mannequin as glTF, or as a VRM of `version`. */
async function avatarOf(engine, version) {
  const glb = Buffer.from(await engine.model());
  const file = version === undefined ? glb : vrmOfMannequin(glb, (await engine.find("default")).rig, version);
  const { scene, userData } = await loadGltf(written("avatar.glb", file), VRMLoaderPlugin);
  return userData.vrm ?? scene;
}

async function run(character, seconds, eachFrame) {
  for (let frame = 0; frame < Math.round(seconds * 60); frame++) {
    character.update(1 / 60);
    await eachFrame?.(frame);
  }
}

const heightOf = (scene, name) => scene.getObjectByName(name).getWorldPosition(new three.Vector3()).y;

test("a page downloads less than 650 kB, until it speaks, exports or captures", {}, async (t) => {
  written("index.html", '<script type="module">import * as all from "gestura"; window.all = all;</script>');
  const { output } = await (
    await loadVite()
  ).build({ root: folder, logLevel: "error", build: { write: false } });
  const sizes = { first: 0, extras: 0, writers: 0, hearing: 0, languages: 0, text: 0, scenes: 0, player: 0, draco: 0, basis: 0 };
  for (const { fileName, code } of output.filter(({ type }) => type === "chunk")) {
    // A scene's own script comes with its part of the engine.
    const name = /^assets\/(\w+)-/.exec(fileName)?.[1].replace(/^scene$/, "scenes");
    sizes[name in sizes ? name : "first"] += gzipSync(code).length;
  }
  t.diagnostic(`bytes with gzip: ${JSON.stringify(sizes)}`);
  assert.ok(sizes.first > 200_000 && sizes.first < 650_000);
  assert.ok(sizes.extras < 200_000 && sizes.writers < 200_000 && sizes.hearing < 150_000 && sizes.player < 200_000);
  assert.ok(sizes.scenes > 5_000 && sizes.scenes < 100_000);
  assert.ok(sizes.text > 5_000 && sizes.text < 70_000);
});

test("commands keep their order while the extras are fetched", {}, async (t) => {
  for (const needsExtras of [(anna) => anna.export("html", wave, { fps: 5 }), (anna) => anna.capture({})]) {
    const anna = await (await open(t)).character();
    const done = [];
    const steps = [needsExtras(anna), anna.perform(wave), anna.remove()];
    await Promise.all(steps.map((step, index) => step.then(() => done.push(index))));
    assert.deepEqual(done, [0, 1, 2]);
  }
});

test("the rules of another language come when a text needs them", {}, async (t) => {
  for (const text of ["La casa es enorme.", "那个房子非常巨大。"]) {
    const plan = await (await (await open(t)).character()).perform(text);
    assert.ok(plan.gestures.some((gesture) => gesture.lexeme === "BIG"), text);
  }
});

test("any text can be the first to need the rules and the parser of Markdown", {}, async (t) => {
  for (const text of ["Drink tea", "Drink *tea*", "# Drink tea", "1. Drink\n2. tea", "<p>Drink tea</p>"]) {
    const plan = await (await (await open(t)).character()).perform(text);
    assert.deepEqual(plan.words.map((word) => word.text), ["Drink", "tea"]);
  }
});

test("each command of capture can be the first to need the extras", {}, async (t) => {
  const [tracked, recorded] = [await (await open(t)).character(), await (await open(t)).character()];
  await assert.rejects(tracked.track({ time: 0, bodies: [] }), /name the tracker's device/);
  await assert.rejects(recorded.record(true), /no tracker to record/);
});

test("the twenty blocks are within a millimetre of the native build", needsCorpus, async (t) => {
  const [pack, blocks] = ["brad_idle03", "blocks"].map((name) => join(corpus, "smartbody", name));
  const files = Object.fromEntries(readdirSync(pack).map((name) => [name, readFileSync(join(pack, name))]));
  const engine = await open(t, { character: { "ChrBrad.sk": files["ChrBrad.sk"] }, packs: [files] });
  const brad = await engine.character();
  const distances = [];
  for (const name of readdirSync(blocks).filter((file) => file.endsWith(".bml"))) {
    const ours = await brad.export("csv", readFileSync(join(blocks, name), "utf8"), { fps: 15 });
    const options = ["--character", join(pack, "ChrBrad.sk"), "--pack", pack, "--fps", "15"];
    distances.push(distanceBetween(await ours.text(), nativeTable("render", join(blocks, name), ...options)));
  }
  t.diagnostic(`at most ${1000 * Math.max(...distances)} mm`);
  assert.ok(distances.length === 20 && Math.max(...distances) < 1e-3);
});

test("so is an avatar that speaks a paragraph live, with Effort", {}, async (t) => {
  const engine = await open(t);
  const scene = await avatarOf(engine);
  const anna = await engine.character(scene, {
    effort: "happy",
    seed: 5,
    settings: { "speech.delay": true },
    targets: { door: [2, 1, 2] },
  });
  await anna.perform(paragraph);
  const options = ["--effort", "happy", "--seed", "5", "--target", "door=2,1,2", "--set", "speech.voice=off"];
  const native = nativeTable("say", paragraph, "--character", join(folder, "avatar.glb"), ...options);
  let time = 0;
  const ours = native
    .trim()
    .split("\n")
    .map((row, index) => {
      const [due, joint] = row.split(",");
      if (index === 0) return row;
      if (index === 1 || Math.round(due * 60) > time)
        anna.update(Math.round(due * 60) - time === 1 ? 1 / 60 : 0);
      time = Math.round(due * 60);
      return scene.getObjectByName(joint).getWorldPosition(new three.Vector3()).toArray().join();
    });
  const distance = distanceBetween(ours.join("\n"), native);
  t.diagnostic(`at most ${1000 * distance} mm in ${anna.time} s`);
  assert.ok(anna.time > 10 && distance < 1e-3);
});

test("streamed text follows its timings and its audio, gives feedback, and is interrupted", {}, async (t) => {
  const engine = await open(t);
  const scene = await avatarOf(engine);
  const anna = await engine.character(scene);
  const strokes = [];
  anna.on(
    "feedback",
    ({ id, xml }) => id.endsWith(":stroke") && strokes.push(Number(/globalTime="(.*?)"/.exec(xml)[1])),
  );
  assert.deepEqual(await anna.stream("Well now [WAVE ri"), []);
  await anna.stream("ght] hello my friend");
  const [{ id }] = await anna.finish();
  const words = ["Well", "now", "hello", "my", "friend"].map((word, i) => ({ word, start: i, end: i + 0.5 }));
  await anna.addTimings(id, { words });
  await run(anna, 1);
  await anna.audioStarted(id);
  await run(anna, 2.4);
  assert.ok(heightOf(scene, "rightHand") > 1.3);
  assert.equal(await anna.interrupt(), "hello");
  assert.ok(
    strokes.some((time) => Math.abs(time - 3.1) < 0.3),
    String(strokes),
  );
  await run(anna, 2);
  assert.ok(heightOf(scene, "rightHand") < 1);
});

test("a page's own lip sync survives under a mask, on VRM 0.x and 1.0", {}, async (t) => {
  const engine = await open(t);
  for (const [version, mask, survives] of [
    [0, "mouth", true],
    [1, "mouth", true],
    [1, "", false],
  ]) {
    const vrm = await avatarOf(engine, version);
    const anna = await engine.character(vrm, { mask });
    await anna.perform("Ah, a large calm father.");
    vrm.expressionManager.setValue("aa", 0.37);
    await run(anna, 2, () => vrm.update(1 / 60));
    assert.equal(vrm.expressionManager.getValue("aa") === 0.37, survives);
  }
});

test("MediaPipe's landmarks drive an avatar, and their recording is exported", {}, async (t) => {
  const engine = await open(t);
  const scene = await avatarOf(engine);
  const anna = await engine.character(scene);
  // The left side, with Y down: ear, shoulder, elbow, wrist, hip, knee, ankle. The right arm is raised.
  const left = {
    7: [0.08, -0.68],
    11: [0.18, -0.5],
    13: [0.22, -0.22],
    15: [0.24, 0.02],
    23: [0.1, 0],
    25: [0.1, 0.42],
    27: [0.1, 0.84],
  };
  const raised = { 14: [-0.36, -0.7], 16: [-0.4, -0.95] };
  const poseWorldLandmarks = Array.from({ length: 33 }, (_, i) => {
    const point = raised[i] ?? left[i] ?? (left[i - 1] && [-left[i - 1][0], left[i - 1][1]]);
    return { x: point?.[0] ?? 0, y: point?.[1] ?? 0, z: 0, visibility: point ? 1 : 0 };
  });
  await anna.capture({ device: "mediapipe" });
  await anna.record(true);
  await run(anna, 2, (frame) => anna.track(fromMediaPipe({ poseWorldLandmarks }, frame / 60)));
  assert.ok(heightOf(scene, "rightHand") > heightOf(scene, "head") && heightOf(scene, "leftHand") < 1.1);
  assert.match(await (await anna.export("bvh", await anna.record(false))).text(), /Frames: 120\b/);
});

test("it exports each format but video", {}, async (t) => {
  const anna = await (await open(t)).character();
  const exported = async (format) =>
    Buffer.from(await (await anna.export(format, wave, { fps: 10 })).arrayBuffer());
  assert.deepEqual(await validationErrors(written("wave.glb", await exported("glb"))), []);
  const marks = {
    vrma: "VRMC_vrm_animation",
    bvh: "MOTION",
    png: "IHDR",
    html: '<script id="glb"',
    xml: "w:g:stroke",
    json: '"played"',
  };
  for (const [format, mark] of Object.entries(marks))
    assert.ok((await exported(format)).includes(mark), format);
  await assert.rejects(exported("mp4"), /only the native gestura program and its server write video/);
});

test("numbers are the same however they are written", {}, async (t) => {
  const anna = await (await open(t)).character();
  const planOf = async (stroke) => (await anna.export("json", wave.replace('"1"', `"${stroke}"`))).text();
  const plain = await planOf("1.25");
  assert.match(plain, /"stroke": ?1\.25\b/);
  for (const stroke of ["125e-2", "0.000125e4", "1.250000000000000000000000001"])
    assert.equal(await planOf(stroke), plain);
});

test("an error is an exception with its message, and leaves the engine usable", {}, async (t) => {
  const engine = await open(t);
  const anna = await engine.character();
  for (let round = 0; round < 300; round++) {
    await assert.rejects(
      anna.perform("<bml>\n<gesture lexeme=WAVE/></bml>"),
      (error) => error instanceof GesturaError && error.line === 2,
    );
  }
  await assert.rejects(anna.set({ effort: "puhch" }), /puhch.*punch/);
  await assert.rejects(
    anna.perform(`{"behaviors": ${"[".repeat(99_999)}${"]".repeat(99_999)}}`),
    GesturaError,
  );
  await assert.rejects(engine.character(new three.Group()), GesturaError);
  await assert.rejects(
    loadEngine({ packs: [{ "pack.json": '{"version": 1,\n"gestures": [}' }] }),
    /pack.json:2/,
  );
  assert.throws(() => anna.update(NaN), /clock only runs forwards/);
  assert.equal((await anna.perform(wave)).gestures[0].status, "played");
  engine.close();
  await assert.rejects(anna.perform(wave), /has ended/);
});

test("making and dropping a thousand characters leaves memory flat", {}, async (t) => {
  let memory;
  const { instantiate } = WebAssembly;
  t.mock.method(WebAssembly, "instantiate", async (...given) => {
    const instance = await instantiate(...given);
    if (instance.exports.step) ({ memory } = instance.exports); // The core, and not the extras.
    return instance;
  });
  const engine = await open(t);
  const scene = await avatarOf(engine);
  const sizes = [];
  for (let count = 0; count < 1000; count++) {
    const character = await engine.character(count % 50 === 0 ? scene : undefined);
    await character.perform(wave);
    character.update(1);
    await character.remove();
    sizes.push(memory.buffer.byteLength);
  }
  t.diagnostic(`${sizes[50]} bytes, and then ${sizes.at(-1)}`);
  assert.equal(sizes.at(-1), sizes[50]);
});

test("npx gestura has the native program's commands, flags and exit statuses", {}, () => {
  const both = (...words) =>
    [[process.execPath, join(installed, "bin.js")], [program]].map(([command, ...first]) => {
      const { status, stdout, stderr } = spawnSync(command, [...first, ...words], {
        cwd: folder,
        encoding: "utf8",
        input: "Well, [ＷＡＶＥ] hello there.",
      });
      const output = words.includes("-o") && status === 0 && readFileSync(join(folder, words.at(-1)), "utf8");
      return { status, stdout, stderr, output };
    });
  written("wäve 1.bml", wave);
  const tables = [
    [
      "render",
      "wäve 1.bml@0.5",
      join(root, "examples/hello.bml"),
      "--set",
      "speech.voice=off",
      "--shape",
      "reach=1",
      "-o",
      "a.bvh",
      "-o",
      "new/a.csv",
    ],
    ["say", paragraph, "--set", "speech.voice=off", "--fps", "10", "-o", "a.csv"],
    ["say", "--file", "-", "--set", "speech.voice=off", "--strict", "--fps", "10", "-o", "a.csv"],
    ["convert", "a.bvh", "--character", "mannequin", "--mirror", "-o", "a.csv"],
  ];
  for (const words of tables) {
    const [ours, native] = both(...words);
    assert.deepEqual([ours.status, ours.stderr], [0, native.stderr], words[0]);
    assert.ok(distanceBetween(ours.output, native.output) < 1e-3, words[0]);
  }
  for (const words of [
    ["list", "--json"],
    ["inspect", "a.bvh"],
    ["render", "absent.bml", "-o", "a.glb"],
    ["convert", "a.bvh", "-o", "absent/../a.bvh"],
    ["say", "Hi", "--sed", "1"],
  ]) {
    assert.deepEqual(...both(...words));
  }
  assert.match(both("render", "wäve 1.bml", "-o", "a.html")[0].output, /<script id="glb"/);
});
