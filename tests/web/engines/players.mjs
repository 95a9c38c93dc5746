// Each of these plays the clips of a `library` on a separate `model`, in another program's own way. For each
// [clip, time] of `samples` it gives `joints`, places by name, and `morphs`, each mesh's weights by its name.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { three } from "../../../web/test_packages.js";
import { loadGltf } from "../readers.mjs";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

export async function inThree(model, library, samples) {
  const { scene, parser } = await loadGltf(model);
  const lines = await loadGltf(library);
  const placement = lines.scene.getObjectByName("placement");
  if (placement && !scene.getObjectByName("placement")) scene.applyMatrix4(placement.matrix);
  const nodes = await parser.getDependencies("node");
  const mixer = new three.AnimationMixer(scene);
  return samples.map(([clip, time]) => {
    mixer.stopAllAction();
    mixer.clipAction(three.AnimationClip.findByName(lines.animations, clip)).play().time = time;
    mixer.update(0);
    const pose = { joints: {}, morphs: {} };
    nodes.forEach((node, index) => {
      const { name, mesh } = parser.json.nodes[index];
      pose.joints[name] = node.getWorldPosition(new three.Vector3()).toArray();
      const weights = mesh === undefined ? null : (node.isMesh ? node : node.children.at(-1)).morphTargetInfluences;
      if (weights) pose.morphs[name] = [...weights];
    });
    return pose;
  });
}

function inFolder(model, library, samples, run) {
  const folder = mkdtempSync(join(tmpdir(), "gestura-"));
  try {
    copyFileSync(model, join(folder, "model.glb"));
    copyFileSync(library, join(folder, "library.glb"));
    writeFileSync(join(folder, "samples.json"), JSON.stringify(samples));
    const env = { ...process.env, HOME: folder, XDG_CONFIG_HOME: join(folder, ".config") };
    run(folder, { cwd: folder, env, stdio: "pipe", timeout: 600_000, killSignal: "SIGKILL", maxBuffer: Infinity });
    return JSON.parse(readFileSync(join(folder, "poses.json"), "utf8"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function inGodot(model, library, samples) {
  return inFolder(model, library, samples, (folder, options) => {
    const plugin = join(folder, "addons/player");
    mkdirSync(plugin, { recursive: true });
    copyFileSync(here("godot_player.gd"), join(plugin, "player.gd"));
    const about = 'name="player"\ndescription=""\nauthor=""\nversion=""\nscript="player.gd"';
    writeFileSync(join(plugin, "plugin.cfg"), `[plugin]\n${about}\n`);
    writeFileSync(
      join(folder, "project.godot"),
      `config_version=4
[editor_plugins]
enabled=PoolStringArray("player")
[importer_defaults]
scene={"animation/fps": 60, "animation/optimizer/enabled": false, "materials/storage": 0}
`,
    );
    execFileSync("godot3-server", ["--editor"], options);
  });
}

export function inBlender(model, library, samples) {
  return inFolder(model, library, samples, (_, options) => {
    const script = ["--python-exit-code", "1", "--python", here("blender_player.py")];
    execFileSync(process.env.BLENDER ?? "blender", ["--background", "--factory-startup", ...script], options);
  });
}
