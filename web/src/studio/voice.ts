import type { Sound } from "../../client/protocol";
import type { Span } from "../plan";
import { loadSound, playFrom } from "../sound";
import { onRestart, type Server } from "./server";

const mostDrift = 0.3; // Seconds.

/** Plays the live character's speech by the character's clock. */
export class Voice {
  readonly #lines = new Map<Sound["id"], Span & { element: HTMLAudioElement }>();
  readonly #onBlocked: () => void;

  /** `onBlocked` is called if the browser wants a click before it will play sound. */
  constructor(server: Server, onBlocked: () => void) {
    this.#onBlocked = onBlocked;
    const hush = () => {
      this.keepUp(Infinity, false);
    };
    server.on("lost", hush);
    server.on("connected", (connection) => {
      onRestart(connection, hush);
      connection.on("sound", ({ id, start, end, wav }) => {
        const element = this.#lines.get(id)?.element ?? document.body.appendChild(new Audio());
        if (wav) loadSound(element, wav);
        this.#lines.set(id, { start, end, element });
      });
    });
  }

  keepUp(now: number, audible: boolean): void {
    for (const [id, { start, end, element }] of this.#lines) {
      const position = now - start;
      if (now >= end) {
        loadSound(element);
        element.remove();
        this.#lines.delete(id);
      } else if (position < 0 || !audible) {
        element.pause();
      } else if (position < element.duration) {
        const isLost = element.paused ? !element.ended : Math.abs(element.currentTime - position) > mostDrift;
        if (isLost && !element.seeking) playFrom(element, position, this.#onBlocked);
      }
    }
  }
}
