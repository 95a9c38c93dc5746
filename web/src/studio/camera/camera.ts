import { Emitter } from "../../../client/emitter";
import type { Recording } from "../../../client/protocol";
import { byId } from "../../dom";
import type { CapturePanel } from "../capture";
import { claimDrops, onFilesChosen } from "../drops";
import { attempt, notify, onPress, withProgress } from "../notices";
import type { Server } from "../server";
import { Feed } from "./feed";
import { Film } from "./film";
import { fetchHolistic, Holistic } from "./holistic";
import { Inset } from "./inset";
import { excerpt, soundOfVideo } from "./take_sound";
import { takeOfVideo, type VideoTake } from "./video_take";
import { Webcam } from "./webcam";

/** Frames a second. With fewer, quick strokes fall between them. */
const leastRate = 14;

function isVideo({ name, type }: File): boolean {
  if (/\.ogg$/i.test(name)) return false; // Some systems call all Ogg video.
  return type.startsWith("video/") || /\.(mp4|m4v|mov|webm|mkv|ogv|avi|3gp|wmv|mpe?g)$/i.test(name);
}

interface Run {
  source: "camera" | "video";
  controller: AbortController;
  inset: Inset;
  stream?: MediaStream;
}

/**
 * Tracks the person before the webcam, or in a video, in this page. Only their points and sound leave it.
 * `take` names each take that is ready, whichever tracker it was recorded from.
 */
export class Camera extends Emitter<{ start: undefined; take: string }> {
  readonly #server: Server;
  readonly #capture: CapturePanel;
  readonly #feed: Feed;
  #running?: Run;
  /** Each source waits for the one before. */
  #turns: Promise<unknown> = Promise.resolve();
  /** While the server records from the camera. */
  #filming?: { film: Film; recording: Recording };

  constructor(server: Server, capture: CapturePanel) {
    super();
    this.#server = server;
    this.#capture = capture;
    this.#feed = new Feed(server);
    onPress("camera", "The camera cannot be used", () => this.#toggleCamera());
    const openVideos = (files: File[]) => {
      for (const file of files) attempt(`${file.name} cannot be used`, () => this.#openVideo(file, file.name));
    };
    claimDrops(isVideo, openVideos);
    onFilesChosen("open-video", openVideos);
    capture.on("recording", (recording) => {
      const stream = this.#running?.stream;
      if (stream?.active) this.#filming = { film: this.#filming?.film ?? new Film(stream), recording };
    });
    const finish = (take: string) => {
      attempt(`${take} was not finished`, () => this.#finish(take));
    };
    capture.on("recorded", finish);
    server.on("lost", () => {
      if (this.#filming) finish(this.#filming.recording.take);
    });
  }

  get isOn(): boolean {
    return this.#running !== undefined;
  }

  /** `task` has the live character to itself. Its controller aborts when it ends, if not before. */
  #run<Result>(source: Run["source"], task: (run: Run) => Promise<Result>): Promise<Result> {
    const turn = async () => {
      const controller = new AbortController();
      const run = { source, controller, inset: new Inset(source === "camera", controller.signal) };
      this.#show(run);
      this.emit("start", undefined);
      try {
        return await task(run);
      } finally {
        controller.abort();
        await this.#feed.end().catch(() => undefined); // The character or the server has gone.
        this.#show(undefined);
      }
    };
    return (this.#turns = this.#turns.then(turn, turn));
  }

  #show(run?: Run): void {
    this.#running = run;
    byId("capture").dataset.source = run?.source ?? "";
    byId("camera").textContent = run?.source === "camera" ? "Stop the camera" : "Start the camera";
    byId("camera", HTMLButtonElement).disabled = run?.source === "video";
  }

  /** Gives whether it was on. */
  #stopCamera(): boolean {
    if (this.#running?.source !== "camera") return false;
    this.#running.controller.abort();
    return true;
  }

  /** Settles once the camera is on or off. What goes wrong later is told in a notice. */
  async #toggleCamera(): Promise<void> {
    if (this.#stopCamera()) return;
    await new Promise<void>((settle) => {
      const follow = () => this.#run("camera", (run) => this.#followCamera(run, settle));
      attempt("The camera cannot be used", () => follow().finally(settle));
    });
  }

  async #followCamera(run: Run, onStarted: () => void): Promise<void> {
    const { signal } = run.controller;
    try {
      const files = await fetchHolistic(this.#server);
      run.inset.advise("Waiting for the camera…");
      const webcam = await Webcam.open(signal);
      run.stream = webcam.stream;
      onStarted();
      run.inset.advise("Starting MediaPipe Holistic…");
      const holistic = await Holistic.start(files, true, signal);
      for (;;) {
        const sighting = await holistic.look(webcam.video, await webcam.next());
        run.inset.show(sighting);
        await this.#feed.send(sighting.frame, true);
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  /** A take from the camera gets its sound. If too few pictures were tracked live, its film is tracked in its place. */
  async #finish(take: string): Promise<void> {
    const filming = this.#filming;
    this.#filming = undefined;
    if (filming) {
      const { film, recording } = filming;
      const file = await film.end();
      const { pack } = await this.#server.whenConnected();
      const heard = recording.frames > 0 ? await soundOfVideo(file) : undefined;
      if (heard) await pack.setTakeSound(take, await excerpt(heard, recording.start - film.start, heard.duration));
      const isSparse = recording.frames - 1 <= leastRate * recording.duration;
      if (isSparse && (await this.#openVideo(file, "your recording", take))) return;
    }
    this.emit("take", take);
  }

  /** Nothing if the user cancels it. */
  #trackVideo(file: Blob, name: string, { controller, inset }: Run): Promise<VideoTake | undefined> {
    const isFree = !this.#capture.hasSignal; // A tracker that is sending keeps the live character.
    return withProgress(`Tracking each frame of ${name}`, ({ signal, onProgress }) => {
      signal.onabort = () => {
        controller.abort();
      };
      return takeOfVideo(this.#server, file, {
        signal: controller.signal,
        onFrame: async (sighting, done) => {
          inset.show(sighting);
          onProgress(done);
          // The character keeps pace with the work, and the take does not depend on it.
          const frame = { ...sighting.frame, time: performance.now() / 1000 };
          if (isFree) await this.#feed.send(frame, false).catch(() => undefined);
        },
      });
    });
  }

  /** Makes a take of it, in place of the take `replaced`. Gives false if the user cancels that. */
  async #openVideo(file: Blob, name: string, replaced?: string): Promise<boolean> {
    this.#stopCamera();
    const tracked = await this.#run("video", (run) => this.#trackVideo(file, name, run));
    if (!tracked) return false;
    const { pack } = await this.#server.whenConnected();
    const { take, warnings } = await pack.addTake(tracked.frames);
    if (tracked.sound) await pack.setTakeSound(take, tracked.sound);
    if (replaced) await pack.deleteTake(replaced);
    const remarks = [...tracked.remarks, ...warnings.map(({ message }) => message)];
    notify(remarks.length > 0 ? "warning" : "done", [`Saved ${name} as ${take}.`, ...remarks].join("\n"));
    this.emit("take", take);
    return true;
  }
}
