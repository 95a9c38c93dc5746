import { Engine, type EngineOptions, warnerOf } from "../engine.js";
import type { Problem } from "../protocol.js";
import { LocalTransport } from "./local_transport.js";
import { hasClips, Session } from "./session.js";

/** The text or bytes of files, by their paths within one folder. */
export type Files = Record<string, string | ArrayBuffer | ArrayBufferView>;

export interface LoadOptions extends EngineOptions {
  /** The engine's own character, in place of the mannequin: its file first, and then any that it names. */
  character?: Files;
  /** Searched in this order, before the built-in one. Each has a pack.json, or a SmartBody set. */
  packs?: Files[];
}

/** Starts the engine in this page or process, with no server. */
export async function loadEngine(options: LoadOptions = {}): Promise<Engine> {
  const session = await Session.create();
  const store = (folder: string, files: Files) => {
    for (const [name, bytes] of Object.entries(files)) session.writeFile(`${folder}/${name}`, bytes);
    return folder;
  };
  const { character = {}, packs = [] } = options;
  const [model, file = ""] = Object.entries(character)[0] ?? [];
  // bindings/wasm/split.mjs has their readers there.
  if (packs.length > 0 || !/\.(glb|gltf|vrm)$/i.test(model ?? ".glb") || hasClips(file)) await session.load("extras");
  const rig = model === undefined ? "" : `${store("character", character)}/${model}`;
  const folders = packs.map((files, index) => store(`pack${index + 1}`, files));
  for (const warning of JSON.parse(session.text("open", rig, ...folders)) as Problem[])
    warnerOf(options)(warning);
  return new Engine(new LocalTransport(session), options);
}
