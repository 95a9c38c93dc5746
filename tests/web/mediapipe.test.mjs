// fromMediaPipe and the program read each shape of MediaPipe's results alike.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { importClient, temporaryFolder } from "./client_support.mjs";
import { program } from "./program.mjs";

const { fromMediaPipe } = await importClient("index.ts");
const folder = temporaryFolder({ after });

const points = (count, x, y) =>
  Array.from({ length: count }, (_, i) => ({ x: x + i / 8192, y: y + (i % 7) / 256, z: i / 1024, visibility: 1 }));
const world = points(33, -0.25, -0.5);
const [left, right, mesh] = [points(21, 0.75, 0.5), points(21, 0.25, 0.5), points(478, 0.5, 0.25)];
const [leftWorld, rightWorld] = [points(21, 0.0625, 0), points(21, -0.0625, 0)];
const picture = Object.assign(points(33, 0.5, 0.5), { 0: mesh[1], 15: left[0], 16: right[0] });
picture[25].y = 1.5;
const faceBlendshapes = [
  { categories: ["_neutral", "jawOpen"].map((categoryName, index) => ({ categoryName, score: index / 2 })) },
];
const labels = (...names) => names.map((categoryName) => [{ categoryName }]);
const tasks = {
  pose: { landmarks: [picture], worldLandmarks: [world] },
  hands: { landmarks: [right, left], worldLandmarks: [rightWorld, leftWorld], handedness: labels("Right", "Left") },
  face: { faceLandmarks: [mesh], faceBlendshapes },
};

/** Each has the X of the left wrist, and of the right, that its frame should have. */
const shapes = {
  "the older Holistic": [
    { za: world, poseLandmarks: picture, leftHandLandmarks: left, rightHandLandmarks: right, faceLandmarks: mesh },
    [0.75, 0.25],
  ],
  "its earlier key, without irises": [
    { ea: world, rightHandLandmarks: right, faceLandmarks: mesh.slice(0, 468) },
    [undefined, 0.25],
  ],
  "the Tasks API's Holistic": [
    {
      ...tasks.face,
      poseLandmarks: [picture],
      poseWorldLandmarks: [world],
      leftHandLandmarks: [left],
      leftHandWorldLandmarks: [leftWorld],
      rightHandLandmarks: [],
      rightHandWorldLandmarks: [],
    },
    [0.0625, undefined],
  ],
  "separate results with wrong labels": [
    { ...tasks, hands: { ...tasks.hands, handedness: labels("Left", "Left") } },
    [0.0625, -0.0625],
  ],
  "hands alone": [tasks.hands, [0.0625, -0.0625]],
  "the older Hands, whose labels are mirrored": [
    { multiHandLandmarks: [left], multiHandedness: [{ label: "Right" }] },
    [0.75, undefined],
  ],
  "a face alone": [tasks.face, [undefined, undefined]],
  "the older FaceMesh": [{ multiFaceLandmarks: [mesh] }, [undefined, undefined]],
};

function takeOf(frame) {
  writeFileSync(join(folder, "raw.jsonl"), [0, 1].map((i) => JSON.stringify({ t: i / 30, ...frame })).join("\n"));
  const command = ["capture", "raw.jsonl", "--units", "m", "-o", "take.jsonl"];
  const { status, stderr } = spawnSync(program, command, { cwd: folder, encoding: "utf8" });
  assert.equal(status, 0, stderr);
  return { stderr, bodies: JSON.parse(readFileSync(join(folder, "take.jsonl"), "utf8").split("\n")[1]).bodies };
}

const rounded = (list) => list?.map((point) => (point ?? [0, 0, 0]).map((value) => Math.fround(value) + 0));
const essence = (body) => [
  body.states,
  ...[body.positions, body.leftHand?.positions, body.rightHand?.positions, body.face?.points].map(rounded),
  Object.values(body.face?.weights ?? {}).filter((weight) => weight > 0),
];

for (const [name, [result, wrists]] of Object.entries(shapes)) {
  test(name, () => {
    const { bodies } = fromMediaPipe(result, 0, { aspect: 2 });
    assert.deepEqual([bodies[0].leftHand, bodies[0].rightHand].map((hand) => hand?.positions[0][0]), wrists);
    assert.deepEqual(takeOf({ aspect: 2, ...result }).bodies.map(essence), bodies.map(essence));
  });
}

test("the picture's shape squares the landmarks, and a limb outside it is inferred", () => {
  const [result] = shapes["the older Holistic"];
  const [body] = fromMediaPipe({ ...result, image: { width: 800, height: 400 } }).bodies;
  assert.deepEqual(body.leftHand.positions[0], [0.75, 0.25, 0]);
  assert.deepEqual([body.states[24], body.states[25]], [2, 1]);
  assert.throws(() => fromMediaPipe(result, 0, { aspect: 0 }), /width over its height/);
  assert.match(takeOf(result).stderr, /taken to be 4:3/);
});

test("each of two people gets their own hands and face", () => {
  const aside = (landmarks) => landmarks.map((point) => ({ ...point, y: point.y + 0.375 }));
  const result = { ...tasks, pose: { landmarks: [aside(picture), picture], worldLandmarks: [world, world] } };
  const { bodies } = fromMediaPipe(result, 0, { aspect: 1 });
  assert.deepEqual(bodies.map((body) => [!!body.leftHand, !!body.face]), [[false, false], [true, true]]);
  assert.deepEqual(takeOf({ aspect: 1, ...result }).bodies.map(essence), bodies.map(essence));
});
