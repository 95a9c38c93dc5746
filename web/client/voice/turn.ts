import { Emitter } from "../emitter.js";
import { GesturaError, type SpokenWord, type Timings, type VoiceChunk, type VoiceNews } from "../protocol.js";
import { type AudioData, Decoder } from "./decoding.js";
import { type Link, wake } from "./link.js";

export interface SpeakOptions {
  /** "pcm16" is raw little-endian samples of one channel. The default is any file that the browser decodes. */
  format?: "pcm16" | "mp3" | "wav" | "opus" | "ogg" | "flac";
  /** In hertz. Raw samples need it. */
  rate?: number;
}

export interface TurnChunk {
  /** It may have tags, be cut anywhere, and come before its sound or after. */
  text?: string;
  /** Bytes may be cut anywhere. A Float32Array has samples at the turn's rate. */
  audio?: AudioData;
  /** They time the words from the start of the turn's sound, and give the text of a turn that has none. */
  timings?: Timings;
}

export interface TurnEvents {
  word: SpokenWord;
  end: { interrupted: boolean };
}

/** Seconds. The body sets out before the voice, and chunks that come a little late then leave no gap. */
const headStart = 0.15;
/** Seconds of sound that go to the engine at once, and that it is kept ahead by. */
const [longestChunk, mostAhead] = [2, 20];

const pause = () => new Promise((resolve) => setTimeout(resolve, 30));

/** One reply, which is played as its chunks come. */
export class Turn extends Emitter<TurnEvents> {
  /** @internal It never rejects. */
  readonly over: Promise<void>;
  readonly #link: Link;
  readonly #rate: number;
  readonly #decoder: Decoder;
  readonly #sources = new Set<AudioBufferSourceNode>();
  #work: Promise<void>;
  #failure?: Error;
  #state: "waiting" | "playing" | "over" = "waiting";
  #isWhole = false;
  #settle = (): void => undefined;
  /** On the clock of the output. */
  #playsUntil = 0;
  #ticker?: ReturnType<typeof setInterval>;

  /** @internal It begins when `before` has settled. */
  constructor({ format, rate }: SpeakOptions, link: Link, before: Promise<void>) {
    super();
    if (format && !["pcm16", "mp3", "wav", "opus", "ogg", "flac"].includes(format))
      throw new GesturaError({ message: `"${format}" is no format; use pcm16, mp3, wav, opus, ogg or flac` });
    if (format === "pcm16" && !rate) throw new GesturaError({ message: "pcm16 needs its rate, such as 24000" });
    this.#link = link;
    this.#rate = rate ?? link.output().context.sampleRate;
    this.#decoder = new Decoder(format === "pcm16", this.#rate);
    this.over = new Promise((resolve) => (this.#settle = resolve));
    this.#work = before;
    wake(link.output().context, link.warn);
    this.#then(async () => {
      this.#state = "playing";
      await this.#send({ text: "" });
      if (!this.#isOver) this.#ticker = setInterval(this.#tick, 40);
    });
  }

  /** After an interrupt it does nothing. What is wrong with a chunk ends the turn, and `end` rejects with it. */
  push({ text, audio, timings }: TurnChunk): void {
    if (this.#isWhole) throw new GesturaError({ message: "this turn has ended; begin another with speak()" });
    const own = ArrayBuffer.isView(audio) || audio instanceof ArrayBuffer ? structuredClone(audio) : audio;
    this.#then(async () => {
      if (text || timings) await this.#send({ text, timings });
      if (own) await this.#play(await this.#decoder.push(own, this.#ahead < 1));
    });
  }

  /** No more will come. It resolves when the turn has been spoken or interrupted. */
  async end(): Promise<void> {
    if (!this.#isWhole) {
      this.#isWhole = true;
      this.#then(async () => {
        await this.#play(await this.#decoder.end());
        await this.#send({ finish: true });
        while (!this.#isOver && this.#ahead > 0) await pause();
        await this.#send({});
        this.close(false);
      });
    }
    await this.over;
    if (this.#failure) throw this.#failure;
  }

  /** @internal At once, so that a line that is performed next waits. What goes wrong is found again as it begins. */
  announce(): void {
    this.#send({ text: "" }).catch(() => undefined);
  }

  /** @internal */
  interrupt(): Promise<VoiceNews> | undefined {
    const news = this.#state === "playing" ? this.#link.send({ rate: this.#rate, interrupt: true }) : undefined;
    this.close(true);
    return news;
  }

  /** @internal */
  close(interrupted: boolean): void {
    if (this.#isOver) return;
    this.#state = "over";
    clearInterval(this.#ticker);
    if (interrupted) for (const source of this.#sources) source.stop();
    this.#settle();
    this.emit("end", { interrupted });
  }

  /** The engine tells of words when it is asked. Until there is sound, an empty text makes other lines wait. */
  readonly #tick = (): void => {
    this.#send(this.#playsUntil === 0 && !this.#isWhole ? { text: "" } : {}).catch(this.#link.warn);
  };

  get #isOver(): boolean {
    return this.#state === "over";
  }

  /** Seconds of sound that are yet to be heard. */
  get #ahead(): number {
    const { context } = this.#link.output();
    return this.#playsUntil - context.currentTime + ((context as Partial<AudioContext>).outputLatency ?? 0);
  }

  #then(step: () => Promise<void>): void {
    this.#work = this.#work
      .then(() => (this.#isOver ? undefined : step()))
      .catch((error: unknown) => {
        if (this.#isOver) return;
        this.#failure = error instanceof Error ? error : new Error(String(error));
        this.#link.warn(error);
        this.interrupt()?.catch(() => undefined);
      });
  }

  async #send(chunk: Omit<VoiceChunk, "rate">, samples?: Float32Array): Promise<void> {
    if (this.#isOver) return;
    for (const word of (await this.#link.send({ ...chunk, rate: this.#rate }, samples)).words) this.emit("word", word);
  }

  async #play(samples: Float32Array): Promise<void> {
    const output = this.#link.output();
    const { context } = output;
    const step = Math.round(longestChunk * this.#rate);
    for (let first = 0; first < samples.length; first += step) {
      while (!this.#isOver && (context.state !== "running" || this.#ahead > mostAhead)) await pause();
      if (this.#isOver) return;
      const part = samples.slice(first, first + step);
      const buffer = new AudioBuffer({ length: part.length, sampleRate: this.#rate });
      buffer.copyToChannel(part, 0);
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(output);
      source.onended = () => this.#sources.delete(source);
      this.#sources.add(source);
      if (this.#playsUntil < context.currentTime + 0.01) this.#playsUntil = context.currentTime + headStart;
      source.start(this.#playsUntil);
      const startsIn = this.#ahead - this.#link.lead();
      this.#playsUntil += buffer.duration;
      await this.#send({ startsIn }, part);
    }
  }
}
