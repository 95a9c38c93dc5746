// A library of lines, played by name on a separate copy of the rig in three.js, Godot and Blender.
// GESTURA_GAMES=all runs twenty lines on every rig, in every form and program, which takes some minutes.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";

import { three } from "../../web/test_packages.js";
import { edited, temporaryFolder } from "./client_support.mjs";
import { inBlender, inGodot, inThree } from "./engines/players.mjs";
import { corpus, program, root } from "./program.mjs";
import { loadGltf, readCsv, validationErrors } from "./readers.mjs";

const isThorough = process.env.GESTURA_GAMES === "all";
const isInstalled = (name) => !spawnSync(name, ["--version"]).error;
const players = {
  "three.js": inThree,
  Godot: isInstalled("godot3-server") && inGodot,
  Blender: isInstalled(process.env.BLENDER ?? "blender") && inBlender,
};
const forms = { whole: [], bare: ["--animation-only"], compact: ["--animation-only", "--compact"] };

/** By default each program meets each kind of rig once, in one of the forms. */
const rigs = [
  { rig: "mannequin", hasFace: true, quick: { compact: ["Godot", "Blender"], whole: [] } },
  { rig: "crimsom_vrm0.vrm", hasFace: true, quick: { bare: ["Godot"] } },
  { rig: "sintel_unreal_sparse_morphs.glb", hasFace: true, quick: { bare: [] } },
  { rig: "rocketbox_female05_biped.fbx", quick: { bare: [] } },
  { rig: "rocketbox_female05_apose_cm.glb", quick: { bare: ["Godot"] } },
  { rig: "kaykit_mage.glb", quick: { whole: [] } },
  // Neither Debian's Godot nor its Blender opens meshopt.
  { rig: "valid_aian_f1_meshopt.glb", hasFace: true, only: "three.js", quick: { bare: [] } },
];

const run = (...args) => execFileSync(program, args, { stdio: "pipe" });

/** Godot respells names. */
const plain = (name) => name.toLowerCase().replace(/[^a-z0-9]|(?<!\d)0+(?=\d)/g, "");

/** Without those that then share a name. */
function byPlainName(things) {
  const found = new Map();
  for (const [name, thing] of Object.entries(things)) found.set(plain(name), found.has(plain(name)) ? null : thing);
  return found;
}

function manifestIn(folder) {
  const rows = readFileSync(join(root, "examples/game.csv"), "utf8").trim().split("\n").slice(1);
  const chosen = isThorough ? rows : rows.slice(0, 3);
  const ids = chosen.map((row) => row.split(",")[0]);
  const lines = chosen.map((row, index) => `${row},${ids[index]}.csv`);
  writeFileSync(join(folder, "lines.csv"), ["id,text,output", ...lines].join("\n"));
  return { manifest: join(folder, "lines.csv"), ids };
}

/** Godot 3 cannot animate a morph with a colon in its name, whoever wrote the clip. */
function withoutColons(source, copy) {
  const rename = ({ extras }) => extras?.targetNames?.forEach((name, i, all) => (all[i] = name.replaceAll(":", "_")));
  const renameAll = ({ meshes }) => meshes.flatMap((mesh) => [mesh, ...mesh.primitives]).forEach(rename);
  writeFileSync(copy, edited(readFileSync(source), renameAll));
  return copy;
}

/** Asserts the joints and morphs of `poses`, and gives the worst error of a joint. */
function compare(poses, expected, hasFace) {
  let [worst, faceMoves] = [0, false];
  poses.forEach((pose, index) => {
    const { sample, joints, morphs } = expected[index];
    const played = byPlainName(pose.joints);
    const isUnmistakable = (name) => joints.filter(([other]) => plain(other) === plain(name)).length === 1;
    const placeOf = (name) => pose.joints[name] ?? (isUnmistakable(name) && played.get(plain(name)));
    const found = joints.filter(([name]) => placeOf(name));
    assert.ok(found.length >= 0.8 * joints.length, `${found.length} of ${joints.length} joints`);
    for (const [name, place] of found) {
      const error = place.distanceTo(new three.Vector3(...placeOf(name)));
      assert.ok(error < 1e-3, `${name} is ${error} m out at ${sample}`);
      worst = Math.max(worst, error);
    }
    for (const [mesh, weights] of Object.entries(morphs)) {
      const shown = byPlainName(pose.morphs).get(plain(mesh));
      assert.equal(shown?.length, weights.length, mesh);
      weights.forEach((weight, morph) => assert.ok(Math.abs(shown[morph] - weight) < 0.02, `${mesh} ${sample}`));
      faceMoves ||= Math.max(...weights) > 0.3;
    }
  });
  assert.ok(faceMoves || !hasFace, "the face moves");
  return worst;
}

