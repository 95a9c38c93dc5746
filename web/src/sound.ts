import { fromBase64 } from "../client/base64";
import type { Playback } from "./playback";

/** Seconds. The picture catches up a smaller gap gently, since some browsers report the time coarsely. */
const gapToJump = 0.1;

/** Gives `element` a file in base64, or silence, and frees the one before. */
export function loadSound(element: HTMLAudioElement, base64?: string, type = "audio/wav"): void {
  URL.revokeObjectURL(element.src);
  if (base64) element.src = URL.createObjectURL(new Blob([fromBase64(base64)], { type }));
  else element.removeAttribute("src");
  element.load();
}

/** `onBlocked` is called if the browser wants a click before it will play sound. */
export function playFrom(element: HTMLAudioElement, time: number, onBlocked: () => void): void {
  element.currentTime = time;
  element.play().catch((error: unknown) => {
    if (error instanceof DOMException && error.name === "NotAllowedError") onBlocked();
  });
}

/** Sound that follows a playback. While it plays, its clock leads. */
export class Sound {
  readonly element = new Audio();
  readonly #playback: Playback;
  /** The playback's time when it was last seen playing. */
  #playedTo?: number;
  #base64?: string;
  #lead = 0;

  constructor(playback: Playback, onBlocked: () => void) {
    this.#playback = playback;
    this.element.onpause = () => {
      // By a media key, or by headphones that were pulled out.
      if (this.#base64 && this.element.paused && !this.element.ended && playback.playing)
        playback.playing = false;
    };
    playback.watch(() => {
      this.#follow(onBlocked);
    });
  }

  /** The file has `lead` seconds before the playback's time 0. The same one again plays on without a break. */
  load(base64?: string, type?: string, lead = 0): void {
    if (base64 === this.#base64) return;
    this.#base64 = base64;
    this.#lead = lead;
    this.#playedTo = undefined;
    loadSound(this.element, base64, type);
  }

  /** The real time that the playback should take to have passed, when the display says `seconds`. */
  paced(seconds: number): number {
    const { paused, ended, currentTime, duration } = this.element;
    const gap = (currentTime - this.#lead - this.#playback.time) / this.#playback.speed - seconds;
    if (ended) return seconds + Math.max(gap, 0);
    if (paused || this.#playback.time + this.#lead >= duration) return seconds;
    return Math.max(0, seconds + (Math.abs(gap) > gapToJump ? gap : gap / 4));
  }

  #follow(onBlocked: () => void): void {
    const { playing, time, speed } = this.#playback;
    const starts = playing && (this.#playedTo === undefined || time < this.#playedTo);
    this.#playedTo = playing ? time : undefined;
    if (this.element.playbackRate !== speed) this.element.playbackRate = speed;
    if (!playing) this.element.pause();
    if (!starts || !this.#base64 || time + this.#lead >= this.element.duration) return;
    playFrom(this.element, time + this.#lead, () => {
      this.#playback.seek(time);
      onBlocked();
    });
  }
}
