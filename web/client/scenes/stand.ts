import type { Matrix4 } from "three";

import type { Body, Target } from "../avatar.js";
import type { Placement, Rig, Vector } from "../protocol.js";

/** Metres, and radians. */
const leastMove = 0.005;

export function isApart(a: Vector, b: Vector): boolean {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]) > leastMove;
}

export function differ(a: Placement, b: Placement): boolean {
  return isApart(a.position, b.position) || Math.cos(a.heading - b.heading) < Math.cos(leastMove);
}

/** In a scene whose metre is `unit` of the page's world. */
export function pointOf(target: Target, unit: number): Vector {
  if (Array.isArray(target)) return [target[0] / unit, target[1] / unit, target[2] / unit];
  const { x, y, z } = "isObject3D" in target ? target.getWorldPosition(target.position.clone()) : target;
  return [x / unit, y / unit, z / unit];
}

const headingOf = ({ elements }: Matrix4) => Math.atan2(elements[8], elements[10]);

/** Where an avatar stands in the page's world, as a scene's placement. */
export class Stand {
  readonly #body: Body;
  readonly #rig: Rig;
  readonly #fromEngine: Matrix4;

  constructor(body: Body, rig: Rig) {
    this.#body = body;
    this.#rig = rig;
    this.#fromEngine = body.toEngine.clone().invert();
  }

  /** Of the page's world, for a metre of the avatar. */
  get unit(): number {
    return this.#world().getMaxScaleOnAxis();
  }

  /** A placement has no scale, so that of a scaled avatar puts its head where the page has it. */
  read(unit: number): Placement {
    const world = this.#world();
    const heading = headingOf(world);
    const { position, height, neck } = this.#rig.placement;
    const head = this.#body.root.position.clone().fromArray(position);
    head.y += (height + neck) / 2;
    const shown = head.clone().applyMatrix4(world).divideScalar(unit);
    return { position: shown.sub(head.applyMatrix4(world.makeRotationY(heading))).toArray(), heading };
  }

  /** Turns and moves the avatar, and keeps its scale. */
  move({ position: [x, y, z], heading }: Placement, unit: number): void {
    const { root } = this.#body;
    const world = this.#world();
    const local = world
      .premultiply(world.clone().makeRotationY(heading - headingOf(world)))
      .setPosition(x * unit, y * unit, z * unit)
      .multiply(this.#body.toEngine);
    if (root.parent) local.premultiply(root.parent.matrixWorld.clone().invert());
    local.decompose(root.position, root.quaternion, root.scale);
    root.updateMatrix();
  }

  /** From the engine's space of the rig. */
  #world(): Matrix4 {
    const { root } = this.#body;
    root.updateWorldMatrix(true, false);
    return root.matrixWorld.clone().multiply(this.#fromEngine);
  }
}
