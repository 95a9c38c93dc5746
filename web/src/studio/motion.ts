import { fromBase64 } from "../../client/base64";
import { Frames, Pose } from "../../client/poses";
import type { Plan, Rendered } from "../../client/protocol";
import type { Figure, Wrists } from "./figure";
import { type Footprint, trailSeconds } from "./trails";

/** A baked performance of one figure. */
export class Motion {
  readonly plan: Plan;
  readonly fps: number;
  /** A WAV in base64. */
  readonly sound?: string;
  readonly #frames: Frames;
  readonly #poses = [new Pose(), new Pose()] as const;
  readonly #wrists: (Wrists | undefined)[] = [];

  constructor(
    readonly figure: Figure,
    { plan, fps, poses, sound }: Rendered,
  ) {
    this.plan = plan;
    this.fps = fps;
    this.sound = sound;
    this.#frames = new Frames(fromBase64(poses));
  }

  /** When the first word is spoken, which depends on how long the first gesture takes to prepare. */
  get speechStart(): number {
    return this.plan.words?.[0]?.start ?? 0;
  }

  /** Poses the figure, and gives the way that its wrists came. */
  show(time: number): Footprint[] {
    const frame = Math.floor(this.#positionOf(time));
    const trail: Footprint[] = [];
    for (let past = Math.max(0, Math.ceil((time - trailSeconds) * this.fps)); past <= frame; ++past) {
      trail.push({ time: past / this.fps, wrists: this.wristsIn(past) });
    }
    this.pose(time);
    return [...trail, { time, wrists: this.figure.wrists() }];
  }

  pose(time: number): void {
    const position = this.#positionOf(time);
    const frame = Math.floor(position);
    const [before, after] = this.#poses;
    this.figure.pose(this.#frames.read(frame, before), this.#frames.read(frame + 1, after), position - frame);
  }

  /** It may leave the figure in that frame's pose. */
  wristsIn(frame: number): Wrists {
    const known = this.#wrists[frame];
    if (known) return known;
    this.figure.pose(this.#frames.read(frame, this.#poses[0]));
    return (this.#wrists[frame] = this.figure.wrists());
  }

  /** In frames. */
  #positionOf(time: number): number {
    return Math.min(Math.max(time * this.fps, 0), this.#frames.length - 1);
  }
}
