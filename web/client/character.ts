import type { Body, Target } from "./avatar.js";
import { toBase64 } from "./base64.js";
import { Emitter } from "./emitter.js";
import type { Poser } from "./last_pose.js";
import { numbersInJoint, PageAnimation } from "./page_animation.js";
import { Playhead, Stepper } from "./playhead.js";
import { Pose } from "./poses.js";
import {
  type Answer,
  type CaptureSetup,
  type CaptureState,
  type Changes,
  type CharacterSetup,
  type CharacterState,
  type CommandType,
  type Events,
  type ExportControls,
  type ExportFormat,
  type Feedback,
  GesturaError,
  type Interruption,
  type Performance,
  type Performed,
  type Plan,
  type Staging,
  type Problem,
  type Recording,
  type Rig,
  type ScreenplayRequest,
  type Sentence,
  type Sound,
  type SpokenWord,
  type Subscription,
  type Takes,
  type Timings,
  type TrackerFrame,
  type Warned,
} from "./protocol.js";
import { Speaker } from "./speaker.js";
import type { TargetSet } from "./targets.js";
import type { Transport } from "./transport.js";
import type { FollowedVoice, SoundSource } from "./voice/followed.js";
import type { SpeakOptions, Turn } from "./voice/turn.js";
import { Voices } from "./voice/voices.js";

/** BML, a JSON block or tagged text; or a text, its word timings and the bytes of its recording, or some of those. */
export type Script = string | { text?: string; timings?: Timings; audio?: ArrayBuffer | Uint8Array };

export type WithTargets<Fields> = Omit<Fields, "targets"> & { targets?: Record<string, Target> };

export type ExportOptions = WithTargets<CharacterSetup> &
  Staging &
  ExportControls & { fps?: number; name?: string; animationOnly?: boolean; compact?: boolean };

export interface CharacterEvents {
  feedback: Feedback;
  /** After each `perform`, by whichever client. */
  plan: Plan;
  capture: CaptureState;
  /** For a renderer of your own. It is overwritten later. */
  pose: Pose;
  /** For a loudspeaker of your own. */
  sound: Sound;
  /** As each word of a `speak` or a `follow` begins, if it has a transcript. */
  word: SpokenWord;
  /** It was removed or replaced, or its engine has gone. If a server went away, the avatar keeps its pose. */
  end: undefined;
}

const subscriptionOf: Partial<Record<keyof CharacterEvents, keyof Subscription>> = {
  feedback: "feedback",
  plan: "feedback",
  capture: "capture",
  pose: "poses",
  sound: "sound",
};

/** @internal */
export interface Parts {
  transport: Transport;
  state: CharacterState;
  targets: TargetSet;
  warn: (warning: Problem) => void;
  body?: Body;
  mask?: string;
  overAnimation?: boolean;
  output?: () => AudioNode;
  context: () => AudioContext;
}

/** @internal */
export function performanceOf(script: Script): Performance {
  if (typeof script === "string") return { script };
  const { audio, ...rest } = script;
  return { ...rest, audio: audio && toBase64(new Uint8Array(audio)) };
}

function bakeOf(what: Script | ScreenplayRequest): Performance | ScreenplayRequest {
  return typeof what !== "string" && "screenplay" in what ? what : performanceOf(what);
}

/** A live character. Its commands are carried out in the order given, awaited or not. */
export class Character extends Emitter<CharacterEvents> {
  readonly name: string;
  readonly rig: Rig;
  readonly #transport: Transport;
  readonly #targets: TargetSet;
  readonly #warn: (warning: Problem) => void;
  readonly #puppet?: Poser;
  readonly #speaker?: Speaker;
  readonly #voices: Voices;
  readonly #playhead: Playhead | Stepper;
  readonly #subscription: Required<Subscription>;
  readonly #stopListening: (() => void)[];
  #id: number;
  #base?: Float32Array;
  #ended = false;
  #sendingTargets = false;

