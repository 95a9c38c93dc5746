// node bench/follow_page.mjs RECORDING prints what `follow` adds to a page in Chromium, as a share of one core, for
// docs/voice.md. It counts the processor's time, which other programs hardly change.
/* global AudioBufferSourceNode, AudioContext, window */
import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { launchChromium } from "../tests/web/browser.mjs";
import { installPackage } from "../tests/web/installed_package.mjs";

const [warmUp, span] = [8000, 15_000]; // Milliseconds.
const folder = mkdtempSync(join(tmpdir(), "gestura-"));
installPackage(folder);
copyFileSync(process.argv[2], join(folder, "recording"));
const site = createServer(({ url }, response) => {
  const file = join(folder, url);
  const isFile = url !== "/" && existsSync(file);
  response.setHeader("content-type", isFile ? "text/javascript" : "text/html").end(isFile ? readFileSync(file) : "");
}).listen(0, "127.0.0.1");
await once(site, "listening");

/** Runs in the page. It plays the recording over and over, and moves a character at 60 Hz. */
async function start() {
  const { loadEngine } = await import("/node_modules/gestura/package.js");
  const anna = await (await loadEngine()).character();
  anna.on("pose", () => undefined);
  const context = new AudioContext({ sampleRate: 48000 });
  const buffer = await context.decodeAudioData(await (await fetch("recording")).arrayBuffer());
  const source = new AudioBufferSourceNode(context, { buffer, loop: true });
  source.connect(context.destination);
  source.start();
  let last = performance.now();
  setInterval(() => anna.update(-(last - (last = performance.now())) / 1000), 1000 / 60);
  window.follow = () => anna.follow(source).ready;
}

const browser = await launchChromium(["--autoplay-policy=no-user-gesture-required"]);
const page = await browser.newPage();
await page.goto(`http://127.0.0.1:${site.address().port}/`);
const tools = await page.context().newCDPSession(page);
await tools.send("Performance.enable");

/** In per cent: of the main thread, and of all the page's threads. */
async function shares() {
  const read = async () =>
    Object.fromEntries((await tools.send("Performance.getMetrics")).metrics.map(({ name, value }) => [name, value]));
  await sleep(warmUp);
  const before = await read();
  await sleep(span);
  const after = await read();
  return ["ThreadTime", "ProcessTime"].map(
    (name) => (100 * (after[name] - before[name])) / (after.Timestamp - before.Timestamp),
  );
}

await page.evaluate(start);
const alone = await shares();
await page.evaluate(() => window.follow());
const [main, all] = (await shares()).map((share, i) => (share - alone[i]).toFixed(2));
console.log(`follow adds ${main}% to the main thread's ${alone[0].toFixed(2)}%, and ${all}% to the whole page`);
await browser.close();
site.close();
rmSync(folder, { recursive: true });
