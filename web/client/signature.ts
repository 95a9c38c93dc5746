// An AnimationMixer saves what a bone holds when an action starts, which may be our own pose, and puts that back
// when the action stops or has faded out. So what we write is signed in its last digits, and is known again.
import type { Quaternion, Vector3 } from "three";

/** A signed number is `tag` steps beyond a whole number of steps. */
const stepsInOne = 2 ** 24;
const tag = 0.3;

const signed = (value: number) => (Math.round(value * stepsInOne) + tag) / stepsInOne;

function signs(value: number): number {
  const steps = value * stepsInOne;
  return Math.abs(Math.abs(steps - Math.round(steps)) - tag) < 1e-4 ? 1 : 0;
}

/** It outlasts a quaternion's negation and normalisation. A vector's `w` is 0. */
export function isSigned(x: number, y: number, z: number, w: number): boolean {
  return signs(x) + signs(y) + signs(z) + signs(w) >= 3;
}

export function setVector(vector: Vector3, x: number, y: number, z: number): void {
  vector.set(signed(x), signed(y), signed(z));
}

/** What is left of a unit length for the largest component, which carries no signature. */
const remainder = (largest: number, a: number, b: number, c: number) =>
  (largest < 0 ? -1 : 1) * Math.sqrt(1 - a * a - b * b - c * c);

/** Normalises it too. */
export function setRotation(rotation: Quaternion, x: number, y: number, z: number, w: number): void {
  const scale = 1 / (Math.sqrt(x * x + y * y + z * z + w * w) || 1);
  const largest = Math.max(Math.abs(x), Math.abs(y), Math.abs(z), Math.abs(w));
  let a = signed(scale * x);
  let b = signed(scale * y);
  let c = signed(scale * z);
  let d = signed(scale * w);
  if (Math.abs(w) === largest) d = remainder(w, a, b, c);
  else if (Math.abs(x) === largest) a = remainder(x, b, c, d);
  else if (Math.abs(y) === largest) b = remainder(y, a, c, d);
  else c = remainder(z, a, b, d);
  // At each change of a node's quaternion, three.js works out its Euler angles. That is most of a frame's cost.
  if (rotation.x !== a || rotation.y !== b || rotation.z !== c || rotation.w !== d) rotation.set(a, b, c, d);
}
