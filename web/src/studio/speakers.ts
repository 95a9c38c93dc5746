import { Emitter } from "../../client/emitter";
import type { CharacterSetup, SpeakerDial, SpeakerEntry } from "../../client/protocol";
import { byId, element } from "../dom";
import { saveDraft, savedDraft } from "./draft";
import { attempt } from "./notices";
import type { Server } from "./server";

/** A speaker of the packs, "none", or "" for the live character's own; with the dials that the user has moved. */
export interface Tuning {
  name: string;
  dials: Partial<Record<string, number>>;
}

function captionOf(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

/** Chooses the speaker of previews and exports, and tunes it. */
export class Speakers extends Emitter<{ change: undefined }> {
  readonly #server: Server;
  readonly #choice = byId("speaker-choice", HTMLSelectElement);
  #known: SpeakerEntry[] = [];
  #learned: string[] = [];
  #dials: SpeakerDial[] = [];
  #tuning: Tuning = { name: "", dials: {} };

  constructor(server: Server) {
    super();
    this.#server = server;
    server.on("connected", () => {
      attempt("The speakers cannot be listed", () => this.reload());
    });
    this.#choice.onchange = () => {
      this.#choose({ name: this.#choice.value, dials: {} });
    };
    byId("speaker-reset").onclick = () => {
      this.#choose({ name: this.#tuning.name, dials: {} });
    };
  }

  /** It names every dial, since the live character's own would count otherwise. */
  get setup(): CharacterSetup {
    if (!this.#tuning.name) return {};
    const dials = Object.entries(this.#values()).map(([name, value]) => [`speaker.${name}`, value] as const);
    return { speaker: this.#tuning.name, settings: Object.fromEntries(dials) };
  }

  /** Lists the server's speakers anew, and chooses `wanted` if it is among them. */
  async reload(wanted = savedDraft().speaker): Promise<void> {
    const { connection } = this.#server;
    const [{ speakers, dials }, pack] = await Promise.all([connection.speakers(), connection.pack.contents()]);
    [this.#known, this.#dials, this.#learned] = [speakers, dials, pack.speakers];
    const names = [...new Set(speakers.map(({ name }) => name))];
    this.#choice.replaceChildren(
      new Option("As the live character", ""),
      ...names.map((name) => new Option(captionOf(name), name)),
      new Option("None", "none"),
    );
    this.#choose(wanted && [...names, "none"].includes(wanted.name) ? wanted : { name: "", dials: {} });
  }

  get #chosen(): SpeakerEntry | undefined {
    return this.#known.find(({ name }) => name === this.#tuning.name);
  }

  #values(): Record<string, number> {
    const chosen = this.#chosen;
    if (!chosen) return {};
    return Object.fromEntries(this.#dials.map(({ name }) => [name, this.#tuning.dials[name] ?? Number(chosen[name])]));
  }

  #choose(tuning: Tuning): void {
    const differs = JSON.stringify(tuning) !== JSON.stringify(this.#tuning);
    this.#tuning = tuning;
    this.#choice.value = tuning.name;
    byId("speaker-description").textContent = this.#chosen?.description ?? "";
    byId("speaker-dials").replaceChildren(...(this.#chosen ? this.#dials.map((dial) => this.#slider(dial)) : []));
    byId("delete-speaker").hidden = !this.#learned.includes(tuning.name);
    byId("speaker-tuned").hidden = !this.#chosen;
    byId("speaker-live", HTMLButtonElement).disabled = !tuning.name;
    this.#showEntry();
    if (differs) this.#changed();
  }

  #changed(): void {
    saveDraft({ speaker: this.#tuning });
    this.emit("change", undefined);
  }

  #showEntry(): void {
    const entry = { name: "mine", posture: this.#chosen?.posture, ...this.#values() };
    byId("speaker-entry").textContent = JSON.stringify(entry, null, 1);
  }

  #slider({ name, least, most }: SpeakerDial): HTMLElement {
    const value = `${this.#values()[name]}`;
    const input = element("input", { type: "range", min: `${least}`, max: `${most}`, step: "0.01", value });
    input.ariaLabel = captionOf(name);
    const number = element("span", { className: "note" }, value);
    input.oninput = () => {
      this.#tuning.dials[name] = input.valueAsNumber;
      number.textContent = input.value;
      this.#showEntry();
      this.#changed();
    };
    return element("label", {}, captionOf(name), input, number);
  }
}
