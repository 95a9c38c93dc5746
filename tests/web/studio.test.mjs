import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { needsCorpus, rigs, root } from "./program.mjs";
import { browserTests, drop, difference, eventually, openStudio } from "./studio_page.mjs";
import { bell, changed, greenVrm, kinectFrame } from "./studio_samples.mjs";

const { browser, test } = await browserTests();

const markup = "<img src=x onerror=alert(1)>";
const rightWave = '<gesture lexeme="WAVE" mode="RIGHT_HAND" stroke="1.2"/>';
const crowded = `<bml>
  <gesture id="a" lexeme="YOU" mode="RIGHT_HAND" stroke="1" relax="1.8"/>
  <gesture id="b" lexeme="ME" mode="RIGHT_HAND" stroke="2.7"/>
  <gesture id="c" lexeme="UP" mode="RIGHT_HAND" stroke="2.8"/>
</bml>`;

function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

function assertOver(actual, least, what) {
  assert.ok(actual > least, `${what}: ${actual} is not over ${least}`);
}

/** The figure fills the picture, and its right wrist has come up on the picture's left: it faces the camera. */
function assertWaves({ solid, pink }) {
  assertOver(solid.bottom - solid.top, 0.6, "its height");
  assertOver(pink.count, 5, "pixels of the right wrist's trail");
  assertOver(0.5, pink.right, "the middle, against the trail's right edge");
}

async function swapped({ page, call }, name) {
  await eventually(async () => {
    assert.equal((await call("GET", "characters/default")).rig.name, name);
    assert.equal(await page.locator("#rig").inputValue(), name);
    assert.ok(await page.locator("#curtain").isHidden());
  });
}

