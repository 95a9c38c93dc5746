import { Emitter } from "../../client/emitter";
import type { LexiconEntry } from "../../client/protocol";
import { byId, element } from "../dom";
import type { GestureRequest } from "./insertion";
import { attempt, notify, onPress } from "./notices";
import type { Preview, Subject } from "./preview";
import { ask } from "./question";
import type { Server } from "./server";
import type { SyncEditor } from "./sync";

const handNames = { LEFT_HAND: "Left", RIGHT_HAND: "Right", BOTH_HANDS: "Both" };

function titleOf({ lexeme, type }: LexiconEntry): string {
  return `${lexeme} ${type}`.trim();
}

function requestOf({ lexeme, type }: LexiconEntry, mode?: string): GestureRequest {
  return { lexeme, type: type || undefined, mode };
}

function subjectOf(entry: LexiconEntry, mode?: string): Subject {
  const gesture = { kind: "gesture", ...requestOf(entry, mode) };
  return { title: titleOf(entry), source: { script: JSON.stringify({ version: 1, behaviors: [gesture] }) } };
}

/** The gestures on offer, to search and to play. */
export class Lexicon extends Emitter<{ insert: GestureRequest }> {
  readonly #server: Server;
  readonly #preview: Preview;
  readonly #search = byId("search", HTMLInputElement);
  readonly #list = byId("gestures");
  #entries: LexiconEntry[] = [];
  #learned: string[] = [];
  #chosen?: { entry: LexiconEntry; hand?: string };

  constructor(server: Server, preview: Preview, syncEditor: SyncEditor) {
    super();
    this.#server = server;
    this.#preview = preview;
    server.on("connected", (connection) => {
      // This event also tells that the pack has changed.
      connection.on("character", () => {
        attempt("The lexicon cannot be listed", () => this.#fetch());
      });
    });
    this.#search.oninput = () => {
      this.#filter();
    };
    this.#search.onkeydown = this.#list.onkeydown = (event) => {
      this.#navigate(event);
    };
    for (const [value, name] of Object.entries(handNames)) {
      byId("hands").appendChild(element("button", { value }, name)).onclick = () => {
        if (this.#chosen) this.#choose(this.#chosen.entry, value);
      };
    }
    byId("insert").onclick = () => {
      if (this.#chosen) this.emit("insert", requestOf(this.#chosen.entry, this.#chosen.hand));
    };
    onPress("edit-sync", "The sync points cannot be edited", async () => {
      if (!this.#chosen) return;
      const { entry, hand } = this.#chosen;
      await syncEditor.edit(subjectOf(entry, hand), entry.motions);
    });
    onPress("delete-gesture", "The gesture was not deleted", () => this.#delete());
  }

  /** Lists the lexicon again, and plays `lexeme`. */
  async reveal(lexeme: string): Promise<void> {
    this.#search.value = "";
    await this.#fetch();
    const entry = this.#entries.find((one) => one.lexeme.toUpperCase() === lexeme.toUpperCase());
    if (entry) this.#choose(entry);
  }

  async #fetch(): Promise<void> {
    const { connection } = this.#server;
    this.#entries = await connection.gestures();
    this.#search.placeholder = `Search ${this.#entries.length} gestures`;
    this.#filter();
    this.#learned = (await connection.pack.contents()).learned;
    const before = this.#chosen;
    const entry = this.#entries.find((one) => before && titleOf(one) === titleOf(before.entry));
    this.#chosen = entry && { entry, hand: entry.hands.find((hand) => hand === before?.hand) };
    this.#describe();
  }

  async #delete(): Promise<void> {
    const lexeme = this.#chosen?.entry.lexeme;
    if (!lexeme || !(await ask(`Delete ${lexeme} from your pack for good?`, "Delete"))) return;
    this.#preview.closeUnlessScript();
    await this.#server.connection.pack.deleteGesture(lexeme);
    notify("done", `${lexeme} is deleted from your pack.`);
  }

  /** Those whose name matches come first. */
  #filter(): void {
    const query = this.#search.value.trim().toLowerCase();
    const has = (...texts: string[]) => {
      const text = texts.join(" ").toLowerCase();
      return query.split(/\s+/).every((word) => text.includes(word));
    };
    const items = this.#entries
      .filter((entry) => has(titleOf(entry), entry.description, ...entry.words, entry.pack))
      .sort((a, b) => Number(has(titleOf(b))) - Number(has(titleOf(a))))
      .map((entry) => this.#item(entry));
    const nothing = element("p", { className: "note" }, `No gesture matches “${query}”.`);
    this.#list.replaceChildren(...(items.length > 0 ? items : [nothing]));
    this.#markChosen();
  }

  #item(entry: LexiconEntry): HTMLElement {
    const item = element("button", { value: titleOf(entry) }, element("b", {}, titleOf(entry)));
    if (entry.pack !== "builtin") item.append(element("small", { className: "badge" }, entry.pack));
    item.append(element("span", {}, entry.description));
    item.onclick = () => {
      this.#choose(entry);
    };
    return item;
  }

  /** The list is one stop of the Tab key. */
  #markChosen(): void {
    const items = [...this.#list.querySelectorAll("button")];
    const chosen = items.find(({ value }) => this.#chosen && value === titleOf(this.#chosen.entry));
    for (const item of items) {
      item.ariaCurrent = `${item === chosen}`;
      item.tabIndex = item === (chosen ?? items[0]) ? 0 : -1;
    }
    chosen?.scrollIntoView({ block: "nearest" });
  }

  #navigate(event: KeyboardEvent): void {
    const items = [...this.#list.querySelectorAll("button")];
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === "Enter" && event.target === this.#search) items[0]?.click();
    if (!step) return;
    event.preventDefault();
    (items[items.findIndex((item) => item === event.target) + step] ?? this.#search).focus();
  }

  #choose(entry: LexiconEntry, hand?: string): void {
    this.#chosen = { entry, hand };
    this.#describe();
    this.#markChosen();
    attempt(`${titleOf(entry)} cannot be played`, () => this.#preview.open(subjectOf(entry, hand)));
  }

  #describe(): void {
    byId("chosen").hidden = !this.#chosen;
    if (!this.#chosen) return;
    const { entry, hand = entry.hands[0] } = this.#chosen;
    byId("chosen-name").textContent = titleOf(entry);
    byId("chosen-description").textContent = entry.description;
    byId("chosen-words").textContent =
      entry.words.length > 0 ? `On the words: ${entry.words.join(", ")}` : "";
    byId("delete-gesture").hidden = !this.#learned.includes(entry.lexeme);
    for (const choice of byId("hands").querySelectorAll("button")) {
      choice.disabled = !entry.hands.includes(choice.value);
      choice.ariaPressed = `${choice.value === hand}`;
    }
  }
}
