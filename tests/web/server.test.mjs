import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { three } from "../../web/test_packages.js";
import { program, render, serve } from "./program.mjs";
import { call, decodePoses, exercised, ok, open, openApi, until } from "./server_client.mjs";

let server;
before(async () => (server = await serve()));
after(async () => assert.equal(await server.stop(), 0, server.log()));

const wave = '<bml id="w"><gesture id="g" lexeme="WAVE" mode="RIGHT_HAND" stroke="1.1"/></bml>';
const post = (character, command, body) => ok(server, "POST", `/characters/${character}/${command}`, body);
const make = (name, body = {}) => ok(server, "PUT", `/characters/${name}`, body);
const nodesOf = (glb) => JSON.parse(glb.subarray(20, 20 + glb.readUInt32LE(12))).nodes;

/** Forward kinematics over the model's own nodes. */
function positionOf(bone, pose, rig, nodes) {
  const position = new three.Vector3();
  for (let joint = rig.humanoid[bone]; joint >= 0; joint = rig.joints[joint].parent) {
    const node = nodes[rig.joints[joint].node];
    position
      .applyQuaternion(new three.Quaternion(...(pose.rotations.get(joint) ?? node.rotation ?? [0, 0, 0, 1])))
      .add(new three.Vector3(...(pose.translations.get(joint) ?? node.translation ?? [0, 0, 0])));
  }
  return position;
}

async function locator({ rig }) {
  const nodes = nodesOf(await ok(server, "GET", `/rigs/${rig.name}/model`));
  return (bone, pose) => positionOf(bone, pose, rig, nodes);
}

/** A Kinect v1 that sees somebody two metres off, with the right arm `lift` radians out from hanging. */
function trackedBody(lift) {
  const right = (along) => [0.18 + along * Math.sin(lift), 0.42 - along * Math.cos(lift), -0.1 * along];
  const left = (along) => [-0.18 - 0.1 * along, 0.42 - along, -0.1 * along];
  const arm = (side) => [0, 0.29, 0.54, 0.62].map(side);
  const leg = (x) => [
    [x, -0.06, 0],
    [x, -0.5, -0.02],
    [x, -0.92, 0],
    [x, -0.98, -0.12],
  ];
  const trunk = [
    [0, 0, 0],
    [0, 0.08, 0],
    [0, 0.48, 0],
    [0, 0.68, 0],
  ];
  const points = [...trunk, ...arm(left), ...arm(right), ...leg(-0.09), ...leg(0.09)];
  return { id: "72057594037944738", positions: points.map(([x, y, z]) => [x, y, z + 2]) };
}

test("it serves the studio, its health, its own description and the lexicon", async () => {
  assert.match(String(await ok(server, "GET", "/")), /<title>[^<]*Gestura/);
  assert.equal((await ok(server, "GET", "/health")).characters, 1);
  assert.equal((await call(server, "HEAD", "/health")).bytes.length, 0);
  assert.deepEqual(await ok(server, "GET", "/openapi.json"), openApi);
  assert.deepEqual(
    await ok(server, "GET", "/gestures"),
    JSON.parse(execFileSync(program, ["list", "--json"])),
  );
  assert.match(String(await ok(server, "GET", "/prompt")), /\[WAVE\]/);
  assert.ok(String(await ok(server, "GET", "/prompt/brief")).split(/\s+/).length < 330);
});

test("perform takes BML, JSON and text, and answers with the plan", async () => {
  const block = { version: 1, behaviors: [{ kind: "gesture", lexeme: "WAVE", stroke: 1.1 }] };
  for (const body of [wave, `\uFEFF\r\n${wave}`, block, { script: block }, { script: wave }]) {
    await make("plans");
    const { gestures, time } = await post("plans", "perform", body);
    assert.deepEqual([gestures.length, gestures[0].lexeme, gestures[0].status], [1, "WAVE", "played"]);
    assert.ok(Math.abs(gestures[0].sync.stroke - time - 1.1) < 1e-5);
  }
  await make("plans");
  for (const delay of [false, true]) {
    await make("plans", { settings: delay ? { "speech.delay": true } : {} });
    const { time, words, gestures } = await post("plans", "perform", "[WAVE] Hello there!");
    assert.equal(words[0].start - time > 0.5, delay);
    assert.deepEqual([gestures[0].lexeme, gestures[0].status], ["WAVE", "played"]);
  }
  await make("plans");
  const spoken = await post("plans", "perform", "It is really very [BIG] huge.");
  assert.deepEqual(
    spoken.words.map(({ text }) => text),
    ["It", "is", "really", "very", "huge"],
  );

  await make("plans");
  const timings = {
    words: [
      { word: "So", start: 0.2, end: 0.5 },
      { word: "huge", start: 2, end: 2.5 },
    ],
  };
  const { gestures, words, time } = await post("plans", "perform", { text: "So [BIG] huge", timings });
  assert.ok(Math.abs(words[1].start - time - 2) < 1e-5);
  assert.ok(Math.abs(gestures.find(({ lexeme }) => lexeme === "BIG").sync.stroke - time - 2.1) < 0.3);
});

