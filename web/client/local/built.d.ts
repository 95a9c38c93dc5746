// What ../built_engine.js makes of the WebAssembly build.

declare module "built:core" {
  /** The exports of bindings/wasm/session.cpp. Pointers are offsets into HEAPU8, which is replaced as it grows. */
  export interface Module {
    HEAPU8: Uint8Array<ArrayBuffer>;
    FS: { mkdirTree(path: string): void; writeFile(path: string, bytes: Uint8Array): void };
    languageRules?: Record<string, Uint8Array>;
    mouthWeights?: Uint8Array;
    playerPage?: Uint8Array;
    _argument(size: number): number;
    _call(): number;
    _exportFile(): number;
    _hear(): number;
    _model(): number;
    _updateScene(): number;
    _step(id: number, seconds: number): number;
  }

  export type Instantiate = (
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance) => void,
  ) => void;

  export function createModule(options: { instantiateWasm: Instantiate }): Promise<Module>;

  /** Of WebAssembly: the engine, but for the extras, the writers, hearing, scenes and text. */
  export function bytes(): Promise<ArrayBuffer>;
}

declare module "built:extras" {
  /** Of WebAssembly: what only capture, clips and a user's packs need. */
  export function bytes(): Promise<ArrayBuffer>;
}

declare module "built:writers" {
  /** Of WebAssembly: what only export and model need, besides the extras. */
  export function bytes(): Promise<ArrayBuffer>;
}

declare module "built:languages" {
  /** The JSON of each language but English, by its code. */
  export const rules: Record<string, () => Promise<ArrayBuffer>>;
}

declare module "built:hearing" {
  /** Of WebAssembly: what only sound and timings need. */
  export function bytes(): Promise<ArrayBuffer>;

  /** Of the network that finds mouth shapes. */
  export function weights(): Promise<ArrayBuffer>;
}

declare module "built:scenes" {
  /** Of WebAssembly: what only scenes and screenplays need. */
  export function bytes(): Promise<ArrayBuffer>;
}

declare module "built:text" {
  /** The JSON of the English rules. */
  export function english(): Promise<ArrayBuffer>;
  /** Of WebAssembly: the parser of Markdown, and what reads rules and chooses by them. */
  export function bytes(): Promise<ArrayBuffer>;
}

declare module "built:player" {
  /** Of the HTML player's page. */
  export function bytes(): Promise<ArrayBuffer>;

  /** `page` with the Draco and Basis decoders that it asks for. */
  export function withDecoders(page: Blob): Promise<Blob>;
}
