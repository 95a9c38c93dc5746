import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as nodeTest } from "node:test";

import { launchChromium, openPlayer } from "./browser.mjs";
import { needsCorpus, program, rigs } from "./program.mjs";
import { morphPeaks, playGlb, readCsv, validationErrors } from "./readers.mjs";

const skip = Number.parseInt(process.versions.node) < 20 && "playwright-core needs Node 20";
const test = skip ? (name) => nodeTest(name, { skip }) : nodeTest;

/** Runs `gestura scene`, and gives the path of each output by its extension. */
function scene(t, dialogue, options, extensions) {
  const folder = mkdtempSync(join(tmpdir(), "gestura-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "talk.txt"), dialogue);
  const outputs = Object.fromEntries(extensions.map((one) => [one, join(folder, `out.${one}`)]));
  const named = Object.values(outputs).flatMap((path) => ["-o", path]);
  execFileSync(program, ["scene", join(folder, "talk.txt"), "--fps", "5", ...options, ...named], { stdio: "pipe" });
  return outputs;
}

/** One line for each of `files`, who are named A, B and so on. */
function sceneOf(t, files, options = []) {
  const names = files.map((_, index) => String.fromCharCode(65 + index));
  const cast = files.flatMap((file, index) => ["--cast", `${names[index]}=${file}`]);
  return scene(t, names.map((name) => `${name}: Oh, hello.\n`).join(""), [...cast, ...options], ["glb", "csv"]);
}

async function assertPlaysAsCsv({ glb, csv }) {
  assert.deepEqual(await validationErrors(glb), []);
  const poseAt = await playGlb(glb);
  for (const [time, joints] of readCsv(csv)) {
    const played = new Map(poseAt(time));
    for (const [name, position] of joints) {
      assert.ok(played.get(name)?.distanceTo(position) < 0.001, `${name} at ${time} s`);
    }
  }
}

test("two mannequins play in three.js as the CSV says, and speak", async (t) => {
  const files = sceneOf(t, ["mannequin", "mannequin"]);
  await assertPlaysAsCsv(files);
  assert.ok(Math.max(...(await morphPeaks(files.glb)).values()) > 0.3);
});

test("any rigs go together in one valid GLB", needsCorpus, async (t) => {
  const characters = rigs.filter((rig) => !rig.endsWith(".vrma"));
  const meshopt = characters.find((rig) => rig.includes("meshopt"));
  await assertPlaysAsCsv(sceneOf(t, [...characters.slice(0, 5), "mannequin"]));
  await assertPlaysAsCsv(sceneOf(t, [...characters.slice(5, 10), meshopt]));
});

test("the player cuts to the speaker, and shows subtitles", async (t) => {
  const browser = await launchChromium();
  t.after(() => browser.close());
  const dialogue = [
    "Anna: Good morning, Ben. I hope that you slept well, for we have a long way to go.",
    "Ben: I did, thank you very much. Let us be off before it rains again.",
  ].join("\n");
  const { page, complaints } = await openPlayer(t, browser, scene(t, dialogue, [], ["html"]).html);
  const pictureAt = async (time) => {
    await page.getByRole("slider").fill(`${time}`);
    await page.getByRole("slider").blur();
    return page.locator("canvas").screenshot();
  };
  const press = (name) => page.getByRole("button", { name }).click();
  const [opening, onAnna] = [await pictureAt(1), await pictureAt(3)];
  assert.match(await page.locator(".subtitles").innerText(), /^Anna: .*slept/s);
  await press("Show everybody");
  assert.ok(!onAnna.equals(await pictureAt(3)));
  await press("Cut to whoever speaks");
  assert.ok(opening.equals(await pictureAt(1)), "it goes back to the wide shot");
  await page.keyboard.press("c");
  assert.ok(await page.locator(".subtitles").isHidden());
  assert.deepEqual(await page.locator(".names .words").allTextContents(), ["Anna", "Ben"]);
  assert.deepEqual(complaints, []);
});
