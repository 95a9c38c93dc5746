import { byId } from "../dom";

/** Gives `take` the dropped files that it `wants`. If there are any, no later claim or character gets the drop. */
export function claimDrops(wants: (file: File) => boolean, take: (files: File[]) => void): void {
  const claim = (event: DragEvent) => {
    const files = Array.from(event.dataTransfer?.files ?? []).filter(wants);
    if (files.length === 0) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    byId("drop").hidden = true;
    take(files);
  };
  addEventListener("drop", claim, { capture: true });
}

/** Makes the button `id` open the file input `${id}-file`. */
export function onFilesChosen(id: string, take: (files: File[]) => void): void {
  const chooser = byId(`${id}-file`, HTMLInputElement);
  byId(id).onclick = () => {
    chooser.click();
  };
  chooser.onchange = () => {
    take(Array.from(chooser.files ?? []));
    chooser.value = "";
  };
}
