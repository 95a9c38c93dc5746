import assert from "node:assert/strict";
import { after, test as nodeTest } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { launchChromium } from "./browser.mjs";
import { serve } from "./program.mjs";
import { open } from "./server_client.mjs";
import { bell, kinectFrame } from "./studio_samples.mjs";

const patience = 60_000;

/** A `browser` for one file's tests, and a `test` that is skipped where there can be none. */
export async function browserTests(args) {
  const skip = Number.parseInt(process.versions.node) < 20 && "playwright-core needs Node 20";
  const browser = skip ? undefined : await launchChromium(args);
  after(() => browser?.close());
  return { browser, test: skip ? (name) => nodeTest(name, { skip }) : nodeTest };
}

/** The least that has the wide layout. */
export const smallWindow = { width: 864, height: 440 };

/** Runs in the page before its own script, so that the canvas and the sounds can be examined. */
function instrument() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true });
  };
  window.heard = [];
  addEventListener("playing", ({ target }) => window.heard.push(target.duration), true);
}

/** Runs in the page. Sorts the solid pixels of each of `count` panes by colour. */
async function measure(count) {
  for (let i = 0; i < 2; ++i) await new Promise(requestAnimationFrame);
  const canvas = document.querySelector("canvas");
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", {
    willReadFrequently: true,
  });
  context.drawImage(canvas, 0, 0);
  const [width, height] = [Math.floor(canvas.width / count), canvas.height];
  const colours = {
    solid: () => true,
    wood: (r, g, b) => r > g && g > b + 15,
    blue: (r, g, b) => b > 200 && r < 110 && g < 160,
    pink: (r, g, b) => r > 200 && g < 90 && b > 120,
    green: (r, g, b) => g > r + 50 && g > b + 20,
    black: (r, g, b) => Math.max(r, g, b) < 25,
  };
  return Array.from({ length: count }, (_, index) => {
    const { data } = context.getImageData(Math.round((index * canvas.width) / count), 0, width, height);
    const pane = { outline: [] };
    for (const name in colours) pane[name] = { count: 0, left: 1, right: 0, top: 1, bottom: 0 };
    for (let pixel = 0; pixel < width * height; ++pixel) {
      const [r, g, b, alpha] = data.subarray(4 * pixel, 4 * pixel + 4);
      if (alpha < 200) continue;
      pane.outline.push(pixel);
      const [x, y] = [(pixel % width) / width, Math.floor(pixel / width) / height];
      for (const name in colours) {
        if (!colours[name](r, g, b)) continue;
        const found = pane[name];
        ++found.count;
        [found.left, found.right] = [Math.min(found.left, x), Math.max(found.right, x)];
        [found.top, found.bottom] = [Math.min(found.top, y), y];
      }
    }
    return { ...pane, outline: pane.outline.join() };
  });
}

/** The share of the larger of two panes' solid pixels that only one of them has. */
export function difference(a, b) {
  const [first, second] = [a, b].map(({ outline }) => new Set(outline.split(",")));
  const shared = [...first].filter((pixel) => second.has(pixel)).length;
  return (first.size + second.size - 2 * shared) / Math.max(first.size, second.size);
}

