// The messages of docs/server.md. Times are seconds and distances metres.
import type { Plan } from "../src/plan.js";

export type { Plan };

export type Vector = [x: number, y: number, z: number];
export type Rotation = [x: number, y: number, z: number, w: number];

/** A warning or an error. `line` is in the script. */
export interface Problem {
  message: string;
  line?: number;
}

export interface Warned {
  warnings: Problem[];
}

export interface Joint {
  name: string;
  /** Among the joints; -1 for a root. */
  parent: number;
  /** Among the nodes of the model. */
  node: number;
}

/** Morph `target` of the mesh on `joint`; a VRM expression if `target` is -1; by name if only `joint` is. */
export interface FaceChannel {
  name: string;
  joint: number;
  target: number;
}

export interface Rig {
  name: string;
  revision: number;
  format: string;
  doubts: string[];
  placement: { position: Vector; rotation: Rotation; height: number; neck: number };
  joints: Joint[];
  /** From VRM 1.0 bone names to joints. */
  humanoid: Partial<Record<string, number>>;
  face: FaceChannel[];
  /** @internal The first joint's rest, from an engine in the page. */
  root?: RootRest;
}

/** @internal */
export interface RootRest {
  rotation?: Rotation;
  scale?: Vector;
}

/** Its `effort` and `shape` are those in force, with any preset spelt out as its dials. */
export interface CharacterState extends Required<Style> {
  name: string;
  /** Of its poses. */
  id: number;
  rig: Rig;
  time: number;
}

/** As `--effort` and `--shape` take them: `"punch"`, `"time=1 weight=0.5"`. */
export interface Style {
  effort?: string;
  shape?: string;
}

/** A text as in `Style`, a list of them, or dials by name: `{ time: 0.5 }`. */
export type Dials = string | readonly string[] | Record<string, number>;

export interface StyleChange {
  effort?: Dials;
  shape?: Dials;
}

export type Targets = Record<string, Vector>;

type Part = "mouth" | "face" | "eyes" | "head" | "spine" | "leftArm" | "rightArm" | "arms" | "lowerBody";

/** The settings that can change live. A weight is from 0 to 1. */
export interface LiveSettings extends Partial<Record<`weight.${Part}`, number>> {
  busyHand?: "left" | "right" | "both" | "none";
  dominantHand?: "left" | "right" | "none";
}

export interface CharacterSetup extends StyleChange {
  /** A way of talking, built in or from a pack, or "none". The settings `speaker.size` and so on tune it. */
  speaker?: string;
  settings?: Record<string, string | number | boolean>;
  seed?: number;
  targets?: Targets;
}

export interface Changes extends StyleChange {
  emotion?: string;
  attention?: "idle" | "listening" | "thinking";
  targets?: Targets;
  settings?: LiveSettings;
}

/** A speech service's word timings, in any of the shapes of docs/speech.md. */
export type Timings = object | string;

/** `audio` is a file in base64. With it there may be no text. */
export type Performance = { script: string } | { text?: string; timings?: Timings; audio?: string };

export type Performed = Plan & Warned & { time: number };

export interface Sentence {
  id: number;
  /** Without tags, for a speech service. */
  text: string;
}

export type AudioState =
  { state: "started"; sentence: number; position?: number } | { state: "paused" | "resumed" } | { state: "ended"; sentence?: number };

export interface VoiceChunk {
  of?: "self" | "partner";
  rate: number;
  /** 16-bit little-endian samples of one channel, in base64. */
  audio?: string;
  /** Seconds. Without it the chunk follows the one before. */
  startsIn?: number;
  text?: string;
  timings?: Timings;
  finish?: boolean;
  interrupt?: boolean;
}

/** In seconds from the start of its turn's sound. */
export interface SpokenWord {
  text: string;
  start: number;
  end: number;
}

/** How far a turn had got: what to keep of a model's reply. */
export interface Interruption {
  heardText: string;
  audioSeconds: number;
}

export type VoiceNews = Warned & Partial<Interruption> & { words: SpokenWord[] };

export interface SpeechSetup {
  /** What chooses gestures besides the tags: a rules document, or false for nothing. The default is English. */
  rules?: object | false;
  /** Tags that are meant for a speech service, such as "laughs". They give no warning and no gesture. */
  passedTags?: string[];
}

