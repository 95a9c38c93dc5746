// A wave over an AnimationMixer's walk, in Chromium. GESTURA_PICTURES names a folder for a filmstrip of each.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";

import { buildSync } from "../../web/test_packages.js";
import { launchChromium, openWatched } from "./browser.mjs";
import { temporaryFolder } from "./client_support.mjs";
import { installPackage, needsWasm } from "./installed_package.mjs";
import { gap, joltOf, legs, swingOf } from "./mixer_support.mjs";
import { needsCorpus, rigs, root } from "./program.mjs";

const folder = temporaryFolder({ after });
installPackage(folder);
const contents = `
  import * as three from "three";
  import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
  import { loadEngine } from "gestura";
  import * as support from ${JSON.stringify(join(root, "tests/web/mixer_support.mjs"))};
  const renderer = new three.WebGLRenderer({ canvas: document.querySelector("canvas") });
  const light = new three.DirectionalLight("white", 2).translateZ(2);
  const scene = new three.Scene().add(new three.HemisphereLight("white", "gray", 1.5), light);
  const camera = new three.PerspectiveCamera(35, 0.5);
  camera.position.set(-1.8, 1.2, 3);
  camera.lookAt(0, 0.95, 0);
  Object.assign(window, { three, GLTFLoader, loadEngine, support });
  renderer.render(scene, camera);`;
const [{ text: script }] = buildSync({
  stdin: { contents, resolveDir: folder },
  bundle: true,
  format: "esm",
  write: false,
}).outputFiles;

async function openPage(t, files = {}) {
  const html = `<body style="margin: 0"><canvas width="240" height="480" hidden></canvas>
    <canvas id="strip" width="1920" height="480"></canvas><script type="module" src="/main.js"></script>`;
  const served = { "/": html, "/main.js": script, ...files };
  const site = createServer(({ url }, response) => {
    response.writeHead(url in served ? 200 : 404, {
      "Content-Type": url === "/" ? "text/html" : "text/javascript",
    });
    response.end(served[url]);
  });
  await new Promise((resolve) => site.listen(0, "127.0.0.1", resolve));
  t.after(() => site.close());
  const browser = await launchChromium();
  t.after(() => browser.close());
  return openWatched(t, browser, `http://127.0.0.1:${site.address().port}/`);
}

/** Runs in the page. Without an address it has the mannequin, and a clip that is made here. */
async function waveOverWalk(address) {
  const { three, GLTFLoader, loadEngine, support, scene } = window;
  const engine = await loadEngine();
  const load = async () =>
    address ? new GLTFLoader().loadAsync(address) : new GLTFLoader().parseAsync(await engine.model(), "");
  const files = [await load(), await load()];
  const character = await engine.character(files[0], { sound: false });
  const [ours, twin] = files.map(({ scene: root }) => {
    const { joints, humanoid } = character.rig;
    const nameOf = (bone) => three.PropertyBinding.sanitizeNodeName(joints[humanoid[bone]].name);
    return { root, nodeOf: (bone) => root.getObjectByName(nameOf(bone)) };
  });
  scene.add(ours.root);
  const clip = address
    ? three.AnimationClip.findByName(files[0].animations, "Walk_Loop")
    : support.walkClip(three, twin.nodeOf);
  const pair = Object.assign(new support.Pair(three, ours, twin, clip), { character });
  pair.both((action) => action.play());

  const before = pair.run(1.5);
  await character.perform(support.wave);
  const [canvas, strip] = document.querySelectorAll("canvas");
  const coverages = [];
  const during = Array.from({ length: 8 }, (_, picture) => {
    const frames = pair.run(0.45);
    coverages.push(window.coverage());
    strip.getContext("2d").drawImage(canvas, 240 * picture, 0);
    return frames;
  }).flat();
  return { before, during, later: pair.run(1.5), coverage: Math.min(...coverages) };
}

async function check(t, name, files, address) {
  const { page, complaints } = await openPage(t, files);
  const { before, during, later, coverage } = await page.evaluate(waveOverWalk, address);
  if (process.env.GESTURA_PICTURES)
    await page.locator("#strip").screenshot({ path: join(process.env.GESTURA_PICTURES, `${name}.png`) });
  const all = [...before, ...during, ...later];
  const found = {
    legs: gap(all, legs),
    stride: swingOf(all, "twin", "leftFoot"),
    freeSwing: swingOf(during.slice(30, 120), "ours", "leftHand"),
    clipSwing: swingOf(all, "twin", "leftHand"),
    rise: Math.max(...during.map(({ ours, twin }) => ours.rightHand[1] - twin.rightHand[1])),
    outside: gap([...before, ...later], ["head", "leftHand", "rightHand"]),
    jolt: joltOf(all, "ours", "rightHand"),
  };
  t.diagnostic(JSON.stringify(found));
  assert.ok(found.stride > 0.3 && found.legs < 0.002, "the legs are the mixer's");
  assert.ok(found.clipSwing > 0.2 && found.freeSwing > 0.9 * found.clipSwing, "the free arm swings");
  assert.ok(found.rise > 0.4, "the hand rises");
  assert.ok(found.outside < 0.002, "before and after, all is the mixer's");
  assert.ok(found.jolt < 0.6, "the hand never jumps");
  assert.ok(coverage > 0.03, "the character is drawn");
  assert.deepEqual(complaints, []);
}

test("the mannequin waves over a mixer's walk", needsWasm, (t) => check(t, "mannequin"));

test("a third-party rig waves over its own Walk_Loop", needsWasm.skip ? needsWasm : needsCorpus, (t) => {
  const path = rigs.find((rig) => rig.endsWith("quaternius_ual_rigify.gltf"));
  const text = readFileSync(path, "utf8");
  const buffers = JSON.parse(text).buffers.map(({ uri }) => [`/${uri}`, readFileSync(join(path, "..", uri))]);
  return check(t, "rigify", { "/walker.gltf": text, ...Object.fromEntries(buffers) }, "/walker.gltf");
});
