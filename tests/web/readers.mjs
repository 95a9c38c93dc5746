// Other people's readers of the files that we write.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import {
  BVHLoader,
  createVRMAnimationClip,
  GLTFLoader,
  MeshoptDecoder,
  three,
  validator,
  VRMAnimationLoaderPlugin,
  VRMLoaderPlugin,
} from "../../web/test_packages.js";

/** The Khronos validator's errors in a file, as "CODE at pointer". */
export async function validationErrors(path) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)), {
    maxIssues: 0,
    externalResourceFunction: async (uri) =>
      new Uint8Array(readFileSync(join(dirname(path), decodeURI(uri)))),
  });
  return issues.messages
    .filter(({ severity }) => severity === 0)
    .map(({ code, pointer }) => `${code} at ${pointer}`);
}

async function loadGltf(path, Plugin) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  // Node cannot decode images.
  for (const name of ["EXT_texture_webp", "blank_textures"]) {
    loader.register(() => ({ name, loadTexture: async () => new three.Texture() }));
  }
  if (Plugin) loader.register((parser) => new Plugin(parser));
  return loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, "");
}

/** Each node with its name in the file, which three.js alters. */
async function namedNodes({ parser }) {
  const nodes = await parser.getDependencies("node");
  return nodes.map((node, index) => [parser.json.nodes[index].name || `node_${index}`, node]);
}

/** A function from a time to the [name, world position] of each of `nodes`. */
function player(root, clip, nodes, afterPosing = () => {}) {
  const mixer = new three.AnimationMixer(root);
  const action = mixer.clipAction(clip).play();
  return (time) => {
    action.time = time;
    mixer.update(0);
    afterPosing();
    return nodes.map(([name, node]) => [name, node.getWorldPosition(new three.Vector3())]);
  };
}

export async function playGlb(path) {
  const gltf = await loadGltf(path);
  return player(gltf.scene, gltf.animations[0], await namedNodes(gltf));
}

export function playBvh(path) {
  const { skeleton, clip } = new BVHLoader().parse(readFileSync(path, "utf8"));
  return player(
    skeleton.bones[0],
    clip,
    skeleton.bones.map((bone) => [bone.name, bone]),
  );
}

/** Reports the wrists alone. */
export async function playVrma(path, vrmPath) {
  const gltf = await loadGltf(vrmPath, VRMLoaderPlugin);
  const { vrm } = gltf.userData;
  const [animation] = (await loadGltf(path, VRMAnimationLoaderPlugin)).userData.vrmAnimations;
  const wrists = ["leftHand", "rightHand"].map((bone) => vrm.humanoid.getRawBoneNode(bone));
  const nodes = (await namedNodes(gltf)).filter(([, node]) => wrists.includes(node));
  return player(vrm.scene, createVRMAnimationClip(animation, vrm), nodes, () => vrm.humanoid.update());
}

/** A map from each time to its [joint, position] pairs. */
export function readCsv(path) {
  const frames = new Map();
  for (const line of readFileSync(path, "utf8").trim().split("\n").slice(1)) {
    const [, time, joint, ...position] = /^([^,]*),"?(.*?)"?,([^,]*),([^,]*),([^,]*)$/.exec(line);
    if (!frames.has(Number(time))) frames.set(Number(time), []);
    frames.get(Number(time)).push([joint, new three.Vector3(...position.map(Number))]);
  }
  return frames;
}
