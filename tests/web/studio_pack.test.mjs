// What the studio saves in the user's pack is never lost unasked, and can be taken out again.
import assert from "node:assert/strict";

import { browserTests, eventually, openStudio, smallWindow } from "./studio_page.mjs";

const { browser, test } = await browserTests();

test("the user's pack", async (t) => {
  const studio = await openStudio(t, browser, { viewport: smallWindow });
  const { page, button, answer, call, texts, labelled } = studio;
  const contents = () => call("GET", "pack");
  const stroke = page.getByRole("slider", { name: "stroke", exact: true });
  const shownStroke = async () => Number(await stroke.getAttribute("aria-valuenow"));
  const strokeOf = async (name) =>
    (await studio.command("render", { script: `<animation name="${name}"/>`, fps: 1 })).plan.gestures[0].sync
      .stroke;
  /** It leaves the preview paused, which spares the processor. */
  const choose = async (lexeme) => {
    await studio.tab("Lexicon");
    await page.locator(`#gestures [value="${lexeme}"]`).click();
    await labelled(`${lexeme} · Neutral`);
    await studio.seek(0);
  };
  const edit = async (motion) => {
    await button("Edit sync points").click();
    await page.locator("#edit-sync:not([aria-busy])").waitFor();
    if (motion) await page.getByLabel("Motion").selectOption(motion);
    await labelled(`${await page.getByLabel("Motion").inputValue()}, as stored`);
  };
  const [thrice, once] = [await studio.record(3), await studio.record(1)];

  await t.test("asks before a lexeme that was learned is replaced, and names all that would go", async () => {
    await call("POST", "pack/learn", { take: thrice, lexeme: "hi there" });
    await call("POST", "pack/learn", { take: once, lexeme: "hi there_4" });
    const before = await contents();
    assert.equal(before.learned.length, 4);
    await studio.tab("Capture");
    await page.getByLabel("Lexeme").fill("Hi there");
    await button("Save as a gesture").click();
    await answer(/replace hi there, hi there_2, hi there_3\./, "Cancel");
    assert.deepEqual(await contents(), before);
    await button("Save as a gesture").click();
    await answer(/replace/, "Replace");
    await labelled("hi there · Neutral");
    await studio.seek(0);
    assert.deepEqual((await contents()).learned, ["hi there", "hi there_4"]);
  });

  await t.test("inserts a lexeme with a space as a tag that plays", async () => {
    await button("Insert in script").click();
    const { plan, warnings } = await studio.command("render", {
      script: await page.inputValue("#text"),
      fps: 1,
    });
    const gesture = plan.gestures.find(({ lexeme }) => /hi there/i.test(lexeme));
    assert.deepEqual(
      [gesture.pack, warnings.filter(({ message }) => /hi there/i.test(message))],
      ["my-gestures", []],
    );
  });

  await t.test("deletes a gesture and a take, after asking", async () => {
    await studio.tab("Lexicon");
    await button("Delete from my pack").click();
    await answer(/hi there/, "Delete");
    await page.locator("#chosen").waitFor({ state: "hidden" });
    assert.deepEqual(await texts("#gestures button:has(.badge) b"), ["hi there_4"]);
    assert.deepEqual((await contents()).learned, ["hi there_4"]);
    await labelled("Live character");

    await studio.tab("Capture");
    await button("Delete the take").click();
    await answer(once, "Cancel");
    await button("Delete the take").click();
    await answer(once, "Delete");
    await eventually(async () => assert.equal(await page.locator("#take option").count(), 1));
    assert.deepEqual((await call("GET", "takes")).takes, [thrice]);
  });

  await t.test("edits each motion of a lexeme, and keeps unsaved points however they are left", async () => {
    await choose("BEAT");
    assert.ok(await button("Delete from my pack").isHidden());
    await edit("beat_baton");
    assert.deepEqual((await texts("#sync-motion option")).sort(), [
      "beat",
      "beat_baton",
      "beat_double",
      "beat_flick",
    ]);
    assert.equal(await shownStroke(), 0.92);
    await stroke.press("Shift+ArrowLeft");
    await button("Back").click();
    await answer(/beat_baton/, "Cancel");
    await page.getByLabel("Motion").selectOption("beat_flick");
    await studio.notice("beat_baton are not saved yet").waitFor();
    assert.equal(await shownStroke(), 0.84);

    await page.reload();
    await choose("BEAT");
    await edit();
    assert.deepEqual(
      [await page.getByLabel("Motion").inputValue(), await shownStroke()],
      ["beat_baton", 0.82],
    );
    await button("Back").click();
    await answer(/beat_baton/, "Save");
    await labelled("BEAT · Neutral");
    assert.deepEqual([await strokeOf("beat_baton"), await strokeOf("beat")], [0.82, 0.84]);
  });

  await t.test("discards points when told to, and restores the built-in ones", async () => {
    await edit("beat_baton");
    await stroke.press("ArrowRight");
    await button("Back").click();
    await answer(/beat_baton/, "Discard");
    await labelled("BEAT · Neutral");
    await edit("beat_baton");
    assert.equal(await shownStroke(), 0.82);
    await button("Restore original").click();
    await answer(/beat_baton/, "Restore");
    await eventually(async () => assert.equal(await shownStroke(), 0.92));
    assert.deepEqual([await strokeOf("beat_baton"), (await contents()).retimed], [0.92, []]);
    await button("Restore original").waitFor({ state: "hidden" });
  });

  await t.test("keeps the live character's plan through a change of the pack, and sets its hands", async () => {
    await page.locator("#show-live").click();
    await studio.command("set", { settings: { dominantHand: "left" } });
    await eventually(async () => assert.equal(await page.getByLabel("Dominant hand").inputValue(), "left"));
    await page.getByLabel("Busy hand").selectOption("left");
    await eventually(async () => assert.equal((await call("GET", "characters/default")).busyHand, "left"));

    await studio.command("perform", { script: '<gesture lexeme="WAVE" stroke="2" poststroke_hold="100"/>' });
    await eventually(async () => assert.match(await page.locator("#plan").innerHTML(), /WAVE/));
    await call("POST", "pack/delete", { lexeme: "hi there_4" });
    await eventually(async () => assert.deepEqual(await texts("#gestures button:has(.badge) b"), []));
    assert.match(await page.locator("#plan").innerHTML(), /WAVE/);
  });

  assert.deepEqual(await texts(".notice.error"), []);
  assert.deepEqual(studio.complaints, []);
});
