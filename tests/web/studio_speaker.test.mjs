// The studio chooses a speaker, tunes it, and gives it to the live character.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { needsFilm, presenter } from "./film.mjs";
import { browserTests, difference, drop, eventually, openStudio, smallWindow } from "./studio_page.mjs";

const { browser, test } = await browserTests();

test("the speaker", async (t) => {
  const studio = await openStudio(t, browser, { viewport: smallWindow });
  const { page } = studio;
  const script = '<wait duration="2"/>';
  const changesPicture = async (act) => {
    const before = await studio.picture();
    await act();
    await eventually(async () => assert.ok(difference(before, await studio.picture()) > 0.03));
  };
  await studio.play(script, 1);
  await studio.tab("Speaker");

  await t.test("is chosen and tuned, and the preview follows", async () => {
    await changesPicture(() => page.locator("#speaker-choice").selectOption("bossy"));
    assert.match(await page.textContent("#speaker-description"), /hands on the hips/);
    await changesPicture(() => page.getByRole("slider", { name: "Stoop" }).fill("1"));
    const entry = JSON.parse(await page.textContent("#speaker-entry"));
    assert.deepEqual([entry.posture, entry.stoop, entry.chin], ["arms_akimbo", 1, 0.7]);
  });

  await t.test("reaches the live character only when asked, and is kept over a reload", async () => {
    const poses = async (setup) => (await studio.command("render", { script, fps: 1, ...setup })).poses;
    const tuned = await poses({ speaker: "bossy", settings: { "speaker.stoop": 1 } });
    assert.notEqual(await poses({}), tuned);
    await studio.button("Give to the live character").click();
    await eventually(async () => assert.equal(await poses({}), tuned));
    await page.reload();
    await studio.tab("Speaker");
    assert.equal(await page.getByRole("slider", { name: "Stoop" }).inputValue(), "1");
    assert.deepEqual(studio.complaints, []);
  });

  await t.test("is learned from a dropped clip, replaced only when the user agrees, and deleted", needsFilm, async () => {
    await page.getByText("Learn a way of talking").click();
    await studio.button("Learn").click();
    await studio.notice("tick a take, or add a clip").getByRole("button").click();
    await drop(page, "talk.vrma", readFileSync(presenter), "Drop clips");
    await studio.button("Learn").click();
    await page.locator("#lesson-report").getByText(/^Hands: /).waitFor();
    await studio.labelled("New sentence · Neutral");
    await studio.seek(0);
    assert.equal(await page.inputValue("#speaker-choice"), "me");
    assert.deepEqual((await studio.call("GET", "rigs")).rigs, ["default"]);
    await studio.button("Learn").click();
    await studio.answer(/has a speaker “me”/, "Cancel");
    await page.locator("#delete-speaker").click();
    await studio.answer(/Delete the speaker “me”/, "Delete");
    await eventually(async () => assert.equal(await page.inputValue("#speaker-choice"), ""));
    assert.deepEqual((await studio.call("GET", "pack")).speakers, []);
    assert.deepEqual([await studio.texts(".notice.error"), studio.complaints], [[], []]);
  });
});