test("performs", async (t) => {
  const studio = await openStudio(t, browser);
  const { page, button, command, texts, picture, panes, play, seek, labelled } = studio;

  await t.test("shows, sounds and charts what another program asks of the live character", async () => {
    await labelled("Live character");
    const atRest = await eventually(async () => {
      const { wood } = await picture();
      assertOver(wood.count, 500, "pixels of the mannequin");
      assertOver(0.25, wood.right - wood.left, "its width with the arms down");
      return wood;
    });
    await studio.tab("Script"); // A click allows sound.
    const words = "Good day to you and welcome to this rather long sentence ".repeat(4).trim();
    const gesture = '<gesture lexeme="CHEER" stroke="1.2" relax="100"/>';
    await command("perform", { script: `<speech><text>${words}</text></speech>${gesture}` });
    await eventually(async () => assert.deepEqual(await texts(".word"), words.split(" ")));
    assert.deepEqual(await texts(".left .label"), ["CHEER"]);
    await page.waitForFunction(() => window.heard.some((duration) => duration > 2));
    const width = async () =>
      picture().then(({ wood }) => (wood.right - wood.left) / (atRest.right - atRest.left));
    await eventually(async () => assertOver(await width(), 1.25, "its width with the arms up"));
    await button("Interrupt").click();
    await eventually(async () => assertNear(await width(), 1, 0.12));
  });

  await t.test("plays text with sound, and scrubs by its words", async () => {
    await page.evaluate(() => (window.heard = []));
    await play("[WAVE] Hello there, my friend.");
    await page.waitForFunction(() => window.heard.length > 0);
    await labelled("Script · Neutral");
    assert.equal((await texts(".word")).length, 4);
    await seek(0);
    const atRest = await picture();
    await page.locator(".word").first().click();
    const { plan } = await command("render", { script: "[WAVE] Hello there, my friend." });
    assertNear(await studio.time(), (plan.words[0].start + plan.words[0].end) / 2, 0.03);
    assertOver(difference(atRest, await picture()), 0.1, "the change of its outline");
  });

  await t.test("shows errors and warnings at their lines, as text", async () => {
    await play('<bml>\n  <gesture lexeme="WAVE"/>\n  <gesture lexeme="YOU" stroke="1..5"/>\n</bml>');
    assert.deepEqual(await texts("#lines .error"), ['  <gesture lexeme="YOU" stroke="1..5"/>']);
    assert.match((await texts("#problems .error"))[0], /^Line 3.*1\.\.5/);
    assert.equal((await texts(".word")).length, 4, "the last preview stays");
    await button("Go to line 3").click();
    await page.keyboard.insertText(`<gesture lexeme="${markup.replace("<", "&lt;")}"/>`);
    assert.deepEqual(await texts("#lines .error"), [], "an edit takes the mark away");
    await page.keyboard.press("Control+Enter");
    await page.locator("#lines > :nth-child(3).warning").waitFor();
    await seek(0);
    assert.ok((await texts("#problems .warning"))[0].includes(markup));
    assert.deepEqual(await texts(".reasons b"), [markup]);
    await page.getByRole("textbox", { name: "Script" }).press("Control+Home");
    await page.keyboard.press("Enter");
    assert.equal(
      await page.locator("#lines > :nth-child(4).warning").count(),
      1,
      "the mark moves with its line",
    );
  });

  await t.test("charts phases, holds, transitions and what was pruned", async () => {
    await play(crowded, 0);
    const { plan } = await command("render", { script: crowded });
    const kinds = await page
      .locator(".right .segment")
      .evaluateAll((all) => all.map((one) => one.classList[1]));
    assert.deepEqual(
      kinds,
      plan.arms.right.map(({ kind }) => kind),
    );
    assert.equal(new Set(kinds).size, 5);
    assert.deepEqual(await texts(".ghost.pruned"), ["UP"]);
    assert.deepEqual(await texts(".reasons span"), [plan.gestures[2].reason]);
    await page.locator(".reasons button").click();
    assertNear(await studio.time(), 2.8, 1e-3);
  });

  await t.test("compares with co-articulation off", async () => {
    await page.getByLabel("Compare with").selectOption("Co-articulation off");
    await labelled("Script · Neutral", "Co-articulation off");
    assertOver(difference(...(await panes(2))), 0.08, "the difference where two strokes collide");
    await seek(0);
    assertOver(0.02, difference(...(await panes(2))), "the difference at rest");
  });

  await t.test("restyles at the time shown, beside neutral, with trails", async () => {
    await page.getByLabel("Compare with").selectOption("Neutral");
    await play(rightWave, 1.2);
    await labelled("Script · Neutral", "Neutral");
    const before = await panes(2);
    assertOver(0.02, difference(...before), "the difference with neutral dials");
    before.forEach(assertWaves);
    await page.getByRole("slider", { name: "Vertical" }).fill("-1");
    await labelled("Script · Custom", "Neutral");
    const [sunk, neutral] = await panes(2);
    assert.equal(await studio.time(), 1.2);
    assertOver(sunk.pink.top - neutral.pink.top, 0.02, "how much lower the wrist is");
    assert.equal(difference(neutral, before[1]), 0);
    await page.getByLabel("Wrist trails").uncheck();
    assert.equal((await picture()).pink.count, 0);
    await page.getByLabel("Wrist trails").check();
    await page.getByLabel("Compare with").selectOption("Nothing");
  });

  await t.test("coalesces the bakes of a moving slider, and plays on", async () => {
    await button("Loop (L)").click();
    await button("Play or pause (Space)").click();
    studio.requests.length = 0;
    await page.getByRole("slider", { name: "Weight" }).evaluate(async (slider) => {
      for (let step = 1; step <= 20; ++step) {
        slider.value = step / 20;
        await slider.dispatchEvent(new Event("input"));
      }
    });
    await eventually(() => assert.match(studio.requests.at(-1).postDataJSON().effort, /weight=1 /));
    assert.equal(studio.requests.length, 2);
    await button("Punch").click();
    await labelled("Script · Punch");
    assert.equal(await button("Play or pause (Space)").getAttribute("aria-pressed"), "true");
    await button("Loop (L)").click();
    await seek(1.2);
    const dials = await page.locator(".dial input").evaluateAll((all) => all.map((one) => one.valueAsNumber));
    assert.deepEqual(dials, [1, 1, 1, 0, 0, 0, 0, 0]);
  });

  await t.test("exports every format", async (subtest) => {
    await play("Hi.", 0);
    await button("Export…").click();
    subtest.after(() => page.keyboard.press("Escape"));
    await page.getByLabel("Frames a second").selectOption("24");
    const signatures = {
      glb: /^glTF.*"meshes"/s,
      vrma: /^glTF.*VRMC_vrm_animation/s,
      bvh: /^HIERARCHY.*Frame Time: 0\.0416/s,
      csv: /^[^\n]*joint.*,rightHand,/s,
      html: /^<!doctype html>.*"text": ?"Hi/s,
      png: /^.PNG/,
      wav: /^RIFF....WAVE/s,
      vtt: /^WEBVTT/,
      json: /"manner".*"words"/s,
      xml: /blockProgress/,
      mp4: /^....ftyp/s,
    };
    const exported = async (format) => {
      const download = page.waitForEvent("download");
      await page
        .locator("#formats")
        .getByRole("button", { name: new RegExp(`^${format} `, "i") })
        .click();
      assert.equal((await download).suggestedFilename(), `script-punch.${format}`);
      return readFileSync(await (await download).path(), "latin1");
    };
    assert.equal(await page.locator("#formats button").count(), Object.keys(signatures).length);
    for (const [format, signature] of Object.entries(signatures)) {
      assert.ok(signature.test(await exported(format)), format);
    }
    const whole = await exported("glb");
    await page.getByLabel("GLB without meshes").check();
    const bare = await exported("glb");
    assert.ok(bare.length < whole.length / 2 && bare.includes('"weights"'), "the geometry goes, and the face stays");
  });

  await t.test("styles the live character, and sends it the script", async () => {
    await button("Press").click();
    await eventually(async () => {
      const { gestures } = await command("perform", {
        script: `<bml composition="REPLACE">${rightWave}</bml>`,
      });
      const { space, weight, time } = gestures.at(-1).manner.right;
      assert.deepEqual([space, weight, time], [1, 1, -1]);
    });
    await page.getByRole("textbox", { name: "Script" }).fill("Sent from here");
    await button("Send to live").click();
    await labelled("Live character");
    assert.deepEqual(await texts(".word"), ["Sent", "from", "here"]);
  });

  await t.test("follows another character while that lasts", async () => {
    await studio.call("PUT", `characters/${encodeURIComponent(markup)}`, {});
    await page.getByLabel("Follow").focus();
    await page.getByLabel("Follow").selectOption(markup);
    await page.waitForURL(/character=/);
    await page.getByText("Connected", { exact: true }).waitFor();
    await eventually(async () => {
      await studio.call("POST", `characters/${encodeURIComponent(markup)}/perform`, { script: rightWave });
      assert.equal((await texts(".right .label"))[0], "WAVE");
    });
    await studio.call("DELETE", `characters/${encodeURIComponent(markup)}`);
    await page.waitForURL(`${studio.server.url}/`);
    await studio.notice(`The server has no “${markup}”`).getByRole("button", { name: "Dismiss" }).click();
  });

  await t.test("has kept the draft over those reloads, and offers it back after an example", async () => {
    const script = page.getByRole("textbox", { name: "Script" });
    assert.equal(await script.inputValue(), "Sent from here");
    await page.getByRole("button", { name: "Press", pressed: true }).waitFor();
    const examples = await page
      .locator("#examples option:not([hidden])")
      .evaluateAll((all) => all.map((one) => one.value));
    for (const example of examples) {
      const { warnings } = await command("render", { script: example, fps: 1 });
      assert.equal(warnings.length, example.includes("pruned") ? 1 : 0, JSON.stringify(warnings));
    }
    await page.getByLabel("Examples").selectOption("BML: speech");
    assert.match(await script.inputValue(), /^<bml>/);
    await button("Undo").click();
    assert.equal(await script.inputValue(), "Sent from here");
  });

  assert.equal(await page.locator("img").count(), 0);
  assert.deepEqual(studio.complaints, []);
});

