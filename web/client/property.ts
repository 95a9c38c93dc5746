import type { Quaternion, Vector3 } from "three";

import { isSigned, setRotation, setVector } from "./signature.js";

/** Where the page animates one transform of a joint. */
export interface Source<Value> {
  value: Value;
  /** What it is in the model's file, if that is known. */
  rest?: Value;
  /** From the space of `value` to the joint's, in place. */
  toJoint?: (value: Value) => void;
}

/**
 * A node's rotation, position or scale, which both the page and the engine write. It keeps the page's last value,
 * since a mixer writes only what has changed.
 */
export abstract class Property<Value extends Quaternion | Vector3> {
  /** How far the page's value moved at the last `take`. */
  step = 0;
  /** Whether the page's value is what it was when the character was made, and what it is in the file. */
  isAsFirst = true;
  isAtRest: boolean;
  /** The page's value, in the joint's space. */
  readonly inJoint: Value;
  protected readonly value: Value;
  /** The numbers that the last frame showed, and from 4 on those of the frame before. */
  protected readonly shown = new Float64Array(8);
  /** The jump that is being eased. */
  protected offset?: Value;
  readonly #first: Value;
  readonly #rest: Value;
  readonly #pages: Value;
  /** What a mixer saved as it took over. */
  readonly #saved: Value;
  readonly #toJoint?: (value: Value) => void;

  constructor({ value, rest = value, toJoint }: Source<Value>) {
    const copy = (of: Value) => of.clone() as Value;
    this.value = value;
    [this.#first, this.#rest, this.#pages, this.#saved] = [copy(value), copy(rest), copy(value), copy(value)];
    this.inJoint = copy(value);
    this.#toJoint = toJoint;
    toJoint?.(this.inJoint);
    this.isAtRest = this.#isNearRest();
    this.record();
  }

  /** Whether it has been written since `record`. */
  abstract get hasChanged(): boolean;

  /** Whether it holds something that the engine wrote. */
  abstract get isOurs(): boolean;

  /** Notes what the frame shows. */
  abstract record(): void;

  /** Sets `offset` to what would keep the last frames' motion going, in place of what the engine has written. */
  abstract startEasing(): void;

  /** Adds `share` of that to what the engine has written. */
  abstract ease(share: number): void;

  /** Takes what the page has written. Returns whether a mixer has just let go, and put back an old pose of ours. */
  take(): boolean {
    if (this.isAsFirst) this.#saved.fromArray(this.shown);
    const { isOurs } = this;
    this.#setPages(isOurs ? this.#first : this.value);
    return isOurs && this.step > 0;
  }

  /** For when a mixer has let go of others. To put back what is showing already, it changes nothing. */
  letGoIfFadedOut(): void {
    if (this.distance(this.#pages, this.#saved) < 1e-4) this.#setPages(this.#first);
  }

  /** Shows the page's own value. */
  giveBack(): void {
    this.copy(this.#pages, this.value);
  }

  protected abstract distance(a: Value, b: Value): number;
  protected abstract copy(from: Value, to: Value): void;

  #setPages(value: Value): void {
    this.step = this.distance(this.#pages, value);
    this.copy(value, this.#pages);
    this.copy(value, this.inJoint);
    this.#toJoint?.(this.inJoint);
    this.isAsFirst = this.distance(value, this.#first) < 1e-6;
    this.isAtRest = this.#isNearRest();
  }

  /** A rest that comes from a skin's matrices is less exact. */
  #isNearRest(): boolean {
    return this.distance(this.#pages, this.#rest) < 1e-3;
  }
}

export class RotationProperty extends Property<Quaternion> {
  get hasChanged(): boolean {
    const { value, shown } = this;
    return value.x !== shown[0] || value.y !== shown[1] || value.z !== shown[2] || value.w !== shown[3];
  }

  get isOurs(): boolean {
    const { x, y, z, w } = this.value;
    return isSigned(x, y, z, w);
  }

  record(): void {
    const { value, shown } = this;
    for (let i = 0; i < 4; i++) shown[i + 4] = shown[i] ?? 0;
    shown[0] = value.x;
    shown[1] = value.y;
    shown[2] = value.z;
    shown[3] = value.w;
  }

  startEasing(): void {
    const shownAt = (at: number) => this.value.clone().fromArray(this.shown, at).normalize();
    const next = shownAt(0).multiply(shownAt(4).invert()).multiply(shownAt(0));
    this.offset = next.multiply(this.value.clone().invert());
  }

  ease(share: number): void {
    if (!this.offset) return;
    const { x, y, z, w } = this.offset.clone().identity().slerp(this.offset, share).multiply(this.value);
    setRotation(this.value, x, y, z, w);
  }

  /** About half the angle. */
  protected distance(a: Quaternion, b: Quaternion): number {
    const sign = a.dot(b) < 0 ? -1 : 1;
    const sum = (a.x - sign * b.x) ** 2 + (a.y - sign * b.y) ** 2 + (a.z - sign * b.z) ** 2;
    return Math.sqrt(sum + (a.w - sign * b.w) ** 2);
  }

  protected copy(from: Quaternion, to: Quaternion): void {
    to.copy(from);
  }
}

export class VectorProperty extends Property<Vector3> {
  get hasChanged(): boolean {
    const { value, shown } = this;
    return value.x !== shown[0] || value.y !== shown[1] || value.z !== shown[2];
  }

  get isOurs(): boolean {
    const { x, y, z } = this.value;
    return isSigned(x, y, z, 0);
  }

  record(): void {
    const { value, shown } = this;
    for (let i = 0; i < 3; i++) shown[i + 4] = shown[i] ?? 0;
    shown[0] = value.x;
    shown[1] = value.y;
    shown[2] = value.z;
  }

  startEasing(): void {
    const shownAt = (at: number) => this.value.clone().fromArray(this.shown, at);
    this.offset = shownAt(0).multiplyScalar(2).sub(shownAt(4)).sub(this.value);
  }

  ease(share: number): void {
    if (!this.offset) return;
    const { x, y, z } = this.value.addScaledVector(this.offset, share);
    setVector(this.value, x, y, z);
  }

  /** As a share of their length, since a model may have any unit. */
  protected distance(a: Vector3, b: Vector3): number {
    return a.distanceTo(b) / (a.length() + b.length() || 1);
  }

  protected copy(from: Vector3, to: Vector3): void {
    to.copy(from);
  }
}
