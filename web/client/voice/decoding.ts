import { fromBase64 } from "../base64.js";
import { GesturaError } from "../protocol.js";

/** Text is base64. */
export type AudioData = ArrayBuffer | ArrayBufferView | Blob | AudioBuffer | string;

const headers = ["RIFF", "ID3", "fLaC", "OggS\0\x02"];

async function bytesOf(data: Exclude<AudioData, AudioBuffer>): Promise<Uint8Array> {
  if (typeof data === "string") return fromBase64(data);
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return new Uint8Array(data instanceof Blob ? await data.arrayBuffer() : data);
}

function joined(first: Uint8Array, second: Uint8Array): Uint8Array<ArrayBuffer> {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

function mixed(buffer: AudioBuffer): Float32Array {
  const sum = new Float32Array(buffer.length);
  for (let channel = 0; channel < buffer.numberOfChannels; channel++) {
    buffer.getChannelData(channel).forEach((sample, i) => (sum[i] = (sum[i] ?? 0) + sample / buffer.numberOfChannels));
  }
  return sum;
}

/** Turns a turn's chunks, which may be cut anywhere, into samples of one channel at `rate`. */
export class Decoder {
  readonly #isRaw: boolean;
  readonly #rate: number;
  /** Half a sample, or all of a compressed file so far. */
  #kept: Uint8Array<ArrayBuffer> = new Uint8Array();
  #decodedBytes = 0;
  #given = 0;

  constructor(isRaw: boolean, rate: number) {
    [this.#isRaw, this.#rate] = [isRaw, rate];
  }

  /** `isShort` says that what has been given will soon have been played. */
  async push(data: AudioData, isShort: boolean): Promise<Float32Array> {
    if (data instanceof Float32Array) return data;
    if (data instanceof AudioBuffer) return this.#resampled(data);
    const bytes = await bytesOf(data);
    // A service that sends a file for each sentence begins each with its header.
    const start = String.fromCharCode(...bytes.subarray(0, 6));
    const isNewFile = !this.#isRaw && headers.some((header) => start.startsWith(header));
    const before = isNewFile ? await this.end() : new Float32Array();
    this.#kept = joined(this.#kept, bytes);
    if (this.#isRaw) {
      const whole = new Int16Array(this.#kept.buffer, 0, this.#kept.length >> 1);
      this.#kept = this.#kept.slice(whole.byteLength);
      return Float32Array.from(whole, (sample) => sample / 32768);
    }
    // The browser decodes only from the start of a file, so it is asked seldom.
    const isDue = this.#kept.length > (isShort ? 1.05 : 1.5) * this.#decodedBytes;
    const more = isDue ? await this.#decode(0.06).catch(() => new Float32Array()) : new Float32Array();
    return before.length > 0 ? Float32Array.from([...before, ...more]) : more;
  }

  /** What it has held back. */
  async end(): Promise<Float32Array> {
    if (this.#isRaw || this.#kept.length === 0) return new Float32Array();
    const rest = await this.#decode(0).catch(() => {
      throw new GesturaError({ message: 'the browser cannot decode this audio; for raw samples, give format: "pcm16"' });
    });
    [this.#kept, this.#decodedBytes, this.#given] = [new Uint8Array(), 0, 0];
    return rest;
  }

  /** The last `unsure` seconds may change when more has come. */
  async #decode(unsure: number): Promise<Float32Array> {
    const context = new OfflineAudioContext(1, 1, this.#rate);
    const all = mixed(await context.decodeAudioData(this.#kept.slice().buffer));
    this.#decodedBytes = this.#kept.length;
    const more = all.slice(this.#given, Math.max(0, all.length - Math.round(unsure * this.#rate)));
    this.#given += more.length;
    return more;
  }

  async #resampled(buffer: AudioBuffer): Promise<Float32Array> {
    if (buffer.sampleRate === this.#rate) return mixed(buffer);
    const context = new OfflineAudioContext(1, Math.ceil(buffer.duration * this.#rate), this.#rate);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start();
    return mixed(await context.startRendering());
  }
}
