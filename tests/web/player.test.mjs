import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { after, test as nodeTest } from "node:test";

import { launchChromium, openPlayer } from "./browser.mjs";
import { needsCorpus, render, rigs, speech } from "./program.mjs";

const skip = Number.parseInt(process.versions.node) < 20 && "playwright-core needs Node 20";
const test = skip ? (name) => nodeTest(name, { skip }) : nodeTest;
const browser = skip ? undefined : await launchChromium();
after(() => browser?.close());

const timeOf = async (page) => Number(await page.getByRole("slider").inputValue());
const pictureOf = (page) => page.locator("canvas").screenshot();

function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

function playerWith(t, id, content) {
  const { html } = render(t, {}, ["html"]);
  const element = new RegExp(`(?<=<script id="${id}"[^>]*>)[^<]*`);
  writeFileSync(html, readFileSync(html, "utf8").replace(element, content));
  return html;
}

test("plays, scrubs and steps, offline", async (t) => {
  const { page, complaints } = await openPlayer(t, browser, render(t, {}, ["html"]).html);
  const atRest = await pictureOf(page);

  const mark = await page.locator(".lane .mark").first().boundingBox();
  await page.mouse.click(mark.x, mark.y + 5);
  assertNear(await timeOf(page), 1.2, 0.02);
  assert.ok(!atRest.equals(await pictureOf(page)), "the character has moved");

  await page.keyboard.press("ArrowRight");
  assertNear(await timeOf(page), 37 / 30, 1e-4);
  await page.getByRole("slider").fill("0");
  await page.getByRole("slider").blur();
  assert.ok(atRest.equals(await pictureOf(page)), "the same time gives the same picture");

  await page.keyboard.press("2");
  assert.ok(!atRest.equals(await pictureOf(page)), "the camera has moved");

  await page.getByRole("button", { name: "Loop" }).click();
  await page.getByRole("combobox").selectOption("2");
  await page.getByRole("button", { name: "Play" }).click();
  await page.getByRole("button", { name: "Play", pressed: false }).waitFor();
  assertNear(await timeOf(page), Number(await page.getByRole("slider").getAttribute("max")), 1e-6);
  assert.deepEqual(complaints, []);
});

test("shows markup in a title, an id and a reason as text", async (t) => {
  const markup = "<img src=x onerror=alert(1)>&amp;<!--<script>";
  const attribute = `</script>${markup}`.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const script = `<bml><gesture lexeme="WAVE"/><gesture id="${attribute}" lexeme="${attribute}"/></bml>`;
  const { html } = render(t, { script, scriptName: `${markup}.bml` }, ["html"]);
  const { page, complaints } = await openPlayer(t, browser, html);
  assert.ok((await page.getByRole("heading").textContent()).includes(markup));
  assert.ok((await page.locator(".reasons small").textContent()).includes(`</script>${markup}`));
  assert.equal(await page.locator("img").count(), 0);
  assert.deepEqual(complaints, []);
});

