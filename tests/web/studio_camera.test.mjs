// From a film of somebody talking, as a video and as the camera, to takes and a speaker. Holistic is the real one.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";

import { temporaryFolder } from "./client_support.mjs";
import { actor, apartAsSeen, errorsOf, ffmpeg, film, fps, framesOf, measuresOf, median, needsFilm } from "./film.mjs";
import { browserTests, difference, drop, eventually, openStudio, smallWindow } from "./studio_page.mjs";

const seconds = 8;
const folder = temporaryFolder({ after });
const filmed = needsFilm.skip ? undefined : film(folder, 7, seconds);
const camera = join(folder, "camera.y4m");
if (filmed) ffmpeg("-i", filmed.mp4, camera);
const { browser, test } = await browserTests([
  ...["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"],
  ...[`--use-file-for-fake-video-capture=${camera}`, `--use-file-for-fake-audio-capture=${filmed?.wav}`],
]);

/** Holistic takes a tenth of a second for each frame, and far more on a busy machine. */
const tracking = { timeout: 400_000 };

/** The loudness of each tenth of a second. */
function levelsOf(wav) {
  writeFileSync(join(folder, "heard.wav"), wav);
  const raw = ffmpeg("-i", join(folder, "heard.wav"), "-ac", "1", "-ar", "8000", "-f", "f32le", "pipe:");
  const samples = new Float32Array(new Uint8Array(raw).buffer);
  return Array.from({ length: Math.floor(samples.length / 800) }, (_, tenth) =>
    Math.hypot(...samples.subarray(800 * tenth, 800 * tenth + 800)),
  );
}

function agreement(a, b) {
  const [first, second] = [a.slice(0, b.length), b.slice(0, a.length)];
  return first.reduce((sum, value, i) => sum + value * second[i], 0) / Math.hypot(...first) / Math.hypot(...second);
}