/** Repeats `check` until it no longer throws, and gives what it returns. */
export async function eventually(check) {
  for (const deadline = Date.now() + patience; ; await sleep(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Software graphics draw a few frames a second, so the live character is given no more. */
const slowPoses = ["--fps", "2"];

/** A server and its studio, which last as long as test `t`. `complaints` gathers what no page should do. */
export async function openStudio(
  t,
  browser,
  { args = [], token, executable, viewport = { width: 900, height: 520 } } = {},
) {
  const allArgs = [...slowPoses, ...args, ...(token ? ["--token", token] : [])];
  const server = await serve(allArgs, {}, executable);
  const context = await browser.newContext({ viewport });
  const page = await context.newPage();
  t.after(async () => {
    await context.close();
    await server.stop();
  });
  page.setDefaultTimeout(patience);
  const [complaints, requests] = [[], []];
  page.on("console", (message) => {
    const isRefusal = /^Failed to load resource|^WebSocket connection/.test(message.text());
    if (message.type() === "error" && !isRefusal) complaints.push(message.text());
  });
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("dialog", (dialog) => complaints.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => {
    if (request.url().startsWith(`${server.url}/`)) requests.push(request);
    else if (!/^(blob|data):/.test(request.url())) complaints.push(request.url());
  });
  await page.addInitScript(instrument);
  await page.goto(`${server.url}/${token ? `?token=${encodeURIComponent(token)}` : ""}`);

  const studio = {
    server,
    page,
    complaints,
    requests,
    /** As another program would. */
    async call(method, path, body) {
      const headers = token ? { Authorization: `Bearer ${token}` } : {};
      const response = await fetch(`${server.url}/${path}`, { method, headers, body: JSON.stringify(body) });
      const answer = await response.json();
      assert.ok(response.ok, JSON.stringify(answer));
      return answer;
    },
    /** Kills the server, and when the page has noticed and `meanwhile` is done, starts another in its place. */
    async restart(meanwhile) {
      await server.stop("SIGKILL");
      await page.getByText("The server is gone").waitFor();
      await meanwhile?.();
      Object.assign(server, await serve([...allArgs, "--port", new URL(server.url).port]));
      await page.getByText("Connected", { exact: true }).waitFor();
    },
    /** Records a take in which the right arm rises `lifts` times, and gives its name. */
    async record(lifts) {
      const socket = await open(t, server);
      await socket.command("capture", { device: "kinect-v1" });
      await socket.command("record", { on: true });
      for (let frame = 0; frame < 45 * lifts; ++frame) {
        const body = kinectFrame({ left: 8, right: 8 + 110 * bell(frame % 45) });
        socket.socket.send(JSON.stringify({ type: "track", time: frame / 15, ...body }));
      }
      const { take } = await socket.command("record", { on: false });
      await socket.command("capture", { device: null });
      return take;
    },
    /** Waits for a question that matches `pattern`. */
    async answer(pattern, name) {
      await page.getByRole("dialog", { name: pattern }).getByRole("button", { name }).click();
      await page.getByRole("dialog").waitFor({ state: "detached" });
    },
    notice: (hasText) => page.locator(".notice", { hasText }),
    command: (type, fields) => studio.call("POST", `characters/default/${type}`, fields),
    button: (name) => page.getByRole("button", { name, exact: true }),
    tab: (name) => page.getByRole("tab", { name }).click(),
    texts: (selector) => page.locator(selector).allTextContents(),
    /** What is drawn in each pane: for each colour, its `count` and its bounds as shares of the pane. */
    panes: (count = 1) => page.evaluate(measure, count),
    picture: async () => (await studio.panes())[0],
    labelled: (...labels) =>
      eventually(async () => assert.deepEqual(await studio.texts("#labels p"), labels)),
    time: async () => Number(await page.getByRole("slider", { name: "Time", exact: true }).inputValue()),
    seek: (time) => page.getByRole("slider", { name: "Time", exact: true }).fill(`${time}`),
    /** Bakes `script`, and pauses at `time`. */
    async play(script, time) {
      await page.getByRole("textbox", { name: "Script" }).fill(script);
      await studio.button("Play").click();
      await page.locator("#play:not([aria-busy])").waitFor();
      if (time !== undefined) await studio.seek(time);
    },
  };
  await page.locator("#curtain").waitFor({ state: "hidden" });
  return studio;
}

/** Drops a file on the page. */
export async function drop(page, name, bytes, hint = "Drop a GLB or VRM") {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(
        new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], fileName),
      );
      return transfer;
    },
    [name, bytes.toString("base64")],
  );
  await page.dispatchEvent("canvas", "dragover", { dataTransfer });
  await page.getByText(hint).waitFor();
  await page.dispatchEvent("#drop", "drop", { dataTransfer });
}
