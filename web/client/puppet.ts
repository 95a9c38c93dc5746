import type { Mesh, Object3D, Quaternion, Vector3 } from "three";

import type { Listed, Pose } from "./poses.js";
import type { FaceChannel, Rig } from "./protocol.js";
import { setRotation, setVector } from "./signature.js";

/** One value of a model that poses may list. */
export interface Control {
  /** Moves by `fraction` of the way to the numbers at `at`. */
  blend(values: Float32Array, at: number, fraction: number): void;
  rest(): void;
}

export type FaceControl = (channel: FaceChannel, morph?: Control) => Control | undefined;

class RotationControl implements Control {
  readonly #rotation: Quaternion;
  readonly #rest: Quaternion;
  readonly #goal: Quaternion;

  constructor(rotation: Quaternion) {
    this.#rotation = rotation;
    this.#rest = rotation.clone();
    this.#goal = rotation.clone();
  }

  blend(values: Float32Array, at: number, fraction: number): void {
    const goal = fraction === 1 ? this.#rotation : this.#goal;
    setRotation(goal, values[at] ?? 0, values[at + 1] ?? 0, values[at + 2] ?? 0, values[at + 3] ?? 1);
    if (fraction !== 1) this.#rotation.slerp(goal, fraction);
  }

  rest(): void {
    this.#rotation.copy(this.#rest);
  }
}

function vectorControl(vector: Vector3): Control {
  const [rest, goal] = [vector.clone(), vector.clone()];
  return {
    blend(values, at, fraction) {
      if (fraction === 1) setVector(vector, values[at] ?? 0, values[at + 1] ?? 0, values[at + 2] ?? 0);
      else vector.lerp(goal.fromArray(values, at), fraction);
    },
    rest: () => vector.copy(rest),
  };
}

export function weightControl(rest: number, set: (weight: number) => void): Control {
  let weight = rest;
  return {
    blend(values, at, fraction) {
      set((weight = (1 - fraction) * weight + fraction * (values[at] ?? 0)));
    },
    rest() {
      set((weight = rest));
    },
  };
}

const [atRest, moved, movedBefore] = [0, 1, 2];

/** The controls of one of a pose's lists. */
class Controls {
  readonly #controls: (Control | undefined)[];
  readonly #width: number;
  readonly #marks: Uint8Array;

  constructor(width: number, controls: (Control | undefined)[]) {
    this.#width = width;
    this.#controls = controls;
    this.#marks = new Uint8Array(controls.length);
  }

  /** Sets what is listed, and returns to its rest what was moved before but is not listed now. */
  show(listed: Listed): void {
    const marks = this.#marks;
    for (let index = 0; index < marks.length; index++) {
      if (marks[index] === moved) marks[index] = movedBefore;
    }
    this.blend(listed, 1);
    this.#restAll(movedBefore);
  }

  blend({ count, indices, values }: Listed, fraction: number): void {
    for (let entry = 0; entry < count; entry++) {
      const index = indices[entry] ?? 0;
      this.#controls[index]?.blend(values, entry * this.#width, fraction);
      this.#marks[index] = moved;
    }
  }

  release(): void {
    this.#restAll(moved);
  }

  #restAll(mark: number): void {
    const marks = this.#marks;
    for (let index = 0; index < marks.length; index++) {
      if (marks[index] !== mark) continue;
      this.#controls[index]?.rest();
      marks[index] = atRest;
    }
  }
}

/** three.js makes a mesh for each primitive, under the node if there are several. */
function meshesOf(node: Object3D, nodes: Set<unknown>): Mesh[] {
  const parts = node.children.filter((child) => !nodes.has(child)).flatMap((child) => meshesOf(child, nodes));
  return "morphTargetInfluences" in node ? [node as Mesh, ...parts] : parts;
}

/** Poses a three.js model. It leaves alone whatever no pose has listed. */
export class Puppet {
  /** The model's node for each joint of the rig. */
  readonly joints: (Object3D | undefined)[];
  readonly #rotations: Controls;
  readonly #translations: Controls;
  readonly #scales: Controls;
  readonly #face: Controls;

  /** `nodes` are at rest, in the model's order. `faceControl` may replace the control of a channel's morph. */
  constructor(rig: Rig, nodes: Object3D[], faceControl: FaceControl = (_, morph) => morph) {
    const joints = (this.joints = rig.joints.map(({ node }) => nodes[node]));
    const nodeSet = new Set(nodes);
    const morphControl = ({ name, joint, target }: FaceChannel) => {
      if (target < 0) return undefined;
      const holder = joints[joint];
      const morphs = (holder ? [holder] : nodes)
        .flatMap((node) => meshesOf(node, nodeSet))
        .flatMap(({ morphTargetInfluences: weights, morphTargetDictionary }) => {
          const index = holder ? target : morphTargetDictionary?.[name];
          return weights && index !== undefined && index < weights.length ? [{ weights, index }] : [];
        });
      return weightControl(morphs[0]?.weights[morphs[0].index] ?? 0, (weight) => {
        for (const { weights, index } of morphs) weights[index] = weight;
      });
    };
    const each = (control: (node: Object3D) => Control) => joints.map((node) => node && control(node));
    this.#rotations = new Controls(
      4,
      each((node) => new RotationControl(node.quaternion)),
    );
    this.#translations = new Controls(
      3,
      each((node) => vectorControl(node.position)),
    );
    this.#scales = new Controls(
      3,
      each((node) => vectorControl(node.scale)),
    );
    this.#face = new Controls(
      1,
      rig.face.map((channel) => faceControl(channel, morphControl(channel))),
    );
  }

  /** Shows `pose`, or what lies `fraction` of the way from it to `next`. Poses may come in any order. */
  show(pose: Pose, next?: Pose, fraction = 0): void {
    this.#rotations.show(pose.rotations);
    this.#translations.show(pose.translations);
    this.#scales.show(pose.scales);
    this.#face.show(pose.face);
    if (next && fraction > 0) this.#blend(next, fraction);
  }

  /** Returns what `show` last moved to its rest. */
  release(): void {
    this.#rotations.release();
    this.#translations.release();
    this.#scales.release();
    this.#face.release();
  }

  #blend(pose: Pose, fraction: number): void {
    this.#rotations.blend(pose.rotations, fraction);
    this.#translations.blend(pose.translations, fraction);
    this.#scales.blend(pose.scales, fraction);
    this.#face.blend(pose.face, fraction);
  }
}
