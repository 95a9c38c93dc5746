import { GesturaError } from "../../client/protocol";
import { byId } from "../dom";
import { Camera } from "./camera/camera";
import { CapturePanel } from "./capture";
import { Cast } from "./cast";
import { Dials } from "./dials";
import { Editor, type Snapshot } from "./editor";
import { setUpExport } from "./export";
import { setUpHands } from "./hands";
import { Lexicon } from "./lexicon";
import { Live } from "./live";
import { LiveStyle } from "./live_style";
import { attempt, messageOf, notify, onPress, showLastingNotices } from "./notices";
import { Preview, type Subject } from "./preview";
import { setUpRecordings } from "./recordings";
import { recovery } from "./recovery";
import { setUpRoster } from "./roster";
import { Screen } from "./screen";
import { ScreenplayPanel } from "./screenplay";
import { character, Server } from "./server";
import { Speakers } from "./speakers";
import { Stage } from "./stage";
import { SyncEditor } from "./sync";
import { Tabs } from "./tabs";
import { Takes } from "./takes";
import { Teacher } from "./teach";
import { Voice } from "./voice";

interface Studio {
  server: Server;
  stage: Stage;
  tabs: Tabs;
  liveStyle: LiveStyle;
  capture: CapturePanel;
  editor: Editor;
  screenplay: ScreenplayPanel;
  preview: Preview;
  screen: Screen;
  lexicon: Lexicon;
}

/** Gives what to call when the browser wants a click before it will play sound. */
function soundInvitation(): () => void {
  const invitation = byId("allow-sound");
  for (const type of ["click", "playing"]) addEventListener(type, () => (invitation.hidden = true), true);
  return () => (invitation.hidden = false);
}

function setUpConnection(server: Server): void {
  const showLink = (state: string, text: string, title = "") => {
    if (document.body.dataset.link !== state) byId("link").textContent = text;
    document.body.dataset.link = state;
    byId("link").title = title;
  };
  server.on("lost", (reason) => {
    showLink("lost", "The server is gone. Reconnecting…", reason);
  });
  server.on("connected", (connection) => {
    showLink("connected", "Connected");
    attempt("The live character cannot be followed", () =>
      connection.command("subscribe", { character, sound: true, capture: true }),
    );
  });
}

function setUpScript({ server, tabs, liveStyle, editor, screenplay, preview, screen }: Studio): void {
  const subjectOf = (script: string): Subject => ({ title: "Script", source: { script } });
  /** What the server refuses is shown in the editor. */
  const withScript = (task: (snapshot: Snapshot) => Promise<void>) => async () => {
    const snapshot = editor.snapshot();
    await task(snapshot).catch((error: unknown) => {
      if (!(error instanceof GesturaError && server.connected)) throw error;
      snapshot.report("error", [error]);
    });
  };
  const play = withScript((snapshot) => preview.open({ ...subjectOf(snapshot.script), snapshot }));
  const send = withScript(async ({ script, report }) => {
    await liveStyle.send();
    report("warning", (await server.connection.command("perform", { character, script })).warnings);
    screen.show("live");
  });

  onPress("play", "The script cannot be played", play);
  onPress("send", "The script was not sent", send);
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    byId(tabs.current === "scene" ? "play-scene" : event.shiftKey ? "send" : "play").click();
  });
  setUpExport(server, () => {
    const shown = screen.source === "preview" ? preview.subject : undefined;
    const written = shown && !shown.snapshot ? shown : subjectOf(editor.script);
    const subject = tabs.current === "scene" ? screenplay.subject : written;
    return { title: preview.nameOf(subject), request: preview.requestFor(subject) };
  });
}

function setUpSources({ server, preview, screen }: Studio): void {
  const showPreview = () => {
    if (preview.subject) screen.show("preview");
    else byId("play").click();
  };
  byId("show-preview").onclick = showPreview;
  byId("show-live").onclick = () => {
    screen.show("live");
  };
  const comparison = byId("comparison", HTMLSelectElement);
  comparison.addEventListener("change", () => {
    if (comparison.value !== "none") showPreview();
  });
  onPress("interrupt", "It was not interrupted", () => server.connection.command("interrupt", { character }));
}

function setUpCapture({ server, stage, tabs, capture, preview, screen, lexicon }: Studio): void {
  const takes = new Takes(server, preview);
  const camera = new Camera(server, capture);
  const showTracker = () =>
    (screen.showsTracker = tabs.current === "capture" && capture.hasSignal && !camera.isOn);
  camera.on("start", () => {
    tabs.open("capture");
  });
  capture.on("frame", (state) => {
    if (tabs.current !== "capture") return;
    stage.skeleton.update(state ?? { points: [], parents: [] });
    showTracker();
  });
  capture.on("act", () => {
    screen.show("live");
  });
  camera.on("take", (take) => {
    if (tabs.current !== "capture") return;
    attempt("The take cannot be shown", () => takes.open(take), byId("review"));
  });
  const listTakes = () => {
    if (server.connected && tabs.current === "capture")
      attempt("The takes cannot be listed", () => takes.list());
  };
  server.on("connected", listTakes);
  tabs.on("open", (name) => {
    showTracker();
    listTakes();
    if (name === "capture") screen.show("live");
  });
  takes.on("learned", (lexeme) => {
    tabs.open("lexicon");
    attempt("The lexicon cannot be listed", () => lexicon.reveal(lexeme));
  });
}

function start(): void {
  const [server, tabs, dials, editor] = [new Server(), new Tabs(), new Dials(), new Editor()];
  const stage = new Stage();
  const inviteClick = soundInvitation();
  const live = new Live(server);
  const liveStyle = new LiveStyle(server, dials);
  const capture = new CapturePanel(server);
  const cast = new Cast(server, () => liveStyle.current);
  const speakers = new Speakers(server);
  onPress("speaker-live", "The speaker was not given", () => cast.giveSpeaker(speakers.setup));
  const preview = new Preview(server, cast, dials, speakers, inviteClick);
  new Teacher(server, tabs, speakers, preview);
  const syncEditor = new SyncEditor(server, preview);
  const lexicon = new Lexicon(server, preview, syncEditor);
  const screen = new Screen({ stage, cast, dials, live, preview, syncEditor });
  const voice = new Voice(server, inviteClick);
  live.on("pose", (time) => {
    voice.keepUp(time, screen.source === "live" && !preview.sound.element.muted);
  });
  lexicon.on("insert", (gesture) => {
    try {
      editor.insert(gesture);
    } catch (error) {
      notify("error", `${gesture.lexeme} was not inserted: ${messageOf(error)}`);
    }
  });
  const screenplay = new ScreenplayPanel(server, tabs, cast, preview);
  const studio = { server, stage, tabs, liveStyle, capture, editor, screenplay, preview, screen, lexicon };
  setUpScript(studio);
  setUpSources(studio);
  setUpCapture(studio);
  setUpRecordings(server, preview, screen);
  setUpRoster(server);
  setUpHands(server);
  setUpConnection(server);
  showLastingNotices();
  void server.keepConnected(
    recovery({
      "the character": (connection) => cast.restore(connection),
      "the style": (connection) => liveStyle.restore(connection),
      "the sensor's height": (connection) => capture.restoreHeight(connection),
      "the recording": (connection) => capture.restoreRecording(connection),
    }),
  );
}

try {
  start();
} catch (error) {
  byId("curtain").textContent = `The studio cannot start. ${messageOf(error)}`;
}
