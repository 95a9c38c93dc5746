import { box, byId, element } from "../../dom";
import type { Sighting } from "./holistic";

const longestSide = 360; // Pixels
const visibleFrom = 0.5;

const fingers = [1, 5, 9, 13, 17].map((knuckle) => [0, knuckle, knuckle + 1, knuckle + 2, knuckle + 3]);
const trunkAndLimbs = [
  [15, 13, 11, 12, 14, 16],
  [11, 23, 24, 12],
  [23, 25, 27],
  [24, 26, 28],
];
const eyesAndLips = [
  [33, 160, 158, 133, 153, 144, 33],
  [263, 387, 385, 362, 380, 373, 263],
  [70, 105, 107],
  [300, 334, 336],
  [61, 39, 0, 269, 291, 405, 17, 181, 61],
];

/** `lines` run through landmarks, by their indices. The hands have the colours of the wrist trails. */
const parts = [
  { key: "poseLandmarks", name: "Body", colour: "#18c37e", lines: trunkAndLimbs },
  { key: "faceLandmarks", name: "Face", colour: "#ffd23c", lines: eyesAndLips },
  { key: "leftHandLandmarks", name: "Left", colour: "#3d8bff", lines: fingers },
  { key: "rightHandLandmarks", name: "Right", colour: "#f5459f", lines: fingers },
];

/** A small picture of the source on the stage, with what is tracked in it. */
export class Inset {
  readonly #canvas = element("canvas", { role: "img", ariaLabel: "The source, and what is tracked in it" });
  readonly #names = parts.map(({ name }) => element("span", {}, name));
  readonly #advice = element("p", { role: "status" }, "Loading MediaPipe Holistic…");
  readonly #root = element("figure", { id: "inset" }, this.#canvas, this.#advice, box("", ...this.#names));

  /** It stays until `signal` aborts. */
  constructor(isMirrored: boolean, signal: AbortSignal) {
    this.#root.classList.toggle("mirrored", isMirrored);
    byId("stage").append(this.#root);
    signal.addEventListener("abort", () => {
      this.#root.remove();
    });
  }

  show({ picture, landmarks }: Sighting): void {
    const scale = longestSide / Math.max(picture.width, picture.height);
    const width = (this.#canvas.width = Math.round(scale * picture.width));
    const height = (this.#canvas.height = Math.round(scale * picture.height));
    const context = this.#canvas.getContext("2d");
    if (!context) return;
    context.drawImage(picture, 0, 0, width, height);
    context.lineJoin = context.lineCap = "round";
    parts.forEach(({ key, colour, lines }, part) => {
      const points = landmarks[key];
      const name = this.#names[part];
      if (name) name.className = points ? "seen" : "";
      name?.style.setProperty("--tone", colour);
      context.beginPath();
      for (const line of lines) {
        let isDrawing = false;
        for (const point of line.map((index) => points?.[index])) {
          const isSeen = point !== undefined && (part > 0 || (point.visibility ?? 1) >= visibleFrom);
          if (isSeen) context[isDrawing ? "lineTo" : "moveTo"](point.x * width, point.y * height);
          isDrawing = isSeen;
        }
      }
      context.strokeStyle = colour;
      context.lineWidth = part === 0 ? 3 : 2;
      context.stroke();
    });
    this.advise(landmarks.poseLandmarks ? "" : "Nobody is in view. It needs a head and shoulders.");
  }

  advise(text: string): void {
    if (this.#advice.textContent !== text) this.#advice.textContent = text;
  }
}