  /** @internal */
  constructor({ transport, state, targets, warn, body, mask = "", overAnimation = true, output, context }: Parts) {
    super();
    this.#playhead = transport.step ? new Stepper(this.#step) : new Playhead();
    ({ name: this.name, rig: this.rig, id: this.#id, time: this.#playhead.time } = state);
    this.#transport = transport;
    this.#targets = targets;
    this.#warn = warn;
    this.#puppet = body?.puppet(this.rig, mask, overAnimation && !!transport.step);
    this.#speaker = output && new Speaker(output, this.#warnOf);
    this.#voices = new Voices({
      send: async (chunk, samples = new Float32Array()) => {
        const news = await this.#ask(() => transport.hear(this.name, chunk, samples));
        for (const word of news.words) this.emit("word", word);
        return news;
      },
      lead: () => (this.#puppet ? this.#playhead.delay : 0),
      output: output ?? (() => context().destination),
      warn: this.#warnOf,
    });
    // Feedback is always taken: with all false, no news of the character's end would come.
    this.#subscription = { poses: Boolean(body ?? output), feedback: true, sound: !!output, capture: false };
    this.#stopListening = this.#listen();
    this.#subscribe();
  }

  /** What `update` last showed, in seconds on the clock of plans and feedback. */
  get time(): number {
    return this.#playhead.time;
  }

  override on<Type extends keyof CharacterEvents>(
    type: Type,
    listener: (event: CharacterEvents[Type]) => void,
  ): () => void {
    const part = subscriptionOf[type];
    if (part && !this.#subscription[part]) {
      this.#subscription[part] = true;
      this.#subscribe();
    }
    return super.on(type, listener);
  }

  /** Poses the avatar, over the page's animation. Call it once a frame: after an AnimationMixer's update, and before a VRM's. */
  update(seconds: number): void {
    if (this.#ended) return;
    this.#playhead.advance(seconds, this.#puppet);
    const targets = this.#sendingTargets ? undefined : this.#targets.moved();
    if (!targets) return;
    this.#sendingTargets = true;
    this.#command("set", { targets })
      .catch(this.#warnOf)
      .finally(() => (this.#sendingTargets = false));
  }

  /**
   * Gives your own animation's pose, which gestures ride on from the next `update`. For each of `rig.joints` it has
   * ten numbers, in the parent's space: a translation, a rotation as x, y, z, w, and a scale. Null ends it.
   */
  setBase(pose: ArrayLike<number> | null): void {
    if (!this.#transport.step)
      throw new GesturaError({ message: "a base pose needs loadEngine; over a server, use a mask" });
    if (!pose) {
      this.#base = undefined;
      return;
    }
    const length = numbersInJoint * this.rig.joints.length;
    if (pose.length !== length) {
      const message = `a base pose needs ${length} numbers, ${numbersInJoint} for each joint, and has ${pose.length}`;
      throw new GesturaError({ message });
    }
    (this.#base ??= new Float32Array(length)).set(pose);
  }

  perform(script: Script): Promise<Performed> {
    return this.#command("perform", performanceOf(script));
  }

  /** Stops everything, streamed text and turns too. Gives the last word spoken, or "". */
  async interrupt(): Promise<string> {
    const [heard, { lastWord }] = await Promise.all([this.#voices.interrupt(), this.#command("interrupt", {})]);
    return /([\p{L}\p{N}'’]+)\p{P}*$/u.exec(heard.heardText)?.[1] ?? lastWord;
  }

  /** The same, but it gives what to keep of the reply that `speak` or `follow` was giving. */
  async cutOff(): Promise<Interruption> {
    return (await Promise.all([this.#voices.interrupt(), this.#command("interrupt", {})]))[0];
  }

  /** Moves lips and body by a voice that you play, such as a call's. It ends an earlier `follow`. */
  follow(source: SoundSource): FollowedVoice {
    this.#requireLive();
    return this.#voices.follow(source, "self");
  }

  /** Attends to somebody's voice, and nods at their pauses. It ends an earlier `listen`. */
  listen(source: SoundSource): Pick<FollowedVoice, "ready" | "stop"> {
    this.#requireLive();
    return this.#voices.follow(source, "partner");
  }

  /** Begins a turn whose sound comes in chunks, and is played after the turns before it. */
  speak(options: SpeakOptions = {}): Turn {
    this.#requireLive();
    return this.#voices.speak(options);
  }

  async set({ targets, ...changes }: WithTargets<Changes>): Promise<void> {
    await this.#command("set", { ...changes, targets: targets && this.#targets.add(targets) });
  }

  /** Takes text that is cut anywhere, and gives the sentences that it completes. You play their audio. */
  async stream(text: string): Promise<Sentence[]> {
    return (await this.#command("stream", { text })).sentences;
  }

  /** Ends the turn, and gives its last sentence if one was still open. */
  async finish(): Promise<Sentence[]> {
    return (await this.#command("stream", { text: "", finish: true })).sentences;
  }

  /** Counted from the start of that sentence's audio. They may come in pieces, and while it is spoken. */
  async addTimings(sentence: number, timings: Timings): Promise<void> {
    await this.#command("timings", { sentence, timings });
  }

  /** The sentence's audio is playing, and is `position` seconds in. Repeat it to correct drift. */
  async audioStarted(sentence: number, position = 0): Promise<void> {
    const lead = this.#puppet ? this.#playhead.delay : 0;
    await this.#command("audio", { state: "started", sentence, position: position + lead });
  }

  async audioPaused(): Promise<void> {
    await this.#command("audio", { state: "paused" });
  }

  async audioResumed(): Promise<void> {
    await this.#command("audio", { state: "resumed" });
  }

  /** With its `sentence`, it does nothing once another has started. */
  async audioEnded(sentence?: number): Promise<void> {
    await this.#command("audio", { state: "ended", sentence });
  }

  /** Starts, adjusts or stops following a body tracker. */
  capture(setup: CaptureSetup): Promise<CaptureState> {
    return this.#command("capture", setup);
  }

  async track(frame: TrackerFrame): Promise<void> {
    await this.#command("track", frame);
  }

  /** Starts or stops recording the tracker's frames. `export` takes the result. */
  record(on: boolean): Promise<Recording> {
    return this.#command("record", { on });
  }

  /** Bakes a file, and leaves the live character alone. */
  async export(
    format: ExportFormat,
    what: Script | { take: string } | ScreenplayRequest,
    options: ExportOptions = {},
  ): Promise<Blob> {
    this.#requireLive();
    const { targets, onProgress, signal, ...rest } = options;
    const request = {
      ...(typeof what !== "string" && "take" in what ? { take: what.take } : bakeOf(what)),
      // The engine has none of an avatar's materials.
      ...(this.#puppet && format === "glb" && { animationOnly: true }),
      ...rest,
      targets: targets && this.#targets.locate(targets),
    };
    const { file, warnings } = await this.#transport.export(this.name, format, request, {
      onProgress,
      signal,
    });
    for (const warning of warnings) this.#warn(warning);
    return file;
  }

  /** The avatar returns to the pose that it had. Calling it again does nothing. */
  async remove(): Promise<void> {
    this.#puppet?.release();
    if (this.#ended) return;
    const removal = this.#command("remove", {});
    this.#end();
    await removal;
  }

  /** @internal */
  takePose(id: number, view: DataView, at: number): void {
    if (id !== this.#id) return;
    const pose = this.#playhead.add(view, at);
    this.#speaker?.follow(pose.time - this.#playhead.delay, this.#playhead instanceof Stepper);
    this.emit("pose", pose);
  }

  readonly #step = (seconds: number): void => {
    const page = this.#puppet instanceof PageAnimation ? this.#puppet : undefined;
    if (page?.needsPosture) {
      const takePose = (_: number, view: DataView, at: number) => {
        page.takePosture(new Pose().read(view, at));
      };
      this.#transport.step?.(this.#id, 0, { takePose });
    }
    const found = page?.read(seconds);
    this.#transport.step?.(this.#id, seconds, this, this.#base ?? found);
  };

  #listen(): (() => void)[] {
    const on = <Type extends keyof Events>(type: Type, listener: (event: Events[Type]) => void) =>
      this.#transport.on(type, (event) => {
        if (event.character === this.name) listener(event);
      });
    return [
      on("feedback", (feedback) => {
        this.emit("feedback", feedback);
      }),
      on("plan", ({ plan }) => {
        this.emit("plan", plan);
      }),
      on("capture", (state) => {
        this.emit("capture", state);
      }),
      on("sound", (sound) => {
        this.#speaker?.hear(sound);
        this.emit("sound", sound);
      }),
      on("character", (state) => {
        this.#restart(state);
      }),
      on("removed", () => {
        this.#end();
      }),
      this.#transport.on("close", (reason) => {
        this.#end({ keepsPose: reason !== undefined });
      }),
    ];
  }

  /** On another rig, its poses would mangle the avatar. */
  #restart({ id, rig, time }: Omit<CharacterState, "name">): void {
    if (id === this.#id) return;
    if (rig.name !== this.rig.name || rig.revision !== this.rig.revision) {
      this.#end();
      return;
    }
    this.#id = id;
    this.#playhead.clear();
    this.#playhead.time = time;
    this.#speaker?.silence();
  }

  #end({ keepsPose = false } = {}): void {
    this.#ended = true;
    for (const stop of this.#stopListening) stop();
    this.#voices.close();
    this.#speaker?.silence();
    if (!keepsPose) this.#puppet?.release();
    this.emit("end", undefined);
  }

  #subscribe(): void {
    this.#command("subscribe", this.#subscription).catch(this.#warnOf);
  }

  /** For what the caller did not ask for, and so cannot catch. */
  readonly #warnOf = (error: unknown): void => {
    if (!this.#ended)
      this.#warn({ message: `${this.name}: ${error instanceof Error ? error.message : String(error)}` });
  };

  #requireLive(): void {
    if (this.#ended)
      throw new GesturaError({
        message: `${this.name} has ended: it was removed or replaced, or its engine has gone`,
      });
  }

  #command<Type extends CommandType>(type: Type, fields: Takes<Type>): Promise<Answer<Type>> {
    return this.#ask(() => this.#transport.command(type, { ...fields, character: this.name }));
  }

  async #ask<Result>(request: () => Promise<Result>): Promise<Result> {
    this.#requireLive();
    const answer = await request();
    (answer as Partial<Warned> | null)?.warnings?.forEach((warning) => {
      this.#warn(warning);
    });
    return answer;
  }
}
