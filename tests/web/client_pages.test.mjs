// The examples, and the page of the README with the packed client, in Chromium against the real server.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test as nodeTest } from "node:test";

import { buildSync } from "../../web/test_packages.js";
import { launchChromium, openWatched } from "./browser.mjs";
import { readmePage, temporaryFolder, until, vrmOfMannequin } from "./client_support.mjs";
import { installPackage, needsWasm } from "./installed_package.mjs";
import { program, render, root, serve } from "./program.mjs";

const skip = Number.parseInt(process.versions.node) < 20 && "playwright-core needs Node 20";
const test = skip ? (name) => nodeTest(name, { skip }) : nodeTest;
const folder = temporaryFolder({ after });

const examples = spawn(process.execPath, [join(root, "web/examples/serve.js")], {
  cwd: folder,
  env: { ...process.env, GESTURA_PROGRAM: program, INIT_CWD: folder },
  stdio: ["ignore", "pipe", "inherit"],
});
after(() => examples.kill("SIGINT"));
const addresses = [];
createInterface(examples.stdout).on("line", (line) => addresses.push(line.split(" ")[1]));
const [agent, webcam, studio] = await until(() => addresses.length >= 3 && addresses);
const fromServer = (path) => fetch(new URL(path, studio));
const mannequin = await (await fromServer("/rigs/default/model")).arrayBuffer();
const rig = await (await fromServer("/rigs/default")).json();

/** The camera sees the mannequin with its right hand raised. */
function filmed() {
  const script = '<gesture lexeme="WAVE" mode="RIGHT_HAND" stroke="1"/>';
  const options = ["--size", "480x480"];
  const { mp4 } = render({ after }, { script, options, fps: 1 }, ["mp4"]);
  const film = join(folder, "camera.y4m");
  const still = ["-vf", "select=eq(n\\,1),setpts=0", "-frames:v", "1", "-r", "10"];
  execFileSync("ffmpeg", ["-v", "error", "-i", mp4, ...still, film]);
  return film;
}

const camera = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"];
const browser = skip
  ? undefined
  : await launchChromium([...camera, `--use-file-for-fake-video-capture=${filmed()}`]);
after(() => browser?.close());

const open = (t, ...rest) => openWatched(t, browser, ...rest);
const statusOf = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const choose = (page, name, buffer) =>
  page.locator("#file").setInputFiles({ name, mimeType: "application/octet-stream", buffer });

/** Runs in the page: a voice that says nothing until the test raises its events. */
function scriptedVoice() {
  window.voices = [];
  window.utterances = [];
  window.SpeechSynthesisUtterance = class {
    constructor(text) {
      this.text = text;
    }
  };
  Object.assign(speechSynthesis, {
    getVoices: () => window.voices,
    speak: (utterance) => window.utterances.push(utterance),
    cancel: () => window.utterances.at(-1).onerror({ error: "interrupted" }),
  });
}

async function tryAgent(t, address) {
  const { page, complaints } = await open(t, address, scriptedVoice);
  await statusOf(page, "Listening");

  await t.test("gestures to a silent clock, with the page's own lips, until it is interrupted", async () => {
    await page
      .getByRole("textbox")
      .fill("[WAVE right hold=100] Hello &lt;b&gt;there&lt;/b&gt;. " + "And on it goes. ".repeat(99));
    await press(page, "Speak");
    await page.locator("#caption", { hasText: "Hello <b>there</b>." }).waitFor();
    await page.waitForFunction(() => window.heightOf("rightHand") > 1.15);
    await page.waitForFunction(() => window.weightOf("jawOpen") > 0.3);
    assert.equal(await page.evaluate(() => window.weightOf("viseme_aa")), 0);
    assert.ok((await page.evaluate(() => window.coverage())) > 0.05, "the character is drawn");
    await press(page, "Interrupt");
    await statusOf(page, "Interrupted");
    await page.waitForFunction(() => window.heightOf("rightHand") < 1 && window.weightOf("jawOpen") < 0.01);
  });

  await t.test("keeps its avatar when a file is bad, and swaps it for a VRM 0.x", async () => {
    await choose(page, "notes.glb", Buffer.from("not a model"));
    await page.getByRole("alert").filter({ hasText: "notes.glb cannot be used" }).waitFor();
    await choose(page, "anna.vrm", vrmOfMannequin(mannequin, rig, 0));
    await page.waitForFunction(() => window.scene.getObjectByName("VRMHumanoidRig"));
    const characterCount = async () => (await (await fromServer("/characters")).json()).characters.length;
    await until(async () => (await characterCount()) === (address === agent ? 2 : 1));
    const leftOfScreen = () =>
      window.scene.getObjectByName("leftHand").getWorldPosition(window.scene.position.clone()).x;
    assert.ok((await page.evaluate(leftOfScreen)) > 0, "it faces the camera");
  });

  await t.test("follows the word boundaries of a browser's voice", async () => {
    await page.evaluate(() => window.voices.push({ localService: true, lang: "en-GB" }));
    await page.getByRole("textbox").fill("Fine. One two three four five six seven eight.");
    await press(page, "Speak");
    await page.waitForFunction(() => window.utterances[0]?.text === "Fine.");
    await page.evaluate(() => ["onstart", "onend"].forEach((event) => window.utterances[0][event]()));
    await page.waitForFunction(() => window.utterances[1]);
    // Far faster than any estimate.
    await page.evaluate(() => {
      const utterance = window.utterances[1];
      utterance.onstart();
      for (const { index } of utterance.text.matchAll(/\S+/g)) {
        utterance.onboundary({ name: "word", charIndex: index });
      }
    });
    await press(page, "Interrupt");
    await statusOf(page, /Interrupted at/);
    assert.equal(await page.getByRole("status").textContent(), "Interrupted at “eight”.");
  });
  assert.deepEqual(complaints, []);
}

