// A film of a real person's motion on a realistic character, and how far a take is from that truth.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { three } from "../../web/test_packages.js";
import { corpus, program } from "./program.mjs";

const { MathUtils, Matrix4, Quaternion, Vector3 } = three;

export const actor = join(corpus, "rigs/valid_aian_f1_meshopt.glb");
export const presenter = join(corpus, "people/talk/f_gestic_presentation_left_01.vrma");
export const needsFilm = { skip: ![actor, presenter].every(existsSync) && "set GESTURA_CORPUS to run this" };
export const fps = 10;

export const ffmpeg = (...args) => execFileSync("ffmpeg", ["-v", "error", "-y", ...args]);

/** For each frame, each joint's position by its name. */
export function framesOf(csv) {
  const frames = new Map();
  for (const row of String(csv).trim().split("\n").slice(1)) {
    const [time, joint, ...position] = row.split(",");
    if (!frames.has(time)) frames.set(time, {});
    frames.get(time)[joint] = new Vector3(...position.map(Number));
  }
  return [...frames.values()];
}

/** Makes `mp4`, from the thighs up and with the speech `wav`, of `seconds` from `start`. Gives its `truth` too. */
export function film(folder, start, seconds) {
  const [whole, csv, wav, mp4] = ["whole.mp4", "truth.csv", "line.wav", "talk.mp4"].map((name) => join(folder, name));
  const run = (...args) => execFileSync(program, args, { stdio: "pipe" });
  run("convert", presenter, "--character", actor, "--fps", `${fps}`, "--size", "720x720", "-o", whole, "-o", csv);
  const line = "Now look at this. Sales rose in spring, they fell in summer, and nobody here can tell me why.";
  run("say", line, "--fps", "1", "-o", wav);
  const crop = ["-vf", "crop=640:480:66:0", "-g", `${fps}`];
  ffmpeg("-ss", `${start}`, "-i", whole, "-i", wav, "-af", "apad", "-t", `${seconds}`, ...crop, mp4);
  return { mp4, wav, truth: framesOf(readFileSync(csv)).slice(start * fps, (start + seconds) * fps) };
}

const sides = ["Left", "Right"];
const between = (frame, from, to) => frame[to].clone().sub(frame[from]);
const up = new Vector3(0, 1, 0);

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Where the shoulders face, on average, about the vertical. A tracker cannot know the room's own axes. */
function headingOf(frames) {
  const across = frames.reduce((sum, frame) => sum.add(between(frame, "RightArm", "LeftArm")), new Vector3());
  return Math.atan2(-across.z, across.x);
}

/** Of each frame: the wrists from between the shoulders, the head's rotation, and the bend of 24 finger joints. */
export function measuresOf(frames) {
  const turn = new Quaternion().setFromAxisAngle(up, -headingOf(frames));
  return frames.map((frame) => {
    const chest = frame.LeftArm.clone().lerp(frame.RightArm, 0.5);
    const left = between(frame, "RightEye", "LeftEye").normalize();
    const ahead = left.clone().cross(between(frame, "Head", "HeadEnd")).normalize();
    const head = new Matrix4().makeBasis(left, ahead.clone().cross(left), ahead);
    const bendsOf = (side, finger) => {
      const chain = ["", 1, 2, 3, 4].map((joint) => `${side}Hand${joint && finger + joint}`);
      const bones = chain.slice(1).map((joint, index) => between(frame, chain[index], joint));
      return bones.slice(1).map((bone, index) => bone.angleTo(bones[index]));
    };
    return {
      wrists: sides.map((side) => frame[`${side}Hand`].clone().sub(chest).applyQuaternion(turn)),
      head: new Quaternion().setFromRotationMatrix(head).premultiply(turn),
      fingers: sides.flatMap((side) => ["Index", "Middle", "Ring", "Pinky"].flatMap((name) => bendsOf(side, name))),
    };
  });
}

/** From the front, and so without depth, which one camera can only guess. */
export const apartAsSeen = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Medians, in centimetres and degrees, of `measures` against those of the truth, frame by frame. */
export function errorsOf(measures, truth) {
  const pairs = measures.slice(0, truth.length).map((measure, frame) => [measure, truth[frame]]);
  const middle = (errors) => median(pairs.flatMap(([got, wanted]) => errors(got, wanted)));
  return {
    wrists: middle((got, wanted) => got.wrists.map((wrist, side) => 100 * wrist.distanceTo(wanted.wrists[side]))),
    wristsAsSeen: middle((got, wanted) => got.wrists.map((wrist, side) => 100 * apartAsSeen(wrist, wanted.wrists[side]))),
    head: MathUtils.radToDeg(middle((got, wanted) => got.head.angleTo(wanted.head))),
    fingers: MathUtils.radToDeg(
      middle((got, wanted) => got.fingers.map((bend, joint) => Math.abs(bend - wanted.fingers[joint]))),
    ),
  };
}