test("adds to the user's pack", async (t) => {
  const studio = await openStudio(t, browser);
  const { page, button, command, texts, picture, panes, seek, labelled } = studio;
  const handle = (name) => page.getByRole("slider", { name, exact: true });
  const timeOf = async (name) => Number(await handle(name).getAttribute("aria-valuenow"));

  await t.test("searches the lexicon and plays a gesture with either hand, by keyboard", async () => {
    await page.getByRole("tab", { name: "Script" }).press("ArrowRight");
    const { gestures } = await studio.call("GET", "gestures");
    await eventually(async () => assert.equal((await texts("#gestures b")).length, gestures.length));
    await page.keyboard.press("Tab");
    await page.keyboard.insertText("Good Evening");
    assert.deepEqual(await texts("#gestures b"), ["WAVE"]);
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await labelled("WAVE · Neutral");
    await seek(1.1);
    assertWaves(await picture());
    await button("Left").press("Space");
    await page.locator(".left .label").waitFor();
    await seek(1.1);
    assertOver((await picture()).blue.left, 0.5, "the left edge of the left wrist's trail");
  });

  await t.test("inserts it in a script, in that script's language", async () => {
    for (const script of ["Well ", "<!-- BML -->"]) {
      await studio.tab("Script");
      await page.getByRole("textbox", { name: "Script" }).fill(script);
      await studio.tab("Lexicon");
      await button("Insert in script").click();
      const { plan, warnings } = await command("render", { script: await page.inputValue("#text"), fps: 1 });
      assert.deepEqual([plan.gestures[0].lexeme, plan.gestures[0].hand, warnings], ["WAVE", "LEFT_HAND", []]);
    }
    await studio.tab("Lexicon");
  });

  await t.test("drags sync points over the pose at their time, and saves them", async () => {
    const { keys, end } = JSON.parse(readFileSync(join(root, "packs/builtin/wave.json")));
    await button("Float").click();
    await button("Edit sync points").click();
    assertNear(await timeOf("stroke"), keys.find(({ sync }) => sync === "stroke").time, 1e-3);
    await page.keyboard.press("Home");
    const atRest = await picture();

    const [grip, lane] = [await handle("stroke").boundingBox(), await page.locator(".track").boundingBox()];
    await page.mouse.move(grip.x + 20, grip.y + 8);
    await page.mouse.down();
    await page.mouse.move(grip.x + 20 + (lane.width * (1.52 - 1.04)) / end, grip.y + 8);
    assertNear(await studio.time(), 1.52, 0.011);
    assertOver(difference(atRest, await picture()), 0.1, "the change of its outline");
    await page.mouse.up();
    const stroke = await timeOf("stroke");
    assert.equal(stroke, await studio.time());
    await handle("strokeEnd").press("Shift+ArrowRight");
    assert.deepEqual(
      [await timeOf("strokeEnd"), await timeOf("relax")],
      [2.1, 2.1],
      "it pushes the next point",
    );

    await button("Save to my pack").click();
    await page.getByText("are saved in your pack").waitFor();
    const { sync } = (await command("render", { script: '<gesture lexeme="WAVE"/>', fps: 1 })).plan
      .gestures[0];
    assertNear(sync.stroke - sync.start, stroke, 1e-3);
    assertNear(sync.strokeEnd - sync.start, 2.1, 1e-3);
    await page.locator("#sync-save:disabled").waitFor();
    await button("Neutral").click();
    await button("Back").click();
    await page
      .getByTitle(`stroke at ${stroke.toFixed(2)} s`)
      .first()
      .waitFor();
  });

  await t.test("shows a tracker beside the character, records it, and learns a gesture", async () => {
    await studio.tab("Capture");
    await page.getByText("No tracker is sending").waitFor();
    await command("capture", { device: "kinect-v1" });
    const tracker = { lifts: [{ left: 90, right: 90 }], isOn: true };
    const sending = (async () => {
      for (let frame = 0, start = performance.now(); tracker.isOn; ++frame) {
        const lifts = tracker.lifts.length > 1 ? tracker.lifts.shift() : tracker.lifts[0];
        await command("track", { time: frame / 15, ...(lifts ? kinectFrame(lifts) : { bodies: [] }) });
        await sleep(start + (1000 * frame) / 15 - performance.now());
      }
    })();
    const perform = async (...lifts) => {
      tracker.lifts = lifts;
      await eventually(() => assert.equal(tracker.lifts.length, 1));
    };
    try {
      await page.getByText("From a T-stance. The sensor is 1.00 m up").waitFor();
      await labelled("Tracker", "Live character");
      await perform({ left: 8, right: 90 });
      await eventually(async () => {
        const [points, solved] = await panes(2);
        assert.deepEqual([points.wood.count, solved.green.count], [0, 0]);
        for (const { left, right } of [points.green, solved.wood]) {
          assertOver(0.5 - left, 2 * (right - 0.5), "the reach of the right arm, on the picture's left");
        }
        assertNear(points.green.left, solved.wood.left, 0.1);
      });
      await perform(null);
      await page.getByText("Nobody in view").waitFor();
      await button("Calibrate again").click();
      await page.getByText("Calibrating…").waitFor();
      await perform({ left: 90, right: 90 });
      await page.getByText("From a T-stance").waitFor();
      for (const [typed, shown] of [
        ["1.1", "1.10"],
        ["", "1.00"],
      ]) {
        await page.getByLabel("Sensor height").fill(typed);
        await page.keyboard.press("Enter");
        await page.getByText(`The sensor is ${shown} m up`).waitFor();
      }

      await perform({ left: 8, right: 8 }, { left: 8, right: 8 });
      await button("Record").click();
      await page.getByRole("button", { name: "Stop recording" }).waitFor();
      await perform(...Array.from({ length: 45 }, (_, frame) => ({ left: 8, right: 8 + 110 * bell(frame) })));
      await page.getByRole("button", { name: "Stop recording" }).click();
      await page.getByLabel("Take", { exact: true }).waitFor();
    } finally {
      tracker.isOn = false;
      await sending;
    }
    await labelled(...(await studio.call("GET", "takes")).takes);
    await seek(0);
    assertOver((await picture()).wood.count, 500, "pixels of the mannequin in the take");

    await page.getByLabel("Lexeme").fill(markup);
    await page.getByLabel("Words").fill("aloft, up there");
    await button("Save as a gesture").click();
    await page.locator("#gestures [aria-current=true]", { hasText: markup }).waitFor();
    await eventually(async () => assert.deepEqual(await texts(".right .label"), [markup]));
    assert.deepEqual(await texts("#chosen-words"), ["On the words: aloft, up there"]);
    const mark = await page.locator(".right .mark").boundingBox();
    await page.mouse.click(mark.x, mark.y + 5);
    assertWaves(await picture());
  });

  assert.equal(await page.locator("img").count(), 0);
  assert.deepEqual(studio.complaints, []);
});

