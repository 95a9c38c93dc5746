// An ordinary three.js scene with one avatar.
import { type VRM, VRMLoaderPlugin, VRMUtils } from "@pixiv/three-vrm";
import type { Character, CharacterOptions, Engine } from "gestura";
import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

export interface Actor {
  model: THREE.Object3D;
  vrm?: VRM;
  character: Character;
}

/** Metres. Every avatar is shown this tall. */
const height = 1.7;

export class Stage {
  readonly camera = new THREE.PerspectiveCamera(28);
  actor?: Actor;
  /** Each frame, after Gestura has posed the avatar: the place for the page's own animation. */
  onFrame?: (actor: Actor, seconds: number) => void;
  readonly #scene = new THREE.Scene();

  /** The camera frames the body above the height `bottom`. */
  constructor(host: HTMLElement, bottom: number) {
    const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
    host.append(renderer.domElement);
    const sun = new THREE.DirectionalLight(0xfff4e6, 2);
    sun.position.set(-1, 2, 2);
    this.#scene.add(sun, new THREE.HemisphereLight(0xffffff, 0x8a8480, 1.6));
    const top = 1.15 * height;
    this.camera.position.set(0, 0.85 * height, 2.1 * (top - bottom));
    this.camera.lookAt(0, (top + bottom) / 2, 0);

    new ResizeObserver(() => {
      this.camera.aspect = host.clientWidth / host.clientHeight;
      this.camera.zoom = Math.min(1, this.camera.aspect);
      this.camera.updateProjectionMatrix();
      renderer.setDrawingBufferSize(host.clientWidth, host.clientHeight, devicePixelRatio);
    }).observe(host);

    let last: number | undefined;
    renderer.setAnimationLoop((now) => {
      const seconds = (now - (last ?? now)) / 1000;
      last = now;
      if (!this.actor) return;
      this.actor.character.update(seconds);
      this.onFrame?.(this.actor, seconds);
      this.actor.vrm?.update(Math.min(seconds, 0.05)); // A long step throws the hair about.
      renderer.render(this.#scene, this.camera);
    });
  }

  /** Shows a GLB or a VRM. If that fails, the avatar before it stays. */
  async load(engine: Engine, file: ArrayBuffer, options?: CharacterOptions): Promise<Actor> {
    const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
    const gltf = await loader.register((parser) => new VRMLoaderPlugin(parser)).parseAsync(file, "");
    const character = await engine.character(gltf, options);

    const model = gltf.scene;
    model.quaternion.fromArray(character.rig.placement.rotation).invert(); // VRM 0.x faces away.
    const { min, max } = new THREE.Box3().setFromObject(model, true);
    model.scale.setScalar(height / (max.y - min.y));
    model.position.y = -min.y * model.scale.y;
    model.traverse((node) => (node.frustumCulled = false)); // Its bounds are those of the rest pose.

    const before = this.actor;
    const actor = (this.actor = { model, vrm: gltf.userData.vrm as VRM | undefined, character });
    this.#scene.add(model);
    if (before) {
      VRMUtils.deepDispose(before.model.removeFromParent());
      await before.character.remove();
    }
    return actor;
  }
}
