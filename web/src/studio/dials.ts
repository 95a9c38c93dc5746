import styles from "../../../packs/styles.json";
import { Emitter } from "../../client/emitter";
import type { Style } from "../../client/protocol";
import { box, byId, element } from "../dom";
import { saveDraft, savedDraft } from "./draft";
import { notify } from "./notices";

type Values = Partial<Record<string, number>>;

/** Each dial's name, and its qualities at -1 and 1. */
const poles = {
  effort: [
    ["space", "Indirect", "Direct"],
    ["weight", "Light", "Strong"],
    ["time", "Sustained", "Sudden"],
    ["flow", "Free", "Bound"],
  ],
  shape: [
    ["horizontal", "Enclosing", "Spreading"],
    ["vertical", "Sinking", "Rising"],
    ["sagittal", "Retreating", "Advancing"],
    ["reach", "Shrinking", "Growing"],
  ],
} as const;

function capitalised(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

const dialNames: string[] = Object.values(poles).flatMap((dials) => dials.map(([name]) => name));

/** Each `name=value`, but for dials at zero. */
function pairsOf({ effort = "", shape = "" }: Style): [name: string, value: number][] {
  const pairs = [...`${effort} ${shape}`.matchAll(/([\w.]+)=(\S+)/g)];
  return pairs
    .map(([, name = "", value]): [string, number] => [name, Number(value)])
    .filter(([name, value]) => value !== 0 || !dialNames.includes(name.replace(/^\w+\./, "")));
}

function valuesOf(style: Style): Values {
  return Object.fromEntries(pairsOf(style).filter(([name]) => dialNames.includes(name)));
}

export function isNeutral(style: Style): boolean {
  return pairsOf(style).length === 0;
}

function areAlike(a: Values, b: Values): boolean {
  return dialNames.every((name) => (a[name] ?? 0) === (b[name] ?? 0));
}

/** It names every dial, since the server adds a request's style to the character's. */
function styleOf(values: Values): Required<Style> {
  const text = (kind: keyof Style) => poles[kind].map(([name]) => `${name}=${values[name] ?? 0}`).join(" ");
  return { effort: text("effort"), shape: text("shape") };
}

export const neutralStyle = styleOf({});

/** The sliders and presets of Effort and Shape. A `change` that is the user's is an `input` too. */
export class Dials extends Emitter<{ change: undefined; input: undefined }> {
  #values: Values = {};
  readonly #beyond = element("p", { id: "beyond-dials", className: "note", hidden: true });
  readonly #updates: (() => void)[] = [];
  readonly #presets = Object.entries<Style>({ ...styles.presets, ...styles.moods });

  constructor() {
    super();
    const section = (title: string, content: HTMLElement[]) =>
      element("section", { ariaLabel: title }, element("h2", {}, title), ...content);
    const sliders = (kind: keyof Style) =>
      poles[kind].map(([name, low, high]) => this.#slider(name, low, high));
    byId("style").append(
      this.#beyond,
      section("Effort", sliders("effort")),
      section("Shape", sliders("shape")),
      section("Presets", [
        box("presets", ...this.#presets.map(([name, style]) => this.#preset(name, style))),
      ]),
    );
    this.#show();
  }

  get style(): Required<Style> {
    return styleOf(this.#values);
  }

  /** Of the preset that the sliders stand at, if any. */
  get name(): string {
    return this.#nameOf(this.#values);
  }

  /** Shows a style that is in force, and in words what no slider can. */
  follow(style: Style): void {
    const beyond = pairsOf(style).filter(([name]) => !dialNames.includes(name));
    this.#beyond.hidden = beyond.length === 0;
    this.#beyond.textContent = `Live, until a slider moves: ${beyond.map((pair) => pair.join("=")).join(" ")}`;
    if (areAlike(valuesOf(style), this.#values)) return;
    this.#values = valuesOf(style);
    this.#show();
    this.emit("change", undefined);
  }

  /** Offers to put the sliders back where the user last left them. */
  offerKept(): void {
    const kept = savedDraft().dials ?? {};
    if (areAlike(kept, this.#values)) return;
    const use = () => {
      this.#set(kept);
    };
    notify("done", `The live character is ${this.name}. Your last style was ${this.#nameOf(kept)}.`, {
      action: ["Use it", use],
    });
  }

  #nameOf(values: Values): string {
    return capitalised(this.#presets.find(([, style]) => areAlike(valuesOf(style), values))?.[0] ?? "custom");
  }

  #set(values: Values): void {
    this.#values = values;
    saveDraft({ dials: values });
    this.#show();
    this.emit("change", undefined);
    this.emit("input", undefined);
  }

  #show(): void {
    for (const update of this.#updates) update();
  }

  #slider(name: string, low: string, high: string): HTMLElement {
    const title = "Double-click to reset";
    const input = element("input", { type: "range", min: "-1", max: "1", step: "0.05", title });
    input.ariaLabel = `${capitalised(name)}, from ${low} to ${high}`;
    const set = (value: number) => {
      this.#set({ ...this.#values, [name]: value });
    };
    input.oninput = () => {
      set(input.valueAsNumber);
    };
    input.ondblclick = () => {
      set(0);
    };
    const number = element("span");
    const caption = element("b", {}, capitalised(name), number);
    const dial = box("dial", element("span", {}, low), caption, element("span", {}, high), input);
    this.#updates.push(() => {
      const value = this.#values[name] ?? 0;
      input.valueAsNumber = value;
      number.textContent = value === 0 ? "" : ` ${value > 0 ? "+" : "−"}${+Math.abs(value).toFixed(2)}`;
      dial.style.setProperty("--value", `${value}`);
      dial.dataset.sign = `${Math.sign(value)}`;
    });
    return dial;
  }

  #preset(name: string, style: Style): HTMLElement {
    const preset = element("button", { title: Object.values(style).join(" ") }, capitalised(name));
    preset.onclick = () => {
      this.#set(valuesOf(style));
    };
    this.#updates.push(() => (preset.ariaPressed = `${this.name === capitalised(name)}`));
    return preset;
  }
}
