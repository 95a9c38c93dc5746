import { button, byId, element } from "../dom";
import { store, stored } from "./storage";

const millisecondsShown = { done: 8000, warning: 15000, error: 30000 };
type Kind = keyof typeof millisecondsShown;
const mostPassing = 3;
const lastingKey = "gestura-studio-notices";

interface NoticeOptions {
  action?: [label: string, act: () => void];
  /** It stays until it is dismissed, even over a reload, since the user may be away. */
  lasting?: boolean;
}

const lastingNotices = new Map(stored("sessionStorage", lastingKey) as [text: string, Kind][] | undefined);

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function show(notice: HTMLElement): void {
  const notices = byId("notices");
  notices.append(notice);
  notices.scrollTop = notice.offsetTop;
}

/** Shows `text` for a while, perhaps with a button. */
export function notify(kind: Kind, text: string, { action, lasting = false }: NoticeOptions = {}): void {
  const notice = element("div", { className: `notice ${kind}` }, element("p", {}, text));
  const close = () => {
    notice.remove();
    if (lasting && lastingNotices.delete(text)) store("sessionStorage", lastingKey, [...lastingNotices]);
  };
  if (kind === "error") notice.role = "alert";
  if (action) notice.append(button(action[0], action[0], action[1]));
  notice.append(button("Dismiss", "×", close));
  notice.onclick = ({ target }) => {
    if (target instanceof HTMLButtonElement) close();
  };
  for (const other of byId("notices").querySelectorAll(".notice > p")) {
    if (other.textContent === text) other.parentElement?.remove();
  }
  if (lasting) {
    store("sessionStorage", lastingKey, [...lastingNotices.set(text, kind)]);
  } else {
    const passing = byId("notices").querySelectorAll(".passing");
    if (passing.length >= mostPassing) passing[0]?.remove();
    notice.classList.add("passing");
    setTimeout(close, millisecondsShown[kind]);
  }
  show(notice);
}

/** Those that were still there when the page was last left. */
export function showLastingNotices(): void {
  for (const [text, kind] of lastingNotices) notify(kind, text, { lasting: true });
}

/** Shows how far `task` is while it runs. Gives nothing if the user cancels it, or leaves the page. */
export async function withProgress<Result>(
  text: string,
  task: (controls: { onProgress: (done: number) => void; signal: AbortSignal }) => Promise<Result>,
): Promise<Result | undefined> {
  const controller = new AbortController();
  const cancel = () => {
    controller.abort();
  };
  const bar = element("progress", { ariaLabel: text });
  const notice = element("div", { className: "notice" }, element("label", {}, text, bar));
  notice.append(button("Cancel", "Cancel", cancel));
  show(notice);
  addEventListener("pagehide", cancel);
  try {
    return await task({ onProgress: (done) => (bar.value = done), signal: controller.signal });
  } catch (error) {
    if (controller.signal.aborted) return undefined;
    throw error;
  } finally {
    notice.remove();
    removeEventListener("pagehide", cancel);
  }
}

/** Runs `task`, and tells of its failure after the words `failure`. `control` is busy meanwhile, and ignored. */
export function attempt(failure: string, task: () => Promise<unknown>, control?: HTMLElement): void {
  if (control?.ariaBusy) return;
  if (control) control.ariaBusy = "true";
  void (async () => {
    try {
      await task();
    } catch (error) {
      notify("error", `${failure}: ${messageOf(error)}`);
    } finally {
      if (control) control.ariaBusy = null;
    }
  })();
}

/** Makes the button `id` attempt `task`. */
export function onPress(id: string, failure: string, task: () => Promise<unknown>): void {
  const control = byId(id);
  control.onclick = () => {
    attempt(failure, task, control);
  };
}