test("the voice agent", (t) => tryAgent(t, agent));
nodeTest("the same with no server", { skip: skip || needsWasm.skip }, (t) =>
  tryAgent(t, agent.split("?")[0]),
);

test("the webcam page mirrors a figure that MediaPipe finds", async (t) => {
  const { page, complaints } = await open(t, `${webcam}&cpu`);
  await page.waitForFunction(() => window.heightOf("leftHand") < 1);
  await press(page, "Start the camera");
  await statusOf(page, "Following you");
  await page.waitForFunction(() => window.heightOf("leftHand") > 1.2 && window.heightOf("rightHand") < 1.1);
  assert.equal(await page.getByRole("alert").textContent(), "");
  assert.deepEqual(complaints, []);
});

/** Runs in the page: notes the length of each sound that is started, and whether it is stopped. */
function listenToSounds() {
  window.sounds = [];
  const { start, stop } = AudioBufferSourceNode.prototype;
  Object.assign(AudioBufferSourceNode.prototype, {
    start(...times) {
      window.sounds.push(this);
      start.apply(this, times);
    },
    stop() {
      this.stopped = true;
      stop.call(this);
    },
  });
}

test("the README's page, changed to connect, runs on the oldest three; the types check", async (t) => {
  const project = join(folder, "project");
  installPackage(project);
  writeFileSync(
    join(project, "typed.mts"),
    `import { connect } from "gestura";
     const anna = await (await connect()).character();
     const stroke: number | undefined = (await anna.perform("Hi")).gestures[0]?.sync?.stroke;
     // @ts-expect-error
     anna.set({ attention: "bored" });`,
  );
  const tsc = [
    join(root, "web/node_modules/typescript/bin/tsc"),
    "--noEmit",
    "--skipLibCheck",
    "--module",
    "nodenext",
  ];
  execFileSync(process.execPath, [...tsc, "typed.mts"], { cwd: project, stdio: "inherit" });

  const files = { "/": '<canvas></canvas><button>Speak</button><script type="module" src="page.js"></script>' };
  const site = createServer(({ url }, response) => {
    response.setHeader("Content-Type", url === "/" ? "text/html" : "text/javascript").end(files[url]);
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close());
  const origin = `http://127.0.0.1:${site.address().port}`;
  const server = await serve(["--allow-origin", origin]);
  t.after(() => server.stop());
  const { code, recording } = readmePage();
  const stdin = {
    contents: `${code}; window.anna = anna;`
      .replace("{ loadEngine }", "{ connect }")
      .replace("loadEngine()", `connect("${server.url}")`),
    resolveDir: project,
  };
  const oldest = { absWorkingDir: join(root, "web"), alias: { three: "three-oldest" } };
  const { outputFiles } = buildSync({ stdin, bundle: true, format: "esm", write: false, ...oldest });
  files["/line.wav"] = recording(folder);
  files["/page.js"] = outputFiles[0].text;
  files["/anna.vrm"] = vrmOfMannequin(mannequin, rig, 1);

  const { page, complaints } = await open(t, origin, listenToSounds);
  await page.waitForFunction(() => window.heightOf("rightHand") < 1);
  await page.getByRole("button").click();
  await page.waitForFunction(() => window.heightOf("rightHand") > 1.2);
  await page.waitForFunction(() => window.sounds[0]?.buffer.duration > 1);
  assert.ok((await page.evaluate(() => window.coverage())) > 0.01, "the character is drawn");
  // The server's own voice waits for the recording.
  await page.evaluate(() => window.sounds.splice(0) && window.anna.perform("It is good to see you too."));
  await page.waitForFunction(() => window.sounds[0]?.buffer.duration > 1);
  await page.waitForFunction(() => window.sounds.every(({ stopped }) => stopped));
  assert.deepEqual(complaints, []);
});
