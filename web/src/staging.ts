import { box, button, element } from "./dom";
import type { Span } from "./plan";
import type { Angle, Viewer } from "./viewer";

/** It lasts until the next. */
interface Cut extends Angle {
  start: number;
}

interface Subtitle extends Span {
  /** Empty outside a cast. */
  speaker: string;
  text: string;
}

/** How the file's writer would have the performance shown. */
export interface Staging {
  wide: boolean;
  /** sRGB and opacity, each from 0 to 1, in place of the floor. */
  background?: [red: number, green: number, blue: number, opacity: number];
  subtitles: Subtitle[];
  /** Only a cast has any. The first is the wide shot. */
  cuts: Cut[];
}

export function paintBackground(stage: HTMLElement, viewer: Viewer, { background }: Staging): void {
  if (!background) return;
  const [red, green, blue, opacity] = background;
  viewer.hideFloor();
  stage.style.background = `color(srgb ${red} ${green} ${blue} / ${opacity})`;
  if (opacity === 0) document.body.style.background = document.documentElement.style.background = "none";
}

/** Points the viewer at a cast, until the user takes the camera. */
export class Director {
  readonly buttons = {
    cuts: button("Cut to whoever speaks (1)", "Cuts", () => {
      this.choose("cuts");
    }),
    wide: button("Show everybody (2)", "Wide", () => {
      this.choose("wide");
    }),
  };
  readonly #viewer: Viewer;
  readonly #cuts: Cut[];
  #mode?: "cuts" | "wide";
  #time = 0;
  #shown?: Cut;

  constructor(viewer: Viewer, { cuts, wide }: Staging) {
    this.#viewer = viewer;
    this.#cuts = cuts;
    viewer.onOrbit(() => {
      this.choose(undefined);
    });
    this.choose(wide ? "wide" : "cuts");
  }

  choose(mode: "cuts" | "wide" | undefined): void {
    this.#mode = mode;
    this.#shown = undefined;
    for (const [name, one] of Object.entries(this.buttons)) one.ariaPressed = `${name === mode}`;
    this.show(this.#time);
  }

  show(time: number): void {
    this.#time = time;
    if (!this.#mode) return;
    const cut = this.#cuts.filter(({ start }) => start <= time).at(this.#mode === "wide" ? 0 : -1);
    if (cut && cut !== this.#shown) this.#viewer.film(cut);
    this.#shown = cut;
  }
}

/** What is being said, over the picture. */
export class Subtitles {
  readonly root = box("subtitles");
  readonly button = button("Subtitles (C)", "CC", () => {
    this.toggle();
  });
  readonly #all: Subtitle[];
  #shown: Subtitle[] = [];

  constructor(all: Subtitle[], visible: boolean) {
    this.#all = all;
    this.toggle(visible);
  }

  toggle(visible = this.button.ariaPressed !== "true"): void {
    this.root.hidden = !visible;
    this.button.ariaPressed = `${visible}`;
  }

  show(time: number): void {
    const now = this.#all.filter(({ start, end }) => start <= time && time < end);
    if (now.length === this.#shown.length && now.every((one, index) => one === this.#shown[index])) return;
    this.#shown = now;
    const rows = now.map(({ speaker, text }) =>
      element("p", { dir: "auto" }, ...(speaker ? [element("b", {}, `${speaker}: `)] : []), text),
    );
    this.root.replaceChildren(...rows);
  }
}