test("errors and warnings give their line, and a bad script gives BML feedback", async (t) => {
  const client = await open(t, server);
  await client.command("subscribe", { poses: false });
  const broken = await call(
    server,
    "POST",
    "/characters/default/perform",
    "<bml>\n<head/>\n<gesture lexeme=WAVE/>\n</bml>",
  );
  assert.deepEqual([broken.status, broken.json.error.line], [400, 3]);
  assert.match((await client.event({ element: "warningFeedback" })).xml, /PARSING_FAILURE/);
  for (const script of ['<bml>\n<gesture lexeme="WAEV"/></bml>', "Fine.\nNow [WAEV] this."]) {
    const { warnings } = await post("default", "render", script);
    assert.deepEqual(
      warnings.map(({ line }) => line),
      [2],
    );
    assert.match(warnings[0].message, /WAEV/);
  }
  const misspelt = await call(server, "POST", "/characters/default/set", { efort: "punch" });
  assert.match(misspelt.json.error.message, /"efort" is unknown.*effort/);
});

test("the stream has the poses that the program bakes, with feedback and the plan", async (t) => {
  const client = await open(t, server);
  const character = await client.command("create", { character: "waver", settings: { restraint: 0.999 } });
  const locate = await locator(character);
  await client.command("subscribe", { character: "waver" });
  const { time } = await post("waver", "perform", wave);
  await client.event({ type: "feedback", id: "w:end" });
  assert.equal(client.events.find(({ type }) => type === "character").id, character.id);
  assert.equal((await client.event({ type: "plan" })).plan.gestures[0].id, "w:g");
  await client.event({ element: "syncPointProgress", id: "w:g:stroke" });

  const script = join(server.folder, "wave.bml");
  const table = join(server.folder, "wave.csv");
  writeFileSync(script, wave);
  execFileSync(program, ["render", `${script}@${time}`, "--set", "restraint=0.999", "-o", table]);
  const rows = readFileSync(table, "utf8")
    .split("\n")
    .map((row) => row.split(","));
  const baked = rows
    .filter((row) => row[1] === "rightHand")
    .map((row) => new three.Vector3(...row.slice(2).map(Number)));
  const during = client.poses.filter((pose) => pose.time > time && pose.time < time + 2.5);
  assert.ok(during.length > 10 && Math.max(...during.map((pose) => locate("rightHand", pose).y)) > 1.3);
  for (const pose of during)
    assert.ok(locate("rightHand", pose).distanceTo(baked[Math.round(pose.time * 60)]) < 1e-3);
});

test("a mask leaves its joints and weights out of the stream", async (t) => {
  const client = await open(t, server);
  const listed = async (name, settings) => {
    const { id, rig } = await client.command("create", { character: name, settings, temporary: true });
    await client.command("subscribe", { character: name });
    const { time } = await client.command("perform", {
      character: name,
      text: "Ah, what a marvellous large father.",
    });
    const pose = await until(() => client.poses.find((one) => one.id === id && one.time > time + 1.5));
    const jaw = rig.face.findIndex((channel) => /^(viseme_)?aa$/.test(channel.name));
    return [
      pose.face.has(jaw),
      pose.rotations.has(rig.humanoid.leftLowerLeg),
      pose.rotations.has(rig.humanoid.leftHand),
    ];
  };
  const both = await Promise.all([listed("whole", {}), listed("masked", { mask: "mouth,lowerBody" })]);
  assert.deepEqual(both, [
    [true, true, true],
    [false, false, true],
  ]);
});

