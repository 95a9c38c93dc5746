import { Emitter } from "../../client/emitter";
import { byId } from "../dom";

const names = ["script", "lexicon", "capture", "speaker", "scene"] as const;
type Name = (typeof names)[number];

/** The tools at the side, of which one is open. */
export class Tabs extends Emitter<{ open: Name }> {
  #current: Name = "script";

  constructor() {
    super();
    names.forEach((name, index) => {
      const tab = byId(`${name}-tab`);
      tab.onclick = () => {
        this.open(name);
      };
      tab.onkeydown = (event) => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
        const next = step && names.at((index + step) % names.length);
        if (!next) return;
        event.preventDefault();
        this.open(next);
        byId(`${next}-tab`).focus();
      };
    });
    this.open(this.#current);
  }

  get current(): Name {
    return this.#current;
  }

  open(opened: Name): void {
    this.#current = opened;
    for (const name of names) {
      const isOpen = name === opened;
      Object.assign(byId(`${name}-tab`), { ariaSelected: `${isOpen}`, tabIndex: isOpen ? 0 : -1 });
      byId(name).hidden = !isOpen;
    }
    this.emit("open", opened);
  }
}