test("swaps its character, in a narrow window and with a token", async (t) => {
  const token = "open+sesame/42";
  const studio = await openStudio(t, browser, { token, viewport: { width: 380, height: 700 } });
  const { page, server, picture, play, texts } = studio;
  const response = await fetch(`${server.url}/rigs/default/model`, {
    headers: { Authorization: `Bearer ${token}` },
  });
  const mannequin = Buffer.from(await response.arrayBuffer());
  await play(rightWave, 1.2);

  await t.test("to a VRM that is dropped, with its materials and facing the camera", async () => {
    await drop(page, `${markup}.vrm`, greenVrm(mannequin));
    await swapped(studio, `${markup}.vrm`);
    await eventually(async () => {
      const drawn = await picture();
      assertOver(drawn.green.count, 0.7 * drawn.solid.count, "green pixels");
      assertWaves(drawn);
    });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
  });

  await t.test("whose expressions may change its colours", async () => {
    await play('<faceLexeme lexeme="ANGRY" amount="1" attackPeak="0.3" relax="2"/>', 1);
    const { green, solid } = await picture();
    assertOver(solid.count / 20, green.count, "a twentieth of its pixels, against those still green");
    await play(rightWave, 1.2);
  });

  await t.test("but not to a damaged file, or one that names another", async () => {
    const before = await picture();
    const needy = changed(mannequin, (json) => (json.buffers[0].uri = `${server.url}/bait.bin`));
    const files = {
      "cut.glb": mannequin.subarray(0, 5000),
      "notes.txt": Buffer.from("Hello"),
      "needy.glb": needy,
    };
    for (const [name, buffer] of Object.entries(files)) {
      await page.locator("#file").setInputFiles({ name, mimeType: "application/octet-stream", buffer });
      await page.getByRole("alert").getByText(`${name} cannot be used: `).waitFor();
    }
    assert.deepEqual(await texts("#rig option:checked"), [`${markup}.vrm`]);
    assert.equal(difference(before, await picture()), 0);
    while ((await texts(".notice")).length > 0) await studio.button("Dismiss").first().click();
  });

  await t.test("and fetches no texture that a model names", async () => {
    const textured = changed(mannequin, (json) => {
      Object.assign(json, { images: [{ uri: "bait.png" }], textures: [{ source: 0 }] });
      json.materials[0].pbrMetallicRoughness.baseColorTexture = { index: 0 };
    });
    // The server would not pass the name on, so it is put into the answer.
    await page.route("**/rigs/default/model", (route) => route.fulfill({ body: textured }));
    await page.getByLabel("Character").selectOption("Default");
    await swapped(studio, "default");
    await eventually(async () => assertOver((await picture()).wood.count, 500, "pixels of the mannequin"));
    assert.deepEqual(
      studio.requests.filter((request) => request.url().includes("bait")),
      [],
    );
    assert.match(studio.complaints.pop(), /Couldn't load texture/);
    await page.unroute("**/rigs/default/model");
  });

  await t.test("says that the server is gone, and carries on when it is back", async () => {
    await studio.restart(async () => {
      await studio.button("Play").click();
      await page.getByRole("alert").getByText("start gestura serve").waitFor();
    });
    await play(rightWave.replace("RIGHT", "LEFT"), 1.2);
    assertOver((await picture()).blue.count, 5, "pixels of the left wrist's trail");
  });

  assert.equal(await page.locator("img").count(), 0);
  assert.deepEqual(studio.complaints, []);
});

test("shows real characters, well lit and facing the camera", needsCorpus, async (t) => {
  const studio = await openStudio(t, browser);
  await studio.play(rightWave, 1.2);
  for (const path of rigs.filter((rig) => /male_unreal|apose|vrm0|vrm1/.test(rig))) {
    await t.test(basename(path), async () => {
      const before = await studio.picture();
      await studio.page.locator("#file").setInputFiles(path);
      await swapped(studio, basename(path));
      await eventually(async () => {
        const drawn = await studio.picture();
        assertOver(difference(before, drawn), 0.1, "the change of its outline");
        assertWaves(drawn);
        assertOver(drawn.solid.count / 2, drawn.black.count, "half its pixels, against the black ones");
      });
    });
  }
  assert.deepEqual(studio.complaints, []);
});
