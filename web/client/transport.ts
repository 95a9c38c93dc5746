import type { Emitter } from "./emitter.js";
import type {
  Answer,
  CommandType,
  Events,
  ExportControls,
  Exported,
  ExportFormat,
  ExportRequest,
  GesturaError,
  LexiconEntry,
  Rig,
  SceneEvents,
  Takes,
  VoiceChunk,
  VoiceNews,
  Warned,
} from "./protocol.js";

export interface TransportEvents extends Events, SceneEvents {
  /** One binary frame, which is valid only during the call. */
  poses: DataView;
  /** Once, with the reason, or with nothing after `close()`. Every command then fails. */
  close: GesturaError | undefined;
}

export interface PoseTaker {
  /** `at` is where one character's part of a frame starts. It is valid only during the call. */
  takePose(id: number, view: DataView, at: number): void;
}

/** All that the client needs of an engine, wherever that runs. Failures are GesturaErrors. */
export interface Transport extends Pick<Emitter<TransportEvents>, "on"> {
  /** Commands are carried out in the order given. */
  command<Type extends CommandType>(type: Type, fields: Takes<Type>): Promise<Answer<Type>>;
  /** Of an engine that keeps no time of its own: moves one character on, and hands over its pose above `base`. */
  step?(id: number, seconds: number, taker: PoseTaker, base?: Float32Array): void;
  /** Of such an engine: lets a scene take in what its characters have done. */
  updateScene?(name: string): void;
  /** The command "voice", with `samples` as its `audio`. */
  hear(character: string, chunk: VoiceChunk, samples: Float32Array): Promise<VoiceNews>;
  /** The name's extension gives the format. */
  putRig(name: string, file: Blob | BufferSource): Promise<Rig & Warned>;
  removeRig(name: string): Promise<void>;
  /** As a GLB. */
  model(rig: string): Promise<ArrayBuffer>;
  export(
    character: string,
    format: ExportFormat,
    request: ExportRequest,
    controls: ExportControls,
  ): Promise<Exported>;
  gestures(): Promise<LexiconEntry[]>;
  prompt(brief: boolean): Promise<string>;
  close(): void;
}
