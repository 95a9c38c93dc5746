// An esbuild plug-in that makes the modules of local/built.d.ts from what `./dev wasm` has built.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { transform } from "esbuild";

import { decoders, packedDecoder } from "../decoders.js";

export const buildFolder =
  process.env.GESTURA_WASM ?? fileURLToPath(new URL("../../build-wasm", import.meta.url));
export const isBuilt = existsSync(join(buildFolder, "core.wasm.xz"));

const unpacking = (name) => `() => unpack("${readFileSync(join(buildFolder, `${name}.xz`), "base64")}")`;
const unpacker = `import { unpack } from "./local/unpack.js";`;
const packed = (name) => `${unpacker} export const bytes = ${unpacking(name)};`;

const downloads = Object.entries(decoders).map(
  ([extension, { name }]) => `${extension}: () => import("built:${name}")`,
);
const decoderModule = (decoder) => () => `export const text = ${JSON.stringify(packedDecoder(decoder))};`;

const modules = {
  core: () => `export { default as createModule } from "built:glue"; ${packed("core.wasm")}`,
  extras: () => packed("extras.wasm"),
  hearing: () => `${packed("hearing.wasm")} export const weights = ${unpacking("mouth.bin")};`,
  languages: () => {
    const rules = ["es", "fr", "de", "ja", "zh"].map((code) => `${code}: ${unpacking(`${code}.json`)}`);
    return `${unpacker} export const rules = { ${rules.join()} };`;
  },
  writers: () => packed("writers.wasm"),
  scenes: () => packed("scenes.wasm"),
  text: () => `${packed("text.wasm")} export const english = ${unpacking("en.json")};`,
  player: () => `${packed("player.html")}
    import { fillDecoders } from "./local/decoders.js";
    export const withDecoders = (page) => fillDecoders(page, { ${downloads.join()} });`,
  ...Object.fromEntries(Object.values(decoders).map((decoder) => [decoder.name, decoderModule(decoder)])),
  glue: async () => (await transform(readFileSync(join(buildFolder, "session.cjs")), { minify: true })).code,
};
const missing = 'throw new Error("the engine has not been built as WebAssembly; run ./dev wasm");';

export const builtEngine = {
  name: "built engine",
  setup(build) {
    build.onResolve({ filter: /^built:/ }, ({ path }) => ({ path: path.split(":")[1], namespace: "built" }));
    build.onLoad({ filter: /./, namespace: "built" }, async ({ path }) => ({
      contents: isBuilt ? await modules[path]() : missing,
      resolveDir: fileURLToPath(new URL(".", import.meta.url)),
    }));
  },
};
