import { Emitter } from "../../client/emitter";
import { forEachPose, Pose } from "../../client/poses";
import type { Plan } from "../../client/protocol";
import type { Figure } from "./figure";
import { onRestart, type Server } from "./server";
import { type Footprint, trailSeconds } from "./trails";

/** The server's own character, as its stream shows it. */
export class Live extends Emitter<{ pose: number; plan: undefined }> {
  readonly #pose = new Pose();
  #hasPose = false;
  #trail: Footprint[] = [];
  #performance?: { plan: Plan; start: number };

  constructor(server: Server) {
    super();
    server.on("connected", (connection) => {
      onRestart(connection, (time) => {
        this.#pose.time = time;
        this.#hasPose = false;
        this.#trail = [];
        this.#performance = undefined;
        this.emit("plan", undefined);
      });
      connection.on("poses", (frame) => {
        forEachPose(frame, (_, at) => this.#pose.read(frame, at));
        this.#hasPose = true;
        this.emit("pose", this.#pose.time);
      });
      connection.on("plan", ({ plan }) => {
        const start = this.#pose.time;
        this.#performance = { plan: { ...plan, duration: Math.max(plan.duration, start + 1) }, start };
        this.emit("plan", undefined);
      });
    });
  }

  /** Its latest plan, and the time when that came. */
  get performance(): { plan: Plan; start: number } | undefined {
    return this.#performance;
  }

  get time(): number {
    return this.#pose.time;
  }

  /** Poses `figure`, and gives the way that its wrists came while it was shown. */
  show(figure: Figure): Footprint[] {
    if (!this.#hasPose) return [];
    const now = this.#pose.time;
    figure.pose(this.#pose);
    this.#trail = this.#trail.filter(({ time }) => time < now && time > now - trailSeconds);
    this.#trail.push({ time: now, wrists: figure.wrists() });
    return this.#trail;
  }
}
