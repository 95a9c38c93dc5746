// three-vrm's avatars. Its `update` overwrites raw bones, eyes and morphs, so each is set at its source.
import type { Matrix4, Object3D, Quaternion, Vector3 } from "three";

import { describe, type RestOf } from "./describe.js";
import type { JointSources } from "./page_animation.js";
import type { Listed, Pose } from "./poses.js";
import type { Rig } from "./protocol.js";
import { type FaceControl, Puppet, weightControl } from "./puppet.js";
import { setRotation, setVector } from "./signature.js";
import { Gaze, type LookAt, lookPresets, looksByExpression, rangesOf } from "./vrm_gaze.js";

type Bones = Partial<Record<string, { node: Object3D }>>;

interface Expression {
  expressionName: string;
  weight: number;
  binds: readonly object[];
  isBinary: boolean;
  overrideMouth: string;
  overrideBlink: string;
  overrideLookAt: string;
}

/** What is used of a `VRM` of three-vrm 3. */
export interface Vrm {
  scene: Object3D;
  humanoid: {
    rawHumanBones: Bones;
    rawRestPose: Partial<Record<string, { position?: number[]; rotation?: number[] }>>;
    normalizedHumanBones: Bones;
    normalizedHumanBonesRoot: Object3D;
    autoUpdateHumanBones: boolean;
  };
  expressionManager?: { expressions: Expression[] };
  lookAt?: LookAt;
}

const degree = Math.PI / 180;

function expressionsOf({ expressionManager }: Vrm): Expression[] {
  return expressionManager?.expressions.filter(({ binds }) => binds.length > 0) ?? [];
}

function morphsOf({ binds }: Expression): { mesh: Object3D; index: number; weight: number }[] {
  const morphBinds = binds as { primitives?: Object3D[]; index: number; weight: number }[];
  return morphBinds.flatMap(({ primitives = [], index, weight }) =>
    primitives.map((mesh) => ({ mesh, index, weight })),
  );
}

/** Where each bone of the humanoid was in the file, however the page has posed it since. */
function restsOf({ humanoid: { rawHumanBones, rawRestPose } }: Vrm) {
  return new Map(Object.entries(rawHumanBones).map(([name, bone]) => [bone?.node, rawRestPose[name]]));
}

/** The rest of a node as the engine has it, where that is not its present transform. */
export function restInVrm(vrm: Vrm): RestOf {
  const rests = restsOf(vrm);
  return (node) => rests.get(node);
}

/** Whether a node is three-vrm's own, and not the model's. */
export function isRuntimeNode(node: Object3D): boolean {
  return node.name === "VRMHumanoidRig" || node.type === "VRMExpression";
}

/** As VRM 1.0, whose names three-vrm gives to 0.x too. */
export function describeVrm(vrm: Vrm, nodes: Object3D[]): Blob {
  const bones = Object.entries(vrm.humanoid.rawHumanBones).flatMap(([name, bone]) =>
    bone ? [[name, { node: nodes.indexOf(bone.node) }] as const] : [],
  );
  const expressions = expressionsOf(vrm).map((expression) => {
    const morphTargetBinds = morphsOf(expression).map(({ mesh, ...bind }) => ({
      node: nodes.indexOf(mesh),
      ...bind,
    }));
    // The engine passes over an expression that binds nothing. It does not read what a colour bind holds.
    const binds = morphTargetBinds.length > 0 ? { morphTargetBinds } : { materialColorBinds: [{}] };
    const { expressionName, isBinary, overrideMouth, overrideBlink, overrideLookAt } = expression;
    return [expressionName, { ...binds, isBinary, overrideMouth, overrideBlink, overrideLookAt }] as const;
  });
  const VRMC_vrm = {
    humanoid: { humanBones: Object.fromEntries(bones) },
    expressions: { custom: Object.fromEntries(expressions) },
    lookAt: vrm.lookAt && {
      type: looksByExpression(vrm.lookAt) ? "expression" : "bone",
      ...rangesOf(vrm.lookAt),
    },
  };
  return describe(nodes, { VRMC_vrm }, restInVrm(vrm));
}

