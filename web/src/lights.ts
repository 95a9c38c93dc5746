import { DirectionalLight, Group, HemisphereLight } from "three";

/** Key, fill and rim lights for a character at the origin that faces +Z. */
export function lights(characterHeight: number): Group {
  const group = new Group().add(new HemisphereLight(0xffffff, 0xa8a09a, 1.7));
  const add = (color: number, intensity: number, x: number, y: number, z: number) => {
    const light = new DirectionalLight(color, intensity);
    light.position.set(x, y, z).multiplyScalar(characterHeight);
    group.add(light, light.target);
    return light;
  };
  add(0xdce6ff, 0.5, 2, 0.6, 1.2);
  add(0xe6eeff, 1.1, 1.2, 1.4, -2);

  const key = add(0xfff4e6, 2.0, -1.1, 2.4, 1.9);
  key.castShadow = true;
  key.shadow.mapSize.set(1024, 1024);
  key.shadow.radius = 3;
  key.shadow.normalBias = 0.008 * characterHeight;
  const reach = 0.9 * characterHeight;
  const frustum = {
    left: -reach,
    right: reach,
    bottom: -0.6 * reach,
    top: 1.4 * reach,
    near: reach,
    far: 7 * reach,
  };
  Object.assign(key.shadow.camera, frustum);
  return group;
}
