import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { corpus, needsCorpus, serve, wave } from "./program.mjs";
import { call, ok, open, until } from "./server_client.mjs";

let server;
before(async () => (server = await serve()));
after(async () => assert.equal(await server.stop(), 0, server.log()));

const secondsOf = ({ wav }) => {
  const bytes = Buffer.from(wav, "base64");
  return bytes.readUInt32LE(40) / bytes.readUInt32LE(28);
};

async function listener(t, character, setup = {}) {
  const client = await open(t, server);
  await client.command("create", { character, temporary: true, ...setup });
  await client.command("subscribe", { character, sound: true });
  return {
    ...client,
    send: (type, members) => client.command(type, { character, ...members }),
    sounds: () => client.events.filter(({ type }) => type === "sound"),
  };
}

for (const [name, text] of [
  ["sentences", "This is one of a great many sentences. ".repeat(250)],
  ["no stops", "this goes on and on without any end ".repeat(270)],
]) {
  test(`a long text of ${name} is planned whole, and voiced as it is spoken`, async (t) => {
    const talker = await listener(t, name);
    const { words, time } = await talker.send("perform", { text });
    assert.equal(words.length, text.trim().split(" ").length);
    const [first] = talker.sounds();
    assert.ok(Math.abs(first.start - time) < 1e-3 && secondsOf(first) < 30);

    await until(() => talker.sounds().at(-1).end > time + 30);
    const voiced = talker.sounds();
    assert.ok(voiced.at(-1).end < words.at(-1).end / 2);
    assert.equal(new Set(voiced.map(({ id }) => id)).size, voiced.length);
    for (const [i, sound] of voiced.entries()) {
      assert.ok(Math.abs(secondsOf(sound) - (sound.end - sound.start)) < 1e-3);
      assert.ok(Math.abs(sound.start - (voiced[i - 1]?.end ?? time)) < 1e-3);
    }

    await talker.send("interrupt");
    const now = (await ok(server, "GET", `/characters/${encodeURIComponent(name)}`)).time;
    const latest = new Map(talker.sounds().map((sound) => [sound.id, sound]));
    for (const { end } of latest.values()) assert.ok(end <= now);
  });
}

test("a short line is answered while long bakes and a long <speech> have the voice", async (t) => {
  const text = "this goes on and on without any end ".repeat(50);
  const [talker, bystander] = [await listener(t, "talker"), await listener(t, "bystander")];
  let baked = 0;
  const bakes = [1, 2, 3].map(() =>
    ok(server, "POST", "/characters/talker/export/wav", { text, fps: 1 }).then(() => baked++),
  );
  await talker.send("perform", { script: `<speech><text>${text.repeat(10)}</text></speech>` });
  await bystander.send("perform", { text: "Hi there." });
  assert.equal(bystander.sounds().length, 1);
  await ok(server, "POST", "/characters/bystander/render", { text: "Hi there." });
  assert.ok(baked < bakes.length);
  await Promise.all(bakes);
});

test("effort, shape and seed are taken in the forms of a manifest, by every command", async (t) => {
  const script = wave + '<gesture lexeme="BEAT" stroke="3"/>';
  const post = async (path, body) => ok(server, "POST", `/characters/${path}`, body);
  const posesOf = async (name, members = "") =>
    (await post(`${name}/render`, `{"script": ${JSON.stringify(script)}, "fps": 5${members}}`)).poses;
  const expected = await posesOf("default", ', "effort": "time=0.5 flow=-1", "shape": "vertical=1", "seed": 3');
  assert.notEqual(await posesOf("default"), expected);
  assert.equal(await posesOf("default", ', "effort": null, "shape": [], "seed": ""'), await posesOf("default"));
  for (const members of [
    '"effort": {"time": 0.5, "flow": "-1"}, "shape": {"vertical": 1}, "seed": 3.0',
    '"effort": ["time=0.5", "flow=-1"], "shape": ["vertical=1"], "seed": "3.00"',
  ]) {
    assert.equal(await posesOf("default", `, ${members}`), expected);
    await ok(server, "PUT", "/characters/styled", `{${members}}`);
    assert.equal(await posesOf("styled"), expected);
  }

  const client = await listener(t, "dialled", { effort: { time: -1 }, settings: { mask: ["mouth", "eyes"] } });
  const preparation = async () => {
    const { arms, time } = await client.send("perform", { script: '<gesture lexeme="WAVE"/>' });
    await client.send("interrupt");
    return arms.right.at(-1).end - time;
  };
  const sustained = await preparation();
  await client.send("set", { effort: { time: 1 }, shape: { vertical: 0.5 } });
  assert.ok((await preparation()) < sustained);

  for (const [members, cause] of [
    ['{"seed": 3.5}', /seed is "3.5"/],
    ['{"seed": -1}', /seed is "-1"/],
    ['{"effort": {"tme": 1}}', /tme/],
    ['{"shape": {"vertical": true}}', /vertical/],
  ]) {
    assert.match((await call(server, "PUT", "/characters/styled", members)).json.error.message, cause);
  }
});

test("text that only looks like markup is spoken", async () => {
  for (const [script, last] of [
    ["<3 you all", "all"],
    ["{name} is here", "here"],
    ["<think>Be brief.</think> See [the map](https://example.com/a)", "map"],
    ["<p>Tea &amp; jam</p>", "jam"],
  ]) {
    const { plan } = await ok(server, "POST", "/characters/default/render", script);
    assert.equal(plan.words.at(-1).text, last);
  }
});

test("a script in a fence is performed, and so is a reply with no words", async () => {
  for (const script of ['```xml\n<bml><gesture lexeme="CLAP"/></bml>\n```', "👏"]) {
    const { plan } = await ok(server, "POST", "/characters/default/render", script);
    assert.deepEqual(plan.gestures.map(({ lexeme }) => lexeme), ["CLAP"]);
  }
});

test("an FBX file that aborts assimp is an error, and the next is read", needsCorpus, async () => {
  const sound = readFileSync(join(corpus, "rigs/rocketbox_female05_biped.fbx"));
  const damaged = Buffer.from(sound);
  damaged[478585] ^= 8;
  const { status, json } = await call(server, "PUT", "/rigs/a.fbx", damaged);
  assert.deepEqual([status, json.error.message.includes("a.fbx: damaged FBX")], [400, true]);
  assert.equal((await ok(server, "PUT", "/rigs/a.fbx", sound)).format, "FBX");
});
