import { box, button } from "./dom";
import { type Viewer, views } from "./viewer";

export function viewButtons(viewer: Viewer): HTMLElement {
  const buttons = Object.entries(views).map(([name, view], index) =>
    button(`${name} view (${index + 1})`, name, () => {
      viewer.look(view);
    }),
  );
  return box("views", ...buttons);
}

/** Whether the control that has the focus needs this key. */
function isTaken({ key, defaultPrevented, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const typing = ":is(textarea, input, select):focus:not(.transport *)";
  const pressing = ":is(button, summary):focus-visible, select:focus";
  const taker = document.querySelector(key === " " ? `${typing}, ${pressing}` : typing);
  return defaultPrevented || ctrlKey || metaKey || altKey || taker !== null;
}

/** Digits choose a view, if there is a `viewer`. Other keys go to `handle`, which says whether it used them. */
export function listenToKeys(viewer: Viewer | undefined, handle: (event: KeyboardEvent) => boolean): void {
  addEventListener("keydown", (event) => {
    if (isTaken(event)) return;
    const view = Object.values(views)[Number(event.key) - 1];
    if (view && viewer) viewer.look(view);
    else if (handle(event)) event.preventDefault();
  });
  // A clicked button gives up the focus, so that Space goes on meaning play.
  addEventListener("click", ({ detail }) => {
    if (detail > 0 && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
  });
}
