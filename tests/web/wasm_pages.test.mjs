// The README's page in a Vite project outside the checkout, in Chromium, with no server of ours.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { loadVite } from "../../web/test_packages.js";
import { launchChromium, openWatched } from "./browser.mjs";
import { readmePage, temporaryFolder, vrmOfMannequin } from "./client_support.mjs";
import { installPackage, needsWasm } from "./installed_package.mjs";
import { program, rigs } from "./program.mjs";

async function writeProject(folder) {
  const { loadEngine } = await import(pathToFileURL(join(installPackage(folder), "package.js")));
  writeFileSync(join(folder, "index.html"), readmePage().html.replace(/<script type="importmap">.*?<\/script>/s, ""));
  mkdirSync(join(folder, "public"));
  writeFileSync(join(folder, "public/line.wav"), readmePage().recording(folder));
  const [avatar, real] = [join(folder, "public/anna.vrm"), rigs.find((path) => path.endsWith("vrm0.vrm"))];
  if (real) return copyFileSync(real, avatar);
  const engine = await loadEngine();
  writeFileSync(avatar, vrmOfMannequin(await engine.model(), (await engine.find("default")).rig, 1));
}

/** Runs in the page. The lift is the height of the higher hand, over that of the hips. */
function isLiftedBetween([names, least, most]) {
  const [hips, ...hands] = names.map((name) =>
    window.heightOf(name.replace(/[.:]/g, "").replaceAll(" ", "_")),
  );
  return Math.max(...hands) / hips > least && Math.max(...hands) / hips < most;
}

test("the README's page makes a VRM gesture, from Vite's server and from its build", needsWasm, async (t) => {
  const folder = temporaryFolder(t);
  await writeProject(folder);
  const { humanoid } = JSON.parse(
    execFileSync(program, ["inspect", join(folder, "public/anna.vrm"), "--json"]),
  );
  const names = [humanoid.hips, humanoid.leftHand, humanoid.rightHand];
  const vite = await loadVite();
  const address = { host: "127.0.0.1", port: 0 };
  const settings = { root: folder, logLevel: "error", server: address, preview: address };
  await vite.build(settings);
  const browser = await launchChromium();
  t.after(() => browser.close());

  for (const site of [await (await vite.createServer(settings)).listen(), await vite.preview(settings)]) {
    t.after(() => site.close());
    const { page, complaints } = await openWatched(t, browser, site.resolvedUrls.local[0]);
    await page.waitForFunction(isLiftedBetween, [names, 0, 1.05]);
    const fetched = await page.evaluate(() =>
      performance.getEntriesByType("resource").map(({ name }) => name),
    );
    assert.deepEqual(fetched.join().match(/\/(core|extras|hearing|markdown|player)-/g), ["/core-"]);
    await page.getByRole("button").click();
    await page.waitForFunction(isLiftedBetween, [names, 1.3, 9]);
    assert.ok((await page.evaluate(() => window.coverage())) > 0.01, "the character is drawn");
    assert.deepEqual(complaints, []);
    await page.close();
  }
});