export type CalibrationState = "none" | "detecting" | "calibrated";

export interface CaptureSetup {
  /** A built-in device's name, a profile, or null to stop. */
  device?: string | object | null;
  mirror?: boolean;
  parts?: Record<string, boolean>;
  /** Null finds it again from the frames. */
  floorOffset?: number | null;
  calibration?: CalibrationState;
}

export interface TrackedHand {
  /** For each joint of the device's hand, in its own axes. A glove may give orientations alone. */
  positions?: (Vector | null)[];
  states?: number[];
  orientations?: (Rotation | null)[];
}

export interface TrackedFace {
  /** From 0 to 1: by name, such as `jawOpen`, or in the device's order. */
  weights?: Record<string, number> | number[];
  /** Of the head, from facing the sensor. */
  orientation?: Rotation;
  /** Those that the device's profile lists, or its whole mesh. */
  points?: (Vector | null)[];
}

export interface TrackedBody {
  id?: string;
  /** For each of the device's joints, in its own axes. Hands or a face may come without them. */
  positions?: (Vector | null)[];
  /** 0 is not tracked, 1 inferred and 2 tracked. */
  states?: number[];
  orientations?: (Rotation | null)[];
  leftHand?: TrackedHand;
  rightHand?: TrackedHand;
  face?: TrackedFace;
}

export interface TrackerFrame {
  time?: number;
  bodies: TrackedBody[];
  floor?: [a: number, b: number, c: number, d: number];
}

export interface Recording {
  take: string;
  frames: number;
  duration: number;
  /** The time of its first frame, once it has one. */
  start: number;
}

export interface CaptureState {
  device: string | null;
  tracking: boolean;
  state: CalibrationState;
  calibration: { method: string; time: number; sensorHeight: number; tiltDegrees: number } | null;
  /** As it was given. Null: from the frames. */
  floorOffset: number | null;
  recording: Recording | null;
  parents: number[];
  points: ([x: number, y: number, z: number, state: number] | null)[];
}

export interface Subscription {
  poses?: boolean;
  feedback?: boolean;
  sound?: boolean;
  capture?: boolean;
}

/** In a scene, a rig is turned by `heading` radians from +Z towards +X, and then moved to `position`. */
export interface Placement {
  position: Vector;
  heading: number;
}

/** How a line of a scene is said. */
export interface LineOptions {
  /** Names, or "all". The default is whoever the line names, or else whoever spoke last. */
  to?: string | readonly string[];
  /** An emotion, which lasts until the character's next. */
  mood?: string;
  /** After the line before it; below 0 the two overlap. The default is a natural gap. */
  pause?: number;
  /** Starts before the line before it is over, which stops there. */
  cutsIn?: boolean;
}

export interface SceneChanges {
  /** By name: who comes, moves or turns to another. Null takes one out. */
  cast?: Record<string, (Partial<Placement> & Pick<LineOptions, "to"> & { character?: string }) | null>;
  targets?: Targets;
}

export interface SceneState {
  scene: string;
  cast: (Placement & { name: string; character: string })[];
  /** Who has the turn. */
  speaking: string | null;
  /** Whether a line is under way or queued. */
  busy: boolean;
  time: number;
}

/** A character of a screenplay, with what to make it from. */
export interface Role extends Style {
  name: string;
  /** As the header writes it, or empty. */
  rig: string;
  speaker?: string;
  settings: Record<string, string>;
  seed: string;
}

/** A dialogue to bake. `cast` names a rig for any of its roles. */
export interface ScreenplayRequest {
  screenplay: string;
  cast?: Record<string, string>;
}

/** What each command takes beside `scene`, and what it answers. */
export interface SceneCommands {
  create: { takes: SceneChanges & { temporary?: boolean }; answers: SceneState };
  remove: { takes: object; answers: object };
  subscribe: { takes: object; answers: object };
  set: { takes: SceneChanges; answers: SceneState };
  say: { takes: Performance & LineOptions & { name: string }; answers: Warned & { start: number } };
  play: { takes: { screenplay: string }; answers: Warned & { end: number } };
  perform: { takes: { script: string }; answers: Warned };
  interrupt: { takes: object; answers: object };
}

