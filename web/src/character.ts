import {
  type AnimationAction,
  AnimationMixer,
  Box3,
  type KeyframeTrack,
  type Object3D,
  PropertyBinding,
  Vector3,
} from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";

import { loadModel } from "./model";
import type { Placement, Stature } from "./viewer";

const travelInHeights = 0.25; // More than a shift of weight.

function isMoving({ values }: KeyframeTrack): boolean {
  return values.some((value, index) => value !== values[index % 3]);
}

function sizeOfTree(node: Object3D): number {
  return node.children.reduce((size, child) => size + sizeOfTree(child), 1);
}

/** The longest step that has a frame at every key. Compact keys leave frames out. */
function frameTimeOf(tracks: readonly { times: Float32Array }[]): number {
  const keys = [...new Set(tracks.flatMap(({ times }) => [...times.subarray(0, 200)]))].sort((a, b) => a - b);
  const times = keys.slice(0, 200);
  if (times.length <= 2) return 1 / 60;
  const least = Math.min(...times.slice(1).map((time, i) => time - (times[i] ?? 0)));
  const last = times.at(-1) ?? 0;
  for (let parts = 1; parts <= 60; parts++) {
    const step = last / Math.round((last * parts) / least);
    if (times.every((time) => Math.abs(time / step - Math.round(time / step)) < 0.05)) return step;
  }
  return 1 / 60;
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
    return new Character(await loadModel(glb));
  }

  private constructor({ scene, animations: [clip] }: GLTF) {
    this.root = scene;
    const tracks = clip?.tracks ?? [];
    this.duration = Math.max(0, clip?.duration ?? 0);
    this.frameTime = frameTimeOf(tracks);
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

  /** Hat and hair count. */
  stature(placement: Placement): Stature {
    const { position, height } = placement;
    const tops = this.#sampled(8, () => {
      this.root.updateMatrixWorld();
      return new Box3().setFromObject(this.root, true).max.y - position[1];
    });
    return { ...placement, crown: Math.min(height, ...tops), reach: Math.max(height, ...tops) };
  }

  travelsFrom({ position, height }: Placement): boolean {
    const start = new Vector3(...position);
    const distances = this.#sampled(64, () => this.position()?.sub(start).setY(0).length() ?? 0);
    return distances.some((far) => far > travelInHeights * height);
  }

  /** Where the body has got to in the present pose; nothing if the animation only turns joints. */
  position(): Vector3 | undefined {
    return this.#carrier?.getWorldPosition(new Vector3());
  }

  /** What `measure` gives in poses spread over the animation. */
  #sampled(count: number, measure: () => number): number[] {
    return Array.from({ length: count }, (_, sample) => {
      this.poseAt((this.duration * sample) / (count - 1));
      return measure();
    });
  }
}
