import {
  type AnimationAction,
  AnimationMixer,
  Box3,
  type KeyframeTrack,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  PropertyBinding,
  Vector3,
} from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** There are no surroundings for metal to reflect, so pure metal would be black. */
const mostMetalness = 0.3;

function isMoving({ values }: KeyframeTrack): boolean {
  return values.some((value, index) => value !== values[index % 3]);
}

function sizeOfTree(node: Object3D): number {
  return node.children.reduce((size, child) => size + sizeOfTree(child), 1);
}

/** A glTF model and its first animation. */
export class Character {
  readonly root: Object3D;
  /** Seconds. */
  readonly duration: number;
  readonly frameTime: number;
  readonly #action?: AnimationAction;
  /** The node whose translation carries the most of the body. */
  readonly #carrier?: Object3D;

  static async load(glb: ArrayBuffer): Promise<Character> {
    return new Character(await new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).parseAsync(glb, ""));
  }

  private constructor({ scene, animations: [clip] }: GLTF) {
    this.root = scene;
    scene.traverse((node) => {
      if (!(node instanceof Mesh)) return;
      node.castShadow = node.receiveShadow = true;
      node.frustumCulled = false; // Its bounds are those of the bind pose.
      if (node.material instanceof MeshStandardMaterial) {
        node.material.metalness = Math.min(node.material.metalness, mostMetalness);
      }
    });
    const tracks = clip?.tracks ?? [];
    const keys = Math.max(0, ...tracks.map(({ times }) => times.length));
    this.duration = Math.max(0, clip?.duration ?? 0);
    this.frameTime = keys > 2 ? this.duration / (keys - 1) : 1 / 60;
    this.#action = clip && new AnimationMixer(scene).clipAction(clip).play();
    this.#carrier = tracks
      .filter((track) => track.name.endsWith(".position") && isMoving(track))
      .map(
        ({ name }) =>
          PropertyBinding.findNode(scene, PropertyBinding.parseTrackName(name).nodeName) as Object3D,
      )
      .sort((a, b) => sizeOfTree(b) - sizeOfTree(a))[0];
  }

  poseAt(time: number): void {
    if (!this.#action) return;
    this.#action.time = time;
    this.#action.getMixer().update(0);
  }

  /** The greatest Y of the present pose, hat and hair included. */
  top(): number {
    this.root.updateMatrixWorld();
    return new Box3().setFromObject(this.root, true).max.y;
  }

  /** Where the body has got to in the present pose; nothing if the animation only turns joints. */
  position(): Vector3 | undefined {
    return this.#carrier?.getWorldPosition(new Vector3());
  }
}
