// node client/pack.js [FOLDER] packs the client and the engine as an npm tarball, and prints its path.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

import { buildFolder, builtEngine, isBuilt } from "./built_engine.js";

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
// npm runs a script in web/, and says where it was called from.
const destination = resolve(process.env.INIT_CWD ?? ".", process.argv[2] ?? inProject("dist"));
const [, version] = /project\(gestura VERSION (\S+)/.exec(readFileSync(inProject("CMakeLists.txt"), "utf8"));
// The one that the tests run the README's page with.
const oldestThree = JSON.parse(readFileSync(inProject("web/node_modules/three-oldest/package.json"))).version;

const manifest = {
  name: "gestura",
  version,
  description: "Makes a three.js or VRM avatar gesture like a person",
  license: "MIT",
  type: "module",
  sideEffects: false,
  engines: { node: ">=20" },
  exports: { types: "./types/client/package.d.ts", default: "./package.js" },
  ...(isBuilt && { bin: "./bin.js" }),
  peerDependencies: { three: `>=${oldestThree}` },
  peerDependenciesMeta: { three: { optional: true } },
};

const folder = mkdtempSync(join(tmpdir(), "gestura-"));
try {
  if (!isBuilt)
    console.error("warning: this package can only connect to a server; ./dev wasm builds the engine");
  const entry = inProject("web/client/package.ts");
  await build({
    entryPoints: isBuilt ? [entry, inProject("web/client/bin.js")] : [entry],
    bundle: true,
    splitting: true,
    format: "esm",
    target: "es2022",
    minifyWhitespace: true,
    external: ["node:*"],
    plugins: [builtEngine],
    outdir: folder,
  });
  for (const name of isBuilt ? ["program.cjs", "program.wasm", "NOTICES.txt"] : []) {
    copyFileSync(join(buildFolder, name), join(folder, name));
  }
  const declarations = ["--declaration", "--emitDeclarationOnly", "--stripInternal", "--noCheck", "--strict"];
  const where = ["--ignoreConfig", "--rootDir", inProject("web"), "--outDir", join(folder, "types")];
  const tsc = inProject("web/node_modules/typescript/bin/tsc");
  execFileSync(
    process.execPath,
    [tsc, entry, inProject("web/client/local/built.d.ts"), ...declarations, ...where],
    { stdio: "inherit" },
  );
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest, null, 2));
  copyFileSync(inProject("LICENSE"), join(folder, "LICENSE"));
  copyFileSync(inProject("docs/client.md"), join(folder, "README.md"));
  mkdirSync(destination, { recursive: true });
  const name = execFileSync("npm", ["pack", "--silent", "--pack-destination", destination], { cwd: folder });
  console.log(join(destination, name.toString().trim()));
} finally {
  rmSync(folder, { recursive: true });
}
