import type { Connection } from "../../client/connection";
import { Emitter } from "../../client/emitter";
import type { CaptureSetup, CaptureState, Recording } from "../../client/protocol";
import { byId } from "../dom";
import { attempt, onPress } from "./notices";
import { character, type Server } from "./server";

const silenceMilliseconds = 2000;

const calibrationNames = { none: "Not calibrated", detecting: "Calibrating…", calibrated: "Calibrated" };

function calibrationDetail({ device, state, calibration }: CaptureState): string {
  if (device === "mediapipe") return "Sit or stand as you would to talk, with room in the picture for your hands.";
  if (state === "detecting") return "Face the sensor, and hold both arms straight out for a second.";
  if (state === "none" || !calibration) return "The character follows on a rough guess.";
  const { method, sensorHeight, tiltDegrees } = calibration;
  const how = method === "t-stance" ? "From a T-stance" : "Without a T-stance, which would be better";
  return `${how}. The sensor is ${sensorHeight.toFixed(2)} m up, tilted by ${Math.round(tiltDegrees)}°.`;
}

/** Live regions speak whenever they are written to, and this is written many times a second. */
function write(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** The state of the live character's tracker, and its controls. `frame` has nothing when the frames stop. */
export class CapturePanel extends Emitter<{
  frame: CaptureState | undefined;
  act: undefined;
  recording: Recording;
  recorded: string;
}> {
  readonly #server: Server;
  readonly #floorOffset = byId("floor-offset", HTMLInputElement);
  #state?: CaptureState;
  /** The same, but it outlasts the connection. */
  #lastKnown?: CaptureState;
  #silence?: number;

  constructor(server: Server) {
    super();
    this.#server = server;
    byId("socket").textContent = `${location.origin.replace(/^http/, "ws")}/ws`;
    server.on("connected", (connection) => {
      connection.on("capture", (state) => {
        clearTimeout(this.#silence);
        if (state.device === null) {
          this.#silence = undefined;
          this.#show(state);
          this.emit("frame", undefined);
          return;
        }
        this.#silence = setTimeout(() => {
          this.#silence = undefined;
          this.#show(this.#state);
          this.emit("frame", undefined);
        }, silenceMilliseconds);
        this.#show(state);
        this.emit("frame", state);
      });
      attempt("The tracker's state is unknown", async () => {
        this.#show(await connection.command("capture", { character }));
      });
    });
    server.on("lost", () => {
      this.#show(undefined);
    });
    onPress("recalibrate", "Calibration did not start", () => this.#set({ calibration: "detecting" }));
    onPress("accept", "Calibration did not end", () => this.#set({ calibration: "calibrated" }));
    onPress("record", "Recording failed", () => this.#toggleRecording());
    const floorOffset = this.#floorOffset;
    floorOffset.onchange = () => {
      if (!floorOffset.reportValidity()) return;
      const metres = floorOffset.value ? floorOffset.valueAsNumber : null;
      attempt("The height was not set", () =>
        this.#set({ floorOffset: metres }).finally(() => {
          this.#showFloorOffset();
        }),
      );
    };
    this.#show(undefined);
  }

  get hasSignal(): boolean {
    return this.#silence !== undefined;
  }

  async restoreHeight(connection: Connection): Promise<boolean> {
    const floorOffset = this.#lastKnown?.floorOffset ?? null;
    if (floorOffset !== null) await connection.command("capture", { character, floorOffset });
    return floorOffset !== null;
  }

  /** No recording can go on, so this throws if one was under way. */
  async restoreRecording(connection: Connection): Promise<false> {
    if (!this.#lastKnown?.recording) return false;
    const { take, duration } = this.#lastKnown.recording;
    const where = (await connection.pack.takes()).includes(take)
      ? "is kept as"
      : "is in the last server's pack, as";
    throw new Error(`it stopped after ${duration.toFixed(1)} s, and that much ${where} ${take}`);
  }

  #showFloorOffset(): void {
    this.#floorOffset.value = `${this.#lastKnown?.floorOffset ?? ""}`;
  }

  async #set(setup: CaptureSetup): Promise<void> {
    this.emit("act", undefined);
    this.#show(await this.#server.connection.command("capture", { character, ...setup }));
  }

  async #toggleRecording(): Promise<void> {
    const on = !this.#state?.recording;
    this.emit("act", undefined);
    const recording = await this.#server.connection.command("record", { character, on });
    this.#show(this.#state && { ...this.#state, recording: on ? recording : null });
  }

  #show(state?: CaptureState): void {
    const ended = state && !state.recording && this.#state?.recording;
    this.#state = state;
    if (ended) this.emit("recorded", ended.take);
    if (state?.recording) this.emit("recording", state.recording);
    const isTracking = this.hasSignal && state?.tracking;
    write("device", state?.device ?? "Tracker");
    write("tracking", isTracking ? "Tracking" : this.hasSignal ? "Nobody in view" : "No signal");
    byId("tracking").classList.toggle("good", isTracking === true);
    byId("no-tracker").hidden = this.hasSignal;
    byId("tracker").hidden = !state || !(this.hasSignal || state.recording);
    if (!state) return;
    // Otherwise each frame would write over what the user is typing.
    const hasNewOffset = state.floorOffset !== this.#lastKnown?.floorOffset;
    this.#lastKnown = state;
    if (hasNewOffset) this.#showFloorOffset();
    const { recording } = state;
    write("calibration", calibrationNames[state.state]);
    write("calibration-detail", calibrationDetail(state));
    byId("accept", HTMLButtonElement).disabled = state.state !== "detecting";
    write("record", recording ? `Stop recording · ${recording.duration.toFixed(1)} s` : "Record");
    byId("record").classList.toggle("recording", recording !== null);
  }
}
