import type { TrackedBody, TrackedFace, TrackedHand, TrackerFrame } from "./protocol.js";

interface Landmark {
  x: number;
  y: number;
  z: number;
  visibility?: number;
}

/** One person's, hand's or face's, as the older Solutions give them, or a list of those. */
type Landmarks = Landmark[] | Landmark[][];

/**
 * A result of Holistic, Pose, Hands or FaceMesh, or of their Landmarkers in `@mediapipe/tasks-vision`; or `pose`,
 * `hands` and `face`, with a result each.
 */
export interface MediaPipeResult {
  pose?: MediaPipeResult;
  hands?: MediaPipeResult;
  face?: MediaPipeResult;
  image?: { width: number; height: number; videoWidth?: number; videoHeight?: number };

  landmarks?: Landmarks;
  worldLandmarks?: Landmarks;
  poseLandmarks?: Landmarks;
  poseWorldLandmarks?: Landmarks;

  leftHandLandmarks?: Landmarks;
  leftHandWorldLandmarks?: Landmarks;
  rightHandLandmarks?: Landmarks;
  rightHandWorldLandmarks?: Landmarks;
  multiHandLandmarks?: Landmarks;
  multiHandWorldLandmarks?: Landmarks;
  handedness?: { categoryName: string }[][];
  multiHandedness?: { label: string }[];

  faceLandmarks?: Landmarks;
  multiFaceLandmarks?: Landmarks;
  faceBlendshapes?: { categories: { categoryName: string; score: number }[] }[];
}

export interface MediaPipeOptions {
  /** The picture's width over its height. The default is that of the result's `image`, or else 4 / 3. */
  aspect?: number;
}

/** These three are as in packs/devices/mediapipe.json. */
const trackedFrom = 0.5;
const sizes = { pose: 33, hand: 21 };
const facePoints = [
  10, 2, 13, 14, 291, 454, 263, 362, 386, 374, 473, 336, 334, 61, 234, 33, 133, 159, 145, 468, 107, 105,
];

/** A hand's depths in the picture come out this much too shallow. */
const handDepth = 2.5;

/** Of the pose's landmarks. */
const poseWrists = { leftHand: 15, rightHand: 16 } as const;
type Side = keyof typeof poseWrists;

function listsOf(given: unknown, size?: number): Landmark[][] {
  if (!Array.isArray(given)) return [];
  const lists = (Array.isArray(given[0]) ? given : [given]) as Landmark[][];
  return lists.filter((list) => typeof list[0]?.x === "number" && list.length === (size ?? list.length));
}

/** Holistic's script has minified this one key, differently in each version. */
function worldPosesOf(result: MediaPipeResult): Landmark[][] {
  const minified = Object.entries(result).filter(([key]) => key.length <= 2);
  const candidates = [result.poseWorldLandmarks, result.worldLandmarks, ...minified.map(([, value]): unknown => value)];
  return candidates.flatMap((given) => listsOf(given, sizes.pose));
}

function bodyOf(world: Landmark[], seen: Landmark[] | undefined, index: number): TrackedBody {
  // MediaPipe is often sure of a wrist that is outside its picture.
  const inPicture = (point?: Landmark) => !point || Math.max(Math.abs(point.x - 0.5), Math.abs(point.y - 0.5)) <= 0.5;
  // Some versions give zeros in place of visibilities.
  const rated = world.some(({ visibility }) => visibility);
  const isTracked = ({ visibility = 1 }: Landmark, i: number) =>
    (!rated || visibility >= trackedFrom) && (i < 13 || inPicture(seen?.[i]));
  return {
    id: String(index),
    positions: world.map(({ x, y, z }) => [x, y, z]),
    states: rated || seen ? world.map((point, i) => (isTracked(point, i) ? 2 : 1)) : undefined,
  };
}

function handOf(world: Landmark[] | undefined, seen: Landmark[] | undefined, aspect: number): TrackedHand | undefined {
  if (world) return { positions: world.map(({ x, y, z }) => [x, y, z]) };
  return seen && { positions: seen.map(({ x, y, z }) => [x, y / aspect, z * handDepth]) };
}

