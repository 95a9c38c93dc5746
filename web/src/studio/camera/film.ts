/** The camera's pictures and sound during a recording. It stays in the page. */
export class Film {
  /** Seconds, on the page's clock. */
  readonly start = performance.now() / 1000;
  readonly #recorder: MediaRecorder;
  readonly #file: Promise<Blob>;

  constructor(stream: MediaStream) {
    // Close key frames make it quick to step through.
    const options = { videoBitsPerSecond: 5e6, videoKeyFrameIntervalDuration: 300 };
    const recorder = (this.#recorder = new MediaRecorder(stream, options));
    const parts: Blob[] = [];
    recorder.ondataavailable = ({ data }) => parts.push(data);
    this.#file = new Promise((resolve) => {
      recorder.onstop = () => {
        resolve(new Blob(parts, { type: parts[0]?.type }));
      };
    });
    recorder.start(5000);
  }

  /** It has ended already if the camera has. */
  end(): Promise<Blob> {
    this.#recorder.stop();
    return this.#file;
  }
}
