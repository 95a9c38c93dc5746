import type { Avatar, Body, Target } from "../avatar.js";
import { Character, type ExportOptions, performanceOf, type Script } from "../character.js";
import { Emitter } from "../emitter.js";
import type { CharacterOptions, Engine } from "../engine.js";
import {
  type ExportFormat,
  GesturaError,
  type LineOptions,
  type Placement,
  type Problem,
  type Role,
  type SceneChanges,
  type SceneCommands,
  type SceneState,
  type Vector,
  type Warned,
} from "../protocol.js";
import type { Transport } from "../transport.js";
import { differ, isApart, pointOf, Stand } from "./stand.js";

/** An avatar, a character that you have made, or null for one on the engine's own rig. */
export type Actor = Avatar | Character | null;

/** Beside these, they are options of each character that the scene makes, on top of its role's. */
export interface SceneOptions extends CharacterOptions {
  /** By which other programs can drive it. It replaces any scene of that name. The default is random. */
  name?: string;
  /** Its header gives each role's speaker and voice, and `play()` plays it. A role without an actor is null. */
  screenplay?: string;
  /**
   * True moves the avatars into a group. False takes them where they stand, and follows them. By default they are
   * arranged if two stand in one place.
   */
  arrange?: boolean;
}

export interface SceneEvents {
  /** Who has the turn now; null in a silence. */
  turn: string | null;
  /** Somebody has come, gone or moved. For a renderer of your own. */
  placements: Record<string, Placement>;
  /** The last line that was queued is over, or was interrupted. */
  finished: undefined;
  /** It was closed or replaced, or its engine has gone. */
  end: undefined;
}

/** @internal */
export interface SceneHost {
  engine: Engine;
  transport: Transport;
  warn: (warning: Problem) => void;
  bodyOf: (character: Character) => Body | undefined;
}

interface Member {
  character: Character;
  /** Whether the scene made it, and so removes it. */
  isOwn: boolean;
  stand?: Stand;
  /** As the engine last told. */
  placement?: Placement;
}

/** Metres between two avatars that a page has not placed. */
const samePlace = 0.1;

/** Characters that talk with each other, each a target for the others by its name. */
export class Scene extends Emitter<SceneEvents> {
  readonly name: string;
  readonly #host: SceneHost;
  readonly #screenplay?: string;
  readonly #shared: CharacterOptions;
  readonly #members = new Map<string, Member>();
  readonly #targets = new Map<string, { target: Target; sent?: Vector }>();
  readonly #stopListening: (() => void)[] = [];
  #state: Pick<SceneState, "speaking" | "busy"> = { speaking: null, busy: false };
  #arranges = true;
  /** Of the page's world, for a metre of the scene. */
  #unit = 1;
  #sendingMoves = false;
  #ended = false;

