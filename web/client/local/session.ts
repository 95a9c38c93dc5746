import type { Instantiate, Module } from "built:core";

import { GesturaError, type Problem } from "../protocol.js";

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

export type Bytes = string | ArrayBuffer | ArrayBufferView;

/** What is downloaded only when it is first needed. */
export type Part = "extras" | "hearing" | "languages" | "player" | "scenes" | "text" | "writers";

function bytesOf(given: Bytes): Uint8Array {
  if (typeof given === "string") return encoder.encode(given);
  return ArrayBuffer.isView(given)
    ? new Uint8Array(given.buffer, given.byteOffset, given.byteLength)
    : new Uint8Array(given);
}

/** Whether a glTF or GLB has clips, whose reader is in the extras. */
export function hasClips(file: Bytes): boolean {
  const bytes = bytesOf(file);
  const isGlb = bytes.length > 20 && decoder.decode(bytes.subarray(0, 4)) === "glTF";
  const json = isGlb ? bytes.subarray(20, 20 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true)) : bytes;
  return decoder.decode(json).includes('"animations"');
}

/** For all the engines of a page. */
const compiled: Partial<Record<Part | "core", Promise<WebAssembly.Module>>> = {};

async function compile({ bytes }: { bytes: () => Promise<ArrayBuffer> }): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await bytes());
}

function failedDownload(error: unknown): never {
  throw new GesturaError({ message: `a part of the engine could not be downloaded: ${String(error)}` });
}

/** Stands for each function of the extras until they have come. */
function absentExtra(): never {
  throw new GesturaError({ message: "the engine called one of its extras before it had them" });
}

/** One instance of the engine, and the passing of bytes to and from it. */
export class Session {
  /** Takes the lines of JSON that a call has sent. */
  onMail?: (lines: string) => void;
  /** All of the module's memory, in which `step` gives a place. */
  memory: DataView;
  readonly #module: Module;
  readonly #exports: WebAssembly.Exports;
  readonly #loading: Partial<Record<Part, Promise<void>>> = {};
  readonly #loaded = new Set<Part>();
  #heap: Uint8Array<ArrayBuffer>;
  #start = 0;
  #size = 0;

  static async create(): Promise<Session> {
    const core = await import("built:core").catch(failedDownload);
    const code = await (compiled.core ??= compile(core));
    const placeholder = new Proxy({}, { get: () => absentExtra });
    let exports: WebAssembly.Exports = {};
    const module = await new Promise<Module>((resolve, reject) => {
      const instantiateWasm: Instantiate = (imports, receive) => {
        WebAssembly.instantiate(code, { ...imports, placeholder }).then((instance) => {
          ({ exports } = instance);
          receive(instance);
        }, reject);
      };
      core.createModule({ instantiateWasm }).then(resolve, reject);
    });
    return new Session(module, exports);
  }

