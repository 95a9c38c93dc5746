import { toBase64 } from "../base64.js";
import type { VoiceChunk, VoiceNews } from "../protocol.js";

/** What a voice needs of its character. */
export interface Link {
  send: (chunk: VoiceChunk) => Promise<VoiceNews>;
  /** Seconds by which the picture trails the engine. */
  lead: () => number;
  output: () => AudioNode;
  warn: (error: unknown) => void;
}

/** As the engine takes sound. */
export function encoded(samples: Float32Array): string {
  const whole = new Int16Array(samples.length);
  for (let i = 0; i < whole.length; i++) whole[i] = Math.max(-32768, Math.min(32767, 32768 * (samples[i] ?? 0)));
  return toBase64(new Uint8Array(whole.buffer));
}

/** A context stays suspended until the user has clicked. */
export function wake(context: BaseAudioContext, warn: Link["warn"]): void {
  if (context.state === "suspended" && "close" in context) (context as AudioContext).resume().catch(warn);
}