test("speech is sent as sound, and an interrupt ends it", async (t) => {
  const client = await open(t, server);
  await make("speaker");
  await client.command("subscribe", { character: "speaker", sound: true });
  const text = "One two three four five six seven eight nine ten, ".repeat(6);
  const { words } = await post(
    "speaker",
    "perform",
    `<bml id="s"><speech id="t"><text>${text}</text></speech></bml>`,
  );
  const sound = await client.event({ type: "sound", id: "s:t" });
  const wav = Buffer.from(sound.wav, "base64");
  assert.ok(Math.abs(wav.readUInt32LE(40) / wav.readUInt32LE(28) - (sound.end - sound.start)) < 0.01);

  await until(() => client.poses.at(-1)?.time > words[1].start);
  const { lastWord } = await post("speaker", "interrupt");
  const cut = await until(() => client.events.find((event) => event.type === "sound" && !event.wav));
  assert.equal(lastWord, words.findLast(({ start }) => start <= cut.end).text);
  assert.ok(cut.end < sound.end - 1);
});

test("streamed text becomes sentences, and gestures when their audio starts", async (t) => {
  const client = await open(t, server);
  await make("agent");
  await client.command("subscribe", { character: "agent" });
  assert.deepEqual((await post("agent", "stream", { text: "Well then [WA" })).sentences, []);
  const { sentences } = await post("agent", "stream", { text: "VE] hello there", finish: true });
  assert.deepEqual(sentences, [{ id: 1, text: "Well then hello there" }]);
  const words = ["Well", "then", "hello", "there"].map((word, i) => ({
    word,
    start: 0.6 * i,
    end: 0.6 * i + 0.5,
  }));
  await post("agent", "timings", { sentence: 1, timings: { words } });
  await post("agent", "audio", { state: "started", sentence: 1 });
  await until(() => client.events.some(({ xml }) => /lexeme="WAVE"/.test(xml)));
  for (const state of ["paused", "resumed", "ended"]) await post("agent", "audio", { state });
  assert.equal(
    (await call(server, "POST", "/characters/agent/audio", { state: "started", sentence: 9 })).status,
    400,
  );
});

test("set changes Effort, Shape, emotion and targets, or nothing", async (t) => {
  const client = await open(t, server);
  const locate = await locator(await make("moody"));
  await client.command("subscribe", { character: "moody" });
  const upright = locate("head", await until(() => client.poses.at(-1))).y;
  await post("moody", "set", { emotion: "sad", attention: "listening" });
  await until(() => locate("head", client.poses.at(-1)).y < upright - 0.015);

  await post("moody", "set", {
    emotion: "",
    effort: "time=1",
    shape: "reach=0.5",
    targets: { door: [2, 1, 2] },
  });
  const refused = await call(server, "POST", "/characters/moody/set", {
    effort: "time=-1",
    targets: { far: [1e8, 0, 0] },
  });
  assert.equal(refused.status, 400);
  const pointing = '<bml><pointing id="p" target="door" start="0.5"/></bml>';
  const [{ status, manner }] = (await post("moody", "perform", pointing)).gestures;
  assert.deepEqual([status, manner.left.time, manner.left.reach], ["played", 1, 0.5]);
  assert.equal((await post("moody", "render", pointing)).plan.gestures[0].status, "played");
});

test("set changes the busy and the dominant hand and the weights, or nothing", async (t) => {
  const client = await open(t, server);
  const locate = await locator(await make("waiter"));
  await client.command("subscribe", { character: "waiter" });
  const handOfWave = async (settings) => {
    await post("waiter", "interrupt");
    await post("waiter", "set", { settings });
    return (await post("waiter", "perform", '<gesture lexeme="WAVE" stroke="1.5"/>')).gestures.at(-1).hand;
  };
  assert.equal(await handOfWave({ dominantHand: "left" }), "LEFT_HAND");
  assert.equal(await handOfWave({ busyHand: "left" }), "RIGHT_HAND");
  await client.event({ type: "style", busyHand: "left", dominantHand: "left" });

  for (const [settings, cause] of [
    [{ busyHand: "none", mask: "head" }, /mask is fixed/],
    [{ busyHand: "none", "weight.arms": 2 }, /from 0 to 1/],
  ])
    assert.match((await client.ask("set", { character: "waiter", settings })).error.message, cause);
  assert.equal((await ok(server, "GET", "/characters/waiter")).busyHand, "left");
  assert.equal(await handOfWave({}), "RIGHT_HAND");

  await post("waiter", "interrupt");
  await post("waiter", "perform", '<gesture lexeme="WAVE" stroke="1" poststroke_hold="100"/>');
  await until(() => locate("rightHand", client.poses.at(-1)).y > 1.3);
  await post("waiter", "set", { settings: { "weight.rightArm": 0 } });
  await until(() => locate("rightHand", client.poses.at(-1)).y < 1);
});

