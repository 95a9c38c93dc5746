import { element } from "../../dom";

/** Seconds. A faster video has frames left out. */
const shortestStep = 1 / 30;
/** Takes a seek past the rounding of a container's times, into the frame that begins there. */
const margin = 0.002;

const unreadable = "this browser cannot decode it. Convert it to MP4 with H.264, or to WebM.";

/** A video's frames, one by one, however long each is looked at. */
export class VideoFile {
  readonly video = element("video", { muted: true, playsInline: true, preload: "auto" });
  readonly #signal: AbortSignal;

  /** It holds the file until `signal` aborts. */
  static async open(file: Blob, signal: AbortSignal): Promise<VideoFile> {
    const opened = new VideoFile(signal);
    const { video } = opened;
    await opened.#until("loadeddata", () => (video.src = URL.createObjectURL(file)));
    if (video.videoWidth === 0) throw new Error(`it has no picture, or ${unreadable}`);
    // What a browser records has no length until its end has been sought.
    if (video.duration === Infinity) await opened.#seek(Number.MAX_SAFE_INTEGER);
    return opened;
  }

  private constructor(signal: AbortSignal) {
    this.#signal = signal;
    signal.addEventListener("abort", () => {
      URL.revokeObjectURL(this.video.src);
      this.video.removeAttribute("src");
      this.video.load();
    });
  }

  /** Gives each frame's own time, in seconds, while `video` shows it. */
  async *times(end: number): AsyncGenerator<number> {
    let last = -Infinity;
    for (let sought = margin; sought < end; ) {
      await this.#seek(sought);
      const { time, duration } = this.#shown();
      if (time > last && time < end) {
        yield (last = time);
        sought = Math.max(sought + margin, time + Math.max(duration, shortestStep) + margin);
      } else {
        sought += shortestStep / 2;
      }
    }
  }

  /** The duration is 0 where the browser does not tell it. */
  #shown(): { time: number; duration: number } {
    if (!("VideoFrame" in globalThis)) return { time: this.video.currentTime, duration: 0 };
    const frame = new VideoFrame(this.video);
    const { timestamp, duration } = frame;
    frame.close();
    return { time: timestamp / 1e6, duration: (duration ?? 0) / 1e6 };
  }

  #seek(time: number): Promise<void> {
    return this.#until("seeked", () => (this.video.currentTime = time));
  }

  #until(event: "loadeddata" | "seeked", cause: () => void): Promise<void> {
    this.#signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      this.video[`on${event}`] = () => {
        resolve();
      };
      this.video.onerror = this.video.onabort = () => {
        const where = `it is damaged at ${this.video.currentTime.toFixed(1)} s.`;
        reject(new Error(event === "seeked" ? where : unreadable));
      };
      cause();
    });
  }
}
