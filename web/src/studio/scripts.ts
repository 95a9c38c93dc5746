import { saveDraft, savedDraft } from "./draft";
import { examples } from "./examples";
import { store, stored, storedKeys } from "./storage";

/** Each script has a key of its own, which only one tab writes. */
const prefix = "gestura-studio-script:";
const [shownKey, ownKey] = ["gestura-studio-shown", "gestura-studio-own"];
const mostKept = 50;

export interface KeptScript {
  key: string;
  script: string;
  /** As Date.now() gave it. */
  time: number;
}

function newKey(): string {
  return prefix + Math.random().toString(36).slice(2);
}

/** The newest first. */
function allKept(): KeptScript[] {
  return storedKeys("localStorage")
    .filter((key) => key.startsWith(prefix))
    .map((key) => ({ ...(stored("localStorage", key) as Partial<KeptScript>), key }))
    .filter((kept): kept is KeptScript => typeof kept.script === "string")
    .sort((a, b) => b.time - a.time);
}

/** Keeps the user's scripts in the browser, so that none is written over by another. */
export class Scripts {
  #key = (stored("sessionStorage", ownKey) as string | undefined) ?? newKey();

  constructor() {
    // A duplicated tab copies the session's storage, so the key lies there only between two loads.
    addEventListener("pageshow", () => store("sessionStorage", ownKey));
    addEventListener("pagehide", () => store("sessionStorage", ownKey, this.#key));
    const { script } = savedDraft();
    if (script && store("localStorage", newKey(), { script, time: Date.now() }))
      saveDraft({ script: undefined });
  }

  /** What this tab had before it was reloaded, or else what was last written in any. */
  get latest(): string | undefined {
    return (stored("sessionStorage", shownKey) as string | undefined) ?? allKept()[0]?.script;
  }

  /** All but the one being written here, each once. */
  get others(): KeptScript[] {
    const seen = new Set<string>();
    return allKept().filter(({ key, script }) => key !== this.#key && !seen.has(script) && seen.add(script));
  }

  /** False if the browser would not keep it. */
  save(script: string): boolean {
    store("sessionStorage", shownKey, script);
    if (!script.trim() || Object.values(examples).includes(script)) return true;
    if (stored("localStorage", this.#key) === undefined) {
      for (const { key } of allKept().slice(mostKept - 1)) store("localStorage", key);
    }
    return store("localStorage", this.#key, { script, time: Date.now() });
  }

  /** Keeps `script` as it is: what is saved next is another. */
  setAside(script: string): void {
    if (!this.others.some((other) => other.script === script)) this.save(script);
    this.#key = newKey();
  }
}
