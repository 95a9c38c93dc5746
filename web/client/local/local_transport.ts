import { Channel } from "../channel.js";
import {
  type CommandType,
  type ExportControls,
  type Exported,
  type ExportFormat,
  type ExportRequest,
  GesturaError,
  type LexiconEntry,
  type Rig,
  type VoiceChunk,
  type VoiceNews,
  type Warned,
} from "../protocol.js";
import type { PoseTaker, Transport } from "../transport.js";
import { hasClips, type Part, type Session } from "./session.js";

/** bindings/wasm/split.mjs has these in the extras. */
const captureCommands: CommandType[] = ["capture", "track", "record"];

/** Whether a message has sound or timings. Within a text, a quote would be escaped. */
const hears = (message: string) => /"(audio|timings)":|"type":"voice"/.test(message);

/** Whether a message may have text to speak, as opposed to a block or no script at all. */
function hasText(message: string): boolean {
  if (/"(text|rules|screenplay)":|"type":"stream"/.test(message)) return true;
  const scripts = message.matchAll(/"script":"((?:\s|\\[nrt])*(?:<(?:\?xml|bml|act|gesture)\b|\{(?:\s|\\[nrt])*\\"))?/g);
  return [...scripts].some(([, opensBlock]) => !opensBlock);
}

/**
 * The engine in this page or process. A command acts at once, and its answer and events follow the caller's turn.
 * Only while a part of the engine is being downloaded do commands wait, in their order.
 */
export class LocalTransport extends Channel implements Transport {
  #open?: Session;
  #waiting = 0;
  #openSentence = "";
  #lastInLine: Promise<unknown> = Promise.resolve();

  constructor(session: Session) {
    super();
    this.#open = session;
    session.onMail = (lines) => {
      queueMicrotask(() => {
        for (const line of lines.trimEnd().split("\n")) this.receive(line);
      });
    };
  }

  step(id: number, seconds: number, taker: PoseTaker, base?: Float32Array): void {
    const session = this.#session;
    const at = session.step(id, seconds, base);
    if (at) taker.takePose(id, session.memory, at);
  }

  updateScene(name: string): void {
    this.#session.updateScene(name);
  }

  hear(character: string, chunk: VoiceChunk, samples: Float32Array): Promise<VoiceNews> {
    const hear = (session: Session) => JSON.parse(session.hear(character, JSON.stringify(chunk), samples)) as VoiceNews;
    return this.#inTurn(hear, ["hearing", "text"]);
  }

  async putRig(name: string, file: Blob | BufferSource): Promise<Rig & Warned> {
    const bytes = file instanceof Blob ? await file.arrayBuffer() : file;
    const put = (session: Session) => JSON.parse(session.text("putRig", name, bytes)) as Rig & Warned;
    return this.#inTurn(put, hasClips(bytes) ? ["extras"] : []);
  }

  removeRig(name: string): Promise<void> {
    return this.#inTurn((session) => void session.call("removeRig", name));
  }

  model(rig: string): Promise<ArrayBuffer> {
    return this.#inTurn((session) => session.model(rig).slice().buffer, ["extras", "writers"]);
  }

  export(
    character: string,
    format: ExportFormat,
    request: ExportRequest,
    { signal }: ExportControls,
  ): Promise<Exported> {
    const text = JSON.stringify(request);
    const bake = (session: Session) => {
      signal?.throwIfAborted();
      const answer = session.exportFile(character, format, text);
      const lineEnd = answer.indexOf("\n".charCodeAt(0));
      const line = new TextDecoder().decode(answer.subarray(0, lineEnd));
      const { type, warnings } = JSON.parse(line) as Warned & { type: string };
      const file = new Blob([answer.subarray(lineEnd + 1)], { type });
      if (format !== "html") return { file, warnings };
      return session.withDecoders(file).then((page) => ({ file: page, warnings }));
    };
    const needs: Part[] = format === "html" ? ["extras", "writers", "player"] : ["extras", "writers"];
    return this.#inTurn(bake, [...needs, ...this.#needsOfSpeech(text)]);
  }

  gestures(): Promise<LexiconEntry[]> {
    return this.#inTurn(
      (session) => (JSON.parse(session.text("gestures")) as { gestures: LexiconEntry[] }).gestures,
    );
  }

  prompt(brief: boolean): Promise<string> {
    return this.#inTurn((session) => session.text("prompt", brief ? "brief" : ""));
  }

  close(): void {
    this.end();
    this.#open = undefined; // With that, all its memory goes.
  }

  protected send(message: string, type: CommandType): Promise<void> {
    // Timings will follow, and should not have to wait. A download that fails is reported then.
    if (type === "stream") this.#session.load("hearing").catch(() => undefined);
    const needs: Part[] = captureCommands.includes(type) ? ["extras"] : this.#needsOfSpeech(message);
    return this.#inTurn((session) => void session.call("command", message), needs);
  }

  #needsOfSpeech(message: string): Part[] {
    const needs: Part[] = hears(message) ? ["hearing", "text"] : [];
    if (/"(scene|screenplay)":/.test(message)) needs.push("scenes");
    if (!this.#session.has("text") && hasText(message)) needs.push("text");
    return this.#session.has("languages") || !this.#leavesEnglish(message) ? needs : [...needs, "languages"];
  }

  /** A stream's text comes in pieces, so the sentence so far is judged with each. */
  #leavesEnglish(message: string): boolean {
    if (/"language":"(?!en|auto|")/i.test(message)) return true;
    const { text: piece, script, screenplay } = JSON.parse(message) as Record<string, unknown>;
    const given = piece ?? script ?? screenplay;
    if (typeof given !== "string") return false;
    const text = given.slice(0, 4000);
    const sentence = this.#openSentence + text;
    this.#openSentence = /[^.!?\n]*$/.exec(sentence.slice(-300))?.[0] ?? "";
    const parts = new Set([text, ...sentence.split(/(?<=[.!?\n])/, 20)]);
    return [...parts].some((part) => !["", "en"].includes(this.#session.text("language", part)));
  }

  async #inTurn<Result>(
    work: (session: Session) => Result | Promise<Result>,
    needs: Part[] = [],
  ): Promise<Result> {
    const lacking = () => needs.filter((part) => !this.#session.has(part));
    if (this.#waiting === 0 && lacking().length === 0) return work(this.#session);
    this.#waiting++;
    const turn = this.#lastInLine.then(async () => {
      try {
        await Promise.all(lacking().map((part) => this.#session.load(part)));
        return await work(this.#session);
      } finally {
        this.#waiting--;
      }
    });
    this.#lastInLine = Promise.allSettled([turn]).then(() => undefined);
    return turn;
  }

  get #session(): Session {
    if (!this.#open) throw new GesturaError({ message: "the engine is closed" });
    return this.#open;
  }
}