  /** @internal */
  static async open(
    host: SceneHost,
    cast: Record<string, Actor>,
    { name, screenplay, arrange, targets = {}, ...shared }: SceneOptions & { name: string },
  ): Promise<Scene> {
    const scene = new Scene(host, name, screenplay, shared);
    try {
      const roles = screenplay === undefined ? [] : await scene.#rolesOf(screenplay);
      for (const role of roles) await scene.#engage(role.name, cast[role.name] ?? null, role);
      for (const [who, actor] of Object.entries(cast)) if (!scene.#members.has(who)) await scene.#engage(who, actor);
      await scene.#create(arrange, targets);
    } catch (error) {
      await scene.#end();
      throw error;
    }
    return scene;
  }

  private constructor(host: SceneHost, name: string, screenplay: string | undefined, shared: CharacterOptions) {
    super();
    this.#host = host;
    this.name = name;
    this.#screenplay = screenplay;
    this.#shared = shared;
  }

  /** By name. Each can also be used alone: to `follow` a microphone, say, or to `track` a body. */
  get cast(): Record<string, Character> {
    return Object.fromEntries([...this.#members].map(([name, { character }]) => [name, character]));
  }

  /** By name: where each rig stands, in metres. */
  get placements(): Record<string, Placement> {
    return Object.fromEntries(
      [...this.#members].flatMap(([name, { placement }]) => (placement ? [[name, placement]] : [])),
    );
  }

  /** Who has the turn. */
  get speaking(): string | null {
    return this.#state.speaking;
  }

  /** Whether a line is under way or queued. */
  get busy(): boolean {
    return this.#state.busy;
  }

  /** Call it once a frame, in place of each character's `update`. */
  update(seconds: number): void {
    if (this.#ended) return;
    for (const { character } of this.#members.values()) character.update(seconds);
    this.#host.transport.updateScene?.(this.name);
    if (this.#sendingMoves) return;
    const moves = this.#moves();
    if (!moves.cast && !moves.targets) return;
    this.#sendingMoves = true;
    this.#command("set", moves)
      .catch((error: unknown) => {
        if (!this.#ended) this.#host.warn({ message: `${this.name}: ${String(error)}` });
      })
      .finally(() => (this.#sendingMoves = false));
  }

  /** Queues a line behind those of the whole cast. Gives when it starts, in seconds since the scene was made. */
  async say(name: string, line: Script, options: LineOptions = {}): Promise<number> {
    const speech = performanceOf(typeof line === "string" ? { text: line } : line);
    return (await this.#command("say", { ...speech, ...options, name })).start;
  }

  /** Queues all the lines of a screenplay, whose roles are in the scene. Gives when the last ends. */
  async play(screenplay = this.#screenplay): Promise<number> {
    if (screenplay === undefined) throw new GesturaError({ message: "there is no screenplay to play" });
    return (await this.#command("play", { screenplay })).end;
  }

  /** Gives BML or JSON to the character that its `characterId` names. It may refer to the others' blocks. */
  async perform(script: string): Promise<void> {
    await this.#command("perform", { script });
  }

  /** Whom a character speaks to in lines that do not come through `say`, such as those of its `speak`. */
  async address(name: string, to: NonNullable<LineOptions["to"]>): Promise<void> {
    this.#member(name);
    await this.#command("set", { cast: { [name]: { to } } });
  }

  /** Stops everybody, and forgets the lines that are queued. */
  async interrupt(): Promise<void> {
    const stopping = [...this.#members.values()].map(({ character }) => character.interrupt());
    await Promise.all([this.#command("interrupt", {}), ...stopping]);
  }

  /** Names points or objects of the page's world for everybody, and follows them. */
  async set({ targets = {} }: { targets?: Record<string, Target> }): Promise<void> {
    for (const [name, target] of Object.entries(targets)) this.#targets.set(name, { target });
    await this.#command("set", this.#moves()).catch((error: unknown) => {
      for (const name of Object.keys(targets)) this.#targets.delete(name);
      throw error;
    });
  }

  /** Stands a character there, and moves its avatar if it has one. */
  async place(name: string, placement: Placement): Promise<void> {
    const { stand } = this.#member(name);
    await this.#command("set", { cast: { [name]: placement } });
    stand?.move(placement, this.#unit);
  }

  async add(name: string, actor: Actor): Promise<Character> {
    if (this.#members.has(name)) throw new GesturaError({ message: `the scene has a "${name}" already` });
    const member = await this.#engage(name, actor);
    await this.#command("set", { cast: { [name]: this.#entranceOf(member) } }).catch(async (error: unknown) => {
      await this.#dismiss(name);
      throw error;
    });
    return member.character;
  }

  async remove(name: string): Promise<void> {
    this.#member(name);
    await Promise.all([this.#command("set", { cast: { [name]: null } }), this.#dismiss(name)]);
  }

  /** Bakes a screenplay on the cast's rigs, where its header or its group puts them. The live scene goes on. */
  async export(format: ExportFormat, screenplay = this.#screenplay, options: ExportOptions = {}): Promise<Blob> {
    const [first] = this.#members.values();
    if (!first || screenplay === undefined)
      throw new GesturaError({ message: "an export needs a cast and a screenplay" });
    const cast: Record<string, string> = {};
    for (const { name } of await this.#rolesOf(screenplay)) cast[name] = this.#member(name).character.rig.name;
    return first.character.export(format, { screenplay, cast }, options);
  }

  /** Ends the scene, and the characters that it made. Calling it again does nothing. */
  async close(): Promise<void> {
    if (!this.#ended) await Promise.all([this.#command("remove", {}), this.#end()]);
  }

  async #rolesOf(screenplay: string): Promise<Role[]> {
    return (await this.#host.transport.command("roles", { screenplay })).roles; // `play` gives its warnings.
  }

  /** A speaker and a voice for somebody who has no role: those of the next role of any screenplay. */
  async #nextRole(): Promise<Role | undefined> {
    const lines = Array.from({ length: this.#members.size + 1 }, (_, index) => `Role ${index}: Hello.`);
    return (await this.#rolesOf(lines.join("\n"))).at(-1);
  }

  async #characterOn(avatar: Avatar | null, given?: Role): Promise<Character> {
    const { speaker, effort, shape, settings, seed } = given ?? (await this.#nextRole()) ?? {};
    const shared = this.#shared;
    return this.#host.engine.character(avatar ?? undefined, {
      ...{ speaker, effort, shape, ...shared },
      settings: { ...settings, ...shared.settings },
      seed: Number(seed ?? 0) + (shared.seed ?? 0),
    });
  }

  async #engage(name: string, actor: Actor, role?: Role): Promise<Member> {
    const isOwn = !(actor instanceof Character);
    const character = isOwn ? await this.#characterOn(actor, role) : actor;
    const body = this.#host.bodyOf(character);
    const member = { character, isOwn, stand: body && new Stand(body, character.rig) };
    this.#members.set(name, member);
    this.#stopListening.push(
      character.on("end", () => this.#members.get(name) === member && this.#members.delete(name)),
    );
    return member;
  }

  async #dismiss(name: string): Promise<void> {
    const member = this.#members.get(name);
    this.#members.delete(name);
    if (member?.isOwn) await member.character.remove();
  }

  async #create(arrange: boolean | undefined, targets: Record<string, Target>): Promise<void> {
    const stands = [...this.#members.values()].flatMap(({ stand }) => stand ?? []);
    this.#unit = stands[0]?.unit ?? 1;
    const places = stands.map((stand) => stand.read(this.#unit).position);
    this.#arranges =
      arrange ??
      places.some(([x, , z], i) => places.slice(0, i).some((p) => Math.hypot(p[0] - x, p[2] - z) < samePlace));
    for (const [name, target] of Object.entries(targets)) this.#targets.set(name, { target });
    const cast = Object.fromEntries([...this.#members].map(([name, one]) => [name, this.#entranceOf(one)]));
    this.#take(await this.#command("create", { ...this.#moves(), cast, temporary: true }));

    const { transport } = this.#host;
    const end = () => void this.#end().catch(() => undefined); // Its characters may have gone with it.
    this.#stopListening.push(
      transport.on("scene", (state) => {
        if (state.scene === this.name) this.#take(state);
      }),
      transport.on("sceneRemoved", ({ scene }) => {
        if (scene === this.name) end();
      }),
      transport.on("close", end),
    );
    await this.#command("subscribe", {});
  }

  #entranceOf({ character, stand }: Member): Partial<Placement> & { character: string } {
    return { character: character.name, ...(!this.#arranges && stand?.read(this.#unit)) };
  }

  /** What the page has moved since the engine last knew. */
  #moves(): SceneChanges {
    const moves: SceneChanges = {};
    for (const [name, { stand, placement }] of this.#arranges ? [] : this.#members) {
      const now = stand?.read(this.#unit);
      if (now && placement && differ(now, placement)) moves.cast = { ...moves.cast, [name]: now };
    }
    for (const [name, known] of this.#targets) {
      const now = pointOf(known.target, this.#unit);
      if (!known.sent || isApart(now, known.sent)) moves.targets = { ...moves.targets, [name]: (known.sent = now) };
    }
    return moves;
  }

  #take(state: SceneState): void {
    const before = this.#state;
    this.#state = state;
    let hasMoved = state.cast.length !== Object.keys(this.placements).length;
    for (const { name, position, heading } of state.cast) {
      const member = this.#members.get(name);
      if (!member || (member.placement && !differ(member.placement, { position, heading }))) continue;
      hasMoved = true;
      member.placement = { position, heading };
      if (this.#arranges) member.stand?.move(member.placement, this.#unit);
    }
    if (hasMoved) this.emit("placements", this.placements);
    if (state.speaking !== before.speaking) this.emit("turn", state.speaking);
    if (before.busy && !state.busy) this.emit("finished", undefined);
  }

  async #end(): Promise<void> {
    if (this.#ended) return;
    this.#ended = true;
    for (const stop of this.#stopListening) stop();
    this.emit("end", undefined);
    await Promise.all([...this.#members.keys()].map((name) => this.#dismiss(name)));
  }

  #member(name: string): Member {
    const member = this.#members.get(name);
    if (member) return member;
    throw new GesturaError({ message: `the scene has no character "${name}"` });
  }

  async #command<Type extends keyof SceneCommands>(
    type: Type,
    fields: SceneCommands[Type]["takes"],
  ): Promise<SceneCommands[Type]["answers"]> {
    if (this.#ended)
      throw new GesturaError({ message: "the scene has ended: it was closed or replaced, or its engine has gone" });
    // With `scene`, a command is the scene's, and takes and answers what SceneCommands says.
    const request: object = { ...fields, scene: this.name };
    const answer: object = await this.#host.transport.command(type as "remove", request);
    for (const warning of (answer as Partial<Warned>).warnings ?? []) this.#host.warn(warning);
    return answer;
  }
}
