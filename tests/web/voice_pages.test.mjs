// The README's page and the voice agents of docs/voice.md in Chromium, in the page and against the server, with no bundler.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test as nodeTest } from "node:test";

import { launchChromium, openWatched } from "./browser.mjs";
import { readmePage, temporaryFolder, vrmOfMannequin } from "./client_support.mjs";
import { installPackage, needsWasm } from "./installed_package.mjs";
import { program, serve } from "./program.mjs";

const test = (name, options, run) => nodeTest(name, { timeout: 120_000, ...options }, run);
const text = "Well, the garden is [BIG] enormous today, and you will love every part of it.";
const manual = readFileSync(new URL("../../docs/voice.md", import.meta.url), "utf8");
const folder = temporaryFolder({ after });
installPackage(folder);
execFileSync(program, ["say", text, "-o", "line.wav"], { cwd: folder, stdio: "pipe" });
const convert = (...words) => execFileSync("ffmpeg", ["-v", "error", "-i", "line.wav", ...words], { cwd: folder });
convert("-ar", "24000", "-f", "s16le", "line.pcm");
convert("line.mp3");
writeFileSync(join(folder, "index.html"), "<!doctype html>");

const site = createServer(({ url }, response) => {
  const file = join(folder, new URL(url, "http://x").pathname);
  const type = file.endsWith(".js") ? "text/javascript" : "text/html";
  response.writeHead(existsSync(file) ? 200 : 404, { "content-type": type }).end(existsSync(file) ? readFileSync(file) : "");
}).listen(0, "127.0.0.1");
await once(site, "listening");
const origin = `http://127.0.0.1:${site.address().port}`;
const server = await serve(["--allow-origin", origin]);
const browser = await launchChromium([
  ...["--autoplay-policy=no-user-gesture-required", "--allow-loopback-in-peer-connection"],
  ...["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"],
  "--disable-features=WebRtcHideLocalIpsWithMdns",
]);
after(() => Promise.all([browser.close(), server.stop(), site.close()]));

/** Runs in the page. `anna` is stepped, and `seen` notes what she does. */
async function start(address) {
  const gestura = await import("/node_modules/gestura/package.js");
  const seen = (window.seen = { open: [], words: [], feedback: [], warnings: [] });
  const options = { onWarning: ({ message }) => seen.warnings.push(message) };
  const engine = await (address ? gestura.connect(address, options) : gestura.loadEngine(options));
  const anna = (window.anna = await engine.character(undefined, { passedTags: ["laughs"] }));
  anna.on("pose", ({ face }) => {
    const isOpen = (index, entry) => /viseme_(aa|E|I|O|U)/.test(anna.rig.face[index].name) && face.values[entry] > 0.25;
    seen.open.push(face.indices.subarray(0, face.count).some(isOpen));
  });
  anna.on("word", (word) => seen.words.push(word.text));
  anna.on("feedback", ({ xml }) => seen.feedback.push(xml));
  let last = performance.now();
  setInterval(() => anna.update(-(last - (last = performance.now())) / 1000), 15);
  window.bytesOf = async (name) => new Uint8Array(await (await fetch(name)).arrayBuffer());
  window.sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
}

async function openPage(t, address) {
  const page = await browser.newPage();
  t.after(() => page.close());
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(`${origin}/index.html`);
  await page.evaluate(start, address);
  const seen = async () => {
    const all = await page.evaluate(() => window.seen);
    assert.deepEqual([...errors, ...all.warnings], []);
    return { ...all, openings: all.open.filter((isOpen, i) => isOpen && !all.open[i - 1]).length };
  };
  return { page, seen };
}

/** Runs in the page. A stand-in for a speech-to-speech service: sound on a track, and text on a channel. */
async function standIn(text) {
  const context = new AudioContext();
  const buffer = await context.decodeAudioData((await window.bytesOf("line.wav")).buffer);
  const [service, client] = [new RTCPeerConnection(), new RTCPeerConnection()];
  const output = context.createMediaStreamDestination();
  service.addTrack(output.stream.getTracks()[0], output.stream);
  const channel = service.createDataChannel("events");
  window.peer = client;
  window.microphone = await navigator.mediaDevices.getUserMedia({ audio: true });
  window.dial = async () => {
    for (const [from, to] of [[service, client], [client, service]]) {
      from.onicecandidate = ({ candidate }) => candidate?.address === "127.0.0.1" && to.addIceCandidate(candidate);
      await from.setLocalDescription();
      await to.setRemoteDescription(from.localDescription);
    }
    if (channel.readyState !== "open") await new Promise((resolve) => (channel.onopen = resolve));
    await window.voice.ready;
    for (const word of text.split(" ")) channel.send(JSON.stringify({ type: "transcript", delta: `${word} ` }));
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(output);
    source.start();
    await window.sleep(buffer.duration + 0.5);
  };
}

