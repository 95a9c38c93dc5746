/** The clock of a recording, in seconds. It fires "change" whenever its state does. */
export class Playback extends EventTarget {
  #time = 0;
  #playing = false;
  #looping = true;
  #speed = 1;

  constructor(
    readonly duration: number,
    readonly frameTime: number,
  ) {
    super();
  }

  get time(): number {
    return this.#time;
  }

  get playing(): boolean {
    return this.#playing;
  }

  set playing(playing: boolean) {
    if (playing && this.#time >= this.duration) this.#time = 0;
    this.#playing = playing && this.duration > 0;
    this.#changed();
  }

  get looping(): boolean {
    return this.#looping;
  }

  set looping(looping: boolean) {
    this.#looping = looping;
    this.#changed();
  }

  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    this.#speed = speed;
    this.#changed();
  }

  /** Goes to `time` and pauses there. */
  seek(time: number): void {
    this.#time = Math.min(Math.max(time, 0), this.duration);
    this.playing = false;
  }

  step(frames: number): void {
    this.seek((Math.round(this.#time / this.frameTime) + frames) * this.frameTime);
  }

  /** Lets `seconds` of real time pass. */
  advance(seconds: number): void {
    if (!this.#playing) return;
    const time = this.#time + seconds * this.#speed;
    this.#playing = this.#looping || time < this.duration;
    this.#time = this.#playing ? time % this.duration : this.duration;
    this.#changed();
  }

  /** Calls `listener` now and after every change. */
  watch(listener: () => void): void {
    this.addEventListener("change", listener);
    listener();
  }

  #changed(): void {
    this.dispatchEvent(new Event("change"));
  }
}
