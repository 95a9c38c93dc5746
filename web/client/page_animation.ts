// Finds the page's own animation of an avatar, as the base pose that gestures ride on.
import type { Object3D, Quaternion, SkinnedMesh, Vector3 } from "three";

import type { Poser } from "./last_pose.js";
import type { Listed, Pose } from "./poses.js";
import type { Rig } from "./protocol.js";
import { RotationProperty, type Source, VectorProperty } from "./property.js";

/** Of each joint in a base pose: a translation, a rotation and a scale. */
export const numbersInJoint = 10;
const rotationAt = 3;
const scaleAt = 7;

/** Seconds in which the avatar passes between its own posture and the page's animation. */
const easingTime = 0.4;

/** What is left out stays at its rest. */
export interface JointSources {
  position?: Source<Vector3>;
  rotation?: Source<Quaternion>;
  scale?: Source<Vector3>;
}

type AnyProperty = RotationProperty | VectorProperty;

/** For a model that is animated on its own nodes. A skin says where its bones rest, however they are posed now. */
export function sourcesOfNodes(nodes: Object3D[]): (node: Object3D) => JointSources {
  const rests = new Map<Object3D, Quaternion>();
  const skins = new Set(nodes.flatMap((node) => (node as Partial<SkinnedMesh>).skeleton ?? []));
  for (const { bones, boneInverses } of skins) {
    for (const [index, bone] of bones.entries()) {
      const [own, parents] = [boneInverses[index], boneInverses[bones.findIndex((it) => it === bone.parent)]];
      if (!own || !parents) continue;
      const rest = bone.quaternion.clone();
      own.clone().invert().premultiply(parents).decompose(bone.position.clone(), rest, bone.scale.clone());
      rests.set(bone, rest);
    }
  }
  return (node) => ({
    position: { value: node.position },
    rotation: { value: node.quaternion, rest: rests.get(node) },
    scale: { value: node.scale },
  });
}

/** Says whether the page animates some properties, by whether it has them away from their rest. */
class Activity {
  isOn = false;
  readonly #properties: AnyProperty[];
  readonly #isAtRest: () => boolean;
  #step = 0;

  constructor(properties: AnyProperty[], isAtRest: () => boolean) {
    this.#properties = properties;
    this.#isAtRest = isAtRest;
  }

  /** Returns whether `isOn` has changed. `wasLetGo`: a mixer has just stopped, or faded out. */
  update(wasLetGo: boolean): boolean {
    const { isOn: wasOn } = this;
    let step = 0;
    for (const property of this.#properties) step = Math.max(step, property.step);
    // A clip may pass through the rest pose. One that has stopped jumps there, or stays.
    this.isOn = !this.#isAtRest() || (wasOn && !wasLetGo && step > 0 && step < 3 * this.#step);
    this.#step = step;
    return this.isOn !== wasOn;
  }
}

interface Arm {
  activity: Activity;
  /** Its joints, with their rotations in the character's own posture. */
  hanging: { at: number; property: AnyProperty; rotation: Float32Array }[];
}

/** Stands between a character and its puppet, and tells the page's writes from the puppet's. */
export class PageAnimation implements Poser {
  readonly #puppet: Poser;
  readonly #rig: Rig;
  readonly #base: Float32Array;
  /** By their place in `#base`. */
  readonly #properties = new Map<number, AnyProperty>();
  /** The skeleton's rotations, the hips' place, and any more that the engine has moved. */
  readonly #followed: { at: number; property: AnyProperty }[] = [];
  readonly #body: Activity;
  #arms?: Arm[];
  #listed = 0;
  #hasShown = false;
  #mustEase = false;
  #easingLeft = 0;

  /** `rest` is the rig's rest as a base pose, and `sources` are by joint. */
  constructor(puppet: Poser, rig: Rig, rest: Float32Array, sources: JointSources[], mask: string) {
    this.#puppet = puppet;
    this.#rig = rig;
    this.#base = rest;
    for (const [joint, { position, rotation, scale }] of sources.entries()) {
      const at = joint * numbersInJoint;
      if (position) this.#properties.set(at, new VectorProperty(position));
      if (rotation) this.#properties.set(at + rotationAt, new RotationProperty(rotation));
      if (scale) this.#properties.set(at + scaleAt, new VectorProperty(scale));
    }
    for (const [name, bone] of Object.entries(rig.humanoid)) {
      for (let joint = bone ?? -1; joint >= 0; joint = rig.joints[joint]?.parent ?? -1) {
        for (const part of name === "hips" ? [0, rotationAt, scaleAt] : [rotationAt])
          this.#follow(joint * numbersInJoint + part);
      }
    }

    // A page that moves only the face, or what the mask gives it, leaves the character its own posture.
    const isPages = (bone: string) =>
      /Eye|jaw/.test(bone) ||
      (/head/i.test(mask) && /head|neck/.test(bone)) ||
      (/lowerBody/i.test(mask) && /hips|Leg|Foot|Toes/.test(bone));
    const bones = Object.keys(rig.humanoid).filter((bone) => !isPages(bone));
    const body = [...this.#ofBones(bones, rotationAt), ...this.#ofBones(isPages("hips") ? [] : ["hips"], 0)];
    // A mixer that was playing before the character was made stops in the rest, and not in the first pose.
    const posedAtFirst = body.some((property) => !property.isAtRest);
    const limbs = this.#ofBones(
      bones.filter((bone) => bone !== "hips"),
      rotationAt,
    );
    this.#body = new Activity(
      body,
      () =>
        body.every(({ isAsFirst }) => isAsFirst) || (posedAtFirst && limbs.every(({ isAtRest }) => isAtRest)),
    );
  }

