import { fromBase64 } from "../client/base64";
import { Character } from "./character";
import { listenToKeys, viewButtons } from "./controls";
import { box, button, byId } from "./dom";
import type { Plan } from "./plan";
import { Playback } from "./playback";
import { Sound } from "./sound";
import { Director, paintBackground, type Staging, Subtitles } from "./staging";
import { Timeline } from "./timeline";
import { handleKey, transport } from "./transport";
import { type Placement, Viewer, views } from "./viewer";

function embedded(id: string): string {
  return byId(id).textContent;
}

/** Nothing if the performance is silent. */
function soundOf(playback: Playback): Sound | undefined {
  const base64 = embedded("sound");
  if (!base64) return undefined;
  const invitation = button("Start with sound", "Play with sound", () => {
    playback.playing = true;
  });
  invitation.className = "invitation";
  playback.watch(() => {
    invitation.remove();
  });
  playback.looping = false;
  const sound = new Sound(playback, () => {
    byId("stage").append(invitation);
  });
  const { type, lead } = byId("sound").dataset;
  sound.load(base64, type, Number(lead));
  byId("panel").append(sound.element);
  return sound;
}

async function start(): Promise<void> {
  const plan = JSON.parse(embedded("plan")) as Plan;
  const placement = JSON.parse(embedded("placement")) as Placement;
  const staging = JSON.parse(embedded("staging")) as Staging;
  const character = await Character.load(fromBase64(embedded("glb")).buffer);
  const isCast = staging.cuts.length > 0;
  const travels = !isCast && character.travelsFrom(placement);
  const viewer = new Viewer(byId("stage"));
  viewer.stand(character.root, character.stature(placement));
  const playback = new Playback();
  playback.load(Math.max(character.duration, plan.duration), character.frameTime);
  const timeline = new Timeline({ ...plan, duration: playback.duration }, (time) => {
    playback.seek(time);
  });
  paintBackground(byId("stage"), viewer, staging);
  const director = isCast ? new Director(viewer, staging) : undefined;
  const subtitles = new Subtitles(staging.subtitles, isCast);
  const buttons = director ? box("views", ...Object.values(director.buttons)) : viewButtons(viewer);
  if (staging.subtitles.length > 0) buttons.append(subtitles.button);
  byId("stage").append(
    subtitles.root,
    buttons,
    box("hint", "Drag to orbit · Scroll to zoom · Space to play · ← → to step"),
  );
  if (plan.words?.length && !isCast && !staging.wide) viewer.look(views.Close);
  const sound = soundOf(playback);
  byId("panel").append(transport(playback, sound?.element), timeline.root);
  playback.watch(() => {
    viewer.show(() => {
      character.poseAt(playback.time);
      const position = travels && character.position();
      if (position) viewer.follow(position);
    });
    for (const part of [timeline, director, subtitles]) part?.show(playback.time);
  });
  listenToKeys(director ? undefined : viewer, (event) => {
    if (event.key.toLowerCase() === "c") subtitles.toggle();
    else if (event.key === "1") director?.choose("cuts");
    else if (event.key === "2") director?.choose("wide");
    else return handleKey(playback, event);
    return true;
  });
  playback.run((seconds) => sound?.paced(seconds) ?? seconds);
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