test("a person on film", needsFilm, async (t) => {
  const token = "for the files of Holistic too";
  const studio = await openStudio(t, browser, { token, viewport: smallWindow });
  const { page, server } = studio;
  const sent = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(payload)));
  for (const script of [noteBodies, drawOnlyWhenAsked]) await page.addInitScript(script);
  await page.reload();
  const bytesOf = async (method, path, body) => {
    const headers = { Authorization: `Bearer ${token}` };
    const response = await fetch(`${server.url}/${path}`, { method, headers, body });
    assert.ok(response.ok, path);
    return Buffer.from(await response.arrayBuffer());
  };
  // The page keeps the mannequin. Measures are taken on the character that was filmed.
  await bytesOf("PUT", "rigs/actor.glb", readFileSync(actor));
  await studio.call("PUT", "characters/actor", { rig: "actor.glb" });
  const baked = async (request) =>
    measuresOf(framesOf(await bytesOf("POST", "characters/actor/export/csv", JSON.stringify({ ...request, fps }))));
  const truth = measuresOf(filmed.truth);
  const saved = async (name) => {
    const notice = studio.notice(`Saved ${name} as`);
    await notice.or(page.locator(".notice.error")).waitFor(tracking);
    assert.deepEqual(await studio.texts(".notice.error"), []);
    const [take] = /take-[\w-]+\.jsonl/.exec(await notice.textContent());
    await studio.labelled(take);
    await studio.seek(0); // Which pauses it.
    return take;
  };
  /** Each part must also be nearer than it is to other moments of the film. */
  const assertFollows = (source, measures, wanted) => {
    const errors = errorsOf(measures, wanted);
    const shifted = [1, 2, 3].map((quarters) => {
      const by = (quarters * truth.length) / 4;
      return errorsOf(measures, wanted.map((frame) => truth[(truth.indexOf(frame) + by) % truth.length]));
    });
    for (const [part, most] of Object.entries({ wrists: 18, wristsAsSeen: 8, head: 8, fingers: 24 })) {
      const chance = median(shifted.map((others) => others[part]));
      t.diagnostic(`${source}, ${part}: ${errors[part].toFixed(1)}; at other moments ${chance.toFixed(1)}`);
      const bound = Math.min(most, chance);
      assert.ok(errors[part] < bound, `${source}, ${part}: ${errors[part]} is not under ${bound}`);
    }
  };
  const linesOf = async (take) => String(await bytesOf("GET", `takes/${take}`)).trim().split("\n").slice(1);
  let take;

  await t.test("is a take of a dropped video, at its own times and with its sound", async () => {
    await drop(page, "talk.mp4", readFileSync(filmed.mp4));
    const allParts = page.locator("#inset .seen").nth(3); // The body, the face and both hands.
    await allParts.or(page.locator(".notice.error")).waitFor(tracking);
    await page.getByText("Tracking", { exact: true }).waitFor();
    take = await saved("talk.mp4");
    assert.deepEqual(
      (await linesOf(take)).map((line) => JSON.parse(line).time),
      truth.map((_, frame) => frame / fps),
    );
    assertFollows("video", await baked({ take }), truth);
    const heard = levelsOf(await bytesOf("GET", `takes/${take}/sound`));
    assert.ok(agreement(heard, levelsOf(readFileSync(filmed.wav))) > 0.99);
  });

  await t.test("is the same take on a slow machine", async () => {
    const opening = join(folder, "opening.mp4");
    ffmpeg("-i", filmed.mp4, "-an", "-frames:v", `${fps}`, "-c", "copy", opening);
    await page.evaluate(() => {
      const { createImageBitmap } = window;
      window.createImageBitmap = async (...args) => {
        await new Promise((resolve) => setTimeout(resolve, window.delay));
        return createImageBitmap(...args);
      };
      window.delay = 200;
    });
    await drop(page, "opening.mp4", readFileSync(opening));
    const again = await linesOf(await saved("opening.mp4"));
    assert.deepEqual(again, (await linesOf(take)).slice(0, fps));
    await page.evaluate(() => (window.delay = 0));
  });

  await t.test("becomes a speaker, who says a new sentence in that manner", async () => {
    await page.getByLabel("Take", { exact: true }).selectOption(take);
    await studio.labelled(take);
    await studio.seek(0);
    await studio.button("Learn this way of talking…").click();
    await page.getByLabel("Call it").fill("anna");
    await studio.button("Learn").click();
    await page.getByText("How “anna” talks").waitFor(tracking);
    const report = (await studio.texts("#lesson-report li")).join("\n");
    assert.match(report, /short[^]*Hands: /);
    await studio.labelled("New sentence · Neutral");
    await studio.seek(0);

    // No word of it has a gesture of its own, which every speaker would make alike.
    const text = "The neighbours planted tomatoes in the garden during the winter and watered them on Sundays.";
    await page.getByLabel("A new sentence").fill(text);
    const asked = page.waitForRequest((request) => request.postData()?.includes(text));
    await studio.button("Say it").click();
    const request = (await asked).postDataJSON();
    await page.locator("#plan").getByText("neighbours").waitFor();
    await studio.seek(1);
    await page.evaluate(() => (window.draws = true));
    await studio.seek(0);
    const atRest = await studio.picture();
    await studio.seek(2.5);
    await eventually(async () => assert.ok(difference(atRest, await studio.picture()) > 0.05));
    await page.evaluate(() => (window.draws = false));

    /** Centimetres from the hands of each frame to the nearest in `person`: the learned speaker's, and the default's. */
    const speeches = [await baked(request), await baked({ text })];
    const strangeness = (name, person, apart = (a, b) => a.distanceTo(b)) => {
      const both = (a, b) => 50 * (apart(a.wrists[0], b.wrists[0]) + apart(a.wrists[1], b.wrists[1]));
      const nearest = (frame) => Math.min(...person.map((shown) => both(frame, shown)));
      const [learned, usual] = speeches.map((frames) => median(frames.map(nearest)));
      t.diagnostic(`hands from ${name}: ${learned.toFixed(1)}; the default speaker's ${usual.toFixed(1)}`);
      return learned / usual;
    };
    assert.equal(request.speaker, "anna");
    assert.ok(strangeness("the take", await baked({ take })) < 0.5);
    assert.ok(strangeness("the truth as seen", truth, apartAsSeen) < 1);
    strangeness("the truth", truth); // Mostly the tracker's error in depth.
  });

  await t.test("is followed and recorded through the camera", async () => {
    await studio.tab("Capture");
    await studio.button("Start the camera").click();
    await eventually(async () => assert.ok((await studio.command("capture", {})).tracking));
    await studio.button("Record").click();
    const stop = page.getByRole("button", { name: /^Stop recording · ([4-9]|\d\d+)\./ });
    await stop.click();
    const recorded = await saved("your recording");
    await studio.button("Start the camera").waitFor();

    // The camera plays the film round and round, so the take starts anywhere in it.
    const measures = await baked({ take: recorded });
    const from = (start) => measures.map((_, frame) => truth[(start + frame) % truth.length]);
    const starts = truth.map((_, start) => ({ start, off: errorsOf(measures, from(start)).wristsAsSeen }));
    assertFollows("camera", measures, from(starts.sort((a, b) => a.off - b.off)[0].start));
    const heard = levelsOf(await bytesOf("GET", `takes/${recorded}/sound`));
    const lengths = [heard.length / 10, measures.length / fps];
    assert.ok(Math.abs(lengths[0] - lengths[1]) < 0.5, `the sound and the take last ${lengths.join(" and ")} s`);
    assert.ok(Math.max(...heard) > 0.5, `the loudest is ${Math.max(...heard)}`);
    assert.equal((await studio.call("GET", "takes")).takes.length, 3);
  });

  await t.test("leaves the page as points and sound alone", async () => {
    const keys = new Set();
    const isPlain = (text) =>
      JSON.parse(text, (key, value) => {
        keys.add(key);
        assert.ok(typeof value !== "string" || value.length < 200, `${key} is a long text`);
        assert.ok(!Array.isArray(value) || value.length <= 64, `${key} is a long list`);
        return value;
      });
    sent.forEach(isPlain);
    assert.ok(keys.has("positions"));
    const bodies = await page.evaluate(() => Promise.all(window.bodies));
    for (const [path, text] of bodies) {
      if (path.endsWith("/sound")) assert.match(text, /^RIFF[^]{1,4}WAVE/);
      else text.trim().split("\n").forEach(isPlain);
    }
    const withBodies = studio.requests.filter((request) => ["POST", "PUT"].includes(request.method()));
    assert.equal(withBodies.length, bodies.length);
    assert.ok(studio.requests.every((request) => request.url().length < 200));
    assert.deepEqual(studio.complaints, []); // Among them, any request that goes elsewhere.
  });
});

/** Runs in the page. Software graphics would take more of the processor than Holistic. */
function drawOnlyWhenAsked() {
  window.__THREE_DEVTOOLS__ = new EventTarget();
  window.__THREE_DEVTOOLS__.addEventListener("observe", ({ detail }) => {
    if (!detail.isWebGLRenderer) return;
    const draw = detail.render.bind(detail);
    detail.render = (...args) => window.draws && draw(...args);
  });
}

/** Runs in the page. The browser does not tell a test what is in a Blob that is sent. */
function noteBodies() {
  const { fetch } = window;
  window.bodies = [];
  window.fetch = (address, options) => {
    if (options?.body) window.bodies.push(new Response(options.body).text().then((text) => [address.pathname, text]));
    return fetch(address, options);
  };
}
