// three-vrm's `lookAt`, which takes a line of sight and applies the model's range maps to it.

/** Degrees of gaze to degrees of an eye bone, or to the weight of an expression. */
interface RangeMap {
  inputMaxValue: number;
  outputScale: number;
}

const ranges = [
  "rangeMapHorizontalInner",
  "rangeMapHorizontalOuter",
  "rangeMapVerticalDown",
  "rangeMapVerticalUp",
] as const;
type Ranges = Record<(typeof ranges)[number], RangeMap>;

export interface LookAt {
  yaw: number;
  pitch: number;
  faceFront: { z: number };
  applier: object;
}

export const looksByExpression = ({ applier }: LookAt) => "expressions" in applier;

/** An applier of the page's own has none, and is given the whole gaze. */
export function rangesOf({ applier }: LookAt): Ranges {
  const entries = ranges.map((name) => {
    const { inputMaxValue = 90, outputScale = 90 } = (applier as Partial<Ranges>)[name] ?? {};
    return [name, { inputMaxValue, outputScale }];
  });
  return Object.fromEntries(entries) as Ranges;
}

/** The gaze for which a range map gives `shown`. Poses hold what it gives, and three-vrm applies it again. */
function undo({ inputMaxValue, outputScale }: RangeMap, shown: number): number {
  return outputScale > 0 ? (inputMaxValue * shown) / outputScale : 0;
}

/** Sets `lookAt` from the eye or expression that tells of the widest gaze, since a range map may cut one short. */
export class Gaze {
  readonly #lookAt: LookAt;
  readonly #ranges: Ranges;
  /** Degrees to the left, and down. */
  readonly #parts: { yaw: number; pitch: number }[] = [];

  constructor(lookAt: LookAt) {
    this.#lookAt = lookAt;
    this.#ranges = rangesOf(lookAt);
  }

  /** Gives the setter of one eye or expression, which takes what the range maps gave. */
  addPart(side?: "left" | "right"): (left: number, down: number) => void {
    const part = { yaw: 0, pitch: 0 };
    this.#parts.push(part);
    const { rangeMapHorizontalInner: inner, rangeMapHorizontalOuter: outer } = this.#ranges;
    const { rangeMapVerticalDown: below, rangeMapVerticalUp: above } = this.#ranges;
    return (left, down) => {
      part.yaw = undo(side === (left > 0 ? "right" : "left") ? inner : outer, left);
      part.pitch = undo(down > 0 ? below : above, down);
      let [yaw, pitch] = [0, 0];
      for (const each of this.#parts) {
        if (Math.abs(each.yaw) > Math.abs(yaw)) yaw = each.yaw;
        if (Math.abs(each.pitch) > Math.abs(pitch)) pitch = each.pitch;
      }
      this.#lookAt.yaw = yaw;
      this.#lookAt.pitch = pitch;
    };
  }
}

export const lookPresets = new Map([
  ["lookLeft", { left: 1, down: 0 }],
  ["lookRight", { left: -1, down: 0 }],
  ["lookDown", { left: 0, down: 1 }],
  ["lookUp", { left: 0, down: -1 }],
]);
