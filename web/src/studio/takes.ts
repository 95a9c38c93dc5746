import { Emitter } from "../../client/emitter";
import type { Learned, LearnRequest } from "../../client/own_pack";
import { GesturaError } from "../../client/protocol";
import { byId } from "../dom";
import { attempt, notify, onPress } from "./notices";
import type { Preview } from "./preview";
import { ask } from "./question";
import type { Server } from "./server";

const handShapes =
  "loose relaxed open spread flat pressed cup curl fist claw point hook thumb pinch ring gap purse one two three four five";

/** The form's fields, which bear the names of `/pack/learn`'s keys. Those left empty are left out. */
function requestOf(form: HTMLFormElement): LearnRequest {
  const fields = [...form.querySelectorAll<HTMLInputElement | HTMLSelectElement>("[name]")];
  const entries = fields.map(({ name, type, value, checked }: Partial<HTMLInputElement>) => {
    const text = value?.trim();
    if (type === "checkbox") return [name, checked];
    if (!text) return [name, undefined];
    if (name === "words") return [name, text.split(/\s*,\s*/).filter(Boolean)];
    return [name, type === "number" ? Number(text) : text];
  });
  return Object.fromEntries(entries) as LearnRequest;
}

export function captionOfTake(name: string): string {
  return name.replace(/^take-|\.jsonl$/g, "");
}

/** What was recorded, to review and to save as gestures. */
export class Takes extends Emitter<{ learned: string }> {
  readonly #server: Server;
  readonly #preview: Preview;
  readonly #form = byId("learn", HTMLFormElement);
  readonly #choice = byId("take", HTMLSelectElement);

  constructor(server: Server, preview: Preview) {
    super();
    this.#server = server;
    this.#preview = preview;
    byId("hand-shape").append(
      ...handShapes.split(" ").map((shape, index) => new Option(shape, index ? shape : "")),
    );
    onPress("review", "The take cannot be shown", () => this.#review());
    onPress("delete-take", "The take was not deleted", () => this.#delete());
    this.#choice.onchange = () => {
      attempt("The take cannot be shown", () => this.#review());
    };
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      attempt("The gesture was not saved", () => this.#learn(), byId("save-gesture"));
    };
  }

  /** Chooses `take` if it is there, and otherwise the last. */
  async list(take = this.#choice.value): Promise<void> {
    const takes = await this.#server.connection.pack.takes();
    this.#choice.replaceChildren(
      ...takes.map((name) => new Option(captionOfTake(name), name)),
    );
    this.#choice.selectedIndex = takes.includes(take) ? takes.indexOf(take) : takes.length - 1;
    this.#form.hidden = takes.length === 0;
  }

  async open(take: string): Promise<void> {
    await this.list(take);
    this.#form.scrollIntoView({ block: "nearest" });
    await this.#review();
  }

  #review(): Promise<void> {
    const take = this.#choice.value;
    return this.#preview.open({ title: take, source: { take }, plain: true });
  }

  async #delete(): Promise<void> {
    const take = this.#choice.value;
    if (!(await ask(`Delete ${take} for good? Gestures that were saved from it stay.`, "Delete"))) return;
    await this.#server.connection.pack.deleteTake(take);
    this.#preview.closeUnlessScript();
    await this.list();
  }

  /** Nothing if that would replace gestures, and the user keeps them. */
  async #save(request: LearnRequest): Promise<Learned | undefined> {
    try {
      return await this.#server.connection.pack.learn(request);
    } catch (error) {
      if (!(error instanceof GesturaError && error.status === 409)) throw error;
      if (!(await ask(`In your pack, ${error.message}. To keep both, choose another lexeme.`, "Replace")))
        return undefined;
      return this.#server.connection.pack.learn({ ...request, replace: true });
    }
  }

  async #learn(): Promise<void> {
    const saved = await this.#save(requestOf(this.#form));
    if (!saved) return;
    const { learned, warnings } = saved;
    const lexemes = learned.map(({ lexeme }) => lexeme);
    const lines = [`Saved in your pack: ${lexemes.join(", ")}`, ...warnings.map(({ message }) => message)];
    notify(warnings.length > 0 ? "warning" : "done", lines.join("\n"));
    const take = this.#choice.value;
    this.#form.reset();
    this.#choice.value = take;
    if (lexemes[0]) this.emit("learned", lexemes[0]);
  }
}
