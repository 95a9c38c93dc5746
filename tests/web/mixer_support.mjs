// Two copies of a model under the same clip, of which Gestura has one. It runs in Node and in a page.

export const wave = '<gesture lexeme="WAVE" mode="RIGHT_HAND" stroke="1"/>';
export const legs = ["left", "right"].flatMap((side) =>
  ["UpperLeg", "LowerLeg", "Foot"].map((it) => side + it),
);

/** A second of walking, for bones with the world's axes in a T-pose. The spine's track is constant. */
export function walkClip(three, nodeOf, { withArms = true } = {}) {
  const times = Array.from({ length: 61 }, (_, key) => key / 60);
  const swing = times.map((time) => Math.sin(2 * Math.PI * time));
  const turning = (bone, anglesOf) => {
    const values = swing.flatMap((at) =>
      new three.Quaternion().setFromEuler(new three.Euler(...anglesOf(at))).toArray(),
    );
    return new three.QuaternionKeyframeTrack(`${nodeOf(bone).name}.quaternion`, times, values);
  };
  const { name, position } = nodeOf("hips");
  const bob = swing.flatMap((at) => [position.x, position.y - 0.03 * at * at, position.z]);
  const arms = [
    turning("leftUpperArm", (at) => [0.45 * at, 0, -1.3]),
    turning("rightUpperArm", (at) => [-0.45 * at, 0, 1.3]),
  ];
  return new three.AnimationClip("walk", 1, [
    new three.VectorKeyframeTrack(`${name}.position`, times, bob),
    turning("spine", () => [0.15, 0, 0]),
    turning("leftUpperLeg", (at) => [-0.4 * at, 0, 0]),
    turning("rightUpperLeg", (at) => [0.4 * at, 0, 0]),
    ...(withArms ? arms : []),
  ]);
}

/** `ours` and `twin` are each `{ root, nodeOf, vrm }`. The twin has the mixer alone. */
export class Pair {
  /** For each frame, where each bone was: `{ ours, twin }`. */
  frames = [];

  constructor(three, ours, twin, clip) {
    this.three = three;
    this.models = [ours, twin];
    this.mixers = this.models.map(({ root }) => new three.AnimationMixer(root));
    this.actions = this.mixers.map((mixer) => mixer.clipAction(clip));
  }

  both(work) {
    this.actions.forEach(work);
  }

  /** Gives the frames of these seconds. */
  run(seconds) {
    const first = this.frames.length;
    for (let frame = 0; frame < Math.round(60 * seconds); frame++) {
      for (const mixer of this.mixers) mixer.update(1 / 60);
      this.character?.update(1 / 60);
      const [ours, twin] = this.models.map(({ nodeOf, vrm }) => {
        vrm?.update(1 / 60);
        const placeOf = (bone) => nodeOf(bone).getWorldPosition(new this.three.Vector3()).toArray();
        return Object.fromEntries([...legs, "head", "leftHand", "rightHand"].map((it) => [it, placeOf(it)]));
      });
      this.frames.push({ ours, twin });
    }
    return this.frames.slice(first);
  }
}

export const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));

/** The farthest that any of `bones` is from the twin's. */
export const gap = (frames, bones) =>
  Math.max(...frames.flatMap(({ ours, twin }) => bones.map((bone) => distance(ours[bone], twin[bone]))));

/** How far a bone travels forwards and back. */
export function swingOf(frames, whose, bone) {
  const depths = frames.map((frame) => frame[whose][bone][2]);
  return Math.max(...depths) - Math.min(...depths);
}

/** The greatest change of a bone's velocity between two frames, in m/s. A jump of 1 cm gives 0.6. */
export function joltOf(frames, whose, bone) {
  const path = frames.map((frame) => frame[whose][bone]);
  const onwards = (i) => path[i + 1].map((value, axis) => 2 * value - path[i][axis]);
  return 60 * Math.max(...path.slice(2).map((place, i) => distance(place, onwards(i))));
}
