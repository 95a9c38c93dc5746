import { GesturaError, type Problem, type Role } from "../../client/protocol";
import { button, byId, element } from "../dom";
import type { Cast } from "./cast";
import { coalesced } from "./coalesced";
import { saveDraft, savedDraft } from "./draft";
import { causeOf } from "./editor";
import { attempt, onPress } from "./notices";
import type { Preview, Subject } from "./preview";
import type { Server } from "./server";
import type { Tabs } from "./tabs";

export const isScreenplay = (file: File): boolean => /\.txt$/i.test(file.name);

const example = `@door at=2.5,1.2,1.5
Anna: Ben, did you lock [POINT target=door] the door?
Ben (nervous): Well, I was just about to go and do it, but then
Cleo (cuts in, to Anna): He forgot. Again!
Anna (to all): Right. From now on, we all check it together.
`;

/** The value of the choice that asks for a file. No rig's name has a slash. */
const anotherFile = "/";

/** The rig that its header names, without any folder. */
const fileOf = ({ rig }: Role): string => rig.replace(/.*[/\\]/, "");

/** A screenplay, with a rig for each of its names, which it plays in the preview. */
export class ScreenplayPanel {
  readonly #server: Server;
  readonly #cast: Cast;
  readonly #preview: Preview;
  readonly #text = byId("screenplay", HTMLTextAreaElement);
  /** By name, also of other screenplays. */
  readonly #chosen = new Map(Object.entries(savedDraft().cast ?? {}));
  #roles: Role[] = [];
  #rigs: string[] = [];
  readonly #read = coalesced(() => this.#readNow());

  constructor(server: Server, tabs: Tabs, cast: Cast, preview: Preview) {
    this.#server = server;
    this.#cast = cast;
    this.#preview = preview;
    this.#text.value = savedDraft().screenplay ?? example;
    const refresh = () => {
      if (!server.connected || tabs.current !== "scene") return;
      attempt("The screenplay cannot be read", () => this.#reporting(this.#read));
    };
    this.#text.oninput = () => {
      saveDraft({ screenplay: this.#text.value });
      refresh();
    };
    tabs.on("open", refresh);
    cast.on("change", refresh);
    onPress("play-scene", "The scene cannot be played", () => this.#play());
    addEventListener("drop", ({ dataTransfer }) => {
      const file = dataTransfer?.files[0];
      if (!file || !isScreenplay(file)) return;
      attempt(`${file.name} cannot be played`, async () => {
        this.#text.value = await file.text();
        saveDraft({ screenplay: this.#text.value });
        tabs.open("scene");
        await this.#play();
      });
    });
  }

  get subject(): Subject {
    const cast = Object.fromEntries(this.#roles.map((role) => [role.name, this.#rigOf(role)]));
    const onWarnings = (warnings: Problem[]) => {
      this.#report("warning", warnings);
    };
    return { title: "Scene", source: { screenplay: this.#text.value, cast }, onWarnings };
  }

  #play(): Promise<void> {
    return this.#reporting(async () => {
      await this.#read();
      await this.#cast.provide(this.#roles.map((role) => this.#rigOf(role)));
      await this.#preview.open(this.subject);
    });
  }

  /** What the server refuses is listed under the text. */
  async #reporting(task: () => Promise<void>): Promise<void> {
    await task().catch((error: unknown) => {
      if (!(error instanceof GesturaError && this.#server.connected)) throw error;
      this.#report("error", [error]);
    });
  }

  async #readNow(): Promise<void> {
    const [{ roles, warnings }, rigs] = await Promise.all([
      this.#server.connection.command("roles", { screenplay: this.#text.value }),
      this.#cast.rigs(),
    ]);
    [this.#roles, this.#rigs] = [roles, rigs];
    this.#report("warning", warnings);
    byId("roles").replaceChildren(...roles.map((role) => this.#chooserOf(role)));
  }

  /** The user's choice, or else the file that the header names if that was opened, or else the default. */
  #rigOf(role: Role): string {
    const wanted = [this.#chosen.get(role.name), fileOf(role)];
    return wanted.find((one) => one !== undefined && this.#rigs.includes(one)) ?? "default";
  }

  #chooserOf(role: Role): HTMLElement {
    const options = this.#rigs.map((rig) => new Option(rig === "default" ? "Default" : rig, rig));
    const isMissing = role.rig !== "" && !this.#rigs.includes(fileOf(role));
    const opening = new Option(isMissing ? `Open ${fileOf(role)}…` : "Open…", anotherFile);
    const choice = element("select", { ariaLabel: role.name }, ...options, opening);
    choice.value = this.#rigOf(role);
    choice.onchange = () => {
      const rig = choice.value;
      choice.value = rig === anotherFile ? this.#rigOf(role) : rig;
      if (rig === anotherFile) this.#askForFile(role);
      else attempt(`${rig} cannot be used`, () => this.#choose(role, rig));
    };
    return element("label", { className: "row" }, element("span", {}, role.name), choice);
  }

  #askForFile(role: Role): void {
    const chooser = byId("role-file", HTMLInputElement);
    chooser.onchange = () => {
      const file = chooser.files?.[0];
      chooser.value = "";
      if (!file) return;
      attempt(`${file.name} cannot be used`, async () => {
        await this.#cast.add(file);
        await this.#choose(role, file.name);
      });
    };
    chooser.click();
  }

  #choose({ name }: Role, rig: string): Promise<void> {
    saveDraft({ cast: Object.fromEntries(this.#chosen.set(name, rig)) });
    return this.#preview.ensemble ? this.#play() : this.#reporting(this.#read);
  }

  #report(kind: "error" | "warning", problems: Problem[]): void {
    const items = problems.map((problem) => {
      const { line } = problem;
      const item = element("li", { className: kind }, causeOf(problem));
      if (line) {
        item.prepend(
          button("Go to the line", `Line ${line}`, () => {
            this.#select(line);
          }),
        );
      }
      return item;
    });
    byId("scene-problems").replaceChildren(...items);
  }

  #select(line: number): void {
    const lines = this.#text.value.split("\n", line);
    const end = lines.join("\n").length;
    this.#text.focus();
    this.#text.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
  }
}
