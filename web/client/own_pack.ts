import { toBase64 } from "./base64.js";
import type { Connection } from "./connection.js";
import type { Warned } from "./protocol.js";

/** Seconds on the motion's own clock. */
export type SyncTimes = Record<"ready" | "strokeStart" | "stroke" | "strokeEnd" | "relax", number>;

/** The options are those of `gestura learn`. */
export interface LearnRequest {
  take: string;
  lexeme: string;
  description?: string;
  words?: string[];
  hand?: "left" | "right" | "both";
  handShape?: string;
  from?: number;
  to?: number;
  pick?: number;
  whole?: boolean;
  mirror?: boolean;
  /** Without it, a lexeme that was learned before is refused with the status 409. */
  replace?: boolean;
}

export interface Learned extends Warned {
  learned: { lexeme: string; hand: string; sync: SyncTimes }[];
}

type Bytes = Uint8Array | ArrayBuffer | Blob;

/** A take on the server, or a clip whose name's extension gives its format. */
export type SpeakerTake = ({ take: string } | { clip: Bytes; name: string }) & {
  /** WAV, MP3, Ogg Vorbis, Opus or FLAC. By default, the sound that was stored with the take. */
  audio?: Bytes;
  /** Seconds after the motion's first frame. */
  audioStart?: number;
};

export interface LearnSpeakerRequest {
  speaker: string;
  takes: SpeakerTake[];
  description?: string;
  mirror?: boolean;
  /** Without it, a speaker that was learned before is refused with the status 409. */
  replace?: boolean;
}

export interface LearnedSpeaker extends Warned {
  speaker: string;
  seconds: number;
  phrases: number;
  strokes: number;
  /** Where the hands rest. Empty: at the sides. */
  posture: string;
  /** Those that were fitted. */
  dials: Record<string, number>;
  /** The dials that the takes do not show. */
  unseen: string[];
  effort: Record<"space" | "weight" | "time" | "flow", number>;
  shape: Record<"horizontal" | "vertical" | "sagittal" | "reach", number>;
  /** Of the built-in speakers. */
  nearest: string;
  /** All that, in sentences. */
  report: string[];
  replaced: boolean;
}

async function encoded(bytes: Bytes): Promise<string> {
  if (bytes instanceof Uint8Array) return toBase64(bytes);
  return toBase64(new Uint8Array(bytes instanceof Blob ? await bytes.arrayBuffer() : bytes));
}

async function sendable(take: SpeakerTake): Promise<object> {
  const clip = "clip" in take ? await encoded(take.clip) : undefined;
  return { ...take, clip, audio: take.audio && (await encoded(take.audio)) };
}

export interface PackContents {
  /** The lexemes that were learned into it. */
  learned: string[];
  /** The speakers that were. */
  speakers: string[];
  /** The motions for which it holds sync points. */
  retimed: string[];
}

/** The pack that a server saves into, with its takes. */
export class OwnPack {
  readonly #connection: Connection;

  /** @internal */
  constructor(connection: Connection) {
    this.#connection = connection;
  }

  contents(): Promise<PackContents> {
    return this.#connection.json("GET", "pack");
  }

  learn(request: LearnRequest): Promise<Learned> {
    return this.#connection.json("POST", "pack/learn", { ...request, replace: request.replace ?? false });
  }

  /** One that was learned. LEXEME_2 stays. */
  deleteGesture(lexeme: string): Promise<Warned> {
    return this.#connection.json("POST", "pack/delete", { lexeme });
  }

  /** Afterwards a character may be made with that `speaker`. */
  async learnSpeaker(request: LearnSpeakerRequest): Promise<LearnedSpeaker> {
    const takes = await Promise.all(request.takes.map(sendable));
    return this.#connection.json("POST", "pack/speaker", { ...request, takes, replace: request.replace ?? false });
  }

  /** One that was learned. */
  deleteSpeaker(speaker: string): Promise<Warned> {
    return this.#connection.json("POST", "pack/delete", { speaker });
  }

  saveSync(motion: string, sync: SyncTimes): Promise<Warned> {
    return this.#connection.json("POST", "pack/sync", { animation: motion, sync });
  }

  /** Gives the motion its own sync points again. */
  restoreSync(motion: string): Promise<Warned> {
    return this.#connection.json("POST", "pack/restore", { animation: motion });
  }

  /** The oldest first. */
  async takes(): Promise<string[]> {
    return (await this.#connection.json<{ takes: string[] }>("GET", "takes")).takes;
  }

  /** Keeps a whole recording, such as a take's JSON Lines, as a take. */
  addTake(recording: Blob): Promise<{ take: string; frames: number; duration: number } & Warned> {
    return this.#connection.json("POST", "takes", recording);
  }

  /** `wav` starts at the take's first frame. */
  async setTakeSound(name: string, wav: Blob | BufferSource): Promise<void> {
    await this.#connection.request("PUT", `takes/${encodeURIComponent(name)}/sound`, wav);
  }

  /** What was learned from it stays. */
  async deleteTake(name: string): Promise<void> {
    await this.#connection.request("DELETE", `takes/${encodeURIComponent(name)}`);
  }
}
