// Draco and Basis run in workers, from elements that ../decoders.js packs. So a page's content security
// policy needs `worker-src blob:`, and 'unsafe-eval' for the bindings that Basis compiles as it starts.
import { LoadingManager } from "three";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import type { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";

import { fromBase64 } from "../client/base64";
import { byId } from "./dom";

async function unpackedUrl(base64: string): Promise<string> {
  const bytes = new Blob([fromBase64(base64)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return URL.createObjectURL(await new Response(bytes).blob());
}

/** Answers a loader's requests for its script and its WebAssembly. */
async function filesOf(extension: string): Promise<LoadingManager> {
  const lines = byId(extension).textContent.split("\n").slice(-2);
  const [script = "", wasm = ""] = await Promise.all(lines.map(unpackedUrl));
  return new LoadingManager().setURLModifier((url) => {
    if (/^(blob|data):/.test(url)) return url;
    return url.endsWith(".wasm") ? wasm : script;
  });
}

function ktx2Loader(files: LoadingManager): KTX2Loader {
  const loader = new KTX2Loader(files).setWorkerLimit(1);
  // With no format of the GPU's, textures become plain RGBA, which every renderer takes at any size.
  loader.workerConfig = {} as KTX2Loader["workerConfig"];
  return loader;
}

// For all the models of a page.
let draco: Promise<DRACOLoader> | undefined;
let ktx2: Promise<KTX2Loader> | undefined;

/** Gives `loader` the decoders that those glTF extensions need. */
export async function addDecoders(loader: GLTFLoader, extensions: string[]): Promise<void> {
  if (extensions.includes("KHR_draco_mesh_compression")) {
    draco ??= filesOf("KHR_draco_mesh_compression").then((files) => new DRACOLoader(files).setWorkerLimit(1));
    loader.setDRACOLoader(await draco);
  }
  if (extensions.includes("KHR_texture_basisu")) {
    ktx2 ??= filesOf("KHR_texture_basisu").then(ktx2Loader);
    loader.setKTX2Loader(await ktx2);
  }
}
