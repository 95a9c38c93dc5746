import { Box3, Group, Vector3 } from "three";

import type { Connection } from "../../client/connection";
import type { Plan, RenderedScene, Rig } from "../../client/protocol";
import type { Stature } from "../viewer";
import { Figure } from "./figure";
import { Motion } from "./motion";

/** Of a character's height: how far to its side it reaches. */
const elbowRoom = 0.3;

/** A baked scene: a figure for each of its cast, at its placement. */
export class Ensemble {
  readonly root = new Group();
  readonly plan: Plan;
  readonly fps: number;
  /** A WAV in base64. */
  readonly sound?: string;
  readonly stature: Stature;
  readonly #motions: Motion[] = [];

  static async load(connection: Connection, scene: RenderedScene): Promise<Ensemble> {
    const fetchRig = (name: string) =>
      Promise.all([connection.json<Rig>("GET", `rigs/${encodeURIComponent(name)}`), connection.model(name)]);
    const rigs = new Map<string, ReturnType<typeof fetchRig>>();
    const members = scene.cast.map(async (member) => {
      const rig = rigs.get(member.rig) ?? fetchRig(member.rig);
      rigs.set(member.rig, rig);
      return { ...member, figure: await Figure.load(...(await rig)) };
    });
    return new Ensemble(scene, await Promise.all(members));
  }

  private constructor(scene: RenderedScene, members: (RenderedScene["cast"][number] & { figure: Figure })[]) {
    ({ plan: this.plan, fps: this.fps, sound: this.sound } = scene);
    const bounds = new Box3();
    for (const { figure, position, heading, poses } of members) {
      const place = new Group().add(figure.root);
      place.position.fromArray(position);
      place.rotation.y = heading;
      this.root.add(place);
      this.#motions.push(new Motion(figure, { ...scene, poses }));
      const { height, position: soles } = figure.rig.placement;
      const feet = place.localToWorld(new Vector3(...soles));
      const side = elbowRoom * height;
      bounds.expandByPoint(new Vector3(-side, 0, -side).add(feet));
      bounds.expandByPoint(new Vector3(side, height, side).add(feet));
    }
    const { x: width, y: height, z: depth } = bounds.getSize(new Vector3());
    this.stature = {
      position: bounds.getCenter(new Vector3()).setY(bounds.min.y).toArray(),
      rotation: [0, 0, 0, 1],
      height,
      neck: Math.min(...members.map(({ figure }) => figure.rig.placement.neck)),
      crown: height,
      reach: height + depth / 10,
      width: Math.max(width, depth),
    };
  }

  /** Who says what to whom, of the last line that has begun. */
  captionAt(time: number): string {
    const line = this.plan.lines?.filter(({ start }) => start <= time).at(-1);
    if (!line) return "Scene";
    return `${line.character}${line.to.length > 0 ? ` to ${line.to.join(", ")}` : ""}: ${line.text}`;
  }

  show(time: number): void {
    for (const motion of this.#motions) motion.pose(time);
  }
}