test("characters come and go, and a temporary one goes with its connection", async (t) => {
  const [watcher, owner] = [await open(t, server), await open(t, server)];
  await watcher.command("subscribe", { character: "*", poses: false });
  const name = 'Zoë <b> "50%"';
  const path = `/characters/${encodeURIComponent(name)}`;
  const { id } = await owner.command("create", { character: name, temporary: true });
  assert.equal((await watcher.event({ type: "character", character: name })).id, id);
  assert.equal((await ok(server, "GET", path)).name, name);
  owner.socket.terminate();
  await watcher.event({ type: "removed", character: name });
  assert.equal((await call(server, "GET", path)).status, 404);

  await make("brief");
  await ok(server, "DELETE", "/characters/brief");
  const { characters } = await ok(server, "GET", "/characters");
  assert.ok(characters[0].name === "default" && !characters.some((one) => one.name === "brief"));
  assert.equal((await call(server, "DELETE", "/characters/default")).status, 409);
  assert.equal(watcher.poses.length, 0);
});

test("an uploaded rig is performed, and goes when it is deleted and unused", async (t) => {
  const bvh = readFileSync(render(t, { script: wave }, ["bvh"]).bvh);
  const rig = await ok(server, "PUT", "/rigs/bones.bvh", bvh);
  assert.equal(rig.joints[rig.humanoid.rightHand].name, "rightHand");
  const locate = await locator(await make("bones", { rig: "bones.bvh" }));
  const { poses, plan, fps } = await post("bones", "render", { script: wave, fps: 20 });
  const frames = decodePoses(Buffer.from(poses, "base64"));
  assert.equal(frames.length, Math.round(plan.duration * fps) + 1);
  assert.ok(locate("rightHand", frames[22]).y > locate("rightUpperArm", frames[22]).y);
  assert.deepEqual([...frames[0].rotations.keys()], [...frames.at(-1).rotations.keys()]);

  await ok(server, "DELETE", "/rigs/bones.bvh");
  assert.equal((await ok(server, "GET", "/rigs/bones.bvh")).revision, rig.revision);
  await ok(server, "DELETE", "/characters/bones");
  assert.deepEqual((await ok(server, "GET", "/rigs")).rigs, ["default"]);
});

test("exports are the program's own files", async (t) => {
  const script = '<bml><speech><text>Hi</text></speech><head lexeme="NOD"/></bml>';
  const extensions = ["csv", "arkit.csv", "tsv", "bvh", "wav"];
  const files = render(t, { script, options: ["--seed", "3"] }, extensions);
  const exported = (format) =>
    post("default", `export/${format}`, { script, fps: format === "mp4" ? 2 : 30, seed: 3 });
  for (const extension of extensions)
    assert.ok((await exported(extension)).equals(readFileSync(files[extension])), extension);
  const compact = await post("default", "export/vrma", { script, fps: 30, compact: true });
  assert.ok(compact.includes('"normalized":true') && compact.length < (await exported("vrma")).length);
  const marks = {
    glb: "glTF",
    vrma: "VRMC_vrm_animation",
    png: "IHDR",
    html: "<!doctype",
    mp4: "ftyp",
    srt: "\nHi\n",
    vtt: "WEBVTT",
    xml: "blockProgress",
  };
  for (const [format, mark] of Object.entries(marks))
    assert.ok((await exported(format)).includes(mark), format);
  const staged = { script, fps: 1, camera: "wide", background: "transparent" };
  for (const [format, mark] of Object.entries({ webm: "webm", mov: "ftypqt", html: '"background":[0' }))
    assert.ok((await post("default", `export/${format}`, staged)).includes(mark), format);
  assert.equal((await call(server, "POST", "/characters/default/export/mp4", staged)).status, 400);
  const clip = await post("default", "export/glb", { script, name: "greet", settings: { "clip.leadIn": 0.75 } });
  assert.ok(clip.includes('"name":"greet"') && clip.includes('"audioStart":0.75'));
  assert.equal((await exported("json")).words[0].text, "Hi");
  assert.equal((await call(server, "POST", "/characters/default/export/exe", script)).status, 404);
});

