// An avatar keeps its last pose when a server goes. The next character on it must not take that for its rest.
import type { Object3D } from "three";

import type { Pose } from "./poses.js";
import type { Puppet } from "./puppet.js";

export type Poser = Pick<Puppet, "show" | "release">;

/** Whose pose each avatar is in, by its root. */
const posers = new WeakMap<Object3D, RememberingPuppet>();

/** Takes its avatar over from any other with its first pose, and can show its last one again. */
export class RememberingPuppet implements Poser {
  readonly #root: Object3D;
  readonly #puppet: Poser;
  #pose?: Pose;
  #next?: Pose;
  #fraction?: number;

  constructor(root: Object3D, puppet: Poser) {
    this.#root = root;
    this.#puppet = puppet;
  }

  show(pose: Pose, next?: Pose, fraction?: number): void {
    if (!this.#pose) {
      posers.get(this.#root)?.release();
      posers.set(this.#root, this);
    }
    this.#pose = pose;
    this.#next = next;
    this.#fraction = fraction;
    this.#puppet.show(pose, next, fraction);
  }

  release(): void {
    if (!this.#pose) return;
    this.#pose = undefined;
    posers.delete(this.#root);
    this.#puppet.release();
  }

  whileReleased<Result>(work: () => Result): Result {
    this.#puppet.release();
    try {
      return work();
    } finally {
      if (this.#pose) this.#puppet.show(this.#pose, this.#next, this.#fraction);
    }
  }
}

/** Runs `work` with the avatar as it was before any character posed it. */
export function atRest<Result>(root: Object3D, work: () => Result): Result {
  const poser = posers.get(root);
  return poser ? poser.whileReleased(work) : work();
}
