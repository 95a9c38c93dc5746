import type { Problem } from "../../client/protocol";
import { button, byId, element } from "../dom";
import { examples, welcome } from "./examples";
import type { Edit, GestureRequest } from "./insertion";
import { insertion, type Language, languageOf } from "./languages";
import { notify } from "./notices";
import { type KeptScript, Scripts } from "./scripts";

/** The script as it was at one time. */
export interface Snapshot {
  script: string;
  /** Replaces the problems shown, unless there is a later snapshot. */
  report: (kind: "error" | "warning", problems: Problem[]) => void;
}

/** A problem's message, without the place that it begins with. */
export function causeOf({ message }: Problem): string {
  return message.replace(/^(script|screenplay)(:\d+)*: /, "");
}

function optionOf({ script, time }: KeptScript): HTMLOptionElement {
  const when = new Date(time).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" });
  return new Option(`${script.trim().replace(/\s+/g, " ").slice(0, 40)} · ${when}`, script);
}

function rowOf(line: string, { tokens }: Language): HTMLElement {
  const parts = line.split(tokens).map((part, index) => {
    const className = part.startsWith("<!--") ? "comment" : part.startsWith('"') ? "value" : "tag";
    return index % 2 === 0 ? part : element("span", { className }, part);
  });
  return element("div", {}, ...parts);
}

/** The script: a text area over a coloured copy with a row for each line, which bears that line's problems. */
export class Editor {
  readonly #text = byId("text", HTMLTextAreaElement);
  readonly #scripts = new Scripts();
  readonly #drafts = element("optgroup", { label: "Your drafts" });
  #language?: Language;
  #rows: HTMLElement[] = [];
  #snapshot?: Snapshot;
  #isKept = true;

  constructor() {
    this.#text.value = this.#scripts.latest ?? welcome;
    this.#copy();
    this.#text.oninput = () => {
      this.#edited();
    };
    const choice = byId("examples", HTMLSelectElement);
    const options = Object.entries(examples).map(([name, script]) => new Option(name, script));
    choice.append(element("optgroup", { label: "Examples" }, ...options), this.#drafts);
    choice.onchange = () => {
      const [before, chosen] = [this.script, choice.value];
      choice.value = "";
      this.#replace(chosen);
      if (!before.trim() || Object.values(examples).includes(before)) return;
      const undo = () => {
        this.#replace(before);
      };
      notify("done", "Your script is kept in the same menu, under “Your drafts”.", {
        action: ["Undo", undo],
      });
    };
    addEventListener("storage", () => {
      this.#listDrafts();
    });
    this.#listDrafts();
  }

  get script(): string {
    return this.#text.value;
  }

  /** Its problems find their lines however the script is edited meanwhile. */
  snapshot(): Snapshot {
    const rows = this.#rows;
    const snapshot: Snapshot = {
      script: this.script,
      report: (kind, problems) => {
        if (snapshot === this.#snapshot) this.#report(rows, kind, problems);
      },
    };
    return (this.#snapshot = snapshot);
  }

  /** By the caret, in the script's own language. */
  insert(gesture: GestureRequest): void {
    this.#apply(insertion(this.script, this.#text.selectionEnd, gesture));
  }

  #report(rows: HTMLElement[], kind: "error" | "warning", problems: Problem[]): void {
    for (const row of this.#rows) row.className = "";
    const items = problems.map(({ message, line }) => {
      const item = element("li", { className: kind });
      // The end of the input may count as a line of its own.
      const row = line ? (rows[line - 1] ?? rows.at(-1)) : undefined;
      if (line && row) {
        row.className = kind;
        item.append(
          button(`Go to line ${line}`, `Line ${line}`, () => {
            this.#select(row.isConnected ? this.#rows.indexOf(row) : line - 1);
          }),
        );
      }
      item.append(element("span", {}, causeOf({ message })));
      return item;
    });
    byId("problems").replaceChildren(...items);
    this.#text.ariaInvalid = `${kind === "error"}`;
    if (kind === "error") this.#rows.find((row) => row.className)?.scrollIntoView({ block: "nearest" });
  }

  #select(index: number): void {
    const lines = this.#text.value.split("\n");
    const start = lines.slice(0, index).reduce((length, line) => length + line.length + 1, 0);
    this.#text.focus({ preventScroll: true });
    this.#text.setSelectionRange(start, start + (lines[index]?.length ?? 0));
    this.#rows[index]?.scrollIntoView({ block: "nearest" });
  }

  #listDrafts(): void {
    this.#drafts.replaceChildren(...this.#scripts.others.map(optionOf));
    this.#drafts.hidden = this.#drafts.childElementCount === 0;
  }

  /** As one step of the browser's own undo. */
  #apply({ at, text, length }: Required<Edit>): void {
    byId("script-tab").click();
    this.#text.focus({ preventScroll: true });
    this.#text.setSelectionRange(at, at + length);
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Every other way to edit clears that history.
    document.execCommand("insertText", false, text);
  }

  #replace(script: string): void {
    this.#scripts.setAside(this.script);
    this.#apply({ at: 0, text: script, length: this.script.length });
    this.#listDrafts();
    this.snapshot().report("warning", []);
  }

  #edited(): void {
    const isKept = this.#scripts.save(this.script);
    if (this.#isKept && !isKept)
      notify("error", "This browser will not keep your script; copy it before you leave.");
    this.#isKept = isKept;
    this.#copy();
  }

  /** Renews only the rows that differ, so that a mark moves with its line and goes when that is edited. */
  #copy(): void {
    const [rows, lines] = [this.#rows, this.#text.value.split("\n")];
    const language = languageOf(this.#text.value);
    const shared = language === this.#language ? Math.min(rows.length, lines.length) : 0;
    let [head, tail] = [0, 0];
    while (head < shared && rows[head]?.textContent === lines[head]) ++head;
    while (head + tail < shared && rows.at(-1 - tail)?.textContent === lines.at(-1 - tail)) ++tail;
    const fresh = lines.slice(head, lines.length - tail).map((line) => rowOf(line, language));
    const after = rows.slice(rows.length - tail);
    for (const row of rows.slice(head, rows.length - tail)) row.remove();
    for (const row of fresh) byId("lines").insertBefore(row, after[0] ?? null);
    this.#rows = [...rows.slice(0, head), ...fresh, ...after];
    this.#language = language;
    byId("language").textContent = language.name;
  }
}
