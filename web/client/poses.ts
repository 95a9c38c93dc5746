// The binary poses of docs/server.md.
import { GesturaError } from "./protocol.js";

const version = 1;
const frameHeaderSize = 8;
const poseHeaderSize = 20;

interface Encoding {
  width: number;
  /** Bytes of one number. */
  size: number;
}

const quaternions: Encoding = { width: 4, size: 2 };
const vectors: Encoding = { width: 3, size: 4 };
const weights: Encoding = { width: 1, size: 2 };
const entrySizes = [quaternions, vectors, vectors, weights].map(({ width, size }) => 2 + width * size);

/** `count` joints or face channels, and the numbers of each. The arrays may be longer. */
export class Listed {
  count = 0;
  indices = new Uint16Array(0);
  values = new Float32Array(0);
  readonly #encoding: Encoding;

  /** @internal */
  constructor(encoding: Encoding) {
    this.#encoding = encoding;
  }

  /** @internal Returns the offset of what follows. */
  read(view: DataView, at: number, count: number): number {
    const encoding = this.#encoding;
    const { width, size } = encoding;
    if (count > this.indices.length) {
      this.indices = new Uint16Array(2 * count);
      this.values = new Float32Array(2 * count * width);
    }
    this.count = count;
    const { indices, values } = this;
    for (let entry = 0; entry < count; entry++) {
      indices[entry] = view.getUint16(at, true);
      at += 2;
      for (let i = entry * width; i < (entry + 1) * width; i++, at += size) {
        if (encoding === quaternions) values[i] = view.getInt16(at, true) / 32767;
        else if (encoding === weights) values[i] = view.getUint16(at, true) / 65535;
        else values[i] = view.getFloat32(at, true);
      }
    }
    return at;
  }
}

/** One character in one frame. Reading into it again allocates nothing. */
export class Pose {
  /** On the character's clock. */
  time = 0;
  readonly rotations = new Listed(quaternions);
  readonly translations = new Listed(vectors);
  readonly scales = new Listed(vectors);
  readonly face = new Listed(weights);

  /** @internal Reads the pose that starts at `at`, as `forEachPose` gives it. */
  read(view: DataView, at: number): this {
    this.time = view.getFloat64(at + 4, true);
    let next = this.rotations.read(view, at + poseHeaderSize, view.getUint16(at + 12, true));
    next = this.translations.read(view, next, view.getUint16(at + 14, true));
    next = this.scales.read(view, next, view.getUint16(at + 16, true));
    this.face.read(view, next, view.getUint16(at + 18, true));
    return this;
  }
}

function within(view: DataView, end: number): number {
  if (end > view.byteLength) throw new GesturaError({ message: "a frame of poses is cut short" });
  return end;
}

/** Finds each pose of one frame, or of joined frames, without decoding any. */
export function forEachPose(view: DataView, visit: (id: number, at: number, frame: number) => void): void {
  for (let at = 0; at < view.byteLength;) {
    const start = at;
    at = within(view, at + frameHeaderSize);
    const found = view.getUint16(start, true);
    if (found !== version) {
      throw new GesturaError({ message: `poses have version ${found}, not ${version}; update the client` });
    }
    for (let left = view.getUint16(start + 2, true); left > 0; left--) {
      let end = within(view, at + poseHeaderSize);
      for (let list = 0; list < 4; list++) {
        end += (entrySizes[list] ?? 0) * view.getUint16(at + 12 + 2 * list, true);
      }
      within(view, end);
      visit(view.getUint32(at, true), at, view.getUint32(start + 4, true));
      at = end;
    }
  }
}

/** The joined frames of one character, as `render` gives them. They stay packed until asked for. */
export class Frames {
  readonly #view: DataView;
  readonly #offsets: number[] = [];

  constructor({ buffer, byteOffset, byteLength }: Uint8Array) {
    this.#view = new DataView(buffer, byteOffset, byteLength);
    forEachPose(this.#view, (_, at) => this.#offsets.push(at));
  }

  get length(): number {
    return this.#offsets.length;
  }

  /** An index beyond either end gives that end. */
  read(index: number, into = new Pose()): Pose {
    const at = this.#offsets[Math.max(0, Math.min(index, this.length - 1))];
    return at === undefined ? into : into.read(this.#view, at);
  }
}
