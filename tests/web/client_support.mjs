// What the tests of the client and of its examples share.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { buildSync } from "../../web/test_packages.js";
import { program, root } from "./program.mjs";

/** Imports a TypeScript file of web/client. */
export function importClient(name) {
  const entryPoints = [join(root, "web/client", name)];
  const [{ text }] = buildSync({ entryPoints, bundle: true, format: "esm", write: false }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(text)}`);
}

export function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "gestura-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** The README's page, its script, and what makes the recording that it plays. */
export function readmePage() {
  const readme = readFileSync(join(root, "README.md"), "utf8");
  const [, html] = /```html\n(.*?)```/s.exec(readme);
  const [, text] = /gestura say "(.*)" -o line\.wav/.exec(readme);
  const recording = (folder) => {
    execFileSync(program, ["say", text, "-o", "readme.wav"], { cwd: folder, stdio: "pipe" });
    return readFileSync(join(folder, "readme.wav"));
  };
  return { html, code: /<script type="module">(.*?)<\/script>/s.exec(html)[1], recording };
}

/** Gives the first truthy result of `condition`. */
export async function until(condition) {
  for (const deadline = Date.now() + 90_000; Date.now() < deadline; await sleep(10)) {
    const result = await condition();
    if (result) return result;
  }
  throw new Error(`timed out waiting for ${condition}`);
}

/** A GLB with its JSON changed by `change`. */
export function edited(glb, change) {
  const length = glb.readUInt32LE(12);
  const json = JSON.parse(glb.subarray(20, 20 + length));
  change(json);
  const text = Buffer.from(JSON.stringify(json));
  const chunk = Buffer.concat([text, Buffer.alloc(-text.length & 3, " ")]);
  const result = Buffer.concat([glb.subarray(0, 20), chunk, glb.subarray(20 + length)]);
  result.writeUInt32LE(result.length, 8);
  result.writeUInt32LE(chunk.length, 12);
  return result;
}

/** By their names in VRM 1.0: the name in 0.x, and the mannequin's morph. */
const expressions = {
  aa: ["a", "viseme_aa"],
  ih: ["i", "viseme_I"],
  ou: ["u", "viseme_U"],
  ee: ["e", "viseme_E"],
  oh: ["o", "viseme_O"],
  blinkLeft: ["blink_l", "eyeBlinkLeft"],
  blinkRight: ["blink_r", "eyeBlinkRight"],
  angry: ["angry", "browDownLeft"],
};

/**
 * The mannequin as a VRM of `version` 0 or 1, with expressions. In 1.0, `angry` blocks the mouth.
 * `more` adds expressions, in the form of the table above.
 */
export function vrmOfMannequin(glb, rig, version, more = {}) {
  const all = { ...expressions, ...more };
  return edited(Buffer.from(glb), (json) => {
    const bones = Object.entries(rig.humanoid).map(([bone, joint]) => [bone, rig.joints[joint].node]);
    const bindsOf = (morph) =>
      json.nodes.flatMap(({ mesh }, node) => {
        const index = json.meshes[mesh]?.extras?.targetNames?.indexOf(morph) ?? -1;
        return index < 0 ? [] : [{ node, mesh, index, weight: version === 1 ? 1 : 100 }];
      });
    if (version === 1) {
      const preset = Object.entries(all).map(([name, [, morph]]) => [
        name,
        { morphTargetBinds: bindsOf(morph), overrideMouth: name === "angry" ? "block" : "none" },
      ]);
      const VRMC_vrm = {
        specVersion: "1.0",
        meta: { name: "mannequin", authors: ["Gestura"], licenseUrl: "https://vrm.dev/licenses/1.0/" },
        humanoid: { humanBones: Object.fromEntries(bones.map(([bone, node]) => [bone, { node }])) },
        expressions: { preset: Object.fromEntries(preset) },
        lookAt: { type: "bone" },
      };
      json.extensions = { VRMC_vrm };
    } else {
      const oldName = (bone) =>
        bone.replace("ThumbProximal", "ThumbIntermediate").replace("ThumbMetacarpal", "ThumbProximal");
      const VRM = {
        meta: {},
        humanoid: { humanBones: bones.map(([bone, node]) => ({ bone: oldName(bone), node })) },
        firstPerson: { lookAtTypeName: "Bone" },
        blendShapeMaster: {
          blendShapeGroups: Object.values(all).map(([presetName, morph]) => ({
            presetName,
            binds: bindsOf(morph),
          })),
        },
      };
      json.extensions = { VRM };
      const [scene] = json.scenes;
      scene.nodes = [json.nodes.push({ name: "away", rotation: [0, 1, 0, 0], children: scene.nodes }) - 1];
    }
    json.extensionsUsed = [...(json.extensionsUsed ?? []), ...Object.keys(json.extensions)];
  });
}
