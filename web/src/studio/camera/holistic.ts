import { fromMediaPipe } from "../../../client/mediapipe";
import type { TrackerFrame } from "../../../client/protocol";
import type { Server } from "../server";
import { type Landmarks, type Question, type Reply, runHolistic } from "./holistic_worker";

/** As in src/live/server/holistic.cpp. */
const fileTypes = {
  "holistic.js": "text/javascript",
  "holistic.binarypb": "",
  "holistic_solution_packed_assets.data": "",
  "holistic_solution_packed_assets_loader.js": "text/javascript",
  "holistic_solution_simd_wasm_bin.js": "text/javascript",
  "holistic_solution_simd_wasm_bin.wasm": "application/wasm",
  "pose_landmark_full.tflite": "",
};

/** Pixels. A hand is then about as large as Holistic can use. */
const longestSide = 1280;

/** What was found in one picture. `picture` lasts until the next is looked at. */
export interface Sighting {
  picture: OffscreenCanvas;
  landmarks: Landmarks;
  frame: TrackerFrame;
}

function addressOf(content: BlobPart, type: string): string {
  return URL.createObjectURL(new Blob([content], { type }));
}

/** An address in the page for each of Holistic's files, by its name. */
type Files = Record<string, string>;

let fetched: Files | undefined;

/** The page fetches them, since it has the token, and its policy runs no script from the network. */
export async function fetchHolistic(server: Server): Promise<Files> {
  if (fetched) return fetched;
  const files: Files = {};
  for (const [name, type] of Object.entries(fileTypes)) {
    const response = await server.connection.request("GET", `holistic/${name}`);
    files[name] = addressOf(await response.arrayBuffer(), type);
  }
  return (fetched = files);
}

let script: string | undefined;

/** MediaPipe Holistic, in a worker of its own. It follows one person through one run of pictures. */
export class Holistic {
  readonly #worker = new Worker((script ??= addressOf(`(${String(runHolistic)})(self)`, "text/javascript")));
  readonly #picture = new OffscreenCanvas(1, 1);
  readonly #signal: AbortSignal;

  /** It lasts until `signal` aborts, which rejects whatever it is doing. */
  static async start(files: Files, isLive: boolean, signal: AbortSignal): Promise<Holistic> {
    signal.throwIfAborted();
    const holistic = new Holistic(signal);
    await holistic.#ask({ files, isLive });
    return holistic;
  }

  private constructor(signal: AbortSignal) {
    this.#signal = signal;
    signal.addEventListener("abort", () => {
      this.#worker.terminate();
    });
  }

  /** Looks at what `video` shows now. `time` is that picture's, in seconds, and must grow. */
  async look(video: HTMLVideoElement, time: number): Promise<Sighting> {
    const picture = this.#picture;
    const scale = Math.min(1, longestSide / Math.max(video.videoWidth, video.videoHeight));
    picture.width = Math.max(1, Math.round(scale * video.videoWidth));
    picture.height = Math.max(1, Math.round(scale * video.videoHeight));
    picture.getContext("2d")?.drawImage(video, 0, 0, picture.width, picture.height);
    const copy = await createImageBitmap(picture);
    const landmarks = await this.#ask({ picture: copy, time }, [copy]);
    const frame = fromMediaPipe(landmarks, time, { aspect: picture.width / picture.height });
    return { picture, landmarks, frame };
  }

  #ask(question: Question, handedOver: Transferable[] = []): Promise<Landmarks> {
    this.#signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      const fail = (reason: string) => {
        reject(new Error(`MediaPipe Holistic failed: ${reason}`));
      };
      this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("error" in data) fail(data.error);
        else resolve(data.landmarks);
      };
      this.#worker.onerror = ({ message }) => {
        fail(message);
      };
      this.#signal.onabort = () => {
        fail("it was stopped");
      };
      this.#worker.postMessage(question, handedOver);
    });
  }
}
