// The decoders that three.js ships, packed as the text of a page's element. src/decoders.ts unpacks them.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const read = (path) => readFileSync(new URL(path, import.meta.url));

/** By the glTF extension that needs each. */
export const decoders = {
  KHR_draco_mesh_compression: {
    name: "draco",
    files: ["draco/gltf/draco_wasm_wrapper.js", "draco/gltf/draco_decoder.wasm"],
  },
  KHR_texture_basisu: { name: "basis", files: ["basis/basis_transcoder.js", "basis/basis_transcoder.wasm"] },
};

/** Its notices, and then a line each for its script and its WebAssembly, with gzip and in base64. */
export function packedDecoder({ name, files }) {
  const packed = files.map((file) =>
    gzipSync(read(`node_modules/three/examples/jsm/libs/${file}`), { level: 9 }).toString("base64"),
  );
  return [read(`notices/${name}.txt`), read("notices/Apache-2.0.txt"), ...packed].join("\n");
}