test("sync points are saved in the user's pack, and count live and in the program", async () => {
  const sync = { ready: 0.7, strokeStart: 1.1, stroke: 1.52, strokeEnd: 1.9, relax: 2.1 };
  const backwards = await call(server, "POST", "/pack/sync", {
    animation: "wave",
    sync: { ...sync, stroke: 0.1 },
  });
  assert.equal(backwards.status, 400);
  assert.ok(!existsSync(join(server.folder, "my-gestures")));
  await ok(server, "POST", "/pack/sync", { animation: "wave", sync: { ...sync, stroke: 1.2 } });
  await ok(server, "POST", "/pack/sync", { animation: "wave", sync });

  const pack = join(server.folder, "my-gestures");
  assert.deepEqual(JSON.parse(readFileSync(join(pack, "pack.json"))).retimed, [
    { name: "wave", pack: "builtin", sync },
  ]);
  const live = (await post("default", "perform", '<gesture lexeme="WAVE"/>')).gestures.at(-1).sync;
  assert.ok(Math.abs(live.stroke - live.strokeStart - 0.42) < 0.01);
  const [script, plan] = ["a.bml", "a.json"].map((name) => join(server.folder, name));
  writeFileSync(script, '<animation name="wave"/>');
  execFileSync(program, ["render", script, "--pack", pack, "--plan", plan]);
  assert.deepEqual(JSON.parse(readFileSync(plan)).gestures[0].sync, { start: 0, ...sync, end: 3 });
});

test("tracker frames drive a character, are recorded, and become a gesture", async (t) => {
  const client = await open(t, server);
  const character = "puppet";
  const locate = await locator(await make(character));
  await client.command("subscribe", { character, capture: true });
  assert.match((await client.ask("track", { character, bodies: [] })).error.message, /capture/);
  assert.equal((await post(character, "capture", { device: "kinect-v1" })).state, "detecting");
  await until(async () => {
    await post(character, "track", { bodies: [trackedBody(2.6)] });
    const pose = client.poses.at(-1);
    return pose && locate("rightHand", pose).y > locate("head", pose).y && locate("leftHand", pose).y < 1.1;
  });
  const seen = client.events.findLast(({ type }) => type === "capture");
  assert.deepEqual([seen.tracking, seen.points[8], seen.parents[9]], [true, [-0.18, 0.42, -2, 2], 8]);

  await post(character, "record", { on: true });
  for (let frame = 0; frame < 150; frame++) {
    const lift = 0.1 + 2 * Math.sin(Math.PI * Math.min(1, Math.max(0, (frame - 50) / 60))) ** 2;
    client.socket.send(
      JSON.stringify({ type: "track", character, time: 1000 + frame / 30, bodies: [trackedBody(lift)] }),
    );
  }
  await client.command("capture", { character });
  const { take, frames, start } = await post(character, "record", { on: false });
  assert.equal(start, 1000);
  assert.deepEqual([frames, (await ok(server, "GET", "/takes")).takes], [150, [take]]);
  assert.equal(
    JSON.parse(String(await ok(server, "GET", `/takes/${take}`)).split("\n")[1]).bodies[0].id,
    "72057594037944738",
  );
  assert.ok(Math.abs((await post(character, "render", { take })).plan.duration - 149 / 30) < 0.02);

  const { learned } = await ok(server, "POST", "/pack/learn", { take, lexeme: "FLAP" });
  assert.deepEqual([learned.length, learned[0].hand], [1, "RIGHT_HAND"]);
  const { gestures } = await post(
    "default",
    "perform",
    '<bml composition="APPEND"><gesture lexeme="FLAP"/></bml>',
  );
  assert.deepEqual([gestures.at(-1).status, gestures.at(-1).pack], ["played", "my-gestures"]);
});

