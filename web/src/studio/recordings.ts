import { toBase64 } from "../../client/base64";
import { Follower } from "../../client/voice/followed";
import { byId } from "../dom";
import { attempt, messageOf, notify, onPress } from "./notices";
import type { Preview } from "./preview";
import type { Screen } from "./screen";
import { character, type Server } from "./server";

export const isRecording = (file: File): boolean => /\.(wav|mp3|ogg|oga|opus|flac)$/i.test(file.name);

/** A recording that is dropped on the page is previewed, and the microphone drives the live character. */
export function setUpRecordings(server: Server, preview: Preview, screen: Screen): void {
  addEventListener("drop", ({ dataTransfer }) => {
    const file = dataTransfer?.files[0];
    if (!file || !isRecording(file)) return;
    attempt(`${file.name} cannot be played`, async () => {
      const audio = toBase64(new Uint8Array(await file.arrayBuffer()));
      await preview.open({ title: file.name, source: { audio } });
    });
  });

  let stop: (() => void) | undefined;
  const show = (next?: () => void) => {
    const last = stop;
    stop = next;
    last?.();
    byId("microphone").setAttribute("aria-pressed", String(Boolean(next)));
  };
  server.on("lost", () => {
    show();
  });
  onPress("microphone", "The microphone cannot be used", async () => {
    if (stop) {
      show();
      return;
    }
    const { connection } = server;
    const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
    const context = new AudioContext();
    const follower = new Follower(stream, "self", {
      send: (chunk, samples = new Float32Array()) => connection.hear(character, chunk, samples),
      lead: () => 0,
      output: () => context.destination,
      warn: (error) => {
        if (!stop) return;
        notify("error", `The microphone has stopped: ${messageOf(error)}`);
        show();
      },
    });
    show(() => {
      follower.stop();
      for (const track of stream.getTracks()) track.stop();
      void context.close();
    });
    screen.show("live");
  });
}
