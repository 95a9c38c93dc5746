import { listenToKeys } from "../controls";
import { byId, element } from "../dom";
import { type Lane, Timeline } from "../timeline";
import { handleKey, muteButton, transport } from "../transport";
import type { Cast } from "./cast";
import type { Dials } from "./dials";
import type { Live } from "./live";
import type { Preview } from "./preview";
import type { Stage } from "./stage";
import type { SyncEditor } from "./sync";

export type Source = "live" | "preview";

interface Parts {
  stage: Stage;
  cast: Cast;
  dials: Dials;
  live: Live;
  preview: Preview;
  syncEditor: SyncEditor;
}

const nothingYet = "Play a script or click a gesture. What other programs send appears here too.";

/** Shows either the live character or the preview, on the stage and on the timeline. */
export class Screen {
  readonly #parts: Parts;
  #source: Source = "live";
  #showsTracker = false;
  #timeline?: Timeline;

  constructor(parts: Parts) {
    this.#parts = parts;
    const { stage, cast, dials, live, preview } = parts;
    const { playback, sound } = preview;
    byId("live-bar").append(muteButton(sound.element));
    byId("live-bar").after(transport(playback, sound.element), sound.element);
    listenToKeys(stage.viewer, (event) => this.#source === "preview" && handleKey(playback, event));

    const when = (source: Source, act: () => void) => () => {
      if (source === this.#source) act();
    };
    const [draw, layOut] = [this.#draw.bind(this), this.#layOut.bind(this)];
    live.on("pose", when("live", draw));
    live.on("plan", when("live", layOut));
    playback.watch(when("preview", draw));
    preview.on("baked", when("preview", layOut));
    preview.on("opened", () => {
      this.show("preview");
      playback.seek(0);
      playback.playing = true;
    });
    preview.on("closed", () => {
      this.show("live");
    });
    // A style shows only in motion, so what has played to its end plays again.
    dials.on("input", () => {
      if (this.#source === "preview" && playback.time >= playback.duration) playback.playing = true;
    });
    cast.on("change", () => {
      if (cast.figure) stage.stand(cast.figure);
      draw();
    });
    this.show("live");
  }

  get source(): Source {
    return this.#source;
  }

  /** Whether the tracker's points stand beside the live character. */
  set showsTracker(shows: boolean) {
    this.#showsTracker = shows;
    if (this.#source === "live") this.#draw();
  }

  show(source: Source): void {
    const { stage, preview } = this.#parts;
    this.#source = document.body.dataset.source = source;
    for (const name of ["live", "preview"]) byId(`show-${name}`).ariaPressed = `${name === source}`;
    if (source === "live") preview.playback.playing = false;
    stage.recentre();
    this.#layOut();
  }

  #liveTimeline(): Timeline | undefined {
    const { plan, start } = this.#parts.live.performance ?? {};
    return plan && new Timeline(plan, () => undefined, { start });
  }

  #previewTimeline(ownLanes?: Lane[]): Timeline | undefined {
    const { playback, motion, ensemble } = this.#parts.preview;
    const plan = ownLanes ? { gestures: [] } : (motion ?? ensemble)?.plan;
    return (
      plan &&
      new Timeline({ ...plan, duration: playback.duration }, playback.seek.bind(playback), { ownLanes })
    );
  }

  #layOut(): void {
    const isLive = this.#source === "live";
    const syncLanes = isLive ? undefined : this.#parts.syncEditor.lanes();
    this.#timeline = isLive ? this.#liveTimeline() : this.#previewTimeline(syncLanes);
    const scroller = () => byId("plan").querySelector(".scroller");
    const left = scroller()?.scrollLeft;
    byId("plan").replaceChildren(this.#timeline?.root ?? element("p", { className: "note" }, nothingYet));
    scroller()?.scrollTo({ left });
    byId("sync-bar").hidden = !syncLanes;
    this.#draw();
  }

  #draw(): void {
    const { stage, cast, live, preview } = this.#parts;
    const { figure } = cast;
    if (this.#source === "preview") {
      this.#timeline?.show(preview.playback.time);
      if (preview.ensemble) stage.showEnsemble(preview.ensemble, preview.playback.time);
      else if (preview.motion) stage.show(preview.pictures());
    } else if (figure) {
      this.#timeline?.show(live.time);
      const pose = () => live.show(figure);
      const tracker = this.#showsTracker ? [{ label: "Tracker", pose, ofTracker: true }] : [];
      stage.show([...tracker, { label: "Live character", pose }]);
    }
  }
}