test("a tracked hand and face need no body, and are recorded", async (t) => {
  const client = await open(t, server);
  const character = "signer";
  const locate = await locator(await make(character));
  await client.command("subscribe", { character });
  await post(character, "capture", { device: "mediapipe", parts: { fingers: true, face: true } });
  const positions = Array.from({ length: 21 }, (_, i) =>
    i === 0 ? [0, 0, 0] : [0.02 * Math.floor((i - 9) / 4), -0.08 - 0.03 * ((i - 1) % 4), 0],
  );
  const leftHand = { positions, states: positions.map(() => 2), orientations: positions.map(() => null) };
  const face = { weights: { _neutral: 1, jawOpen: 0.5 }, orientation: [0, 0, 0, 1], points: Array(22).fill(null) };
  await post(character, "record", { on: true });
  await until(async () => {
    await post(character, "track", { bodies: [{ leftHand, face }] });
    const pose = client.poses.at(-1);
    return pose && locate("leftHand", pose).y > locate("rightHand", pose).y + 0.3;
  });
  const { take } = await post(character, "record", { on: false });
  const [body] = JSON.parse(String(await ok(server, "GET", `/takes/${take}`)).split("\n")[1]).bodies;
  assert.deepEqual([body.leftHand.positions.length, body.face.weights[24]], [21, 0.5]);
  await ok(server, "DELETE", `/takes/${take}`);
  const refusal = await client.ask("track", { character, bodies: [{ rightHand: { positions: [[0, 0, 0]] } }] });
  assert.match(refusal.error.message, /1 joints in a hand, and mediapipe has 21/);
});

test("a character carries on through changes of the pack, and then has the new gestures", async (t) => {
  const client = await open(t, server);
  const character = "orator";
  const { id } = await make(character);
  await client.command("subscribe", { character, capture: true });
  const [take] = (await ok(server, "GET", "/takes")).takes;
  const feedback = (pattern) => until(() => client.events.find(({ xml }) => pattern.test(xml)), `${pattern}`);
  const lexemesOf = async (text) => {
    const { sentences, warnings } = await post(character, "stream", { text, finish: true });
    assert.deepEqual(warnings, []);
    const words = sentences[0].text.split(" ").map((word, i) => ({ word, start: 2 * i, end: 2 * i + 1 }));
    await post(character, "timings", { sentence: sentences[0].id, timings: { words } });
    await client.command("audio", { character, state: "started", sentence: sentences[0].id });
    const { plan } = client.events.findLast(({ type }) => type === "plan");
    await post(character, "interrupt");
    return [sentences[0].text, plan.gestures.filter(({ pack }) => pack === "my-gestures").at(-1)?.lexeme];
  };

  await post(character, "capture", { device: "kinect-v1", parts: { leftArm: false, rightArm: false } });
  const { calibration } = await until(async () => {
    await post(character, "track", { bodies: [trackedBody(Math.PI / 2)] });
    return client.events.findLast(({ state }) => state === "calibrated");
  });
  await post(character, "stream", { text: "Look at the " });
  const speech =
    "<speech id='s'><text>This sentence goes on for a good while, whatever is saved.</text></speech>";
  await post(character, "perform", `<bml id="now">${speech}</bml>`);
  await post(character, "perform", '<bml id="next" composition="APPEND"><gesture id="g" lexeme="FLAP"/></bml>');

  // The queued block's own gesture leaves the pack.
  await ok(server, "POST", "/pack/delete", { lexeme: "FLAP" });
  await ok(server, "POST", "/pack/learn", { take, lexeme: "SOAR", words: ["albatross"] });
  await until(() => client.events.filter(({ type }) => type === "character").length === 3);
  assert.ok(client.events.every((event) => event.type !== "character" || event.id === id));
  assert.deepEqual((await post(character, "capture", {})).calibration, calibration);
  await feedback(/id="next:g:stroke"/);
  await feedback(/id="next:end"/);
  assert.ok(!client.events.some(({ xml }) => /INTERRUPTED|REVOKED|warningFeedback/.test(xml)));

  assert.deepEqual(await lexemesOf("big albatross there"), ["Look at the big albatross there", "SOAR"]);
  assert.deepEqual(await lexemesOf("Up it [SOAR] goes"), ["Up it goes", "SOAR"]);
  const said = await post(character, "perform", "And then we all saw a great albatross there.");
  assert.ok(said.gestures.some(({ lexeme }) => lexeme === "SOAR"));

  await ok(server, "POST", "/pack/delete", { lexeme: "SOAR" });
  await ok(server, "POST", "/pack/learn", { take, lexeme: "FLAP" });
});

