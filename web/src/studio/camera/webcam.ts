import { element } from "../../dom";
import { messageOf, notify } from "../notices";

const reasons: Partial<Record<string, string>> = {
  NotAllowedError: "permission was denied. Allow it in the browser's settings for this page, and try again.",
  NotFoundError: "there is none. Connect one, or drop a video on the page.",
  NotReadableError: "another program is using it, or it has failed.",
};

/** Pictures are asked for this often if the browser announces none, as it does not in a hidden tab. */
const longestWaitMilliseconds = 100;

function reasonOf(error: unknown): string {
  return (error instanceof DOMException ? reasons[error.name] : undefined) ?? messageOf(error);
}

/** With the microphone, if that can be had. */
async function openStream(): Promise<MediaStream> {
  if (!("mediaDevices" in navigator))
    throw new Error("a browser gives it only to a page at localhost or behind HTTPS.");
  const video = { width: 1280, height: 720, frameRate: 30, facingMode: "user" };
  try {
    // Gain control would flatten the accents that a speaker is learned from.
    return await navigator.mediaDevices.getUserMedia({ video, audio: { autoGainControl: false } });
  } catch (ofBoth) {
    const stream = await navigator.mediaDevices.getUserMedia({ video }).catch((error: unknown) => {
      throw new Error(reasonOf(error));
    });
    const isDenied = ofBoth instanceof DOMException && ofBoth.name === "NotAllowedError";
    notify("warning", `The microphone ${isDenied ? "was denied" : "cannot be used"}, so takes will have no sound.`);
    return stream;
  }
}

/** The camera's pictures. Those that nobody is ready for are passed over. */
export class Webcam {
  readonly video = element("video", { muted: true, playsInline: true });
  /** When the picture on show was taken, and the last that was given: milliseconds on the page's clock. */
  #shown = 0;
  #given = 0;
  #onPicture?: () => void;

  /** It stays on until `signal` aborts. */
  static async open(signal: AbortSignal): Promise<Webcam> {
    const webcam = new Webcam(await openStream());
    const stop = () => {
      for (const track of webcam.stream.getTracks()) track.stop();
    };
    signal.addEventListener("abort", stop);
    if (signal.aborted) stop();
    signal.throwIfAborted();
    await webcam.video.play();
    return webcam;
  }

  private constructor(readonly stream: MediaStream) {
    this.video.srcObject = stream;
    const note: VideoFrameRequestCallback = (now, { captureTime }) => {
      this.#shown = captureTime ?? now;
      this.#onPicture?.();
      this.video.requestVideoFrameCallback(note);
    };
    this.video.requestVideoFrameCallback(note);
  }

  /** Waits until `video` has a new picture, and gives its time in seconds. Throws if the camera has gone. */
  async next(): Promise<number> {
    if (this.#shown <= this.#given) {
      await new Promise<void>((resolve) => {
        this.#onPicture = resolve;
        setTimeout(resolve, longestWaitMilliseconds);
      });
    }
    if (this.stream.getVideoTracks()[0]?.readyState !== "live")
      throw new Error("it was unplugged, or its permission was withdrawn.");
    const isAnnounced = this.#shown > this.#given && performance.now() - this.#shown < 1000;
    this.#given = Math.max(isAnnounced ? this.#shown : performance.now(), this.#given + 1);
    return this.#given / 1000;
  }
}
