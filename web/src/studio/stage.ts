import { Vector3 } from "three";

import { viewButtons } from "../controls";
import { box, byId, element } from "../dom";
import { Viewer } from "../viewer";
import { saveDraft, savedDraft } from "./draft";
import type { Ensemble } from "./ensemble";
import type { Figure } from "./figure";
import { Skeleton } from "./skeleton";
import { type Footprint, Trails } from "./trails";

const roamingInHeights = 0.2; // The camera follows a character that goes farther.
const reachInHeights = 1.04;

export interface Picture {
  label: string;
  /** Poses the figure, and gives the way that its wrists came. */
  pose: () => Footprint[];
  /** Shows the tracker's points in the figure's place. */
  ofTracker?: boolean;
}

/** The canvas: one figure, posed anew for each labelled picture. */
export class Stage {
  readonly viewer = new Viewer(byId("stage"));
  readonly skeleton = new Skeleton();
  readonly #trails = new Trails();
  readonly #showsTrails = byId("trails", HTMLInputElement);
  #figure?: Figure;
  #labels: string[] = [];
  #pictures: Picture[] = [];
  /** It stands in the place of the figure, until that is shown again. */
  #ensemble?: Ensemble;

  constructor() {
    this.viewer.scene.add(this.skeleton, this.#trails);
    byId("stage").append(viewButtons(this.viewer));
    this.#showsTrails.checked = savedDraft().trails ?? true;
    this.#showsTrails.onchange = () => {
      saveDraft({ trails: this.#showsTrails.checked });
      if (!this.#ensemble) this.show(this.#pictures);
    };
  }

  stand(figure: Figure): void {
    if (figure === this.#figure) return;
    this.#figure = figure;
    this.#pictures = [];
    this.#standAlone(figure);
  }

  /** Returns the camera from wherever it followed the figure to. */
  recentre(): void {
    if (this.#figure && !this.#ensemble) this.viewer.follow(new Vector3(...this.#figure.rig.placement.position));
  }

  show(pictures: Picture[]): void {
    const figure = this.#figure;
    if (!figure) return;
    if (this.#ensemble) this.#standAlone(figure);
    this.#label(pictures.map(({ label }) => label));
    this.#pictures = pictures;
    const { placement } = figure.rig;
    this.viewer.show(
      ...pictures.map(({ pose, ofTracker = false }, index) => () => {
        this.#trails.lay(pose(), placement.height);
        const hips = figure.positionOf("hips");
        if (index === 0) this.viewer.follow(hips, roamingInHeights * placement.height);
        this.skeleton.place(placement, hips);
        this.skeleton.visible = ofTracker;
        figure.root.visible = !ofTracker;
        this.#trails.visible = !ofTracker && this.#showsTrails.checked;
      }),
    );
  }

  showEnsemble(ensemble: Ensemble, time: number): void {
    if (ensemble !== this.#ensemble) this.viewer.stand(ensemble.root, ensemble.stature);
    this.#ensemble = ensemble;
    this.#label([ensemble.captionAt(time)]);
    this.viewer.show(() => {
      this.skeleton.visible = this.#trails.visible = false;
      ensemble.show(time);
    });
  }

  #standAlone({ root, rig: { placement } }: Figure): void {
    this.#ensemble = undefined;
    const { height } = placement;
    this.viewer.stand(root, { ...placement, crown: height, reach: reachInHeights * height });
  }

  #label(labels: string[]): void {
    if (JSON.stringify(labels) === JSON.stringify(this.#labels)) return;
    this.#labels = labels;
    byId("labels").replaceChildren(...labels.map((label) => box("", element("p", {}, label))));
  }
}