test("what was saved in the pack is listed, and can be taken out again", async () => {
  assert.deepEqual(await ok(server, "GET", "/pack"), { learned: ["FLAP"], speakers: [], retimed: ["wave"] });
  const [take] = (await ok(server, "GET", "/takes")).takes;
  const again = await call(server, "POST", "/pack/learn", { take, lexeme: "flap", replace: false });
  assert.deepEqual([again.status, again.json.error.message], [409, "learning flap again would replace FLAP"]);
  await ok(server, "POST", "/pack/delete", { lexeme: "FLAP" });
  await ok(server, "POST", "/pack/restore", { animation: "wave" });
  await ok(server, "DELETE", `/takes/${take}`);
  assert.deepEqual(await ok(server, "GET", "/pack"), { learned: [], speakers: [], retimed: [] });
  assert.equal((await call(server, "DELETE", "/takes/..%2Fpack.json")).status, 404);
  assert.deepEqual((await ok(server, "GET", "/takes")).takes, []);
});

test("a take is uploaded whole, and has its sound until it is deleted", async () => {
  const linesOf = (device, times) =>
    [{ format: "gestura-take", version: 1, device }, ...times.map((time) => ({ time, bodies: [trackedBody(1)] }))]
      .map((line) => `${JSON.stringify(line)}\n`)
      .join("");
  const times = Array.from({ length: 31 }, (_, frame) => 5 + frame / 30);
  const { take, frames, duration } = await ok(server, "POST", "/takes", linesOf("kinect-v1", times));
  assert.deepEqual([frames, duration, (await ok(server, "GET", "/takes")).takes], [31, 1, [take]]);
  const sound = `/takes/${take}/sound`;
  assert.match((await call(server, "GET", sound)).json.error.message, /has no sound/);
  assert.equal((await post("default", "render", { take })).sound, undefined);

  const wav = await post("default", "export/wav", { text: "Hi." });
  await ok(server, "PUT", sound, wav);
  assert.deepEqual(await ok(server, "GET", sound), wav);
  const heard = await post("default", "export/wav", { take });
  const most = (file) => file.subarray(44, Math.floor(0.9 * heard.length));
  assert.ok(most(wav).some(Boolean) && most(heard).equals(most(wav)));
  assert.equal((await post("default", "render", { take })).sound, heard.toString("base64"));
  await ok(server, "PUT", sound, Buffer.concat([wav.subarray(0, 12), Buffer.alloc(40)]));
  assert.match((await post("default", "render", { take })).warnings.at(-1).message, /the take has no sound/);
  for (const [method, path, body, status] of [
    ["POST", "/takes", "", 400],
    ["POST", "/takes", linesOf("kinect-v1", []), 400],
    ["POST", "/takes", linesOf("my-gestures/pack.json", times), 400],
    ["POST", "/takes", linesOf("kinect-v1", [0, 601]), 413],
    ["PUT", sound, "no sound at all", 400],
    ["PUT", "/takes/..%2Fpack.json/sound", wav, 404],
  ]) {
    assert.equal((await call(server, method, path, body)).status, status, `${path} ${body.slice(0, 80)}`);
  }
  await ok(server, "DELETE", `/takes/${take}`);
  assert.deepEqual(readdirSync(join(server.folder, "my-gestures/takes")), []);
});

test("it serves those files of Holistic that the studio needs, and no others", async () => {
  assert.match(String(await ok(server, "GET", "/holistic/holistic.js")), /Holistic/);
  for (const name of ["package.json", "..%2Fpose%2Fpose.js", "holistic.js%00"])
    assert.equal((await call(server, "GET", `/holistic/${name}`)).status, 404, name);
  await assert.rejects(serve(["--holistic", server.folder]), /not there.*npm install @mediapipe\/holistic/);
});

