import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = process.env.GESTURA_PROGRAM ?? join(root, "build/bin/gestura");
export const corpus = process.env.GESTURA_CORPUS ?? join(root, "../shared/data");
const rigFolder = join(corpus, "rigs");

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
  const allOptions = [
    "--character",
    character,
    "--fps",
    String(request.fps ?? 30),
    ...options,
    ...outputOptions,
  ];
  execFileSync(program, ["render", join(folder, scriptName), ...allOptions], { stdio: "pipe" });
  return outputs;
}

/**
 * Starts `gestura serve` on a free port, unless `args` name one, in an empty `folder`. `url` has no final slash, and `log()` is its
 * standard error so far. `stop(signal)` ends it, removes the folder and gives the exit status.
 */
export async function serve(args = [], env = {}, executable = program) {
  const folder = mkdtempSync(join(tmpdir(), "gestura-"));
  const options = { cwd: folder, env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "pipe"] };
  const child = spawn(
    executable,
    ["serve", ...(args.includes("--port") ? [] : ["--port", "0"]), ...args],
    options,
  );
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text) => (log += text));
  const kill = () => child.kill("SIGKILL");
  process.once("exit", kill);
  const ended = once(child, "close").finally(() => {
    process.off("exit", kill);
    rmSync(folder, { recursive: true });
  });
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  const url = /http:\/\/[^\s/]+/.exec(line)?.[0];
  const stop = async (signal = "SIGINT") => {
    child.kill(signal);
    return (await ended)[0];
  };
  if (!url) throw new Error(`gestura serve gave no address, and ended with ${await stop()}: ${log}`);
  return { url, pid: child.pid, folder, log: () => log, stop };
}
