import {
  Group,
  MathUtils,
  NeutralToneMapping,
  type Object3D,
  PerspectiveCamera,
  Scene,
  Vector2,
  type Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import { dispose } from "./dispose";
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

export interface Stature extends Placement {
  /** The top of its head as it performs, which may be seated. */
  crown: number;
  /** The height that it reaches at any time. */
  reach: number;
  /** Of a group, which the camera keeps whole however narrow the pane. */
  width?: number;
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

/** Where a camera stands and what it must show, whatever the shape of the picture. */
export interface Angle {
  eye: [x: number, y: number, z: number];
  target: [x: number, y: number, z: number];
  /** Metres to each side of the target, and above and below it. */
  halfSize: [across: number, up: number];
}

/** Arranges the scene for one of the pictures that share the canvas, just before that is drawn. */
export type Pane = () => void;

/** On a narrower pane the camera widens, to keep the arms in. */
const leastAspects = { whole: 0.8, upper: 1.2, head: 0.8 };
const fieldOfView = 26;

/** A lit character on a floor, under a camera that orbits. It draws only when something has changed. */
export class Viewer {
  readonly scene = new Scene();
  readonly #renderer = new WebGLRenderer({ antialias: true, alpha: true });
  readonly #camera = new PerspectiveCamera(fieldOfView);
  readonly #controls = new OrbitControls(this.#camera, this.#renderer.domElement);
  /** The floor and the lights, which go with a character that travels. */
  readonly #set = new Group();
  #floor = new Group();
  #character?: { model: Object3D; stature: Stature };
  #view: View = views.Front;
  #leastAspect = leastAspects.whole;
  #panes: Pane[] = [];
  #drawPending = false;

  constructor(host: HTMLElement) {
    this.scene.add(this.#set);
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.toneMapping = NeutralToneMapping;
    this.#renderer.setScissorTest(true);
    this.#controls.zoomToCursor = true;
    this.#controls.addEventListener("change", () => {
      this.#requestDraw();
    });
    this.#renderer.domElement.addEventListener("webglcontextrestored", () => {
      this.#requestDraw();
    });
    host.prepend(this.#renderer.domElement);
    new ResizeObserver(() => {
      const { clientWidth, clientHeight } = host;
      if (clientWidth === 0 || clientHeight === 0) return;
      this.#renderer.setDrawingBufferSize(clientWidth, clientHeight, Math.min(devicePixelRatio, 2));
      this.#draw();
    }).observe(host);
  }

  /** Puts `model` in the place of any character before it, and keeps the view that was last chosen. */
  stand(model: Object3D, stature: Stature): void {
    const { position, rotation, height, reach, width = 0 } = stature;
    if (this.#character) dispose(this.#character.model.removeFromParent());
    dispose(this.#set);
    this.#character = { model, stature };
    this.scene.add(model);
    this.#floor = floor(height);
    this.#set.clear().add(this.#floor, lights(Math.max(reach, 0.8 * width)));
    this.#set.position.fromArray(position);
    this.#set.quaternion.fromArray(rotation);
    Object.assign(this.#camera, { near: height / 20, far: reach * 40 });
    Object.assign(this.#controls, { minDistance: height / 4, maxDistance: reach * 12 });
    this.look(this.#view);
  }

  /** Draws these side by side, with one camera. */
  show(...panes: Pane[]): void {
    this.#panes = panes;
    this.#requestDraw();
  }

  /** Moves the set and the camera along the floor, until they are within `slack` metres of `point`. */
  follow(point: Vector3, slack = 0): void {
    const step = point.clone().sub(this.#set.position).setY(0);
    step.setLength(Math.max(step.length() - slack, 0));
    for (const moved of [this.#set.position, this.#camera.position, this.#controls.target]) moved.add(step);
  }

  look(view: View): void {
    this.#view = view;
    this.#leastAspect = leastAspects[view.frame];
    this.#camera.fov = fieldOfView;
    if (!this.#character) return;
    const { height, neck, crown, reach, width = 0 } = this.#character.stature;
    this.#leastAspect = Math.max(this.#leastAspect, width / reach);
    const headSize = height - neck;
    const { bottom, top } = {
      whole: { bottom: -0.1 * reach, top: 1.12 * reach },
      upper: { bottom: 0.38 * height, top: 1.1 * height },
      head: { bottom: crown - 1.4 * headSize, top: crown + 0.3 * headSize },
    }[view.frame];
    const distance = (top - bottom) / 2 / Math.tan(MathUtils.degToRad(fieldOfView / 2));
    const target = this.#controls.target.copy(this.#set.position);
    target.y += (bottom + top) / 2;
    this.#camera.position.setFromSphericalCoords(distance, MathUtils.degToRad(84), view.turn);
    this.#camera.position.applyQuaternion(this.#set.quaternion).add(target);
    this.#controls.update();
  }

  film({ eye, target, halfSize: [across, up] }: Angle): void {
    const distance = this.#camera.position.fromArray(eye).distanceTo(this.#controls.target.fromArray(target));
    this.#camera.fov = MathUtils.radToDeg(2 * Math.atan(up / distance));
    this.#leastAspect = across / up;
    this.#controls.minDistance = this.#camera.near = distance / 20;
    this.#controls.update();
    this.#requestDraw();
  }

  /** `listener` hears whenever the user takes hold of the camera. */
  onOrbit(listener: () => void): void {
    this.#controls.addEventListener("start", listener);
  }

  /** Of the character that stands there now. */
  hideFloor(): void {
    this.#floor.visible = false;
  }

  #draw(): void {
    const { x: canvasWidth, y: height } = this.#renderer.getSize(new Vector2());
    const width = canvasWidth / this.#panes.length;
    this.#panes.forEach((arrange, index) => {
      const aspect = width / height;
      Object.assign(this.#camera, { aspect, zoom: Math.min(1, aspect / this.#leastAspect) });
      this.#camera.updateProjectionMatrix();
      this.#renderer.setViewport(index * width, 0, width, height);
      this.#renderer.setScissor(index * width, 0, width, height);
      arrange();
      this.#renderer.render(this.scene, this.#camera);
    });
  }

  #requestDraw(): void {
    if (this.#drawPending) return;
    this.#drawPending = true;
    requestAnimationFrame(() => {
      this.#drawPending = false;
      this.#draw();
    });
  }
}
