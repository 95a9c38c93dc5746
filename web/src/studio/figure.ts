import {
  type MToonMaterial,
  type VRMExpressionManager,
  VRMExpressionMorphTargetBind,
  VRMLoaderPlugin,
  type VRMNodeConstraintManager,
} from "@pixiv/three-vrm";
import { type Object3D, Vector3 } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";

import type { Pose } from "../../client/poses";
import type { Rig } from "../../client/protocol";
import { type FaceControl, Puppet, weightControl } from "../../client/puppet";
import { loadModel } from "../model";
import type { Arm } from "../plan";

/** A toon material takes all of each light whatever its angle, so the viewer's four would bleach it. */
const toonBrightness = 0.65;

export type Wrists = Record<Arm, Vector3>;

/** What a VRM needs to look right. The engine moves its bones and morphs, so the rest of the runtime stays out. */
class VrmLooks extends VRMLoaderPlugin {
  override async afterRoot(gltf: GLTF): Promise<void> {
    await this.nodeConstraintPlugin.afterRoot(gltf);
    await this.mtoonMaterialPlugin.afterRoot(gltf);
    for (const material of gltf.userData.vrmMToonMaterials as MToonMaterial[]) {
      material.color.multiplyScalar(toonBrightness);
      material.shadeColorFactor.multiplyScalar(toonBrightness);
      material.update(0);
    }
    await this.expressionPlugin.afterRoot(gltf);
  }
}

/** Leaves to the expressions only their colours and textures, and lets the engine's weights drive those. */
function materialControls(manager?: VRMExpressionManager | null): FaceControl {
  for (const expression of manager?.expressions ?? []) {
    const morphBinds = expression.binds.filter((bind) => bind instanceof VRMExpressionMorphTargetBind);
    for (const bind of morphBinds) expression.deleteBind(bind);
  }
  return ({ name, target }, morph) => {
    const expression = target < 0 && manager?.getExpression(name);
    return expression ? weightControl(0, (weight) => (expression.weight = weight)) : morph;
  };
}

/** The model of one of the server's rigs. */
export class Figure {
  readonly root: Object3D;
  readonly #puppet: Puppet;
  readonly #constraints?: VRMNodeConstraintManager | null;
  readonly #expressions?: VRMExpressionManager | null;
  readonly #toonMaterials: MToonMaterial[];

  static async load(rig: Rig, glb: ArrayBuffer): Promise<Figure> {
    const gltf = await loadModel(glb, (parser) => new VrmLooks(parser));
    return new Figure(rig, gltf, (await gltf.parser.getDependencies("node")) as Object3D[]);
  }

  private constructor(
    readonly rig: Rig,
    { scene, userData }: GLTF,
    nodes: Object3D[],
  ) {
    this.root = scene;
    this.#expressions = userData.vrmExpressionManager as VRMExpressionManager | null;
    this.#toonMaterials = userData.vrmMToonMaterials as MToonMaterial[];
    this.#puppet = new Puppet(rig, nodes, materialControls(this.#expressions));
    this.#constraints = userData.vrmNodeConstraintManager as VRMNodeConstraintManager | null;
  }

  /** Shows `pose`, or what lies `fraction` of the way from it to `next`. */
  pose(pose: Pose, next?: Pose, fraction?: number): void {
    this.#puppet.show(pose, next, fraction);
    this.#constraints?.update();
    this.#expressions?.update();
    for (const material of this.#toonMaterials) material.update(0);
  }

  /** In the world, in the present pose. `bone` is VRM's name for it. */
  positionOf(bone: string): Vector3 {
    return (this.#puppet.joints[this.rig.humanoid[bone] ?? -1] ?? this.root).getWorldPosition(new Vector3());
  }

  wrists(): Wrists {
    // A rig may have no hand joint.
    const wrist = (side: string) => {
      const bone = [`${side}Hand`, `${side}MiddleProximal`].find((name) => name in this.rig.humanoid);
      return this.positionOf(bone ?? `${side}LowerArm`);
    };
    return { left: wrist("left"), right: wrist("right") };
  }
}
