import type { VoiceChunk, VoiceNews } from "../protocol.js";

/** What a voice needs of its character. */
export interface Link {
  send: (chunk: VoiceChunk, samples?: Float32Array) => Promise<VoiceNews>;
  /** Seconds by which the picture trails the engine. */
  lead: () => number;
  output: () => AudioNode;
  warn: (error: unknown) => void;
}

/** A context stays suspended until the user has clicked. */
export function wake(context: BaseAudioContext, warn: Link["warn"]): void {
  if (context.state === "suspended" && "close" in context) (context as AudioContext).resume().catch(warn);
}
