import { Group, Mesh, PlaneGeometry, ShaderMaterial, ShadowMaterial } from "three";

const vertexShader = `
varying vec2 ground;
varying vec2 fromCentre;
void main() {
  ground = (modelMatrix * vec4(position, 1.0)).xz;
  fromCentre = 2.0 * uv - 1.0;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}`;

const fragmentShader = `
uniform float cell;
varying vec2 ground;
varying vec2 fromCentre;
void main() {
  vec2 cells = ground / cell;
  vec2 pixelsToLine = abs(fract(cells + 0.5) - 0.5) / fwidth(cells);
  float line = 1.0 - min(min(pixelsToLine.x, pixelsToLine.y), 1.0);
  float fade = 1.0 - smoothstep(0.1, 1.0, length(fromCentre));
  gl_FragColor = vec4(0.47, 0.52, 0.6, fade * (0.16 + 0.3 * line));
}`;

/** A patch of floor that takes shadows. Its grid stays fixed to the world when the patch moves. */
export function floor(characterHeight: number): Group {
  const plane = new PlaneGeometry(3 * characterHeight, 3 * characterHeight).rotateX(-Math.PI / 2);
  const seeThrough = { transparent: true, depthWrite: false };
  const uniforms = { cell: { value: characterHeight / 6 } };
  const grid = new Mesh(plane, new ShaderMaterial({ vertexShader, fragmentShader, uniforms, ...seeThrough }));
  grid.renderOrder = -2;
  const shadow = new Mesh(plane, new ShadowMaterial({ opacity: 0.26, ...seeThrough }));
  shadow.receiveShadow = true;
  shadow.renderOrder = -1;
  return new Group().add(grid, shadow);
}
