import {
  Group,
  MathUtils,
  NeutralToneMapping,
  PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import type { Character } from "./character";
import { floor } from "./floor";
import { lights } from "./lights";

/** Where a character stands, in metres. Unturned, it faces +Z. */
export interface Placement {
  position: [x: number, y: number, z: number];
  rotation: [x: number, y: number, z: number, w: number];
  height: number;
  /** The height of its neck joint. */
  neck: number;
}

export interface View {
  /** Radians about the character. */
  turn: number;
  /** What to frame: all that it reaches, the body from the hips up, or the head. */
  frame: "whole" | "upper" | "head";
}

export const views = {
  Front: { turn: 0, frame: "whole" },
  Side: { turn: -Math.PI / 2, frame: "whole" },
  Close: { turn: -0.15, frame: "upper" },
  Face: { turn: 0, frame: "head" },
} satisfies Record<string, View>;

const leastAspect = 0.8; // On a narrower canvas the camera widens, to keep the arms in.
const fieldOfView = 26;
const travelInHeights = 0.25; // More than a shift of weight.

/** A lit character on a floor, under a camera that orbits. It draws only when something has changed. */
export class Viewer {
  readonly #renderer = new WebGLRenderer({ antialias: true, alpha: true });
  readonly #scene = new Scene();
  readonly #camera = new PerspectiveCamera();
  readonly #controls = new OrbitControls(this.#camera, this.#renderer.domElement);
  /** The floor and the lights, which go with a character that travels. */
  readonly #set = new Group();
  readonly #character: Character;
  readonly #height: number;
  readonly #headSize: number;
  /** The top of its head in the animation, in which it may be seated. */
  readonly #crown: number;
  /** The height that it reaches at any time. */
  readonly #reach: number;
  readonly #travels: boolean;
  #drawPending = false;

  constructor(host: HTMLElement, character: Character, { position, rotation, height, neck }: Placement) {
    this.#character = character;
    this.#height = height;
    this.#headSize = height - neck;
    this.#set.position.fromArray(position);
    this.#set.quaternion.fromArray(rotation);
    const tops = this.#sampled(8, () => character.top() - position[1]);
    this.#reach = Math.max(height, ...tops);
    this.#crown = Math.min(height, ...tops);
    this.#travels = this.#sampled(64, () => this.#strayed().length()).some(
      (far) => far > travelInHeights * height,
    );
    this.#scene.add(character.root, this.#set.add(floor(height), lights(this.#reach)));

    this.#renderer.shadowMap.enabled = true;
    this.#renderer.toneMapping = NeutralToneMapping;
    Object.assign(this.#camera, { near: height / 20, far: this.#reach * 40 });
    Object.assign(this.#controls, {
      minDistance: height / 4,
      maxDistance: this.#reach * 12,
      zoomToCursor: true,
    });
    this.#controls.addEventListener("change", () => {
      this.#requestDraw();
    });
    this.look(views.Front);
    host.prepend(this.#renderer.domElement);
    new ResizeObserver(() => {
      this.#resize(host.clientWidth, host.clientHeight);
    }).observe(host);
  }

  show(time: number): void {
    this.#character.poseAt(time);
    if (this.#travels) {
      const step = this.#strayed();
      for (const point of [this.#set.position, this.#camera.position, this.#controls.target]) point.add(step);
    }
    this.#requestDraw();
  }

  look({ turn, frame }: View): void {
    const { bottom, top } = {
      whole: { bottom: -0.1 * this.#reach, top: 1.12 * this.#reach },
      upper: { bottom: 0.38 * this.#height, top: 1.1 * this.#height },
      head: { bottom: this.#crown - 1.4 * this.#headSize, top: this.#crown + 0.3 * this.#headSize },
    }[frame];
    const distance = (top - bottom) / 2 / Math.tan(MathUtils.degToRad(fieldOfView / 2));
    const target = this.#controls.target.copy(this.#set.position);
    target.y += (bottom + top) / 2;
    this.#camera.position.setFromSphericalCoords(distance, MathUtils.degToRad(84), turn);
    this.#camera.position.applyQuaternion(this.#set.quaternion).add(target);
    this.#controls.update();
  }

  /** Along the floor, from the centre of the set to the character. */
  #strayed(): Vector3 {
    return this.#character.position()?.sub(this.#set.position).setY(0) ?? new Vector3();
  }

  /** What `measure` gives in poses spread over the animation. */
  #sampled(count: number, measure: () => number): number[] {
    return Array.from({ length: count }, (_, sample) => {
      this.#character.poseAt((this.#character.duration * sample) / (count - 1));
      return measure();
    });
  }

  #resize(width: number, height: number): void {
    if (width === 0 || height === 0) return;
    const aspect = width / height;
    Object.assign(this.#camera, { aspect, fov: fieldOfView, zoom: Math.min(1, aspect / leastAspect) });
    this.#camera.updateProjectionMatrix();
    this.#renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.#renderer.render(this.#scene, this.#camera);
  }

  #requestDraw(): void {
    if (this.#drawPending) return;
    this.#drawPending = true;
    requestAnimationFrame(() => {
      this.#drawPending = false;
      this.#renderer.render(this.#scene, this.#camera);
    });
  }
}
