import { MathUtils } from "three";

import type { SyncTimes } from "../../client/own_pack";
import type { LexiconEntry } from "../../client/protocol";
import { box, byId, icon } from "../dom";
import type { SyncPoint } from "../plan";
import type { Lane } from "../timeline";
import { saveDraft, savedDraft } from "./draft";
import type { Motion } from "./motion";
import { attempt, notify, onPress } from "./notices";
import type { Preview, Subject } from "./preview";
import { ask } from "./question";
import { character, type Server } from "./server";

const points = ["ready", "strokeStart", "stroke", "strokeEnd", "relax"] as const satisfies SyncPoint[];
type Point = (typeof points)[number];

/** The editing of one motion. */
interface Work {
  animation: string;
  subject: Subject;
  /** Known once the motion is baked. */
  saved?: SyncTimes;
  /** Only while they differ from those. */
  unsaved?: SyncTimes;
}

const keySteps: Partial<Record<string, number>> = {
  ArrowLeft: -0.01,
  ArrowDown: -0.01,
  ArrowRight: 0.01,
  ArrowUp: 0.01,
};

/** The faster wrist's speed over time, whose dips are where sync points tend to belong. */
function speedLane(motion: Motion): Lane {
  const frames = Math.round(motion.plan.duration * motion.fps);
  const speeds = Array.from({ length: frames }, (_, frame) => {
    const [from, to] = [motion.wristsIn(frame), motion.wristsIn(frame + 1)];
    return Math.max(from.left.distanceTo(to.left), from.right.distanceTo(to.right)) * motion.fps;
  });
  const top = speeds.reduce((most, speed) => Math.max(most, speed), 0.5);
  const curve = speeds.map((speed, frame) => `${(24 * (frame + 0.5)) / frames} ${24 - (22 * speed) / top}`);
  const graph = icon(`M0 24L${curve.join(" ")} 24 24z`);
  graph.setAttribute("preserveAspectRatio", "none");
  return ["Wrist speed", box("lane speed", graph)];
}

/** Lets the five inner sync points of one motion be moved on its own clock, and saved. */
export class SyncEditor {
  readonly #server: Server;
  readonly #preview: Preview;
  readonly #handles = new Map(points.map((point) => [point, this.#handle(point)]));
  readonly #choice = byId("sync-motion", HTMLSelectElement);
  #gesture?: Subject;
  #work?: Work;
  #retimed: string[] = [];

