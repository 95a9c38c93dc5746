import { LoadingManager, Mesh, MeshStandardMaterial } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { jsonOfGlb } from "../client/glb";
import { addDecoders } from "./decoders";

/** There are no surroundings for metal to reflect, so pure metal would be black. */
const mostMetalness = 0.3;

/** Reads a GLB for the viewer. What it names outside itself is never fetched, and reads as empty. */
export async function loadModel(
  glb: ArrayBuffer,
  plugin?: Parameters<GLTFLoader["register"]>[0],
): Promise<GLTF> {
  const manager = new LoadingManager().setURLModifier((url) => (/^(blob|data):/.test(url) ? url : "data:,"));
  const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder);
  await addDecoders(loader, (jsonOfGlb(glb) as { extensionsUsed?: string[] }).extensionsUsed ?? []);
  if (plugin) loader.register(plugin);
  const gltf = await loader.parseAsync(glb, "");
  gltf.scene.traverse((node) => {
    if (!(node instanceof Mesh)) return;
    node.castShadow = node.receiveShadow = true;
    node.frustumCulled = false; // Its bounds are those of the bind pose.
    if (node.material instanceof MeshStandardMaterial) {
      node.material.metalness = Math.min(node.material.metalness, mostMetalness);
    }
  });
  return gltf;
}
