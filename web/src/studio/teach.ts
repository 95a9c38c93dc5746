import type { LearnedSpeaker, LearnSpeakerRequest, SpeakerTake } from "../../client/own_pack";
import { GesturaError } from "../../client/protocol";
import { byId, element } from "../dom";
import { claimDrops, onFilesChosen } from "./drops";
import { attempt, onPress } from "./notices";
import type { Preview } from "./preview";
import { ask } from "./question";
import { isRecording } from "./recordings";
import type { Server } from "./server";
import type { Speakers } from "./speakers";
import { captionOfTake } from "./takes";
import type { Tabs } from "./tabs";

const isClip = ({ name }: File) => /\.(fbx|bvh|glb|gltf|vrma|dae|npz)$/i.test(name);
const stemOf = (name: string) => name.replace(/\.[^.]*$/, "").toLowerCase();

/** Learns a speaker from takes and clips, tells what it found, and has it say something new. */
export class Teacher {
  readonly #server: Server;
  readonly #tabs: Tabs;
  readonly #speakers: Speakers;
  readonly #preview: Preview;
  readonly #panel = byId("teach", HTMLDetailsElement);
  readonly #name = byId("teach-name", HTMLInputElement);
  #takes: string[] = [];
  /** Clips, and the recordings that go with them, by name. */
  readonly #files = new Map<string, File>();
  readonly #ticked = new Set<string>();

  constructor(server: Server, tabs: Tabs, speakers: Speakers, preview: Preview) {
    this.#server = server;
    this.#tabs = tabs;
    this.#speakers = speakers;
    this.#preview = preview;
    const hint = byId("drop").textContent;
    const refresh = () => {
      byId("drop").textContent = this.#isOpen ? "Drop clips or videos of somebody talking, to learn from" : hint;
      if (this.#isOpen && server.connected) attempt("The takes cannot be listed", () => this.#list());
    };
    this.#panel.ontoggle = refresh;
    tabs.on("open", refresh);
    server.on("connected", refresh);
    const add = this.#add.bind(this);
    claimDrops((file) => this.#isOpen && (isClip(file) || isRecording(file)), add);
    onFilesChosen("add-clips", add);
    onPress("learn-manner", "The take cannot be learned from", () => this.#openWith(byId("take", HTMLSelectElement).value));
    const onSubmit = (id: string, failure: string, task: () => Promise<void>) => {
      byId(`${id}-form`).onsubmit = (event) => {
        event.preventDefault();
        attempt(failure, task, byId(id));
      };
    };
    onSubmit("learn-speaker", "The speaker was not learned", () => this.#learn());
    onSubmit("say", "It cannot be said", () => this.#say());
    onPress("delete-speaker", "The speaker was not deleted", () => this.#delete());
  }

  get #isOpen(): boolean {
    return this.#panel.open && this.#tabs.current === "speaker";
  }

  async #openWith(take: string): Promise<void> {
    this.#ticked.clear();
    this.#ticked.add(take);
    this.#panel.open = true;
    this.#tabs.open("speaker");
    await this.#list();
    this.#name.focus();
    this.#name.select();
  }

  async #list(): Promise<void> {
    this.#takes = await this.#server.connection.pack.takes();
    this.#showSources();
  }

  #add(files: File[]): void {
    for (const file of files) {
      this.#files.set(file.name, file);
      this.#ticked.add(file.name);
    }
    this.#showSources();
  }

  get #clips(): File[] {
    return [...this.#files.values()].filter((file) => !isRecording(file));
  }

  #soundOf(clip: File): File | undefined {
    return [...this.#files.values()].find((file) => isRecording(file) && stemOf(file.name) === stemOf(clip.name));
  }

  #showSources(): void {
    const row = (name: string, caption: string) => {
      const tick = element("input", { type: "checkbox", checked: this.#ticked.has(name) });
      tick.onchange = () => this.#ticked[tick.checked ? "add" : "delete"](name);
      return element("label", { className: "check", title: name }, tick, caption);
    };
    const paired = this.#clips.map((clip) => this.#soundOf(clip));
    const unpaired = [...this.#files.values()].filter((file) => isRecording(file) && !paired.includes(file));
    byId("teach-sources").replaceChildren(
      ...this.#clips.map(({ name }, index) => row(name, paired[index] ? `${name}, with sound` : name)),
      ...unpaired.map(({ name }) => element("p", { className: "note" }, `${name} waits for a clip of that name`)),
      ...[...this.#takes].reverse().map((take) => row(take, `Take ${captionOfTake(take)}`)),
    );
  }

  /** Nothing if that would replace a speaker, and the user keeps it. */
  async #save(request: LearnSpeakerRequest): Promise<LearnedSpeaker | undefined> {
    try {
      return await this.#server.connection.pack.learnSpeaker(request);
    } catch (error) {
      if (!(error instanceof GesturaError && error.status === 409)) throw error;
      if (!(await ask(`Your pack has a speaker “${request.speaker}”. To keep both, choose another name.`, "Replace")))
        return undefined;
      return this.#server.connection.pack.learnSpeaker({ ...request, replace: true });
    }
  }

  async #learn(): Promise<void> {
    const takes: SpeakerTake[] = [
      ...this.#takes.filter((take) => this.#ticked.has(take)).map((take) => ({ take })),
      ...this.#clips
        .filter(({ name }) => this.#ticked.has(name))
        .map((clip) => ({ clip, name: clip.name, audio: this.#soundOf(clip) })),
    ];
    if (takes.length === 0) throw new Error("tick a take, or add a clip of somebody talking");
    const learned = await this.#save({ speaker: this.#name.value.trim(), takes });
    if (!learned) return;
    byId("lesson-title").textContent = `How “${learned.speaker}” talks`;
    byId("lesson-report").replaceChildren(
      ...learned.warnings.map(({ message }) => element("li", { className: "warning" }, message)),
      ...learned.report.map((sentence) => element("li", {}, sentence)),
    );
    byId("lesson").hidden = false;
    byId("lesson").scrollIntoView({ block: "start" });
    await this.#speakers.reload({ name: learned.speaker, dials: {} });
    await this.#say();
  }

  async #delete(): Promise<void> {
    const name = this.#speakers.setup.speaker;
    if (!name || !(await ask(`Delete the speaker “${name}” for good? Its takes stay.`, "Delete"))) return;
    await this.#speakers.reload({ name: "", dials: {} }); // The preview is baked again as the pack changes.
    await this.#server.connection.pack.deleteSpeaker(name);
    byId("lesson").hidden = true;
    await this.#speakers.reload();
  }

  #say(): Promise<void> {
    const text = byId("sentence", HTMLInputElement).value;
    return this.#preview.open({ title: "New sentence", source: { text } });
  }
}
