import { type Avatar, Body } from "./avatar.js";
import { Character, type Parts, type WithTargets } from "./character.js";
import { Emitter } from "./emitter.js";
import { forEachPose } from "./poses.js";
import {
  type CharacterSetup,
  type CharacterState,
  GesturaError,
  type LexiconEntry,
  type Problem, type SpeechSetup,
} from "./protocol.js";
import type { Actor, Scene, SceneOptions } from "./scenes/scene.js";
import { TargetSet } from "./targets.js";
import type { Transport } from "./transport.js";

export interface EngineOptions {
  /** Hears what is doubtful about an avatar or a script. The default prints it. */
  onWarning?: (warning: Problem) => void;
}

export interface CharacterOptions extends WithTargets<CharacterSetup>, SpeechSetup {
  /** By which other programs can drive it. It replaces any character of that name. The default is random. */
  name?: string;
  /** What to leave to the page: some of `mouth,face,eyes,head,lowerBody`. */
  mask?: string;
  /** Whether gestures ride on the page's own animation of the avatar, with `loadEngine`. By default they do. */
  overAnimation?: boolean;
  /** Where the speech of `perform` plays. By default the loudspeaker, if there is an avatar. */
  sound?: boolean | AudioNode;
}

export interface EngineEvents {
  /** Once, with the reason, or with nothing after `close()`. Its characters end too. */
  close: GesturaError | undefined;
}

/** @internal */
export function warnerOf({ onWarning }: EngineOptions): (warning: Problem) => void {
  const print = ({ message }: Problem) => {
    console.warn(`gestura: ${message}`);
  };
  return onWarning ?? print;
}

function randomName(): string {
  return `page-${Math.random().toString(36).slice(2)}`;
}

/** Makes and finds characters. */
export class Engine extends Emitter<EngineEvents> {
  readonly #transport: Transport;
  readonly #warn: (warning: Problem) => void;
  readonly #characters = new Map<Character, Body | undefined>();
  #audio?: AudioContext;

  /** @internal */
  constructor(transport: Transport, options: EngineOptions) {
    super();
    this.#transport = transport;
    this.#warn = warnerOf(options);
    transport.on("poses", (view) => {
      forEachPose(view, (id, at) => {
        for (const character of this.#characters.keys()) character.takePose(id, view, at);
      });
    });
    transport.on("close", (reason) => {
      void this.#audio?.close();
      this.emit("close", reason);
    });
  }

  /** Makes a character that moves `avatar`, or without one has the engine's own rig. It lasts until `close`. */
  async character(avatar?: Avatar, options: CharacterOptions = {}): Promise<Character> {
    const {
      name = randomName(),
      mask = options.settings?.mask,
      sound = !!avatar,
      overAnimation,
      ...setup
    } = options;
    const body = avatar && new Body(avatar);
    for (const [other, its] of this.#characters) {
      if (body && its?.root === body.root) await other.remove(); // Its pose would be taken for the rest.
    }
    const rig = body && `${randomName()}.glb`;
    const uploaded = body && rig && (await this.#transport.putRig(rig, body.describe()));
    try {
      if (uploaded) {
        const doubts = uploaded.doubts.map((doubt) => ({ message: `the avatar: ${doubt}` }));
        for (const warning of [...uploaded.warnings, ...doubts]) this.#warn(warning);
        await body.findSpace(uploaded, () => this.#transport.model(rig));
      }
      const targets = new TargetSet(body);
      const state = await this.#transport.command("create", {
        ...setup,
        character: name,
        rig,
        temporary: true,
        settings: { ...setup.settings, ...(mask && { mask }) },
        targets: targets.add(setup.targets),
      });
      return this.#adopt({
        state,
        targets,
        body,
        mask: String(mask ?? ""),
        overAnimation,
        output: this.#outputOf(sound),
      });
    } finally {
      // The character keeps what it needs. Left there, each reload of a page would add a rig.
      if (uploaded) await this.#transport.removeRig(rig);
    }
  }

  /** Drives a character that something else made and shows, such as the server's `default`. */
  async find(name: string): Promise<Character> {
    const known = [...this.#characters.keys()].find((character) => character.name === name);
    return known ?? this.#adopt({ state: await this.#stateOf(name), targets: new TargetSet() });
  }

  /** Makes characters talk with each other. It makes one for each avatar, which lasts as long as the scene. */
  async scene(cast: Record<string, Actor> = {}, options: SceneOptions = {}): Promise<Scene> {
    const { Scene } = await import("./scenes/scene.js");
    const bodyOf = (character: Character) => this.#characters.get(character);
    return Scene.open({ engine: this, transport: this.#transport, warn: this.#warn, bodyOf }, cast, {
      name: randomName(),
      ...options,
    });
  }

  /** The engine's own character as a GLB: the mannequin, unless it was given another. */
  model(): Promise<ArrayBuffer> {
    return this.#transport.model("default");
  }

  gestures(): Promise<LexiconEntry[]> {
    return this.#transport.gestures();
  }

  /** Instructions that teach a language model the tags. */
  prompt({ brief = false }: { brief?: boolean } = {}): Promise<string> {
    return this.#transport.prompt(brief);
  }

  close(): void {
    this.#transport.close();
  }

  #adopt(parts: Omit<Parts, "transport" | "warn" | "context">): Character {
    const character = new Character({ ...parts, context: this.#context, transport: this.#transport, warn: this.#warn });
    this.#characters.set(character, parts.body);
    character.on("end", () => this.#characters.delete(character));
    return character;
  }

  /** A subscription's first event gives it, before the reply. */
  async #stateOf(name: string): Promise<CharacterState> {
    let state: CharacterState | undefined;
    const stop = this.#transport.on("character", (event) => {
      if (event.character === name) state = { ...event, name };
    });
    await this.#transport.command("subscribe", { character: name, poses: false }).finally(stop);
    if (!state) throw new GesturaError({ message: `there is no character "${name}"` });
    return state;
  }

  #outputOf(sound: boolean | AudioNode): (() => AudioNode) | undefined {
    if (typeof sound !== "boolean") return () => sound;
    if (!sound || !("AudioContext" in globalThis)) return undefined;
    return () => this.#context().destination;
  }

  readonly #context = (): AudioContext => (this.#audio ??= new AudioContext());
}