/** A bone of the humanoid, whose twin has at rest the axes of the VRM's scene. */
class Twin {
  readonly #raw: Quaternion;
  /** Two fixed rotations, one on each side of a quaternion, are a linear map of it. By columns. */
  readonly #map: Matrix4["elements"];

  /** `parent` is the raw bone's, at rest in the scene. */
  constructor(raw: Object3D, parent: Matrix4, rest: number[]) {
    this.#raw = raw.quaternion;
    const parentRotation = raw.quaternion.clone();
    parent.decompose(raw.position.clone(), parentRotation, raw.scale.clone());
    const undoRest = raw.quaternion.clone().fromArray(rest).premultiply(parentRotation).invert();
    this.#map = parent.clone().identity().elements;
    const column = raw.quaternion.clone();
    for (let at = 0; at < 16; at += 4) {
      column.fromArray(this.#map, at).premultiply(parentRotation).multiply(undoRest).toArray(this.#map, at);
    }
  }

  /** The raw bone's turn from its rest, in the twin's axes. */
  turn(into: Quaternion): void {
    const { x, y, z, w } = this.#raw;
    const m = this.#map;
    setRotation(
      into,
      m[0] * x + m[4] * y + m[8] * z + m[12] * w,
      m[1] * x + m[5] * y + m[9] * z + m[13] * w,
      m[2] * x + m[6] * y + m[10] * z + m[14] * w,
      m[3] * x + m[7] * y + m[11] * z + m[15] * w,
    );
  }

  /** From the twin's rotation to the raw bone's, in place. The map's inverse is its transpose. */
  readonly toRaw = (rotation: Quaternion): void => {
    const { x, y, z, w } = rotation;
    const m = this.#map;
    rotation.set(
      m[0] * x + m[1] * y + m[2] * z + m[3] * w,
      m[4] * x + m[5] * y + m[6] * z + m[7] * w,
      m[8] * x + m[9] * y + m[10] * z + m[11] * w,
      m[12] * x + m[13] * y + m[14] * z + m[15] * w,
    );
  };
}

function faceControls(vrm: Vrm, rig: Rig, nodes: Object3D[], mask: string, gaze?: Gaze): FaceControl {
  const expressions = expressionsOf(vrm);
  const bound = expressions.flatMap(morphsOf);
  const hasVowels = expressions.some(({ expressionName }) => expressionName === "aa");
  /** It would dim what the page shows on a masked part. */
  const overrides = ({ overrideMouth, overrideBlink, overrideLookAt }: Expression) =>
    (/mouth/i.test(mask) && overrideMouth !== "none") ||
    (/eyes/i.test(mask) && (overrideBlink !== "none" || overrideLookAt !== "none"));

  return ({ name, joint, target }, morph) => {
    if (target >= 0) {
      const holder = nodes[rig.joints[joint]?.node ?? -1];
      const isBound = bound.some(({ mesh, index }) => mesh === holder && index === target);
      return hasVowels || isBound ? undefined : morph;
    }
    const expression = expressions.find(({ expressionName }) => expressionName === name);
    if (!expression || overrides(expression)) return undefined;
    const look = lookPresets.get(name);
    if (gaze && look) {
      const set = gaze.addPart();
      return weightControl(0, (weight) => {
        set(look.left * weight, look.down * weight);
      });
    }
    return weightControl(0, (weight) => (expression.weight = weight));
  };
}

/** Each hands what was set on a raw bone to where three-vrm reads it. */
class HandOvers {
  readonly byJoint: (() => void)[] = [];
  readonly #wasCalled: boolean[] = [];

