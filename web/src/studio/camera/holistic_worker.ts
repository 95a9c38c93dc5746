import type * as MediaPipe from "@mediapipe/holistic";

/** `files` has an address for each name. `time` is in seconds, and must grow. */
export type Question = { files: Record<string, string>; isLive: boolean } | { picture: ImageBitmap; time: number };

/** Holistic's lists of landmarks, by its own names. What it did not find is left out. */
export type Landmarks = Partial<Record<string, MediaPipe.NormalizedLandmarkList>>;

export type Reply = { landmarks: Landmarks } | { error: string };

/**
 * What the package's class wraps, by its minified names. The class drops a picture's time, by which Holistic steadies
 * its search, and in a worker it forgets the context of its canvas.
 */
interface Solution {
  m: OffscreenCanvas;
  K: WebGL2RenderingContext | null;
  send(inputs: { image: ImageBitmap }, milliseconds: number): Promise<void>;
}

/** Emscripten's. */
interface Runtime {
  GL: { createContext: (canvas: OffscreenCanvas, attributes: object) => number };
}

interface Scope {
  VERSION: string;
  Holistic: typeof MediaPipe.Holistic;
  importScripts(address: string): void;
  postMessage(reply: Reply): void;
  onmessage: (event: MessageEvent<Question>) => void;
}

/** The whole of a worker's script, which is made from this function's text. So it can use nothing outside it. */
export function runHolistic(scope: Scope): void {
  const version = "0.5.1675471629";
  let solution: Solution;
  let found: Landmarks = {};

  /** In a worker the package asks for it by a name that its minifier has spoilt. */
  function preferWebGl2(this: Runtime): void {
    const { createContext } = this.GL;
    this.GL.createContext = (canvas, attributes) => createContext(canvas, { majorVersion: 2, ...attributes });
  }

  async function start(files: Record<string, string>, isLive: boolean): Promise<void> {
    const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
    if (!gl) throw new Error("this browser has no WebGL 2 in a worker");
    const renderer = gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
    const hasGraphicsCard = !/swiftshader|llvmpipe|software|basic render/i.test(String(gl.getParameter(renderer)));
    const locateFile = (name: string) => files[name] ?? name;
    const ignore = () => undefined;
    // In a worker the package takes its runtime's settings from here, and not from the constructor.
    const settings = { locateFile, print: ignore, printErr: ignore, onRuntimeInitialized: preferWebGl2 };
    Object.assign(scope, { createMediapipeSolutionsPackedAssets: settings });
    scope.importScripts(locateFile("holistic.js"));
    if (scope.VERSION !== version)
      throw new Error(`it is version ${scope.VERSION}; run "npm install @mediapipe/holistic@${version}"`);
    const holistic = new scope.Holistic({ locateFile });
    holistic.setOptions({
      modelComplexity: 1,
      smoothLandmarks: false, // Gestura has its own filters.
      refineFaceLandmarks: true,
      useCpuInference: !(isLive && hasGraphicsCard), // A video's take is then the same on every machine.
    } as MediaPipe.Options);
    holistic.onResults((results) => {
      for (const [name, value] of Object.entries(results)) {
        if (value instanceof ImageBitmap) value.close();
        else if (Array.isArray(value) && name !== "multiFaceGeometry") found[name] = value as Landmarks[string];
      }
    });
    await holistic.initialize();
    solution = (holistic as unknown as { h: Solution }).h;
    solution.K = solution.m.getContext("webgl2");
  }

  async function look(picture: ImageBitmap, time: number): Promise<void> {
    await solution.send({ image: picture }, 1000 * (1 + time));
    picture.close();
  }

  scope.onmessage = ({ data }) => {
    found = {};
    ("files" in data ? start(data.files, data.isLive) : look(data.picture, data.time)).then(
      () => {
        scope.postMessage({ landmarks: found });
      },
      (error: unknown) => {
        scope.postMessage({ error: error instanceof Error ? error.message : String(error) });
      },
    );
  };
}
