import { box, button, element } from "./dom";
import {
  type Arm,
  type Behavior,
  type Gesture,
  nameOf,
  type Plan,
  segmentKinds,
  segmentsOf,
  type Span,
} from "./plan";

/** Each lane shows the BML elements that begin with its name. */
const behaviorLanes = ["Head", "Gaze", "Face", "Posture"];
const leastPixelsPerSecond = { withWords: 120, withoutWords: 56 };
const mostTicks = 600;

type Item = Gesture | Behavior;
export type Lane = [name: string, content: HTMLElement];

interface Options {
  /** The time at its left edge. */
  start?: number;
  /** These go below the ruler. */
  ownLanes?: Lane[];
}

function seconds({ start, end }: Span): string {
  return `${start.toFixed(2)} to ${end.toFixed(2)} s`;
}

/** A plan on a time axis: lanes for the words, the arms and other behaviours, and what was not played. */
export class Timeline {
  readonly root = box("timeline");
  readonly #scroller = box("scroller");
  readonly #playhead = box("playhead");
  readonly #start: number;
  readonly #duration: number;
  readonly #onSeek: (time: number) => void;

  constructor(plan: Plan, onSeek: (time: number) => void, { start = 0, ownLanes = [] }: Options = {}) {
    this.#start = start;
    this.#duration = Math.max(plan.duration - start, 1e-3);
    this.#onSeek = onSeek;
    const behaviors = [...(plan.behaviors ?? []), ...(plan.postures ?? [])];
    const dropped = [...plan.gestures, ...behaviors].filter(({ status }) => status !== "played");
    const lanes: Lane[] = [["", this.#ruler()], ...ownLanes];
    lanes.push(...(plan.characters ? this.#castLanes(plan) : this.#characterLanes(plan, behaviors)));
    if (dropped.some(({ sync }) => sync)) {
      lanes.push(["Not played", this.#spanLane("dropped", dropped, ({ status }) => `ghost ${status}`)]);
    }

    const names = lanes.map(([name, lane]) => box(lane.className, name));
    const track = this.#track(lanes.map(([, lane]) => lane));
    const leastScale = leastPixelsPerSecond[plan.words?.length ? "withWords" : "withoutWords"];
    track.style.minWidth = `${this.#duration * leastScale}px`;
    this.#scroller.append(track);
    this.root.append(box("chart", box("names", ...names), this.#scroller));
    if (plan.gestures.length > 0 && !plan.characters) this.root.append(legend());
    if (dropped.length > 0)
      this.root.append(element("ul", { className: "reasons" }, ...dropped.map((one) => this.#reason(one))));
  }

  /** Moves the playhead, and keeps it in view. */
  show(time: number): void {
    const elapsed = Math.min(time - this.#start, this.#duration);
    this.#playhead.style.left = this.#percent(elapsed);
    const { scrollLeft, scrollWidth, clientWidth } = this.#scroller;
    const x = (scrollWidth * elapsed) / this.#duration;
    if (x < scrollLeft || x > scrollLeft + clientWidth) this.#scroller.scrollLeft = x - clientWidth / 8;
  }

  get #end(): number {
    return this.#start + this.#duration;
  }

  #percent(length: number): string {
    return `${(100 * length) / this.#duration}%`;
  }

  #placed(className: string, { start, end }: Span, title: string, text = ""): HTMLElement {
    const item = element("div", { className, title }, text);
    item.style.left = this.#percent(start - this.#start);
    item.style.width = this.#percent(end - start);
    return item;
  }

  #track(lanes: HTMLElement[]): HTMLElement {
    const track = box("track", ...lanes, this.#playhead);
    const seek = ({ clientX }: PointerEvent) => {
      const { left, width } = track.getBoundingClientRect();
      const view = this.#scroller.getBoundingClientRect();
      const x = Math.min(Math.max(clientX, view.left), view.right - 1) - left;
      this.#onSeek(this.#start + (x / width) * this.#duration);
    };
    track.onpointerdown = (event) => {
      track.setPointerCapture(event.pointerId);
      seek(event);
    };
    track.onpointermove = (event) => {
      if (track.hasPointerCapture(event.pointerId)) seek(event);
    };
    return track;
  }

  #characterLanes(plan: Plan, behaviors: Behavior[]): Lane[] {
    const lanes: Lane[] = [];
    if (plan.words?.length) lanes.push(["Words", this.#wordLane(plan.words)]);
    if (plan.gestures.length > 0) {
      lanes.push(["Left arm", this.#armLane(plan, "left")], ["Right arm", this.#armLane(plan, "right")]);
    }
    for (const name of behaviorLanes) {
      const played = behaviors.filter(
        ({ element, status }) => status === "played" && element.startsWith(name.toLowerCase()),
      );
      if (played.length > 0) lanes.push([name, this.#spanLane("behaviors", played, () => "behavior")]);
    }
    return lanes;
  }

  /** Each character's words, and below them its gestures. */
  #castLanes({ characters = [], words = [], gestures }: Plan): Lane[] {
    return characters.flatMap(({ character }) => {
      const isOwn = (entry: { character?: string }) => entry.character === character;
      const played = gestures.filter((gesture) => isOwn(gesture) && gesture.status === "played");
      const lanes: Lane[] = [[character, this.#wordLane(words.filter(isOwn))]];
      if (played.length > 0) lanes.push(["", this.#spanLane("behaviors", played, () => "behavior")]);
      return lanes;
    });
  }

  #ruler(): HTMLElement {
    const step = this.#duration <= 3 ? 0.5 : Math.ceil(this.#duration / mostTicks);
    const ruler = box("lane ruler");
    for (let time = step * Math.ceil(this.#start / step); time < this.#end; time += step) {
      const end = Math.min(time + step, this.#end);
      ruler.append(this.#placed("tick", { start: time, end }, "", end - time > step / 3 ? `${time} s` : ""));
    }
    return ruler;
  }

  #wordLane(words: NonNullable<Plan["words"]>): HTMLElement {
    return box("lane words", ...words.map((word) => this.#placed("word", word, word.text, word.text)));
  }

  #armLane(plan: Plan, arm: Arm): HTMLElement {
    const lane = box(`lane arm ${arm}`);
    const gestures = new Map(plan.gestures.map((gesture) => [gesture.id, gesture]));
    const strokes = new Map<Gesture, number>();
    for (const segment of segmentsOf(plan, arm)) {
      const gesture = gestures.get(segment.gesture);
      const title = `${gesture ? nameOf(gesture) : segment.gesture}: ${segment.kind}, ${seconds(segment)}`;
      lane.append(this.#placed(`segment ${segment.kind}`, segment, title));
      if (gesture?.sync && gesture.status === "played") strokes.set(gesture, gesture.sync.stroke);
    }
    const inOrder = [...strokes].sort(([, a], [, b]) => a - b);
    inOrder.forEach(([gesture, start], index) => {
      const title = `${nameOf(gesture)} (${gesture.id}): stroke at ${start.toFixed(2)} s`;
      const end = inOrder[index + 1]?.[1] ?? this.#end;
      lane.append(this.#placed("label", { start, end }, title, nameOf(gesture)));
      lane.append(this.#placed("mark", { start, end: start }, title));
    });
    return lane;
  }

  #spanLane(name: string, items: Item[], classOf: (item: Item) => string): HTMLElement {
    const spans = items.flatMap((item) => {
      if (!item.sync) return [];
      const title = `${nameOf(item)} (${item.id}) ${item.status}: ${item.reason ?? seconds(item.sync)}`;
      return [this.#placed(classOf(item), item.sync, title, nameOf(item))];
    });
    return box(`lane ${name}`, ...spans);
  }

  #reason(dropped: Item): HTMLElement {
    const { status, sync, id, reason = "" } = dropped;
    const item = element(
      "li",
      { className: status },
      box("status", status),
      element("b", {}, [dropped.character, nameOf(dropped)].filter(Boolean).join(": ")),
    );
    if (nameOf(dropped) !== id) item.append(element("small", {}, id));
    if (sync) {
      const time = "stroke" in sync ? sync.stroke : sync.start;
      item.append(
        button("Go to its time", `${time.toFixed(2)} s`, () => {
          this.#onSeek(time);
        }),
      );
    }
    item.append(element("span", {}, reason));
    return item;
  }
}

function legend(): HTMLElement {
  const entry = (sample: string, name: string) => element("span", {}, box(sample), name);
  return box(
    "legend",
    ...segmentKinds.map((kind) => entry(`segment ${kind}`, kind)),
    entry("mark", "stroke peak"),
  );
}