test("draws lanes from sync points alone, within a phone's width", async (t) => {
  const sync = { start: 0, ready: 1, strokeStart: 1.5, stroke: 2, strokeEnd: 3, relax: 3, end: 4 };
  const gestures = [
    { id: "a", lexeme: "YOU", hand: "LEFT_HAND", status: "played", sync },
    { id: "b", lexeme: "ME", hand: "RIGHT_HAND", status: "pruned", reason: "too close to a", sync },
    { id: "c", lexeme: "HM", status: "failed", reason: "no such gesture" },
  ];
  const html = playerWith(t, "plan", JSON.stringify({ duration: 20, gestures }));
  const { page, complaints } = await openPlayer(t, browser, html, { width: 360, height: 640 });
  const kindsIn = (arm) =>
    page.locator(`.${arm} .segment`).evaluateAll((all) => all.map((one) => one.classList[1]));
  assert.deepEqual(await kindsIn("left"), ["preparation", "hold", "stroke", "retraction"]);
  assert.deepEqual(await kindsIn("right"), []);
  assert.deepEqual(await page.locator(".reasons span").allTextContents(), [
    "too close to a",
    "no such gesture",
  ]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.deepEqual(complaints, []);
});

test("has lanes for words and other behaviours, and reasons for those that failed", async (t) => {
  const words = [{ text: "<b>Hi", start: 0.5, end: 1 }];
  const behaviors = [
    { id: "n", element: "head", status: "played", sync: { start: 0, end: 1 } },
    { id: "g", element: "gazeShift", status: "played", sync: { start: 1, end: 2 } },
    { id: "f", element: "faceLexeme", status: "failed", reason: "the rig has no brows" },
  ];
  const html = playerWith(t, "plan", JSON.stringify({ duration: 4, gestures: [], words, behaviors }).replace("<", "\\u003c"));
  const { page, complaints } = await openPlayer(t, browser, html);
  assert.deepEqual(await page.locator(".names .lane").allTextContents(), ["", "Words", "Head", "Gaze"]);
  assert.deepEqual(await page.locator(".word, .behavior").allTextContents(), ["<b>Hi", "head", "gazeShift"]);
  assert.deepEqual(await page.locator(".reasons span").allTextContents(), ["the rig has no brows"]);
  assert.deepEqual(complaints, []);
});

test("keeps its sound in step through playing, pausing and scrubbing", async (t) => {
  const { html } = render(t, { script: speech }, ["html"]);
  const { page, complaints } = await openPlayer(t, browser, html, { width: 400, height: 400 });
  const state = () =>
    page.locator("audio").evaluate(({ paused, muted, playbackRate, currentTime }) => {
      const shown = document.querySelector("input").valueAsNumber;
      return { paused, muted, playbackRate, currentTime, shown };
    });
  const playUntil = async (time) => {
    await page.getByRole("button", { name: "Play or pause" }).click();
    await page.waitForFunction((end) => document.querySelector("audio").currentTime > end, time);
  };
  await page.getByRole("slider").fill("1");
  await page.getByRole("combobox").selectOption("0.25");
  await playUntil(1.2);
  await page.getByRole("button", { name: "Play or pause" }).click();
  const stopped = await state();
  assert.ok(stopped.paused && stopped.playbackRate === 0.25);
  assertNear(stopped.shown, stopped.currentTime, 0.25); // Software graphics draw a few frames a second.

  await page.getByRole("slider").fill("0");
  await page.getByRole("button", { name: "Mute" }).click();
  await playUntil(-1);
  const again = await state();
  assert.ok(!again.paused && again.muted && again.currentTime < stopped.currentTime);
  assert.deepEqual(complaints, []);
});

test("has its sound as MP3, which begins where the page says", async (t) => {
  const { html, wav } = render(t, { script: speech }, ["html", "wav"]);
  const { page } = await openPlayer(t, browser, html, { width: 400, height: 400 });
  const found = await page.evaluate(async (original) => {
    const { textContent, dataset } = document.getElementById("sound");
    const rate = 16000;
    const decode = async (base64) => {
      const { buffer } = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      return (await new OfflineAudioContext(1, 1, rate).decodeAudioData(buffer)).getChannelData(0);
    };
    const [given, played] = [await decode(original), await decode(textContent)];
    const dot = (other, lag) => given.subarray(0, rate).reduce((sum, x, i) => sum + x * other[i + lag], 0);
    const likeness = Array.from({ length: 2500 }, (_, lag) => dot(played, lag) / dot(given, 0));
    const best = Math.max(...likeness);
    return { ...dataset, best, lag: likeness.indexOf(best) / rate, share: textContent.length / original.length };
  }, readFileSync(wav, "base64"));
  assert.equal(found.type, "audio/mpeg");
  assertNear(found.lag, Number(found.lead), 0.001);
  assertNear(found.best, 1, 0.1);
  assert.ok(found.share < 0.15, `it is ${found.share} of the WAV`);
});

test("says so when the model is damaged", async (t) => {
  const { page } = await openPlayer(t, browser, playerWith(t, "glb", "AAAAAAAA"));
  assert.match(await page.getByRole("status").innerText(), /cannot be shown/);
});

test("plays compressed, textured and VRM characters", needsCorpus, async (t) => {
  for (const character of rigs.filter((rig) => /meshopt|\.vrm$/.test(rig))) {
    await t.test(basename(character), async (subtest) => {
      const { page, complaints } = await openPlayer(
        subtest,
        browser,
        render(subtest, { character }, ["html"]).html,
      );
      const atRest = await pictureOf(page);
      await page.getByRole("slider").fill("1.2");
      assert.ok(!atRest.equals(await pictureOf(page)), "the character has moved");
      assert.deepEqual(complaints, []);
    });
  }
});
