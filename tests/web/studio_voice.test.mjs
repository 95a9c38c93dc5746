// The studio takes a dropped recording, and the microphone.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";

import { temporaryFolder } from "./client_support.mjs";
import { program } from "./program.mjs";
import { browserTests, drop, eventually, openStudio, smallWindow } from "./studio_page.mjs";

const line = join(temporaryFolder({ after }), "line.wav");
execFileSync(program, ["say", "The garden is enormous today.", "-o", line], { stdio: "pipe" });
const { browser, test } = await browserTests([
  ...["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"],
  `--use-file-for-fake-audio-capture=${line}`,
]);

test("a recording is previewed, and the microphone reaches the live character until it is switched off", async (t) => {
  const studio = await openStudio(t, browser, { viewport: smallWindow });
  await drop(studio.page, "line.wav", readFileSync(line));
  await eventually(async () => assert.match((await studio.texts("#labels p")).join(), /^line\.wav/));

  await studio.button("Microphone").click();
  const heardSeconds = async () => (await studio.command("voice", { rate, interrupt: true })).audioSeconds;
  const rate = await studio.page.evaluate(() => new AudioContext().sampleRate);
  await eventually(async () => assert.ok((await heardSeconds()) > 0.03));
  await studio.button("Microphone").click();
  await eventually(async () => assert.equal(await heardSeconds(), 0));
  assert.deepEqual(studio.complaints, []);
});
