import type { Matrix4, Object3D, Vector3 } from "three";

import { describe } from "./describe.js";
import { jsonOfGlb } from "./glb.js";
import { atRest, type Poser, RememberingPuppet } from "./last_pose.js";
import { numbersInJoint, PageAnimation, sourcesOfNodes } from "./page_animation.js";
import { GesturaError, type Rig, type RootRest, type Vector } from "./protocol.js";
import { Puppet } from "./puppet.js";
import { describeVrm, isRuntimeNode, restInVrm, type Vrm, VrmPuppet } from "./vrm.js";

/** What a three.js loader gave: a scene, GLTFLoader's whole result, or three-vrm's VRM. */
export type Avatar = Object3D | Vrm | { scene: Object3D; userData: { vrm?: Vrm } };

/** A point in the page's world, or an object to follow. */
export type Target = Vector | Vector3 | Object3D;

function treeOf(node: Object3D): Object3D[] {
  return isRuntimeNode(node) ? [] : [node, ...node.children.flatMap(treeOf)];
}

/** The page's avatar, as the engine sees it. Only methods of its objects are used, so three is not imported. */
export class Body {
  readonly root: Object3D;
  readonly #vrm?: Vrm;
  readonly #nodes: Object3D[];
  /** From the root's space to the engine's, which is in metres with Y up. */
  readonly toEngine: Matrix4;
  readonly #point: Vector3;
  #addedRoot: RootRest = {};

  constructor(avatar: Avatar) {
    const root = (avatar as Partial<Object3D>).isObject3D
      ? (avatar as Object3D)
      : (avatar as Partial<Vrm>).scene;
    if (!root) throw new GesturaError({ message: "an avatar is a three.js object, a loaded glTF or a VRM" });
    this.root = root;
    this.#vrm = "humanoid" in avatar ? avatar : (avatar.userData.vrm as Vrm | undefined);
    if (!this.#vrm && root.getObjectByName("VRMHumanoidRig")) {
      throw new GesturaError({ message: "this is the scene of a VRM; pass the VRM itself" });
    }
    this.#nodes = treeOf(root);
    this.toEngine = root.matrix.clone().identity();
    this.#point = root.position.clone();
  }

  describe(): Blob {
    return atRest(this.root, () => (this.#vrm ? describeVrm(this.#vrm, this.#nodes) : describe(this.#nodes)));
  }

  /** The engine adds a root to a model that has another unit or up axis. A server has its transform in `model` alone. */
  async findSpace({ joints, root }: Rig, model: () => Promise<ArrayBuffer>): Promise<void> {
    const added = joints[0]?.node ?? 0;
    if (added < this.#nodes.length) return;
    this.#addedRoot = root ?? (jsonOfGlb(await model()) as { nodes: RootRest[] }).nodes[added] ?? {};
    const { rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = this.#addedRoot;
    this.toEngine.makeRotationFromQuaternion(this.root.quaternion.clone().fromArray(rotation));
    this.toEngine.scale(this.#point.fromArray(scale));
  }

  /** With `followsPage`, it also finds the page's own animation. */
  puppet(rig: Rig, mask: string, followsPage: boolean): Poser | PageAnimation {
    const [vrm, nodes] = [this.#vrm, this.#nodes];
    return atRest(this.root, () => {
      const puppet = vrm ? new VrmPuppet(vrm, rig, nodes, mask) : new Puppet(rig, nodes);
      const remembering = new RememberingPuppet(this.root, puppet);
      if (!followsPage) return remembering;
      const sourcesOf = sourcesOfNodes(nodes);
      const sources =
        puppet instanceof VrmPuppet && vrm?.humanoid.autoUpdateHumanBones
          ? puppet.sources
          : rig.joints.map(({ node }) => (node > 0 && nodes[node] ? sourcesOf(nodes[node]) : {}));
      return new PageAnimation(remembering, rig, this.#restPose(rig), sources, mask);
    });
  }

  /** Where a target now is for the engine. The result holds until the next call. */
  locate(target: Target): Vector3 {
    if (Array.isArray(target)) this.#point.fromArray(target);
    else if ("isObject3D" in target) target.getWorldPosition(this.#point);
    else this.#point.copy(target);
    return this.root.worldToLocal(this.#point).applyMatrix4(this.toEngine);
  }

  /** As a base pose. The root's own transform is the page's, and is left out. */
  #restPose({ joints }: Rig): Float32Array {
    const restOf = this.#vrm && restInVrm(this.#vrm);
    const pose = new Float32Array(joints.length * numbersInJoint);
    for (const [joint, { node: index }] of joints.entries()) {
      const node = index > 0 ? this.#nodes[index] : undefined;
      const { rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = index > 0 ? this.#addedRoot : {};
      const numbers = node
        ? [
            restOf?.(node)?.position ?? node.position.toArray(),
            restOf?.(node)?.rotation ?? node.quaternion.toArray(),
            node.scale.toArray(),
          ]
        : [[0, 0, 0], rotation, scale];
      pose.set(numbers.flat(), joint * numbersInJoint);
    }
    return pose;
  }
}
