import type { Connection } from "../../client/connection";
import { Emitter } from "../../client/emitter";
import type { CharacterSetup, Rig, Style, Warned } from "../../client/protocol";
import { byId } from "../dom";
import { Figure } from "./figure";
import { messageOf, notify } from "./notices";
import { isRecording } from "./recordings";
import { isScreenplay } from "./screenplay";
import { character, characterOn, type Server } from "./server";

function curtain(text: string): void {
  byId("curtain").textContent = text;
}

function pathOf(rig: string): string {
  return `rigs/${encodeURIComponent(rig)}`;
}

async function rigsOn(connection: Connection): Promise<string[]> {
  return (await connection.json<{ rigs: string[] }>("GET", "rigs")).rigs;
}

/** Keeps a figure of the live character's rig, and lets the user swap that rig. */
export class Cast extends Emitter<{ change: undefined }> {
  readonly #server: Server;
  readonly #style: () => Style;
  readonly #choice = byId("rig", HTMLSelectElement);
  /** What was opened in this page, for a server that has lost it. */
  readonly #files = new Map<string, Blob>();
  #rig?: Rig;
  /** As this page last gave it to the live character. */
  #speaker: CharacterSetup = {};
  #figure?: Figure;
  #adoption?: Promise<void>;
  #swaps = Promise.resolve();
  /** The figure last asked for, so that one that was tried before a swap is not loaded again after it. */
  #loaded?: { key: string; figure: Promise<Figure> };

