export type Arm = "left" | "right";
export type SyncPoint = "start" | "ready" | "strokeStart" | "stroke" | "strokeEnd" | "relax" | "end";

export const segmentKinds = ["preparation", "stroke", "hold", "transition", "retraction"] as const;
export type SegmentKind = (typeof segmentKinds)[number];

/** Seconds. */
export interface Span {
  start: number;
  end: number;
}

export interface Segment extends Span {
  kind: SegmentKind;
  gesture: string;
}

/** In the plan of a cast, each entry says whose it is. */
interface Owned {
  character?: string;
}

export interface Gesture extends Owned {
  id: string;
  status: "played" | "pruned" | "failed";
  lexeme?: string;
  animation?: string;
  hand?: string;
  sync?: Record<SyncPoint, number>;
  reason?: string;
}

/** Anything but a gesture. */
export interface Behavior extends Owned {
  id: string;
  /** As BML names it. */
  element: string;
  status: Gesture["status"];
  lexeme?: string;
  sync?: Span;
  reason?: string;
}

export interface Plan {
  duration: number;
  characters?: { character: string }[];
  gestures: Gesture[];
  postures?: Behavior[];
  behaviors?: Behavior[];
  arms?: Partial<Record<Arm, Segment[]>>;
  words?: (Span & Owned & { text: string })[];
  /** Of a scene. A line that is `to` nobody is for all. */
  lines?: (Span & { character: string; to: string[]; text: string })[];
}

const phases: [SegmentKind, SyncPoint, SyncPoint][] = [
  ["preparation", "start", "ready"],
  ["hold", "ready", "strokeStart"],
  ["stroke", "strokeStart", "strokeEnd"],
  ["hold", "strokeEnd", "relax"],
  ["retraction", "relax", "end"],
];

export function nameOf(item: Gesture | Behavior): string {
  return [item.lexeme, "element" in item ? item.element : item.animation].find(Boolean) ?? item.id;
}

/** What one arm does. A plan that does not say is read from its gestures' sync points. */
export function segmentsOf(plan: Plan, arm: Arm): Segment[] {
  if (plan.arms) return plan.arms[arm] ?? [];
  const otherHand = arm === "left" ? "RIGHT_HAND" : "LEFT_HAND";
  return plan.gestures.flatMap(({ id, status, hand, sync }) => {
    if (status !== "played" || !sync || hand === otherHand) return [];
    return phases
      .map(([kind, from, to]) => ({ kind, start: sync[from], end: sync[to], gesture: id }))
      .filter(({ start, end }) => end > start);
  });
}
