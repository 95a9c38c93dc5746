import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = process.env.GESTURA_PROGRAM ?? join(root, "build/bin/gestura");
const rigFolder = join(process.env.GESTURA_CORPUS ?? join(root, "../shared/data"), "rigs");

/** Third-party characters, as paths. None without the corpus. */
export const rigs = (existsSync(rigFolder) ? readdirSync(rigFolder) : [])
  .filter((name) => /\.(glb|gltf|vrm|vrma|fbx|dae)$/.test(name))
  .map((name) => join(rigFolder, name));

export const needsCorpus = { skip: rigs.length === 0 && "set GESTURA_CORPUS to run this" };

export const wave = '<gesture lexeme="WAVE" stroke="1.2"/>';

export const speech = "<speech><text>Hello! I am glad that you have come so far.</text></speech>";

/** Runs `gestura render`, and gives the path of each output by its extension. They last as long as test `t`. */
export function render(t, request, extensions) {
  const { character = "mannequin", script = wave, scriptName = "script.bml", options = [] } = request;
  const folder = mkdtempSync(join(tmpdir(), "gestura-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, scriptName), script);
  const outputs = Object.fromEntries(
    extensions.map((extension) => [extension, join(folder, `out.${extension}`)]),
  );
  const outputOptions = Object.values(outputs).flatMap((path) => ["-o", path]);
  const allOptions = ["--character", character, "--fps", "30", ...options, ...outputOptions];
  execFileSync(program, ["render", join(folder, scriptName), ...allOptions], { stdio: "pipe" });
  return outputs;
}