  get needsPosture(): boolean {
    return !this.#arms;
  }

  /** Takes a pose of the character by itself, for the arms that an animation leaves at their rest. */
  takePosture({ rotations: { count, indices, values } }: Pose): void {
    const { humanoid, joints } = this.#rig;
    this.#arms = ["left", "right"].map((side) => {
      const top = humanoid[`${side}Shoulder`] ?? humanoid[`${side}UpperArm`];
      const isInArm = (joint = -1): boolean =>
        joint >= 0 && (joint === top || isInArm(joints[joint]?.parent));
      const hanging = [...indices.subarray(0, count)].flatMap((joint, entry) => {
        const at = joint * numbersInJoint + rotationAt;
        const property = this.#properties.get(at);
        const rotation = values.slice(4 * entry, 4 * entry + 4);
        return property && isInArm(joint) ? [{ at, property, rotation }] : [];
      });
      const bones = this.#ofBones([`${side}UpperArm`, `${side}LowerArm`], rotationAt);
      return { hanging, activity: new Activity(bones, () => bones.every(({ isAtRest }) => isAtRest)) };
    });
  }

  /** Before each step of `seconds`. The base pose holds until the next call, and is absent if nothing animates. */
  read(seconds: number): Float32Array | undefined {
    this.#easingLeft = Math.max(0, this.#easingLeft - seconds);
    const wasLetGo = this.#takeWrites();
    if (this.#body.update(wasLetGo) || wasLetGo) this.#mustEase = true;
    for (const { activity, hanging } of this.#arms ?? []) {
      if (activity.update(wasLetGo) && this.#body.isOn) this.#mustEase = true;
      if (!this.#body.isOn) continue;
      for (const { at, property, rotation } of hanging) {
        if (!activity.isOn && property.isAtRest) this.#base.set(rotation, at);
        else property.inJoint.toArray(this.#base, at);
      }
    }
    return this.#body.isOn ? this.#base : undefined;
  }

  show(pose: Pose): void {
    const { translations, rotations, scales } = pose;
    const listed = translations.count + rotations.count + scales.count;
    if (listed !== this.#listed) {
      this.#listed = listed;
      this.#followListed(translations, 0);
      this.#followListed(rotations, rotationAt);
      this.#followListed(scales, scaleAt);
    }
    this.#puppet.show(pose);

    const starts = this.#mustEase && this.#hasShown;
    if (starts) this.#easingLeft = easingTime;
    const left = this.#easingLeft / easingTime;
    for (const { property } of this.#followed) {
      if (left > 0 && property.isOurs) {
        if (starts) property.startEasing();
        property.ease(left * left * (3 - 2 * left));
      }
      property.record();
      if (!this.#hasShown) property.record(); // It has not moved there from the rest.
    }
    this.#hasShown = true;
    this.#mustEase = false;
  }

  /** A mixer would not write again what it holds still. */
  release(): void {
    if (this.#hasShown) this.#takeWrites();
    this.#puppet.release();
    if (this.#hasShown) for (const { property } of this.#followed) property.giveBack();
    this.#hasShown = false;
  }

  /** Returns whether a mixer has just let go of anything. */
  #takeWrites(): boolean {
    let wasLetGo = false;
    for (const { at, property } of this.#followed) {
      property.step = 0;
      if (!property.hasChanged) continue;
      if (property.take()) wasLetGo = true;
      property.inJoint.toArray(this.#base, at);
    }
    for (const { at, property } of wasLetGo ? this.#followed : []) {
      property.letGoIfFadedOut();
      property.inJoint.toArray(this.#base, at);
    }
    return wasLetGo;
  }

  #follow(at: number): void {
    const property = this.#properties.get(at);
    if (!property || this.#followed.some((known) => known.at === at)) return;
    if (property.hasChanged) property.take();
    property.inJoint.toArray(this.#base, at);
    this.#followed.push({ at, property });
  }

  #followListed({ count, indices }: Listed, part: number): void {
    for (const joint of indices.subarray(0, count)) this.#follow(joint * numbersInJoint + part);
  }

  #ofBones(bones: string[], part: number): AnyProperty[] {
    return bones.flatMap(
      (bone) => this.#properties.get((this.#rig.humanoid[bone] ?? -1) * numbersInJoint + part) ?? [],
    );
  }
}
