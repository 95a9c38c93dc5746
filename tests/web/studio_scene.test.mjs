// The studio's Scene tab, in Chromium.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { browserTests, drop, eventually, openStudio } from "./studio_page.mjs";
import { greenVrm } from "./studio_samples.mjs";

const { browser, test } = await browserTests();

test("a screenplay is dropped, cast, played and exported", async (t) => {
  const studio = await openStudio(t, browser);
  const { page } = studio;
  const alone = (await studio.picture()).solid;
  await drop(page, "talk.txt", Buffer.from("Anna: Hello, Ben.\nBen: Hello to you!"));
  await page.locator("#plan .names").getByText("Ben").waitFor();
  await studio.seek(1.3);
  await studio.labelled("Anna to Ben: Hello, Ben.");
  const { solid } = await studio.picture();
  assert.ok(solid.right - solid.left > 1.5 * (alone.right - alone.left) && solid.left > 0 && solid.right < 0.99);

  const mannequin = Buffer.from(await (await fetch(`${studio.server.url}/rigs/default/model`)).arrayBuffer());
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("combobox", { name: "Ben" }).selectOption({ label: "Open…" });
  await (await choosing).setFiles({ name: "green.vrm", mimeType: "model/gltf-binary", buffer: greenVrm(mannequin) });
  await eventually(async () => {
    const { green, wood } = await studio.picture();
    assert.ok(green.count > 100 && wood.count > 100 && wood.left < green.left);
  });
  assert.equal((await studio.call("GET", "characters/default")).rig.name, "default");

  await studio.button("Export…").click();
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: /^JSON/ }).click();
  const { lines } = JSON.parse(readFileSync(await (await downloading).path()));
  assert.deepEqual(
    lines.map(({ character }) => character),
    ["Anna", "Ben"],
  );
  await page.keyboard.press("Escape");

  await page.getByRole("textbox", { name: "Screenplay" }).fill("Anna: Hello.\nwho says this");
  await page.locator("#scene-problems .error", { hasText: "Line 2" }).waitFor();
  await studio.button("Live").click();
  await studio.labelled("Live character");
  await eventually(async () => assert.equal((await studio.picture()).green.count, 0));
  assert.deepEqual(studio.complaints, []);
});
