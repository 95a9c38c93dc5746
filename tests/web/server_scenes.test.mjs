// Scenes on the server: what subscribers hear, what is refused, and what a long screenplay costs the frames.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { serve } from "./program.mjs";
import { call, decodePoses, ok, open, until } from "./server_client.mjs";
import { kinectFrame } from "./studio_samples.mjs";

let server;
before(async () => (server = await serve()));
after(async () => assert.equal(await server.stop(), 0, server.log()));

/** A socket with a scene of temporary characters, to all of which it subscribes. */
async function stage(t, scene, names, subscription = {}) {
  const socket = await open(t, server);
  const cast = Object.fromEntries(names.map((name) => [name, { character: `${scene} ${name}` }]));
  for (const { character } of Object.values(cast)) {
    await socket.command("create", { character, temporary: true });
    await socket.command("subscribe", { character, poses: false, ...subscription });
  }
  await socket.command("create", { scene, cast, temporary: true });
  await socket.command("subscribe", { scene });
  return { ...socket, states: () => socket.events.filter(({ type }) => type === "scene") };
}

test("subscribers hear who speaks, each voice before it is due, and where all stand", async (t) => {
  const { command, event, events, states, socket } = await stage(t, "a", ["Anna", "Ben"], { sound: true });
  await command("say", { scene: "a", name: "Anna", text: "Is it you, Ben?" });
  assert.ok(events.some(({ type, wav }) => type === "sound" && wav), "the opening comes with the answer");
  await command("play", { scene: "a", screenplay: "Ben: It is me." });
  await until(() => states().some(({ speaking }) => speaking === "Ben") && !states().at(-1).busy);
  const turns = states().map(({ speaking }) => speaking);
  assert.deepEqual([...new Set(turns)], [null, "Anna", "Ben"]);
  const hasBensVoice = ({ type, character }) => type === "sound" && character === "a Ben";
  assert.ok(events.findIndex(hasBensVoice) < events.findIndex(({ speaking }) => speaking === "Ben"));

  await ok(server, "POST", "/scenes/a/set", { cast: { Ben: { position: [3, 0, 1] } } });
  await until(() => states().at(-1).cast[1].position[0] === 3);
  await command("create", { character: "a Ben", effort: "punch", temporary: true });
  await command("remove", { character: "a Anna" });
  await command("say", { scene: "a", name: "Ben", text: "I am new, and alone." });
  await event({ type: "scene", speaking: "Ben" });
  assert.deepEqual(
    states().at(-1).cast.map(({ name, position }) => [name, position[0]]),
    [["Ben", 3]],
  );
  socket.close();
  await until(async () => (await call(server, "GET", "/scenes/a")).status === 404);
});

test("a tracked character whose voice comes in chunks has the turn", async (t) => {
  const { command, event } = await stage(t, "b", ["Anna", "Me"]);
  const wav = await ok(server, "POST", "/characters/default/export/wav", "Let me tell you about my garden.");
  await command("capture", { character: "b Me", device: "kinect-v1" });
  await command("track", { character: "b Me", ...kinectFrame({ left: 90, right: 90 }) });
  await command("set", { scene: "b", cast: { Me: { to: "Anna" } } });
  const audio = wav.subarray(44).toString("base64");
  await command("voice", { character: "b Me", rate: wav.readUInt32LE(24), audio, finish: true });
  await event({ type: "scene", speaking: "Me" });
});

test("what a scene cannot do is refused, and no file is opened", async (t) => {
  const { ask } = await stage(t, "c", ["Anna", "Ben"]);
  const wav = join(server.folder, "line.wav");
  writeFileSync(wav, await ok(server, "POST", "/characters/default/export/wav", "Hello."));
  writeFileSync(join(server.folder, "anna.glb"), await ok(server, "GET", "/rigs/default/model"));
  const bake = "/characters/default/export/glb";
  for (const [status, cause, method, path, body] of [
    [409, /in a scene/, "PUT", "/scenes/other", { cast: { Anna: { character: "c Anna" } } }],
    [404, /Nobody/, "PUT", "/scenes/c", { cast: { Nobody: {} } }],
    [404, /Dora/, "POST", "/scenes/c/say", { name: "Dora", text: "Hi." }],
    [400, /Dora/, "POST", "/scenes/c/say", { name: "Anna", text: "Hi.", to: "Dora" }],
    [400, /characterId/, "POST", "/scenes/c/perform", "<bml><gaze target='Ben'/></bml>"],
    [400, /is a file/, "POST", "/scenes/c/play", `Anna: Hi.\nBen (audio=${wav}): Hello.`],
    [400, /is a file/, "POST", bake, { screenplay: "Ben (audio=line.wav): Hello." }],
    [404, /no rig "anna.glb"/, "POST", bake, { screenplay: "@Anna rig=anna.glb\nAnna: Hello." }],
    [400, /not in the screenplay/, "POST", bake, { screenplay: "Anna: Hello.", cast: { Ben: "default" } }],
    [413, /longer than/, "POST", "/scenes/c/play", "Anna: Hello.\n".repeat(6000)],
    [413, /longer than/, "POST", bake, { screenplay: "Anna: Hello.\n".repeat(2000) }],
    [413, /would last/, "POST", bake, { screenplay: "Anna: Hello.\nBen (pause 700): Hello." }],
  ]) {
    const answer = await call(server, method, path, body);
    assert.equal(answer.status, status, `${cause}: ${answer.json?.error?.message}`);
    assert.match(answer.json.error.message, cause);
  }
  assert.equal((await ask("play", { scene: "c", screenplay: "Anna: Hi.\nnonsense" })).error.line, 2);
  const { busy, cast } = await ok(server, "GET", "/scenes/c");
  assert.deepEqual([busy, cast.length], [false, 2]);
});

test("a screenplay is rendered and exported on uploaded rigs", async () => {
  await ok(server, "PUT", "/rigs/anna.glb", await ok(server, "GET", "/rigs/default/model"));
  const request = { screenplay: "@Anna rig=anna.glb\nAnna: Hello, Ben.\nBen: Hello!", fps: 10 };
  const { cast, plan, sound } = await ok(server, "POST", "/characters/default/render", request);
  assert.deepEqual(
    cast.map(({ name, rig }) => `${name} ${rig}`),
    ["Anna anna.glb", "Ben default"],
  );
  assert.ok(sound && cast[0].position[0] < cast[1].position[0]);
  for (const { poses } of cast) assert.ok(decodePoses(Buffer.from(poses, "base64")).length >= 10 * plan.duration);
  const table = String(await ok(server, "POST", "/characters/default/export/csv", request));
  assert.match(table, /Anna\/hips[^]*Ben\/hips/);
});

test("poses keep coming while a long screenplay is taken in", async (t) => {
  const { command, poses } = await stage(t, "d", ["Anna", "Ben"], { poses: true, sound: true });
  const line = (_, index) => `${index % 2 ? "Ben" : "Anna"}: Number ${index} is huge, and no, I will not go there.`;
  const [from, began] = [poses.length, performance.now()];
  const { end } = await command("play", { scene: "d", screenplay: Array.from({ length: 200 }, line).join("\n") });
  const seconds = (performance.now() - began) / 1000;
  const times = poses.slice(from).flatMap(({ id, time }) => (id === poses[0].id ? time : []));
  const gap = Math.max(...times.slice(1).map((time, index) => time - times[index]));
  t.diagnostic(`${Math.round(end)} s of dialogue took ${seconds.toFixed(2)} s, with a gap of ${gap.toFixed(3)} s`);
  assert.ok(end > 500 && times.length > 2 && gap < seconds / 2);
});
