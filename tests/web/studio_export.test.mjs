// The studio's exports tell their warnings and their progress, where both can be seen.
import assert from "node:assert/strict";

import { browserTests, eventually, openStudio, smallWindow } from "./studio_page.mjs";

const { browser, test } = await browserTests();

function overlap(a, b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

test("an export", async (t) => {
  const studio = await openStudio(t, browser, { viewport: smallWindow });
  const { page, button, notice } = studio;
  const start = async (script, format) => {
    await page.getByRole("textbox", { name: "Script" }).fill(script);
    if (await page.locator("#export").isHidden()) await button("Export…").click();
    await page.locator("#formats button", { hasText: format }).click();
  };
  const downloads = [];
  page.on("download", (download) => downloads.push(download.suggestedFilename()));

  await t.test("tells its warnings, with their lines", async () => {
    await start('<gesture lexeme="YOU"/>\n<gesture lexeme="挨拶"/>', "BVH");
    await notice(/script-neutral\.bvh is exported, with warnings:\s+Line 2: .*挨拶/).waitFor();
    await eventually(() => assert.deepEqual(downloads, ["script-neutral.bvh"]));
  });

  await t.test("shows its progress, and Cancel stops the server's work", async () => {
    await start('<gesture lexeme="WAVE" stroke="100"/>', "MP4");
    const bar = page.getByRole("progressbar", { name: "Exporting script-neutral.mp4" });
    await eventually(async () => assert.ok((await bar.evaluate(({ value }) => value)) > 0.02));
    const request = studio.requests.find((one) => one.url().includes("export/mp4"));
    await button("Cancel").click();
    assert.equal((await request.response()).status(), 409);
    assert.deepEqual([await bar.count(), await studio.texts(".notice.error"), downloads.length], [0, [], 1]);
  });

  await t.test("has its notices clear of the menu and the stage, in any window", async () => {
    for (const viewport of [smallWindow, { width: 380, height: 640 }]) {
      await page.setViewportSize(viewport);
      if (await page.locator("#export").isHidden()) await button("Export…").click();
      await page.evaluate(() => scrollTo(0, 0));
      const notices = await page.locator("#notices").boundingBox();
      assert.ok(notices.height > 20 && notices.y + notices.height <= viewport.height + 0.5);
      for (const other of ["#export", "#stage"]) {
        assert.ok(
          !overlap(notices, await page.locator(other).boundingBox()),
          `${other} at ${viewport.width}`,
        );
      }
    }
  });

  assert.deepEqual(studio.complaints, []);
});
