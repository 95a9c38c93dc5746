import type { VoiceChunk, VoiceNews } from "../protocol.js";
import { type Link, wake } from "./link.js";

export type SoundSource = MediaStream | AudioNode | HTMLMediaElement;

export interface FollowedVoice {
  /** Settles once the sound is being heard, or cannot be. */
  readonly ready: Promise<void>;
  /** Adds to the reply's text, which may have tags, be cut anywhere, and come before its sound or after. */
  transcript(text: string): void;
  /** Says that a reply has been spoken, so that `cutOff` counts from the next. */
  endTurn(): void;
  stop(): void;
}

/** Posts one channel, about every 20 ms, with the context's time at its start. */
const processor = `registerProcessor("gestura-tap", class extends AudioWorkletProcessor {
  sound = new Float32Array(128 * Math.round(sampleRate / 7000));
  size = 0;
  constructor() { super(); this.port.onmessage = () => { this.done = true; }; }
  process(inputs) {
    this.sound.set(inputs[0][0] ?? new Float32Array(128), this.size);
    this.size = (this.size + 128) % this.sound.length;
    if (this.size === 0) this.port.postMessage([this.sound, currentTime - (this.sound.length - 128) / sampleRate]);
    return !this.done;
  }
})`;

const prepared = new WeakMap<BaseAudioContext, Promise<void>>();
/** An element can be given to Web Audio only once. */
const elements = new WeakMap<HTMLMediaElement, AudioNode>();

function prepare(context: BaseAudioContext): Promise<void> {
  const known = prepared.get(context);
  if (known) return known;
  const url = URL.createObjectURL(new Blob([processor], { type: "text/javascript" }));
  const adding = context.audioWorklet.addModule(url).finally(() => {
    URL.revokeObjectURL(url);
  });
  prepared.set(context, adding);
  return adding;
}

/** With whether the page's own output plays it, and so later than it passes the node. */
function nodeOf(source: SoundSource, link: Link): [AudioNode, boolean] {
  if (source instanceof AudioNode) return [source, !(source instanceof MediaStreamAudioSourceNode)];
  const output = link.output();
  const context = output.context as AudioContext;
  if (source instanceof MediaStream) return [context.createMediaStreamSource(source), false];
  if (source.srcObject instanceof MediaStream) return nodeOf(source.srcObject, link);
  let node = elements.get(source);
  if (!node) {
    elements.set(source, (node = context.createMediaElementSource(source)));
    node.connect(output);
  }
  return [node, true];
}

/** Sends the engine what passes through a source, as it sounds. */
export class Follower implements FollowedVoice {
  readonly ready: Promise<void>;
  /** While a turn of `speak` has the mouth. */
  isMuted = false;
  readonly #link: Link;
  readonly #of: "self" | "partner";
  readonly #node: AudioNode;
  /** Chromium gives Web Audio nothing of a call's stream unless an element plays it too. */
  readonly #player?: HTMLAudioElement;
  #tap?: AudioWorkletNode;
  #stopped = false;

  constructor(source: SoundSource, of: "self" | "partner", link: Link) {
    const [node, isDelayed] = nodeOf(source, link);
    [this.#link, this.#of, this.#node] = [link, of, node];
    if (source instanceof MediaStream) {
      this.#player = Object.assign(new Audio(), { muted: true, srcObject: source });
      this.#player.play().catch(() => undefined);
    }
    wake(node.context, link.warn);
    this.ready = this.#connect(isDelayed);
    this.ready.catch(link.warn);
  }

  transcript(text: string): void {
    this.#post({ text });
  }

  endTurn(): void {
    this.#post({ finish: true });
  }

  stop(): void {
    this.endTurn();
    this.close();
  }

  close(): void {
    this.#stopped = true;
    if (this.#player) this.#player.srcObject = null;
    if (this.#tap) this.#node.disconnect(this.#tap);
    this.#tap?.port.postMessage(null);
    this.#tap = undefined;
  }

  send(chunk: Omit<VoiceChunk, "rate">, samples?: Float32Array): Promise<VoiceNews> | undefined {
    if (this.#stopped || this.isMuted) return undefined;
    return this.#link.send({ ...chunk, of: this.#of, rate: this.#node.context.sampleRate }, samples);
  }

  #post(chunk: Omit<VoiceChunk, "rate">, samples?: Float32Array): void {
    this.send(chunk, samples)?.catch(this.#link.warn);
  }

  async #connect(isDelayed: boolean): Promise<void> {
    const { context } = this.#node;
    await Promise.all([prepare(context), this.send({})]);
    if (this.#stopped) return;
    const options = { numberOfOutputs: 0, channelCount: 1, channelCountMode: "explicit" } as const;
    this.#node.connect((this.#tap = new AudioWorkletNode(context, "gestura-tap", options)));
    this.#tap.port.onmessage = ({ data: [sound, time] }: MessageEvent<[Float32Array, number]>) => {
      const { outputLatency = 0 } = context as Partial<AudioContext>;
      const startsIn = time - context.currentTime + (isDelayed ? outputLatency : 0) - this.#link.lead();
      this.#post({ startsIn }, sound);
    };
  }
}