  constructor(server: Server, style: () => Style) {
    super();
    this.#server = server;
    this.#style = style;
    server.on("connected", (connection) => {
      this.#loaded = undefined;
      let known: number | undefined;
      connection.on("character", ({ id, rig }) => {
        if (id === known) this.emit("change", undefined); // Of its pack alone.
        else this.#adoption = this.#adopt(connection, rig);
        known = id;
      });
    });
    this.#choice.onchange = () => {
      const name = this.#choice.value;
      this.#swap(name, async (connection) => this.#load(connection, await this.#obtain(connection, name)));
    };
    this.#listenForFiles();
  }

  /** None while the model of a new rig is on its way. */
  get figure(): Figure | undefined {
    return this.#figure;
  }

  /** Waits for a model that is on its way, and throws if there is no character to show. */
  async ready(): Promise<Figure> {
    for (let awaited; awaited !== this.#adoption;) await (awaited = this.#adoption);
    if (this.#figure) return this.#figure;
    throw new Error("there is no character yet");
  }

  /** A speaker is fixed when a character is made, so this makes the live one anew. */
  async giveSpeaker(speaker: CharacterSetup): Promise<void> {
    const rig = this.#rig?.name ?? "default";
    await this.#server.connection.command("create", { character, rig, ...this.#style(), ...speaker });
    this.#speaker = speaker;
  }

  async restore(connection: Connection): Promise<boolean> {
    const name = this.#rig?.name ?? "default";
    if (name === "default" && !this.#speaker.speaker) return false;
    const { rig } = await characterOn(connection);
    if (rig.name !== "default") return false; // Another tab or program was quicker.
    await this.#obtain(connection, name);
    await connection.command("create", { character, rig: name, ...this.#speaker });
    return true;
  }

  /** The names of the rigs that can be had. */
  async rigs(connection = this.#server.connection): Promise<string[]> {
    return [...new Set([...(await rigsOn(connection)), ...this.#files.keys()])];
  }

  /** Sends the server any of these rigs that it has lost. */
  async provide(names: string[]): Promise<void> {
    for (const name of new Set(names)) await this.#obtain(this.#server.connection, name);
  }

  /** Makes a file one of the rigs, and leaves the live character as it is. */
  async add(file: File): Promise<void> {
    await this.#keep(this.#server.connection, file);
    await this.#list(this.#server.connection);
  }

  /** The server's rig of that name, which it is sent again if need be. */
  async #obtain(connection: Connection, name: string): Promise<Rig> {
    if ((await rigsOn(connection)).includes(name)) return connection.json("GET", pathOf(name));
    const file = this.#files.get(name);
    if (!file) throw new Error(`this page does not hold ${name}; open it again`);
    return connection.putRig(name, file);
  }

  #load(connection: Connection, rig: Rig): Promise<Figure> {
    const key = `${rig.revision} ${rig.name}`;
    if (this.#loaded?.key !== key) {
      this.#loaded = { key, figure: connection.model(rig.name).then((glb) => Figure.load(rig, glb)) };
    }
    return this.#loaded.figure;
  }

  async #adopt(connection: Connection, rig: Rig): Promise<void> {
    this.#rig = rig;
    this.#figure = undefined;
    curtain("Loading the character…");
    this.emit("change", undefined);
    try {
      await this.#list(connection);
      const figure = await this.#load(connection, rig);
      if (rig !== this.#rig) return;
      this.#figure = figure;
      curtain("");
      this.emit("change", undefined);
    } catch (error) {
      if (rig === this.#rig) curtain(`${rig.name} cannot be shown: ${messageOf(error)}`);
    }
  }

  async #list(connection: Connection): Promise<void> {
    const rigs = await this.rigs(connection);
    this.#choice.replaceChildren(
      ...rigs.map((name) => new Option(name === "default" ? "Default" : name, name)),
    );
    this.#choice.value = this.#rig?.name ?? "";
  }

  /** The live character changes only once both the server and the browser have read the rig. */
  #swap(name: string, read: (connection: Connection) => Promise<unknown>): void {
    const swap = async () => {
      byId("open").ariaBusy = "true";
      try {
        const { connection } = this.#server;
        await read(connection);
        await connection.command("create", { character, rig: name, ...this.#style(), ...this.#speaker });
      } catch (error) {
        this.#choice.value = this.#rig?.name ?? "";
        notify("error", `${name} cannot be used: ${messageOf(error).replace(`${name}: `, "")}`);
      }
      byId("open").ariaBusy = null;
    };
    this.#swaps = this.#swaps.then(swap);
  }

  /** It leaves nothing on the server unless the browser can show it. */
  async #upload(connection: Connection, name: string, file: Blob): Promise<Rig & Warned> {
    const rig = await connection.putRig(name, file);
    await this.#load(connection, rig).catch(async (error: unknown) => {
      await connection.removeRig(name);
      throw error;
    });
    return rig;
  }

  /** Under another name, since an upload replaces its namesake at once, on every character that has it. */
  async #tryOut(connection: Connection, name: string, file: Blob): Promise<void> {
    const trial = `trial-${Math.random().toString(36).slice(2)}${/\.\w+$/.exec(name)?.[0] ?? ""}`;
    await this.#upload(connection, trial, file).catch((error: unknown) => {
      throw new Error(messageOf(error).replaceAll(trial, () => name));
    });
    await connection.removeRig(trial);
  }

  #open(file?: File): void {
    if (!file) return;
    this.#swap(file.name, (connection) => this.#keep(connection, file));
  }

  async #keep(connection: Connection, file: File): Promise<void> {
    const { name } = file;
    const copy = new Blob([await file.arrayBuffer()]); // A File cannot be read once it has changed on disk.
    if ((await rigsOn(connection)).includes(name)) await this.#tryOut(connection, name, copy);
    const rig = await this.#upload(connection, name, copy);
    this.#files.set(name, copy);
    const remarks = new Set([...rig.warnings.map(({ message }) => message), ...rig.doubts]);
    if (remarks.size > 0) notify("warning", [`About ${name}:`, ...remarks].join("\n"));
  }

  #listenForFiles(): void {
    const [chooser, target] = [byId("file", HTMLInputElement), byId("drop")];
    byId("open").onclick = () => {
      chooser.click();
    };
    chooser.onchange = () => {
      this.#open(chooser.files?.[0]);
      chooser.value = "";
    };
    const onFileDrag = (type: "dragover" | "drop", act: (files: FileList) => void) => {
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        act(event.dataTransfer.files);
      });
    };
    onFileDrag("dragover", () => (target.hidden = false));
    onFileDrag("drop", (files) => {
      target.hidden = true;
      if (files[0] && !isRecording(files[0]) && !isScreenplay(files[0])) this.#open(files[0]);
    });
    target.ondragleave = () => (target.hidden = true);
  }
}