  call({ count, indices }: Listed): void {
    for (let entry = 0; entry < count; entry++) {
      const joint = indices[entry] ?? 0;
      this.byJoint[joint]?.();
      this.#wasCalled[joint] = true;
    }
  }

  /** Calls once more all that were ever called. */
  finish(): void {
    this.#wasCalled.forEach((_, joint) => this.byJoint[joint]?.());
    this.#wasCalled.length = 0;
  }
}

export class VrmPuppet {
  /** By joint, the normalized bones. The eyes are lookAt's, and all other nodes are three-vrm's. */
  readonly sources: JointSources[];
  readonly #raw: Puppet;
  readonly #afterTurn = new HandOvers();
  readonly #afterMove = new HandOvers();

  constructor(vrm: Vrm, rig: Rig, nodes: Object3D[], mask: string) {
    const { scene, humanoid, lookAt } = vrm;
    const gaze = lookAt && new Gaze(lookAt);
    const byExpression = lookAt && looksByExpression(lookAt);
    this.#raw = new Puppet(rig, nodes, faceControls(vrm, rig, nodes, mask, byExpression ? gaze : undefined));
    this.sources = rig.joints.map(() => ({}));
    const rests = restsOf(vrm);
    const atRest = (node: Object3D | null): Matrix4 => {
      if (!node || node === scene) return scene.matrix.clone().identity();
      const { position = node.position.toArray(), rotation = node.quaternion.toArray() } =
        rests.get(node) ?? {};
      const local = node.matrix
        .clone()
        .compose(
          node.position.clone().fromArray(position),
          node.quaternion.clone().fromArray(rotation),
          node.scale,
        );
      return local.premultiply(atRest(node.parent));
    };

    for (const [name, joint = -1] of Object.entries(rig.humanoid)) {
      const raw = humanoid.rawHumanBones[name]?.node;
      const normalized = humanoid.normalizedHumanBones[name]?.node;
      const rest = rests.get(raw)?.rotation;
      if (!raw || !normalized || !rest) continue;
      const parent = atRest(raw.parent);
      const twin = new Twin(raw, parent, rest);
      this.#afterTurn.byJoint[joint] = () => {
        twin.turn(normalized.quaternion);
      };
      const rotation = {
        value: normalized.quaternion,
        rest: raw.quaternion.clone().identity(),
        toJoint: twin.toRaw,
      };
      if (!name.endsWith("Eye")) this.sources[joint] = { rotation };
      if (name === "hips") {
        this.#afterMove.byJoint[joint] = () => {
          const { x, y, z } = normalized.position.copy(raw.position).applyMatrix4(parent);
          setVector(normalized.position, x, y, z);
        };
        const inverse = parent.clone().invert();
        const toJoint = (position: Vector3) => void position.applyMatrix4(inverse);
        this.sources[joint] = { rotation, position: { value: normalized.position, toJoint } };
      } else if (lookAt && gaze && !byExpression && name.endsWith("Eye")) {
        const set = gaze.addPart(name === "leftEye" ? "left" : "right");
        const [turn, sight] = [raw.quaternion.clone(), raw.position.clone()];
        const front = Math.sign(lookAt.faceFront.z);
        this.#afterTurn.byJoint[joint] = () => {
          twin.turn(turn);
          sight.set(0, 0, front).applyQuaternion(turn);
          set(
            Math.atan2(front * sight.x, front * sight.z) / degree,
            -Math.atan2(sight.y, Math.hypot(sight.x, sight.z)) / degree,
          );
        };
      }
    }
  }

  /** `next` lists all that `pose` does. */
  show(pose: Pose, next = pose, fraction = 0): void {
    this.#raw.show(pose, next, fraction);
    const { rotations, translations } = fraction > 0 ? next : pose;
    this.#afterTurn.call(rotations);
    this.#afterMove.call(translations);
  }

  release(): void {
    this.#raw.release();
    this.#afterTurn.finish();
    this.#afterMove.finish();
  }
}