  constructor(server: Server, preview: Preview) {
    this.#server = server;
    this.#preview = preview;
    byId("sync-reset").onclick = () => {
      this.#keep(undefined);
    };
    onPress("sync-save", "The sync points were not saved", () => this.#save());
    onPress("sync-restore", "The sync points were not restored", () => this.#restore());
    onPress("sync-close", "The sync points are still open", () => this.#close());
    this.#choice.onchange = () => {
      attempt("The sync points cannot be edited", () => this.#open(this.#choice.value));
    };
    let shown: Work | undefined;
    preview.on("opened", (subject) => {
      if (shown?.unsaved && shown.animation !== (subject === this.#work?.subject && this.#work.animation)) {
        notify(
          "warning",
          `Your sync points of ${shown.animation} are not saved yet. They wait under “Edit sync points”.`,
        );
      }
      shown = subject === this.#work?.subject ? this.#work : undefined;
    });
  }

  /** Offers all the `motions` of `gesture`, and opens one with unsaved points, or else the one that plays. */
  async edit(gesture: Subject, motions: LexiconEntry["motions"]): Promise<void> {
    const { plan } = await this.#server.connection.render(character, { ...gesture.source, fps: 1 });
    const { animation, reason = "it has no motion" } = plan.gestures[0] ?? {};
    const names = new Set([...motions.map(({ name }) => name), ...(animation ? [animation] : [])]);
    const unsaved = Object.keys(savedDraft().unsavedSync ?? {});
    const first = [...names].find((name) => unsaved.includes(name)) ?? animation ?? motions[0]?.name;
    if (!first) throw new Error(reason);
    this.#gesture = gesture;
    this.#choice.replaceChildren(...[...names].map((name) => new Option(name, name)));
    this.#choice.disabled = names.size === 1;
    await this.#open(first);
  }

  /** Its part of the timeline, if the preview shows the motion that it edits. */
  lanes(): Lane[] | undefined {
    const [work, { subject, motion }] = [this.#work, this.#preview];
    const sync = motion?.plan.gestures[0]?.sync;
    if (!work || subject !== work.subject || !motion || !sync) return undefined;
    const kept = savedDraft().unsavedSync?.[work.animation];
    if (!work.saved && kept?.duration === motion.plan.duration) work.unsaved = kept.times;
    work.saved = Object.fromEntries(points.map((point) => [point, sync[point]])) as SyncTimes;
    this.#keep(work.unsaved);
    return [
      speedLane(motion),
      ...[...this.#handles].map(([point, handle]): Lane => [point, box("lane point", handle)]),
    ];
  }

  async #open(animation: string): Promise<void> {
    const script = JSON.stringify({ version: 1, behaviors: [{ kind: "animation", name: animation }] });
    const subject = { title: `${animation}, as stored`, source: { script }, plain: true };
    this.#retimed = (await this.#server.connection.pack.contents()).retimed;
    this.#work = { animation, subject };
    this.#choice.value = animation;
    await this.#preview.open(subject);
    this.#goTo("stroke");
  }

  /** Takes `times` for the user's, and keeps them in the browser for as long as the pack has others. */
  #keep(times: SyncTimes | undefined, work = this.#work): void {
    if (!work) return;
    work.unsaved = points.some((point) => times?.[point] !== work.saved?.[point]) ? times : undefined;
    const kept = work.unsaved && { duration: this.#preview.playback.duration, times: work.unsaved };
    saveDraft({ unsavedSync: { ...savedDraft().unsavedSync, [work.animation]: kept } });
    this.#show();
  }

  #handle(point: Point): HTMLElement {
    const handle = Object.assign(box(`handle ${point}`), { role: "slider", ariaLabel: point, tabIndex: 0 });
    const timeAt = ({ clientX }: PointerEvent) => {
      const { left, width } = (handle.parentElement ?? handle).getBoundingClientRect();
      return ((clientX - left) / width) * this.#preview.playback.duration;
    };
    let grip = 0;
    handle.onpointerdown = (event) => {
      event.stopPropagation();
      handle.setPointerCapture(event.pointerId);
      grip = timeAt(event) - this.#timeOf(point);
      this.#goTo(point);
    };
    handle.onpointermove = (event) => {
      if (handle.hasPointerCapture(event.pointerId)) this.#move(point, timeAt(event) - grip);
    };
    handle.onkeydown = (event) => {
      const step = keySteps[event.key];
      if (!step) return;
      event.preventDefault();
      this.#move(point, this.#timeOf(point) + (event.shiftKey ? 10 : 1) * step);
    };
    return handle;
  }

  #timeOf(point: Point): number {
    return (this.#work?.unsaved ?? this.#work?.saved)?.[point] ?? 0;
  }

  #goTo(point: Point): void {
    this.#preview.playback.seek(this.#timeOf(point));
    this.#handles.get(point)?.focus();
  }

  /** The points keep their order, so it pushes those in its way. */
  #move(moved: Point, wanted: number): void {
    const time = MathUtils.clamp(Math.round(100 * wanted) / 100, 0, this.#preview.playback.duration);
    const times = points.map((point, index) => {
      const keepOrder = index < points.indexOf(moved) ? Math.min : Math.max;
      return [point, point === moved ? time : keepOrder(this.#timeOf(point), time)];
    });
    this.#keep(Object.fromEntries(times) as SyncTimes);
    this.#goTo(moved);
  }

  #show(): void {
    const { duration } = this.#preview.playback;
    for (const [point, handle] of this.#handles) {
      const time = this.#timeOf(point);
      const text = `${time.toFixed(2)} s`;
      Object.assign(handle, { textContent: text, ariaValueText: text, ariaValueNow: `${time}` });
      Object.assign(handle, { ariaValueMin: "0", ariaValueMax: `${duration}` });
      handle.style.setProperty("--at", `${(100 * time) / duration}%`);
    }
    for (const id of ["sync-save", "sync-reset"]) byId(id, HTMLButtonElement).disabled = !this.#work?.unsaved;
    byId("sync-restore").hidden = !this.#retimed.some((name) => name === this.#work?.animation);
  }

  async #save(): Promise<void> {
    const work = this.#work;
    if (!work?.unsaved) return;
    const { animation, unsaved } = work;
    await this.#server.connection.pack.saveSync(animation, unsaved);
    this.#retimed.push(animation);
    if (work.unsaved === unsaved) {
      work.saved = unsaved;
      this.#keep(undefined, work);
    }
    notify("done", `The sync points of ${animation} are saved in your pack.`);
  }

  async #restore(): Promise<void> {
    const work = this.#work;
    if (!work) return;
    const { animation } = work;
    if (!(await ask(`Delete your sync points of ${animation}, so that it has its own again?`, "Restore")))
      return;
    await this.#server.connection.pack.restoreSync(animation);
    this.#retimed = this.#retimed.filter((name) => name !== animation);
    this.#keep(undefined, work);
    notify("done", `${animation} has its own sync points again.`);
  }

  async #close(): Promise<void> {
    if (this.#work?.unsaved) {
      const answer = await ask(`Save your sync points of ${this.#work.animation}?`, "Save", "Discard");
      if (!answer) return;
      if (answer === "Save") await this.#save();
      else this.#keep(undefined);
    }
    if (this.#gesture) await this.#preview.open(this.#gesture);
  }
}