  private constructor(module: Module, exports: WebAssembly.Exports) {
    this.#module = module;
    this.#exports = exports;
    this.#heap = module.HEAPU8;
    this.memory = new DataView(this.#heap.buffer);
  }

  writeFile(path: string, bytes: Bytes): void {
    try {
      this.#module.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.#module.FS.writeFile(path, bytesOf(bytes));
    } catch {
      throw new GesturaError({ message: `"${path}" cannot be the name of a file` });
    }
  }

  has(part: Part): boolean {
    return this.#loaded.has(part);
  }

  load(part: Part): Promise<void> {
    return (this.#loading[part] ??= this.#download(part).catch((error: unknown) => {
      this.#loading[part] = undefined;
      throw error;
    }));
  }

  async #download(part: Part): Promise<void> {
    if (part === "player") {
      const player = await import("built:player").catch(failedDownload);
      this.#module.playerPage = new Uint8Array(await player.bytes());
    } else if (part === "languages") {
      const { rules } = await import("built:languages").catch(failedDownload);
      const files = Object.entries(rules).map(async ([code, bytes]) => [code, new Uint8Array(await bytes())] as const);
      const loaded = Object.fromEntries(await Promise.all(files));
      this.#module.languageRules = { ...this.#module.languageRules, ...loaded };
    } else if (part === "hearing") {
      const hearing = await import("built:hearing").catch(failedDownload);
      this.#module.mouthWeights = new Uint8Array(await hearing.weights());
      await WebAssembly.instantiate(await (compiled.hearing ??= compile(hearing)), { primary: this.#exports });
    } else if (part === "text") {
      const text = await import("built:text").catch(failedDownload);
      const en = new Uint8Array(await text.english());
      this.#module.languageRules = { ...this.#module.languageRules, en };
      await WebAssembly.instantiate(await (compiled.text ??= compile(text)), { primary: this.#exports });
    } else if (part === "scenes") {
      const scenes = await import("built:scenes").catch(failedDownload);
      await WebAssembly.instantiate(await (compiled.scenes ??= compile(scenes)), { primary: this.#exports });
    } else if (part === "writers") {
      const writers = await import("built:writers").catch(failedDownload);
      await WebAssembly.instantiate(await (compiled.writers ??= compile(writers)), { primary: this.#exports });
    } else {
      const extras = await import("built:extras").catch(failedDownload);
      await WebAssembly.instantiate(await (compiled.extras ??= compile(extras)), { primary: this.#exports });
    }
    this.#loaded.add(part);
  }

  /** Completes a page that `exportFile` has given. */
  async withDecoders(page: Blob): Promise<Blob> {
    return (await import("built:player")).withDecoders(page).catch(failedDownload);
  }

  /** The answer holds until the next call. */
  call(...parts: Bytes[]): Uint8Array<ArrayBuffer> {
    return this.#ask("_call", parts);
  }

  /** It needs the extras and the writers, and for HTML the player. The answer is a line of JSON about the file, and the file. */
  exportFile(character: string, format: string, request: string): Uint8Array<ArrayBuffer> {
    return this.#ask("_exportFile", [character, format, request]);
  }

  /** It needs the extras and the writers. */
  model(rig: string): Uint8Array<ArrayBuffer> {
    return this.#ask("_model", [rig]);
  }

  /** It needs hearing. The answer is JSON. */
  hear(character: string, request: string, samples: Float32Array): string {
    return decoder.decode(this.#ask("_hear", [character, request, samples]));
  }

  /** It needs the scenes. */
  updateScene(name: string): void {
    this.#ask("_updateScene", [name]);
  }

  text(...parts: Bytes[]): string {
    return decoder.decode(this.call(...parts));
  }

  /** Where the character's pose is in `memory`, or 0 if it has none. */
  step(id: number, seconds: number, base?: Float32Array): number {
    if (base) this.#addArgument(base);
    this.#take(this.#module._step(id, seconds));
    return this.#size > 0 ? this.#start : 0;
  }

  #ask(entry: "_call" | "_exportFile" | "_hear" | "_model" | "_updateScene", parts: Bytes[]): Uint8Array<ArrayBuffer> {
    for (const part of parts) this.#addArgument(part);
    this.#take(this.#module[entry]());
    return this.#heap.subarray(this.#start, this.#start + this.#size);
  }

  #addArgument(part: Bytes): void {
    const bytes = bytesOf(part);
    const room = this.#module._argument(bytes.length);
    if (!room) throw new GesturaError({ message: "the engine has run out of memory" });
    this.#module.HEAPU8.set(bytes, room);
  }

  #take(answer: number): void {
    if (this.#heap !== this.#module.HEAPU8) {
      this.#heap = this.#module.HEAPU8;
      this.memory = new DataView(this.#heap.buffer);
    }
    const { memory } = this;
    this.#start = memory.getUint32(answer + 4, true);
    this.#size = memory.getUint32(answer + 8, true);
    const mailSize = memory.getUint32(answer + 16, true);
    if (mailSize > 0) this.onMail?.(this.#textAt(memory.getUint32(answer + 12, true), mailSize));
    if (memory.getUint32(answer, true) === 0) return;
    throw new GesturaError(JSON.parse(this.#textAt(this.#start, this.#size)) as Problem);
  }

  #textAt(start: number, size: number): string {
    return decoder.decode(this.#heap.subarray(start, start + size));
  }
}
