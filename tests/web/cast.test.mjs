import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as nodeTest } from "node:test";

import { launchChromium, openPlayer } from "./browser.mjs";
import { needsCorpus, program, rigs, root } from "./program.mjs";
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

/** Bakes one line for each of `files`, who are named A, B and so on. Gives the GLB. */
async function assertPlaysAsCsv(t, files) {
  const names = files.map((_, index) => String.fromCharCode(65 + index));
  const cast = files.flatMap((file, index) => ["--cast", `${names[index]}=${file}`]);
  const { glb, csv } = scene(t, names.map((name) => `${name}: Oh, hello.\n`).join(""), cast, ["glb", "csv"]);

  // A rig's own faults come with it, at other indices.
  const faultsIn = async (path) => (await validationErrors(path)).map((error) => error.replace(/\/\d+/g, "/n"));
  const inherited = await Promise.all(files.filter((file) => /\.(glb|gltf|vrm)$/.test(file)).map(faultsIn));
  const allowed = new Set(inherited.flat());
  assert.deepEqual([...new Set(await faultsIn(glb))].filter((fault) => !allowed.has(fault)), []);

  const poseAt = await playGlb(glb);
  for (const [time, joints] of readCsv(csv)) {
    const played = new Map(poseAt(time));
    for (const [name, position] of joints) {
      assert.ok(played.get(name)?.distanceTo(position) < 0.001, `${name} at ${time} s`);
    }
  }
  return glb;
}

test("two mannequins play in three.js as the CSV says, and speak", async (t) => {
  const glb = await assertPlaysAsCsv(t, ["mannequin", "mannequin"]);
  assert.ok(Math.max(...(await morphPeaks(glb)).values()) > 0.3);
});

test("Draco meshes and WebP textures stay compressed, and copies share them", async (t) => {
  const rig = join(root, "tests/compressed/mannequin.glb");
  const { glb } = scene(t, "A: Hi.\nB: Hi.\nC: Hi.", ["--cast", `B=${rig}`, "--cast", `C=${rig}`], ["glb"]);
  assert.deepEqual(await validationErrors(glb), []);
  const bytes = readFileSync(glb);
  const json = JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));
  assert.deepEqual(json.extensionsUsed, ["EXT_texture_webp", "KHR_draco_mesh_compression"]);
  const meshesOf = (name) => json.nodes.filter((node) => node.name.startsWith(name)).flatMap(({ mesh }) => mesh ?? []);
  assert.ok(meshesOf("B/").length > 0);
  assert.deepEqual(meshesOf("C/"), meshesOf("B/"));
});

test("any rigs go together in one valid GLB", needsCorpus, async (t) => {
  const characters = rigs.filter((rig) => !rig.endsWith(".vrma"));
  const meshopt = characters.find((rig) => rig.includes("meshopt"));
  await assertPlaysAsCsv(t, [...characters.slice(0, 5), "mannequin"]);
  await assertPlaysAsCsv(t, [...characters.slice(5, 10), meshopt]);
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