test("the README's page speaks a recording, with head and hands in the picture", needsWasm, async (t) => {
  const fromServer = (path) => fetch(server.url + path);
  const [model, rig] = [await fromServer("/rigs/default/model"), await fromServer("/rigs/default")];
  writeFileSync(join(folder, "anna.vrm"), vrmOfMannequin(await model.arrayBuffer(), await rig.json(), 1));
  const { html, recording } = readmePage();
  writeFileSync(join(folder, "page.html"), html.replace("line.wav", "readme.wav"));
  recording(folder);
  const { page, complaints } = await openWatched(t, browser, `${origin}/page.html`);
  await page.getByRole("button").click();
  await page.waitForFunction(() => window.weightOf("viseme_aa") > 0.3);
  assert.ok((await page.evaluate(() => window.coverage())) > 0.1, "the character fills the picture");
  await page.waitForFunction(() => window.heightOf("rightHand") > 1.2);
  for (const joint of ["headTop", "leftHand", "rightHand"])
    assert.ok(await page.evaluate((name) => window.isInPicture(name), joint), joint);
  assert.deepEqual(complaints, []);
});

for (const [where, address, options] of [["in the page", undefined, needsWasm], ["on a server", server.url, {}]]) {
  test(`${where}, turns of raw and compressed chunks are spoken in order`, options, async (t) => {
    const { page, seen } = await openPage(t, address);
    const ends = await page.evaluate(async (text) => {
      const ends = [];
      const say = async (file, options, wrap) => {
        const turn = window.anna.speak(options);
        turn.on("end", (end) => ends.push({ file, ...end }));
        const bytes = await window.bytesOf(file);
        turn.push({ text: `[laughs] ${text}` });
        for (let at = 0; at < bytes.length; at += 4801) turn.push({ audio: wrap(bytes.subarray(at, at + 4801)) });
        await turn.end();
      };
      await Promise.all([
        say("line.pcm", { format: "pcm16", rate: 24000 }, (bytes) => bytes),
        say("line.mp3", { format: "mp3" }, (bytes) => new Blob([bytes])),
      ]);
      return ends;
    }, text);
    assert.deepEqual(ends, ["line.pcm", "line.mp3"].map((file) => ({ file, interrupted: false })));
    const { words, openings, feedback } = await seen();
    const written = text.replace("[BIG]", "").match(/\w+/g);
    assert.deepEqual(words, [...written, ...written]);
    assert.ok(openings > 12, `the mouth opened ${openings} times`);
    assert.match(feedback.join(), /lexeme="BIG"/);
  });

  test(`${where}, a turn that is cut off says what was heard, and one that is no audio says so`, options, async (t) => {
    const { page, seen } = await openPage(t, address);
    const { heardText, audioSeconds } = await page.evaluate(async (text) => {
      const [turn, queued] = [0, 1].map(() => window.anna.speak({ format: "pcm16", rate: 24000 }));
      for (const one of [turn, queued]) one.push({ text, audio: await window.bytesOf("line.pcm") });
      await new Promise((resolve) => turn.on("word", (word) => word.text === "enormous" && resolve()));
      const heard = await window.anna.cutOff();
      await Promise.all([turn.end(), queued.end(), window.sleep(0.5)]);
      return heard;
    }, text);
    assert.match(heardText, /^Well, the garden is enormous( today,)?$/);
    assert.ok(audioSeconds > 1 && audioSeconds < 4);
    assert.equal((await seen()).open.at(-1), false);
    const speakNonsense = () => {
      const turn = window.anna.speak();
      turn.push({ audio: new Uint8Array(5000) });
      return turn.end();
    };
    await assert.rejects(page.evaluate(speakNonsense), /cannot decode this audio/);
  });

  test(`${where}, a line that is performed just after a turn is begun waits for it`, options, async (t) => {
    const { page, seen } = await openPage(t, address);
    const duringTurn = await page.evaluate(async () => {
      const turn = window.anna.speak({ format: "pcm16", rate: 24000 });
      void window.anna.perform('<bml id="later"><speech id="s"><text>And that is all.</text></speech></bml>');
      turn.push({ audio: await window.bytesOf("line.pcm") });
      await new Promise((resolve) => setTimeout(resolve, 3000));
      const feedback = window.seen.feedback.join();
      await turn.end();
      return feedback;
    });
    assert.doesNotMatch(duringTurn, /"later:s:start"/);
    await page.waitForFunction(() => window.seen.feedback.join().includes('"later:s:end"'));
    assert.match((await seen()).feedback.join(), /"later:s:start"/);
  });

  test(`${where}, the manual's agent follows a WebRTC call`, options, async (t) => {
    const { page, seen } = await openPage(t, address);
    const [, code] = /```js\n(peer\.ontrack.*?)```/s.exec(manual);
    await page.evaluate(standIn, text);
    await page.evaluate(`${code}; dial()`);
    const { words, openings } = await seen();
    assert.ok(openings > 6, `the mouth opened ${openings} times`);
    assert.deepEqual(words.slice(0, 5), ["Well", "the", "garden", "is", "enormous"]);
  });
}