function faceOf(result: MediaPipeResult, index: number, mesh: Landmark[], aspect: number): TrackedFace {
  const points = facePoints.map((place): NonNullable<TrackedFace["points"]>[number] => {
    const point = mesh[place];
    return point ? [point.x, point.y / aspect, point.z] : null;
  });
  const shapes = result.faceBlendshapes?.[index]?.categories;
  if (!shapes?.length) return { points };
  return { points, weights: Object.fromEntries(shapes.map(({ categoryName, score }) => [categoryName, score])) };
}

/** Pairs each of `points` with one of `places`, the nearest first. Gives the place's index, or none if it is far. */
function paired(points: (Landmark | undefined)[], places: (Landmark | undefined)[]): (number | undefined)[] {
  const pairs = points.flatMap((a, point) =>
    places.map((b, place) => ({ point, place, apart: a && b ? Math.hypot(a.x - b.x, a.y - b.y) : Infinity })),
  );
  const found: (number | undefined)[] = points.map(() => undefined);
  for (const { point, place } of pairs.filter(({ apart }) => apart < 0.25).sort((a, b) => a.apart - b.apart)) {
    if (found[point] === undefined && !found.includes(place)) found[point] = place;
  }
  return found;
}

/** A frame for `track`, with the device `mediapipe`. `time` is the picture's, in seconds from any origin. */
export function fromMediaPipe(result: MediaPipeResult, time?: number, options: MediaPipeOptions = {}): TrackerFrame {
  const { pose = result, hands = result, face = result } = result;
  const image = result.image ?? pose.image ?? hands.image ?? face.image;
  const shape = image ? (image.videoWidth ?? image.width) / (image.videoHeight ?? image.height) : NaN;
  const aspect = options.aspect ?? (shape > 0 && Number.isFinite(shape) ? shape : 4 / 3);
  if (!(aspect > 0 && Number.isFinite(aspect))) throw new RangeError("aspect is the picture's width over its height");

  const poses = listsOf(pose.poseLandmarks ?? pose.landmarks, sizes.pose);
  const bodies = worldPosesOf(pose).map((world, index) => bodyOf(world, poses[index], index));
  const bodyAt = (index: number) => (bodies[Math.min(index, bodies.length)] ??= { id: String(bodies.length) });

  const sides = Object.keys(poseWrists) as Side[];
  for (const side of sides) {
    const first = (given?: Landmarks) => listsOf(given, sizes.hand)[0];
    const hand = handOf(first(hands[`${side}WorldLandmarks`]), first(hands[`${side}Landmarks`]), aspect);
    if (hand) bodyAt(0)[side] = hand;
  }

  // Hands that were found by themselves go to the nearest wrists. Without any, they go by their labels.
  const seen = listsOf(hands.multiHandLandmarks ?? hands.landmarks, sizes.hand);
  const world = listsOf(hands.multiHandWorldLandmarks ?? hands.worldLandmarks, sizes.hand);
  const wrists = paired(
    seen.map((hand) => hand[0]),
    poses.flatMap((person) => sides.map((side) => person[poseWrists[side]])),
  );
  for (let i = 0; i < Math.max(seen.length, world.length); ++i) {
    // The older Hands takes every picture for a mirror image.
    const isLeft = hands.handedness?.[i]?.[0]?.categoryName === "Left" || hands.multiHandedness?.[i]?.label === "Right";
    const labelled = (isLeft ? 0 : 1) ^ (bodies[0]?.[isLeft ? "leftHand" : "rightHand"] ? 1 : 0);
    const wrist = poses.length > 0 && seen.length > 0 ? wrists[i] : labelled;
    if (wrist === undefined) continue;
    bodyAt(wrist >> 1)[wrist % 2 === 0 ? "leftHand" : "rightHand"] ??= handOf(world[i], seen[i], aspect);
  }

  const meshes = listsOf(face.faceLandmarks ?? face.multiFaceLandmarks);
  const noses = paired(
    meshes.map((mesh) => mesh[1]),
    poses.map((person) => person[0]),
  );
  meshes.forEach((mesh, i) => {
    const owner = poses.length > 0 ? noses[i] : i === 0 ? 0 : undefined;
    if (owner !== undefined) bodyAt(owner).face = faceOf(face, i, mesh, aspect);
  });
  return { time, bodies };
}
