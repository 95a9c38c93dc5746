// Characters and a tracker for the studio's tests, made without the corpus.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { root } from "./program.mjs";

/** `glb` with `change` made to its JSON. */
export function changed(glb, change) {
  const end = 20 + glb.readUInt32LE(12);
  const json = JSON.parse(glb.subarray(20, end));
  change(json);
  const text = Buffer.from(JSON.stringify(json));
  const chunk = Buffer.concat([text, Buffer.alloc(-text.length & 3, " ")]);
  const result = Buffer.concat([glb.subarray(0, 20), chunk, glb.subarray(end)]);
  result.writeUInt32LE(result.length, 8);
  result.writeUInt32LE(chunk.length, 12);
  return result;
}

/**
 * The mannequin as a VRM 0.x, which faces -Z. It is green only where its toon materials are understood. Its one
 * expression, for anger, moves no morph and turns it pink.
 */
export function greenVrm(mannequin) {
  return changed(mannequin, (json) => {
    const [scene] = json.scenes;
    scene.nodes = [json.nodes.push({ name: "turned", rotation: [0, 1, 0, 0], children: scene.nodes }) - 1];
    const humanBones = json.nodes
      .map(({ name }, node) => ({ bone: name, node }))
      .filter(({ bone }) => /^(hips|spine|chest|neck|head)$|(Shoulder|Arm|Hand|Leg|Foot)$/.test(bone));
    const materialProperties = json.materials.map(({ name }) => ({
      name,
      shader: "VRM/MToon",
      keywordMap: {},
      floatProperties: {},
      vectorProperties: { _Color: [0.2, 0.8, 0.2, 1], _ShadeColor: [0.1, 0.5, 0.1, 1] },
    }));
    const materialValues = json.materials.flatMap(({ name }) =>
      ["_Color", "_ShadeColor"].map((propertyName) => ({
        materialName: name,
        propertyName,
        targetValue: [1, 0, 0.5, 1],
      })),
    );
    const blendShapeMaster = { blendShapeGroups: [{ presetName: "angry", materialValues }] };
    json.extensionsUsed = ["VRM"];
    json.extensions = {
      VRM: { specVersion: "0.0", meta: {}, humanoid: { humanBones }, materialProperties, blendShapeMaster },
    };
  });
}

const kinect = JSON.parse(readFileSync(join(root, "packs/devices/kinect-v1.json")));

/** A frame of a Kinect v1, 1 m up and 2.5 m from a person whose arms are lifted sideways by these degrees. */
export function kinectFrame(lifts) {
  const places = { pelvis: [0, 0.98], spine: [0, 1.1], neckBase: [0, 1.48], head: [0, 1.66] };
  for (const [side, sign] of Object.entries({ left: -1, right: 1 })) {
    const angle = (lifts[side] * Math.PI) / 180;
    const alongArm = (length) => [sign * (0.18 + length * Math.sin(angle)), 1.42 - length * Math.cos(angle)];
    const limbs = {
      Shoulder: alongArm(0),
      Elbow: alongArm(0.29),
      Wrist: alongArm(0.55),
      Hand: alongArm(0.63),
      Hip: [sign * 0.09, 0.92],
      Knee: [sign * 0.1, 0.5, 0.02],
      Ankle: [sign * 0.1, 0.08],
      Toes: [sign * 0.11, 0.02, 0.12],
    };
    for (const [name, place] of Object.entries(limbs)) places[side + name] = place;
  }
  const positions = kinect.joints.map(({ role }) => {
    const [x, y, forward = 0] = places[role];
    return [x, y - 1, 2.5 - forward];
  });
  return { floor: [0, 1, 0, 1], bodies: [{ id: "1", positions }] };
}

/** Rises from 0 to 1 and falls again, in the middle of 45 frames. */
export function bell(frame) {
  return Math.abs(frame - 22) < 14 ? Math.cos((Math.PI * (frame - 22)) / 28) ** 2 : 0;
}
