import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";

import { loadPlaywright } from "../../web/test_packages.js";

export async function launchChromium(args = []) {
  const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!executablePath) throw new Error("these tests need chromium on PATH");
  const { chromium } = await loadPlaywright();
  const softwareGraphics = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  return chromium.launch({ executablePath, args: [...softwareGraphics, "--disable-quic", ...args] });
}

/** Opens a player, paused. `complaints` gathers errors, dialogs and requests for anything but the file. */
export async function openPlayer(t, browser, path, viewport = { width: 640, height: 520 }) {
  const page = await browser.newPage({ viewport, offline: true, reducedMotion: "reduce" });
  t.after(() => page.close());
  const address = pathToFileURL(path).href;
  const complaints = [];
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("dialog", (dialog) => complaints.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => {
    if (request.url() !== address && !/^(blob|data):/.test(request.url())) complaints.push(request.url());
  });
  await page.goto(address);
  await page.locator("body:not([data-state=loading])").waitFor();
  return { page, complaints };
}

/** Runs in the page. It notes the scene that three.js draws, and draws only when asked, to spare the processor. */
function spy() {
  window.__THREE_DEVTOOLS__ = new EventTarget();
  window.__THREE_DEVTOOLS__.addEventListener("observe", ({ detail }) => {
    if (!detail.isWebGLRenderer) return;
    const draw = detail.render.bind(detail);
    detail.render = (scene, camera) => {
      window.scene = scene;
      window.heightOf = (name) => scene.getObjectByName(name).getWorldPosition(scene.position.clone()).y;
      window.isInPicture = (name) => {
        const { x, y } = scene.getObjectByName(name).getWorldPosition(scene.position.clone()).project(camera);
        return Math.abs(x) < 1 && Math.abs(y) < 1;
      };
      window.weightOf = (name) => {
        const { morphTargetDictionary, morphTargetInfluences } = scene
          .getObjectsByProperty("isMesh", true)
          .find((mesh) => name in (mesh.morphTargetDictionary ?? {}));
        return morphTargetInfluences[morphTargetDictionary[name]];
      };
      /** The share of the canvas that shows something. */
      window.coverage = () => {
        draw(scene, camera);
        const context = new OffscreenCanvas(64, 64).getContext("2d");
        context.drawImage(detail.domElement, 0, 0, 64, 64);
        return (
          context.getImageData(0, 0, 64, 64).data.filter((value, i) => i % 4 === 0 && value > 20).length /
          4096
        );
      };
    };
  });
}

/** `complaints` gathers errors, and requests that would leave the machine. */
export async function openWatched(t, browser, address, ...scripts) {
  const page = await browser.newPage({ viewport: { width: 720, height: 480 } });
  t.after(() => page.close());
  page.setDefaultTimeout(120_000);
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => {
    if (!/^(blob:|data:|http:\/\/127\.0\.0\.1:)/.test(request.url())) complaints.push(request.url());
  });
  for (const script of [spy, ...scripts]) await page.addInitScript(script);
  await page.goto(address);
  await page.waitForFunction(() => window.scene);
  return { page, complaints };
}