/** What each command takes beside `character`, and what it answers. */
export interface Commands {
  perform: { takes: Performance; answers: Performed };
  interrupt: { takes: object; answers: { lastWord: string } };
  set: { takes: Changes; answers: Warned };
  stream: { takes: { text?: string; finish?: boolean }; answers: Warned & { sentences: Sentence[] } };
  timings: { takes: { sentence: number; timings: Timings }; answers: Warned };
  audio: { takes: AudioState; answers: object };
  voice: { takes: VoiceChunk; answers: VoiceNews };
  capture: { takes: CaptureSetup; answers: CaptureState };
  track: { takes: TrackerFrame; answers: object };
  record: { takes: { on: boolean }; answers: Recording };
  roles: { takes: { screenplay: string }; answers: Warned & { roles: Role[] } };
  create: { takes: CharacterSetup & SpeechSetup & { rig?: string; temporary?: boolean }; answers: CharacterState };
  remove: { takes: object; answers: object };
  subscribe: { takes: Subscription; answers: object };
}

export type CommandType = keyof Commands;
export type Takes<Type extends CommandType> = Commands[Type]["takes"] & { character?: string };
export type Answer<Type extends CommandType> = Commands[Type]["answers"];

export interface Feedback {
  xml: string;
  element: "predictionFeedback" | "blockProgress" | "syncPointProgress" | "warningFeedback";
  id: string;
}

/**
 * Speech to play, on the character's clock. It comes again without `wav` if its times change. A long speech
 * comes as several, end to end.
 */
export interface Sound {
  id: string;
  start: number;
  end: number;
  /** In base64. */
  wav?: string;
}

interface EventBodies {
  character: Omit<CharacterState, "name">;
  removed: object;
  style: Required<Style>;
  feedback: Feedback;
  plan: { plan: Plan };
  sound: Sound;
  capture: CaptureState;
}

export type Events = { [Type in keyof EventBodies]: EventBodies[Type] & { character: string } };

export interface SceneEvents {
  scene: SceneState;
  sceneRemoved: { scene: string };
}

export type RenderRequest = (Performance | { take: string } | ScreenplayRequest) & CharacterSetup & { fps?: number };

export interface Rendered extends Warned {
  plan: Plan;
  fps: number;
  /** Every frame, joined, in base64. */
  poses: string;
  /** A WAV in base64. */
  sound?: string;
}

/** What `render` answers for a screenplay. */
export interface RenderedScene extends Omit<Rendered, "poses"> {
  cast: (Placement & { name: string; rig: string; poses: string })[];
}

type VideoFormat = "mp4" | "webm" | "mov";
type SubtitleFormat = "srt" | "vtt";
export type ExportFormat =
  | "glb"
  | "vrma"
  | "bvh"
  | "csv"
  | "arkit.csv"
  | "tsv"
  | "png"
  | "html"
  | "wav"
  | SubtitleFormat
  | VideoFormat
  | "json"
  | "xml";

/** Of a video or a player. */
export interface Staging {
  camera?: "cuts" | "wide";
  /** "floor", "transparent", or a colour such as "green" or "#203040". */
  background?: string;
}

export type ExportRequest = RenderRequest & Staging & { name?: string; animationOnly?: boolean; compact?: boolean };

export interface Exported extends Warned {
  file: Blob;
}

export interface ExportControls {
  /** Is told now and then how much is done, from 0 to 1. Only a server tells. */
  onProgress?: (done: number) => void;
  /** Aborting it stops the engine's work, and the export rejects with its reason. */
  signal?: AbortSignal;
}

export interface LexiconEntry {
  lexeme: string;
  type: string;
  hands: string[];
  description: string;
  words: string[];
  pack: string;
  /** Whether `amount` changes what it shows. */
  degrees: boolean;
  /** Where it is rude; else empty. */
  offends: string;
  /** What may play for it. */
  motions: { name: string; hands: string[]; description: string }[];
}

/** Its other keys are its dials. */
export interface SpeakerEntry extends Partial<Record<string, number | string>> {
  name: string;
  description: string;
  posture?: string;
}

export interface SpeakerDial {
  name: string;
  least: number;
  most: number;
}

/** The engine refused something, or has gone. */
export class GesturaError extends Error {
  override readonly name = "GesturaError";
  /** In the script. */
  readonly line?: number;
  /** Of an HTTP request. */
  readonly status?: number;

  constructor({ message, line }: Problem, status?: number) {
    super(message);
    this.line = line;
    this.status = status;
  }
}
