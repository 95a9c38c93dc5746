import { Emitter } from "../../client/emitter";
import type { Performance, Problem, RenderRequest, ScreenplayRequest } from "../../client/protocol";
import { byId } from "../dom";
import { Playback } from "../playback";
import { Sound } from "../sound";
import type { Cast } from "./cast";
import { coalesced } from "./coalesced";
import { type Dials, neutralStyle } from "./dials";
import { saveDraft, savedDraft } from "./draft";
import type { Snapshot } from "./editor";
import { Ensemble } from "./ensemble";
import { Motion } from "./motion";
import { attempt } from "./notices";
import { character, type Server } from "./server";
import type { Speakers } from "./speakers";
import type { Picture } from "./stage";

/** Something to bake. */
export interface Subject {
  title: string;
  source: Performance | ScreenplayRequest | { take: string };
  /** As it is stored: without Effort, Shape and a speaker, and with nothing beside it. */
  plain?: boolean;
  /** Of the editor's script, which gets the warnings of each bake. */
  snapshot?: Snapshot;
  /** Of any other subject: takes the warnings of each bake. */
  onWarnings?: (warnings: Problem[]) => void;
}

const comparisons: Record<string, { label: string; changes: Partial<RenderRequest> } | undefined> = {
  neutral: { label: "Neutral", changes: neutralStyle },
  blended: {
    label: "Co-articulation off",
    changes: { settings: { "gestureRequest.autoGestureTransition": "false" } },
  },
};

interface Baked {
  label: string;
  request: string;
  motion: Motion | Ensemble;
  warnings: Problem[];
}

/** Bakes a subject, again whenever its style or the character changes, and plays it. */
export class Preview extends Emitter<{ opened: Subject; baked: undefined; closed: undefined }> {
  readonly playback = new Playback();
  readonly sound: Sound;
  readonly #server: Server;
  readonly #cast: Cast;
  readonly #dials: Dials;
  readonly #speakers: Speakers;
  readonly #comparison = byId("comparison", HTMLSelectElement);
  /** The subject that is shown, and one that waits to be. */
  #subject?: Subject;
  #wanted?: Subject;
  /** The subject, and perhaps what it is compared with. */
  #baked: Baked[] = [];
  readonly #bake = coalesced(() => this.#bakeNow());

  /** `onBlocked` is called if the browser wants a click before it will play sound. */
  constructor(server: Server, cast: Cast, dials: Dials, speakers: Speakers, onBlocked: () => void) {
    super();
    this.#server = server;
    this.#cast = cast;
    this.#dials = dials;
    this.#speakers = speakers;
    this.sound = new Sound(this.playback, onBlocked);
    this.playback.looping = false;
    this.playback.run((seconds) => this.sound.paced(seconds));
    this.#comparison.value = savedDraft().comparison ?? "none";
    this.#comparison.addEventListener("change", () => {
      saveDraft({ comparison: this.#comparison.value });
      this.#refresh();
    });
    dials.on("change", () => {
      this.#refresh();
    });
    speakers.on("change", () => {
      this.#refresh();
    });
    cast.on("change", () => {
      this.#baked = []; // The pack may have changed, even if the figure has not.
      if (cast.figure) this.#refresh();
    });
  }

  get subject(): Subject | undefined {
    return this.#subject;
  }

  get motion(): Motion | undefined {
    const motion = this.#baked[0]?.motion;
    return motion instanceof Motion ? motion : undefined;
  }

  /** In place of `motion`, for a screenplay. */
  get ensemble(): Ensemble | undefined {
    const motion = this.#baked[0]?.motion;
    return motion instanceof Ensemble ? motion : undefined;
  }

  nameOf({ title, plain }: Subject): string {
    return plain ? title : `${title} · ${this.#dials.name}`;
  }

  requestFor({ source, plain }: Subject): RenderRequest {
    if ("take" in source) return source;
    if ("screenplay" in source) return { ...source, ...this.#dials.style };
    if (plain) return { ...source, ...neutralStyle, speaker: "none" };
    return { ...source, ...this.#dials.style, ...this.#speakers.setup };
  }

  /** Shows `subject` from its start. If that fails it throws, and what was shown stays. */
  async open(subject: Subject): Promise<void> {
    this.#wanted = subject;
    await this.#bake();
  }

  /** Drops a gesture, motion or take, which is about to be deleted. A script stays. */
  closeUnlessScript(): void {
    if (!this.#subject || this.#subject.snapshot || this.ensemble) return;
    this.#subject = undefined;
    this.#baked = [];
    this.emit("closed", undefined);
  }

  /** The comparison keeps in step with the words. */
  pictures(): Picture[] {
    const start = this.motion?.speechStart ?? 0;
    return this.#baked.flatMap(({ label, motion }) =>
      motion instanceof Motion
        ? { label, pose: () => motion.show(this.playback.time - start + motion.speechStart) }
        : [],
    );
  }

  #refresh(): void {
    if (this.#subject && this.#server.connected) attempt("The preview is out of date", this.#bake);
  }

  async #bakeNow(): Promise<void> {
    const wanted = this.#wanted;
    const subject = wanted ?? this.#subject;
    this.#wanted = undefined;
    if (!subject) return;
    const figure = await this.#cast.ready();
    const styled = this.requestFor(subject);
    const isScene = "screenplay" in styled;
    const comparison = subject.plain || isScene ? undefined : comparisons[this.#comparison.value];
    const reusable = wanted ? [] : this.#baked;
    const render = async (label: string, request: RenderRequest): Promise<Baked> => {
      const text = JSON.stringify(request);
      const known = reusable.find((baked) => baked.request === text);
      if (known) return { ...known, label };
      const { connection } = this.#server;
      // Half the frames of a long scene are enough, since they are blended.
      const rendered = await connection.render(character, isScene ? { ...request, fps: 30 } : request);
      const motion = "cast" in rendered ? await Ensemble.load(connection, rendered) : new Motion(figure, rendered);
      return { label, request: text, motion, warnings: rendered.warnings };
    };
    const settings = { ...styled.settings, ...comparison?.changes.settings };
    const [main, other] = await Promise.all([
      render(this.nameOf(subject), styled),
      comparison && render(comparison.label, { ...styled, ...comparison.changes, settings }),
    ]);
    if (!wanted && !this.#subject) return;
    if (figure !== this.#cast.figure) {
      this.#wanted ??= wanted;
      return this.#bakeNow();
    }
    this.#subject = subject;
    this.#baked = other ? [main, other] : [main];
    this.sound.load(main.motion.sound);
    this.playback.load(
      Math.max(...this.#baked.map(({ motion }) => motion.plan.duration)),
      1 / main.motion.fps,
    );
    subject.snapshot?.report("warning", main.warnings);
    subject.onWarnings?.(main.warnings);
    if (wanted) this.emit("opened", wanted);
    this.emit("baked", undefined);
  }
}
