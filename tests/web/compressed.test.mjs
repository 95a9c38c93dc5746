// Characters with Draco meshes, and WebP and KTX2 textures, in the player, the studio and a written GLB.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test as nodeTest } from "node:test";
import { pathToFileURL } from "node:url";

import { launchChromium, openPlayer } from "./browser.mjs";
import { temporaryFolder } from "./client_support.mjs";
import { installPackage, needsWasm } from "./installed_package.mjs";
import { program, render, root, wave } from "./program.mjs";
import { validationErrors } from "./readers.mjs";
import { eventually, openStudio } from "./studio_page.mjs";
import { changed } from "./studio_samples.mjs";

const skip = Number.parseInt(process.versions.node) < 20 && "playwright-core needs Node 20";
const test = skip ? (name) => nodeTest(name, { skip }) : nodeTest;
const browser = skip ? undefined : await launchChromium();
after(() => browser?.close());

const sample = (name) => readFileSync(join(root, "tests/compressed", name));

function withKtx2(glb, name) {
  return changed(glb, (json) => {
    json.images = [{ uri: `data:image/ktx2;base64,${sample(name).toString("base64")}` }];
    json.textures = [{ extensions: { KHR_texture_basisu: { source: 0 } } }];
    json.extensionsUsed = json.extensionsRequired = ["KHR_draco_mesh_compression", "KHR_texture_basisu"];
  });
}

/** All have Draco meshes, and a skin that is green above the hips and blue below. */
const characters = {
  "webp.glb": sample("mannequin.glb"),
  "etc1s.glb": withKtx2(sample("mannequin.glb"), "etc1s.ktx2"),
  "uastc.glb": withKtx2(sample("mannequin.glb"), "uastc.ktx2"),
};

function written(t, name, bytes) {
  const path = join(temporaryFolder(t), name);
  writeFileSync(path, bytes);
  return path;
}

/** Runs in a page. The rows of a PNG's green pixels and of its blue ones, from the top. */
async function colouredRows(base64) {
  const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  const rows = { green: [], blue: [] };
  for (let at = 0; at < data.length; at += 4) {
    const [r, g, b] = data.subarray(at, at + 3);
    const row = Math.floor(at / 4 / image.width);
    if (g > Math.max(r, b) + 60) rows.green.push(row);
    if (b > Math.max(r, g) + 100) rows.blue.push(row);
  }
  return rows;
}

/** Gives what tells one pose from another. */
async function assertTextured(page) {
  const picture = await page.locator("canvas").screenshot();
  const { green, blue } = await page.evaluate(colouredRows, picture.toString("base64"));
  assert.ok(green.length > 300 && blue.length > 300, `${green.length} green and ${blue.length} blue pixels`);
  assert.ok(green[green.length >> 1] < blue[blue.length >> 1], "the green is above the blue");
  return green.join();
}

async function assertPlays(t, html) {
  const { page, complaints } = await openPlayer(t, browser, html);
  assert.equal(await page.locator("body").getAttribute("data-state"), "ready");
  const atRest = await assertTextured(page);
  await page.getByRole("slider").fill("1.2");
  assert.notEqual(await assertTextured(page), atRest, "the skin follows the arm");
  assert.deepEqual(complaints, []);
}

for (const [name, bytes] of Object.entries(characters)) {
  test(`the player shows ${name} offline, and its GLB is as valid as it came`, async (t) => {
    const character = written(t, name, bytes);
    const { html, glb } = render(t, { character }, ["html", "glb"]);
    await assertPlays(t, html);
    assert.equal(readFileSync(html, "utf8").includes("Binomial"), name !== "webp.glb");
    const own = await validationErrors(character);
    assert.deepEqual(
      (await validationErrors(glb)).filter((error) => !own.includes(error)),
      [],
    );
  });
}

test("pictures, video and baked rows say what they cannot show, and other outputs do not", (t) => {
  const cwd = dirname(written(t, "ktx2.glb", characters["etc1s.glb"]));
  writeFileSync(join(cwd, "webp.glb"), characters["webp.glb"]);
  writeFileSync(join(cwd, "wait.bml"), '<wait duration="1"/>');
  writeFileSync(join(cwd, "lines.csv"), "script,output\nwait.bml,row.png\n");
  const messagesOf = (command) => {
    const words = `${command} --fps 1`.split(" ");
    const { status, stderr } = spawnSync(program, words, { cwd, encoding: "utf8" });
    assert.equal(status, 0, stderr);
    return stderr;
  };
  const commands = ["render wait.bml -o a.png", "render wait.bml -o a.mp4 --size 64x64", "bake lines.csv"];
  for (const command of commands)
    assert.match(messagesOf(`${command} --character ktx2.glb`), /warning: .*ktx2.glb: .* cannot decode KTX2/);
  assert.equal(messagesOf("render wait.bml -o a.glb -o a.html --character ktx2.glb"), "");
  assert.equal(messagesOf("render wait.bml -o a.png --character webp.glb"), "");
});

test("the studio shows them, with no request that leaves its server", async (t) => {
  const { page, call, complaints, picture } = await openStudio(t, browser);
  for (const name of ["webp.glb", "etc1s.glb"]) {
    await page.locator("#file").setInputFiles(written(t, name, characters[name]));
    await eventually(async () => {
      assert.equal((await call("GET", "characters/default")).rig.name, name);
      assert.equal(await page.locator("#rig").inputValue(), name);
      assert.ok(await page.locator("#curtain").isHidden());
      const { green, solid } = await picture();
      assert.ok(green.count > solid.count / 4, `${green.count} of ${solid.count} pixels are green`);
    });
  }
  assert.deepEqual(complaints, []);
});

test("the WebAssembly engine's export has the decoders that it needs", needsWasm, async (t) => {
  const { loadEngine } = await import(pathToFileURL(join(installPackage(temporaryFolder(t)), "package.js")));
  const engine = await loadEngine({ character: { "anna.glb": characters["etc1s.glb"] }, onWarning() {} });
  t.after(() => engine.close());
  const page = await (await engine.find("default")).export("html", wave, { fps: 10 });
  await assertPlays(t, written(t, "anna.html", await page.text()));
});
