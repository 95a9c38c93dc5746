import { Character } from "./character";
import { box, button, byId } from "./dom";
import type { Plan } from "./plan";
import { Playback } from "./playback";
import { Sound } from "./sound";
import { Timeline } from "./timeline";
import { handleKey, transport } from "./transport";
import { type Placement, Viewer, views } from "./viewer";

const longestFrame = 0.25; // Seconds. A hidden tab gets no frames, and should not jump when it returns.

function embedded(id: string): string {
  return byId(id).textContent;
}

function bytesOf(base64: string): ArrayBuffer {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
  return bytes.buffer;
}

function viewButtons(viewer: Viewer): HTMLElement {
  const buttons = Object.entries(views).map(([name, view], index) =>
    button(`${name} view (${index + 1})`, name, () => {
      viewer.look(view);
    }),
  );
  return box("views", ...buttons);
}

function listenToKeys(playback: Playback, viewer: Viewer): void {
  addEventListener("keydown", (event) => {
    const pressesControl = event.key === " " && document.querySelector("button:focus-visible, select:focus");
    if (event.ctrlKey || event.metaKey || event.altKey || pressesControl) return;
    const view = Object.values(views)[Number(event.key) - 1];
    if (view) viewer.look(view);
    else if (handleKey(playback, event)) event.preventDefault();
  });
  // A clicked button gives up the focus, so that Space goes on meaning play.
  addEventListener("click", ({ detail }) => {
    if (detail > 0 && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
  });
}

/** Nothing if the performance is silent. */
function soundOf(playback: Playback): Sound | undefined {
  const wav = embedded("wav");
  if (!wav) return undefined;
  const invitation = button("Start with sound", "Play with sound", () => {
    playback.playing = true;
  });
  invitation.className = "invitation";
  playback.watch(() => {
    invitation.remove();
  });
  playback.looping = false;
  const sound = new Sound(bytesOf(wav), playback, () => {
    byId("stage").append(invitation);
  });
  byId("panel").append(sound.element);
  return sound;
}

function runClock(playback: Playback, sound?: Sound): void {
  let previous: number | undefined;
  const tick = (now: number) => {
    const seconds = Math.min((now - (previous ?? now)) / 1000, longestFrame);
    playback.advance(sound?.paced(seconds) ?? seconds);
    previous = now;
    requestAnimationFrame(tick);
  };
  requestAnimationFrame(tick);
}

async function start(): Promise<void> {
  const plan = JSON.parse(embedded("plan")) as Plan;
  const character = await Character.load(bytesOf(embedded("glb")));
  const viewer = new Viewer(byId("stage"), character, JSON.parse(embedded("placement")) as Placement);
  const playback = new Playback(Math.max(character.duration, plan.duration), character.frameTime);
  const timeline = new Timeline({ ...plan, duration: playback.duration }, (time) => {
    playback.seek(time);
  });
  byId("stage").append(
    viewButtons(viewer),
    box("hint", "Drag to orbit · Scroll to zoom · Space to play · ← → to step"),
  );
  if (plan.words?.length) viewer.look(views.Close);
  const sound = soundOf(playback);
  byId("panel").append(transport(playback, sound?.element), timeline.root);
  playback.watch(() => {
    viewer.show(playback.time);
    timeline.show(playback.time);
  });
  listenToKeys(playback, viewer);
  runClock(playback, sound);
  playback.playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

byId("title").textContent = document.title;
start().then(
  () => (document.body.dataset.state = "ready"),
  (error: unknown) => {
    document.body.dataset.state = "failed";
    byId("status").textContent = `This performance cannot be shown. ${String(error)}`;
  },
);