for (const { rig, hasFace, only, quick } of rigs) {
  const source = rig === "mannequin" ? rig : join(corpus, "rigs", rig);
  const skip = rig !== "mannequin" && !existsSync(source) && "set GESTURA_CORPUS to run this";
  test(`a library plays by name on another copy of ${rig}`, { skip }, async (t) => {
    const folder = temporaryFolder(t);
    const character = rig.endsWith(".vrm") ? withoutColons(source, join(folder, rig)) : source;
    const { manifest, ids } = manifestIn(folder);
    const bake = (form) => {
      const library = join(folder, `${form}.glb`);
      if (!existsSync(library))
        run("bake", manifest, "-j1", "--character", character, "--fit-audio", "--library", library, ...forms[form]);
      return library;
    };
    let model = character;
    if (!/\.(glb|vrm)$/.test(rig)) {
      model = join(folder, "model.glb");
      run("say", "Hi", "--character", character, "--fps", "1", "-o", model);
    }

    // The faces to expect are those of the library that has the meshes, played on itself.
    const whole = bake("whole");
    const frames = ids.flatMap((id) =>
      [...readCsv(join(folder, `${id}.csv`))]
        .filter((_, frame) => frame % 23 === 5)
        .map(([time, joints]) => ({ sample: [id, time], joints })),
    );
    const samples = frames.map(({ sample }) => sample);
    const faces = await inThree(whole, whole, samples);
    const expected = frames.map((frame, index) => ({ ...frame, morphs: faces[index].morphs }));
    const ownErrors = new Set((await validationErrors(model)).map((error) => error.split(" ")[0]));

    for (const form of Object.keys(isThorough ? forms : quick)) {
      const library = bake(form);
      const errors = await validationErrors(library);
      assert.deepEqual(form === "whole" ? errors.filter((error) => !ownErrors.has(error.split(" ")[0])) : errors, []);
      assert.deepEqual((await loadGltf(library)).animations.map(({ name }) => name), ids);
      for (const name of isThorough ? Object.keys(players) : ["three.js", ...quick[form]]) {
        if (only && name !== only) continue;
        await t.test(`${basename(library)} in ${name}`, { skip: !players[name] && "not installed" }, async (each) => {
          const worst = compare(await players[name](model, library, samples), expected, hasFace);
          each.diagnostic(`${rig}, ${form}, ${name}: within ${(1000 * worst).toFixed(3)} mm`);
        });
      }
    }
  });
}

test("three.js adds an additive clip to the idle, and gets the line", async (t) => {
  const folder = temporaryFolder(t);
  const [line, added, csv] = ["line.glb", "added.glb", "line.csv"].map((name) => join(folder, name));
  const say = (...options) => run("say", "[WAVE] Hello there!", "--fps", "10", ...options);
  say("--idle-ends", "-o", line, "-o", csv);
  say("--additive", "--animation-only", "-o", added);
  const { scene, animations } = await loadGltf(line);
  const [clip] = (await loadGltf(added)).animations;
  assert.equal(clip.userData.additive, true);
  const mixer = new three.AnimationMixer(scene);
  mixer.clipAction(animations[0]).play(); // Held at its first frame, the idle's.
  const layer = mixer.clipAction(three.AnimationUtils.makeClipAdditive(clip)).play();
  for (const [time, joints] of readCsv(csv)) {
    layer.time = time;
    mixer.update(0);
    for (const [name, place] of joints) {
      const played = scene.getObjectByName(name).getWorldPosition(new three.Vector3());
      assert.ok(played.distanceTo(place) < 1e-4, `${name} at ${time}`);
    }
  }
});
