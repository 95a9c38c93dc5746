// All of the package that needs no WebAssembly.
import { type ConnectOptions, Connection } from "./connection.js";
import { Engine, type EngineOptions } from "./engine.js";
import type { OwnPack } from "./own_pack.js";

export type { Avatar, Target } from "./avatar.js";
export type { Character, CharacterEvents, ExportOptions, Script } from "./character.js";
export type { CharacterOptions } from "./engine.js";
export { fromMediaPipe, type MediaPipeOptions, type MediaPipeResult } from "./mediapipe.js";
export type {
  Learned,
  LearnedSpeaker,
  LearnRequest,
  LearnSpeakerRequest,
  OwnPack,
  PackContents,
  SpeakerTake,
  SyncTimes,
} from "./own_pack.js";
export type { Pose } from "./poses.js";
export {
  type CaptureSetup,
  type CaptureState,
  type ExportFormat,
  type Feedback,
  GesturaError,
  type Interruption,
  type LexiconEntry,
  type LineOptions,
  type LiveSettings,
  type Performed,
  type Placement,
  type Plan,
  type Problem,
  type Recording,
  type Rig,
  type Sentence,
  type Sound,
  type SpokenWord,
  type Timings,
  type TrackerFrame,
} from "./protocol.js";
export type { Actor, Scene, SceneEvents, SceneOptions } from "./scenes/scene.js";
export type { FollowedVoice, SoundSource } from "./voice/followed.js";
export type { SpeakOptions, Turn, TurnChunk } from "./voice/turn.js";
export type { ConnectOptions, Engine, EngineOptions };

export type ServerEngine = Engine & { readonly pack: OwnPack };

/** Connects to `gestura serve`, at the address that it prints. */
export async function connect(
  address: string | URL = "http://127.0.0.1:8470",
  options: ConnectOptions & EngineOptions = {},
): Promise<ServerEngine> {
  const connection = await Connection.open(address, options);
  return Object.assign(new Engine(connection, options), { pack: connection.pack });
}
