// node bench/wasm_frames.mjs [AVATAR] [--walking] prints what a character costs in the npm package, for docs/client.md.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";

import { installPackage } from "../tests/web/installed_package.mjs";
import { loadGltf } from "../tests/web/readers.mjs";
import { three, VRMLoaderPlugin } from "../web/test_packages.js";

const { values, positionals } = parseArgs({
  options: { walking: { type: "boolean" } },
  allowPositionals: true,
});
const [characterCount, blocks, framesPerBlock] = [10, 10, 600];
const folder = mkdtempSync(join(tmpdir(), "gestura-"));
const { loadEngine } = await import(pathToFileURL(join(installPackage(folder), "package.js")));

/** In milliseconds of the processor, for all threads: other programs hardly change that. */
async function timed(work) {
  const start = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(start);
  return [result, (user + system) / 1000];
}

const [engine, loading] = await timed(() => loadEngine({ onWarning() {} }));
const file = positionals[0] ?? join(folder, "mannequin.glb");
if (!positionals[0]) writeFileSync(file, Buffer.from(await engine.model()));
const [characters, thighs] = [[], []];
let making = 0;
for (let i = 0; i < characterCount; i++) {
  const avatar = await loadGltf(file, VRMLoaderPlugin);
  const [character, time] = await timed(() =>
    engine.character(avatar, { seed: i, effort: "confident", targets: { user: [0.3, 1.6, 2] } }),
  );
  await character.perform('<gazeShift target="user"/>');
  characters.push(character);
  const { joints, humanoid } = character.rig;
  const name = three.PropertyBinding.sanitizeNodeName(joints[humanoid.leftUpperLeg].name);
  const thigh =
    avatar.userData.vrm?.humanoid.getNormalizedBoneNode("leftUpperLeg") ?? avatar.scene.getObjectByName(name);
  if (values.walking) thighs.push([thigh, thigh.quaternion.clone()]);
  making += time;
}

const lexemes = ["BEAT", "YOU", "BIG", "ME", "CHOP", "OFFER", "NEGATE", "WHY", "SMALL", "WAVE"];
const stride = new three.Quaternion();
const rounds = [];
for (let block = 0; block <= blocks; block++) {
  const [, planning] = await timed(async () => {
    for (const [index, character] of characters.entries()) {
      const gestures = lexemes.map(
        (_, i) => `<gesture lexeme="${lexemes[(i + index + block) % 10]}" stroke="${1 + 0.9 * i}"/>`,
      );
      await character.perform(`<bml>${gestures.join("")}</bml>`);
    }
  });
  const [, frames] = await timed(async () => {
    for (let frame = 0; frame < framesPerBlock; frame++) {
      stride.set(0.2 * Math.sin(frame / 10), 0, 0, 1).normalize();
      // One moving bone makes the whole pose a base, and keeps a mixer's own cost out of the figure.
      for (const [thigh, rest] of thighs) thigh.quaternion.copy(rest).multiply(stride);
      for (const character of characters) character.update(1 / 60);
      await null; // Lets the feedback through, as a page's frame would.
    }
  });
  rounds.push({ planning, frames });
}
rmSync(folder, { recursive: true });

const mean = (part) => rounds.slice(1).reduce((sum, round) => sum + round[part], 0) / blocks / characterCount;
const digits = (value) => Number(value.toPrecision(3));
console.log({
  joints: characters[0].rig.joints.length,
  loadEngineMilliseconds: digits(loading),
  characterMilliseconds: digits(making / characterCount),
  firstBlockMilliseconds: digits(rounds[0].planning / characterCount),
  blockMilliseconds: digits(mean("planning")),
  frameMicroseconds: digits((1000 * mean("frames")) / framesPerBlock),
  frameWithPlanningMicroseconds: digits((1000 * (mean("frames") + mean("planning"))) / framesPerBlock),
});
