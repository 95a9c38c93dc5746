import type { Server } from "../server";
import { device } from "./feed";
import { fetchHolistic, Holistic, type Sighting } from "./holistic";
import { excerpt, soundOfVideo } from "./take_sound";
import { VideoFile } from "./video_file";

/** The server's limit for a take. */
const mostSeconds = 600;

export interface VideoTake {
  /** JSON Lines */
  frames: Blob;
  sound?: Blob;
  /** What the user should know of it. */
  remarks: string[];
}

interface Controls {
  /** Must abort in the end, which frees the video and the tracker. */
  signal: AbortSignal;
  onFrame: (sighting: Sighting, done: number) => Promise<void>;
}

/** Far finer than the tracker, and a third as long. */
function rounded(_key: string, value: unknown): unknown {
  return typeof value === "number" ? Math.round(value * 1e5) / 1e5 : value;
}

/** Tracks each frame of a video, at the video's own times, so that the take is the same on a slow machine. */
export async function takeOfVideo(server: Server, file: Blob, { signal, onFrame }: Controls): Promise<VideoTake> {
  const source = await VideoFile.open(file, signal);
  const holistic = await Holistic.start(await fetchHolistic(server), false, signal);
  const end = Math.min(source.video.duration, mostSeconds);
  const lines = [JSON.stringify({ format: "gestura-take", version: 1, device })];
  const counts = { frames: 0, withBody: 0, withHand: 0 };
  let start: number | undefined;
  let last = 0;
  for await (const time of source.times(end)) {
    start ??= time;
    last = time;
    const sighting = await holistic.look(source.video, time);
    const { poseLandmarks, leftHandLandmarks, rightHandLandmarks } = sighting.landmarks;
    lines.push(JSON.stringify(sighting.frame, rounded));
    ++counts.frames;
    if (poseLandmarks) ++counts.withBody;
    if (leftHandLandmarks ?? rightHandLandmarks) ++counts.withHand;
    await onFrame(sighting, time / end);
  }
  if (counts.withBody === 0) throw new Error("nobody is in view in it. It needs a person's head and shoulders.");

  const heard = await soundOfVideo(file);
  const percent = (count: number) => Math.round((100 * count) / counts.frames);
  const remarks = [
    source.video.duration > end && `Only its first ${mostSeconds / 60} minutes were used.`,
    end - last > 2 && `Its pictures end after ${last.toFixed(1)} of its ${end.toFixed(1)} s.`,
    percent(counts.withBody) < 90 && `Somebody is in view in only ${percent(counts.withBody)}% of it.`,
    percent(counts.withHand) < 30 && `A hand is in view in only ${percent(counts.withHand)}% of it.`,
    !heard && "It has no sound that this browser can read.",
  ];
  return {
    frames: new Blob(lines.map((line) => `${line}\n`)),
    sound: heard && (await excerpt(heard, start ?? 0, Math.min(last + 0.1, end))),
    remarks: remarks.filter((remark) => remark !== false),
  };
}
