// The studio's editor: no script is lost, and mistakes are marked where they were made.
import assert from "node:assert/strict";

import { browserTests, openStudio, smallWindow } from "./studio_page.mjs";

const { browser, test } = await browserTests();

test("the editor", async (t) => {
  const studio = await openStudio(t, browser, { viewport: smallWindow });
  const { page, button, texts, play } = studio;
  const script = page.getByRole("textbox", { name: "Script" });
  const menu = page.getByLabel("Examples");
  const draftsIn = (tab) =>
    tab.locator("optgroup[label='Your drafts'] option").evaluateAll((all) => all.map(({ value }) => value));
  const insert = async (lexeme) => {
    await studio.tab("Lexicon");
    await page.locator(`#gestures [value=${lexeme}]`).click();
    await button("Insert in script").click();
  };

  await t.test("undoes an example and an insert with Ctrl+Z, each in one step", async () => {
    await script.fill("My own\nwords");
    await menu.selectOption("BML: speech");
    assert.match(await script.inputValue(), /^<bml>/);
    await page.keyboard.press("Control+z");
    assert.equal(await script.inputValue(), "My own\nwords");

    await script.press("Control+End");
    await page.keyboard.type(" so ");
    await insert("BIG");
    assert.equal(await script.inputValue(), "My own\nwords so [BIG] ");
    await page.keyboard.press("Control+z");
    assert.equal(await script.inputValue(), "My own\nwords so ");
    assert.deepEqual(await texts("#lines > div"), ["My own", "words so "]);
  });

  await t.test("keeps the script through two examples, a second tab and a reload", async () => {
    await script.fill("Before the examples");
    await menu.selectOption("Plain text");
    await menu.selectOption("BML: speech");
    await script.fill("In the first tab");

    const second = await page.context().newPage();
    // The editor needs no character, and drawing one is the cost of a page.
    await second.routeWebSocket(/ws/, () => undefined);
    await second.goto(studio.server.url);
    assert.equal(await second.inputValue("#text"), "In the first tab");
    await second.fill("#text", "In the second tab");
    assert.deepEqual((await draftsIn(second)).slice(0, 2), ["In the first tab", "Before the examples"]);
    await second.close();

    await page.evaluate(() => localStorage.setItem("gestura-studio", '{"version": 1, "script": "Of 0.1"}'));
    await page.reload();
    assert.equal(await script.inputValue(), "In the first tab");
    assert.deepEqual((await draftsIn(page)).slice(0, 3), [
      "Of 0.1",
      "In the second tab",
      "Before the examples",
    ]);
    await menu.selectOption({ value: "Before the examples" });
    assert.equal(await script.inputValue(), "Before the examples");
    assert.ok((await draftsIn(page)).includes("In the first tab"));
  });

  await t.test("inserts a gesture that plays, in JSON and among BML's words", async () => {
    for (const [before, after] of [
      ['{"behaviors": [{"kind": "he', 'ad", "lexeme": "NOD"}]}'],
      ["<bml>\n  <speech><text>It is simply hu", "ge.</text></speech>\n</bml>"],
    ]) {
      await script.fill(before + after);
      await script.evaluate((area, caret) => area.setSelectionRange(caret, caret), before.length);
      await insert("BIG");
      const { plan, warnings } = await studio.command("render", {
        script: await script.inputValue(),
        fps: 1,
      });
      assert.deepEqual([plan.gestures.map(({ status }) => status), warnings], [["played"], []]);
      await page.keyboard.press("Control+z");
      assert.equal(await script.inputValue(), before + after);
    }
  });

  await t.test("marks an unclosed tag and a bad attribute at their own lines", async () => {
    await play('<bml>\n<gesture lexeme="WAVE">\n<head lexeme="NOD"/>\n</bml>');
    assert.deepEqual(await texts("#lines .error"), ['<gesture lexeme="WAVE">']);
    await play('<gesture\nlexeme="WAVE"\nstroke="soon"/>');
    assert.deepEqual(await texts("#lines .error"), ['stroke="soon"/>']);
  });

  await t.test("takes for markup only what begins as markup does", async () => {
    const languages = { "<3 you": /^Text/, "{laughs} Yes": /^Text/, " <!-- -->": /^BML/, '{\n"id"': /^JSON/ };
    for (const [text, language] of Object.entries(languages)) {
      await script.fill(text);
      assert.match((await texts("#language"))[0], language, text);
    }
  });

  assert.deepEqual(studio.complaints, []);
});
