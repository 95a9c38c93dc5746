import type { ExportFormat, Problem, RenderRequest } from "../../client/protocol";
import { byId, element } from "../dom";
import { causeOf } from "./editor";
import { attempt, notify, withProgress } from "./notices";
import { character, type Server } from "./server";

const formats: Partial<Record<ExportFormat, string>> = {
  glb: "The character, animated",
  vrma: "Animation for any VRM",
  bvh: "Skeleton and motion",
  csv: "Joint positions",
  html: "A player in one file",
  mp4: "Video with sound",
  png: "Contact sheet",
  wav: "The speech",
  vtt: "Subtitles",
  json: "The plan",
  xml: "BML feedback",
};

const millisecondsToSave = 60_000;

function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  element("a", { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, millisecondsToSave);
}

function warnOf(name: string, warnings: Problem[]): void {
  const lines = warnings.map(
    (warning) => `${warning.line ? `Line ${warning.line}: ` : ""}${causeOf(warning)}`,
  );
  if (lines.length > 0)
    notify("warning", [`${name} is exported, with warnings:`, ...lines].join("\n"), { lasting: true });
}

/** Fills the export menu. `current` gives what to export, and its name. */
export function setUpExport(server: Server, current: () => { title: string; request: RenderRequest }): void {
  byId("export").addEventListener("beforetoggle", () => {
    byId("export-subject").textContent = current().title;
  });
  for (const [format, description] of Object.entries(formats) as [ExportFormat, string][]) {
    const save = async () => {
      const { title, request } = current();
      const fps = Number(byId("fps", HTMLSelectElement).value);
      const animationOnly = format === "glb" && byId("animation-only", HTMLInputElement).checked;
      const compact = byId("compact", HTMLInputElement).checked;
      const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["gestura"];
      const name = `${words.join("-")}.${format}`;
      const exported = await withProgress(`Exporting ${name}`, (controls) =>
        server.connection.export(character, format, { ...request, fps, animationOnly, compact }, controls),
      );
      if (!exported) return;
      download(exported.file, name);
      warnOf(name, exported.warnings);
    };
    const choice = element(
      "button",
      {},
      element("b", {}, format.toUpperCase()),
      " ",
      element("span", {}, description),
    );
    choice.onclick = () => {
      attempt(`The ${format.toUpperCase()} was not exported`, save, choice);
    };
    byId("formats").append(choice);
  }
}