test("a speaker is learned from an uploaded clip, talks at once, and can be deleted", async () => {
  const text = "We moved in last spring, and the roof leaked in a dozen places. Nobody had lived there for years.";
  const made = await call(server, "POST", "/characters/default/export/vrma", { text, speaker: "bossy" });
  const request = { speaker: "boss", takes: [{ clip: made.bytes.toString("base64"), name: "boss.vrma" }] };
  const learned = await ok(server, "POST", "/pack/speaker", request);
  assert.equal(learned.nearest, "bossy");
  assert.match(learned.warnings[0].message, /too short to tell/);
  assert.deepEqual((await ok(server, "GET", "/pack")).speakers, ["boss"]);
  assert.ok((await ok(server, "GET", "/gestures")).speakers.find(({ name }) => name === "boss").phrases > 0);
  assert.ok((await post("default", "render", { text: "Good morning.", speaker: "boss" })).plan.duration > 0.5);
  assert.equal((await call(server, "POST", "/pack/speaker", { ...request, replace: false })).status, 409);
  assert.equal((await call(server, "POST", "/pack/speaker", { speaker: "x", takes: [{ take: "no" }] })).status, 404);
  assert.equal((await call(server, "POST", "/pack/speaker", { speaker: "x", takes: [{}] })).status, 400);
  await ok(server, "POST", "/pack/delete", { speaker: "boss" });
  assert.equal((await call(server, "POST", "/characters/default/render", { text, speaker: "boss" })).status, 400);
});

test("an export with a job's name is followed and cancelled", async () => {
  const script = '<gesture lexeme="WAVE" stroke="100"/>';
  const film = call(server, "POST", "/characters/default/export/mp4?job=film", script);
  await until(async () => (await call(server, "GET", "/exports/film")).json.done > 0);
  await ok(server, "DELETE", "/exports/film");
  assert.equal((await film).status, 409);
  assert.equal((await call(server, "GET", "/exports/film")).status, 404);
});

test("a voice comes in chunks, by the character's own rules", async () => {
  const path = "/characters/voiced";
  await ok(server, "PUT", path, { rules: false, passedTags: ["laughs"] });
  const audio = Buffer.alloc(16000).toString("base64");
  const { warnings } = await ok(server, "POST", `${path}/voice`, { rate: 8000, audio, startsIn: -2, text: "[laughs] [nope] Hi. So" });
  assert.match(warnings.map(({ message }) => message).join("|"), /^[^|]*nope[^|]*$/i);
  assert.equal((await ok(server, "POST", `${path}/voice`, { rate: 8000, interrupt: true })).audioSeconds, 1);
  assert.deepEqual((await ok(server, "POST", `${path}/perform`, { text: "Hello, it is huge!" })).gestures, []);
  const long = await call(server, "POST", `${path}/voice`, { rate: 1000, audio: "AAAA".repeat(30000) });
  assert.equal(long.status, 413);
  await ok(server, "DELETE", path);
});

test("scenes are made, changed, played and removed", async () => {
  const [path, screenplay] = ["/scenes/talk", "@Ben place=1,0\nAnna: Hello, Ben.\nBen: Hello!"];
  const { roles } = await ok(server, "POST", "/roles", screenplay);
  for (const { name, rig, ...setup } of roles) await make(name, { ...setup, rig: rig || "default" });
  await ok(server, "PUT", path, { cast: { Anna: {}, Ben: {} }, targets: { door: [2, 1, 2] } });
  const { cast } = await ok(server, "POST", `${path}/set`, { cast: { Cleo: { character: "default", to: ["Ben"] } } });
  assert.deepEqual(
    cast.map(({ character }) => character),
    ["Anna", "Ben", "default"],
  );
  const { end } = await ok(server, "POST", `${path}/play`, { screenplay });
  const { start } = await ok(server, "POST", `${path}/say`, { name: "Cleo", text: "Hi.", to: "all", pause: 5 });
  assert.ok(start > end + 4 && start < end + 6, `${start} after ${end}`);
  await ok(server, "POST", `${path}/perform`, '<bml characterId="Ben"><gaze target="door"/></bml>');
  const [listed] = (await ok(server, "GET", "/scenes")).scenes;
  assert.ok(listed.busy && Math.abs(listed.cast[1].position[0] - 1) < 0.01);
  await ok(server, "POST", `${path}/interrupt`);
  assert.equal((await ok(server, "GET", path)).busy, false);
  await ok(server, "DELETE", path);
  assert.equal((await call(server, "GET", path)).status, 404);
  for (const { name } of roles) await ok(server, "DELETE", `/characters/${name}`);
});

test("every operation of the OpenAPI file was exercised above", () => {
  const operations = Object.values(openApi.paths)
    .flatMap(Object.values)
    .map(({ operationId }) => operationId);
  assert.deepEqual(
    operations.filter((id) => id && !exercised.has(id)),
    ["webSocket"],
  );
});
