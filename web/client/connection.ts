import { toBase64 } from "./base64.js";
import { Channel } from "./channel.js";
import { runExport } from "./export_job.js";
import { OwnPack } from "./own_pack.js";
import {
  type ExportControls,
  type Exported,
  type ExportFormat,
  type ExportRequest,
  GesturaError,
  type LexiconEntry,
  type Problem,
  type Rendered,
  type RenderedScene,
  type RenderRequest,
  type Rig,
  type SpeakerDial,
  type SpeakerEntry,
  type VoiceChunk,
  type VoiceNews,
  type Warned,
} from "./protocol.js";
import type { Transport } from "./transport.js";

export interface ConnectOptions {
  /** The server's `--token`. */
  token?: string;
  /** For Node before 22, which has none of its own: that of the package `ws`. */
  WebSocket?: new (url: string) => unknown;
}

type Method = "GET" | "POST" | "PUT" | "DELETE";

/** The server hangs up on a longer message, which would end every temporary character. */
const mostMegabytes = 16;

/** The WebSocket and the HTTP routes of `gestura serve`. It does not reconnect: open another. */
export class Connection extends Channel implements Transport {
  readonly pack = new OwnPack(this);
  readonly #base: URL;
  readonly #token?: string;
  readonly #socket: WebSocket;
  #lastUpload: Promise<unknown> = Promise.resolve();

  /** `address` is as the server prints it. A `?token=` in it serves as the token. */
  static async open(address: string | URL, options: ConnectOptions = {}): Promise<Connection> {
    const connection = new Connection(address, options);
    const opened = await new Promise<boolean>((resolve) => {
      connection.#socket.onopen = () => {
        resolve(true);
      };
      connection.on("close", () => {
        resolve(false);
      });
    });
    if (opened) return connection;
    // A WebSocket does not say why it failed, but HTTP does.
    await connection.request("GET", "characters");
    throw new GesturaError({ message: `${connection.#base.origin} answers, but refused the WebSocket` });
  }

  private constructor(address: string | URL, options: ConnectOptions) {
    super();
    const text = String(address).replace(/^ws(s?:)/, "http$1");
    const url = new URL(text.includes("://") ? text : `http://${text}`);
    this.#base = new URL(url.pathname.replace(/(\/ws)?\/?$/, "/"), url);
    this.#token = options.token ?? url.searchParams.get("token") ?? undefined;

    const socketUrl = new URL("ws", this.#base.href.replace(/^http/, "ws"));
    if (this.#token) socketUrl.search = `token=${encodeURIComponent(this.#token)}`;
    const Socket = options.WebSocket ?? ("WebSocket" in globalThis && WebSocket);
    if (!Socket)
      throw new GesturaError({ message: "there is no WebSocket; use Node 22, or pass that of ws" });
    this.#socket = new Socket(socketUrl.href) as WebSocket;
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      if (typeof data === "string") this.receive(data);
      else if (!this.closed) this.emit("poses", new DataView(data));
    };
    this.#socket.onerror = this.#socket.onclose = ({ reason }: Partial<CloseEvent>) => {
      const message = `the connection to ${this.#base.origin} was lost${reason ? `: ${reason}` : ""}`;
      this.end(new GesturaError({ message }));
    };
  }

  /** Any route, such as `takes`. A plain object goes as JSON. Any status but success is thrown. */
  async request(method: Method, path: string, body?: object): Promise<Response> {
    const isFile = body instanceof Blob || body instanceof ArrayBuffer || ArrayBuffer.isView(body);
    const response = await fetch(new URL(path.replace(/^\//, ""), this.#base), {
      method,
      keepalive: method === "DELETE", // A page that closes may still cancel its exports.
      headers: this.#token ? { Authorization: `Bearer ${this.#token}` } : {},
      body: isFile ? (body as BodyInit) : body && JSON.stringify(body),
    }).catch(() => {
      const allow = "location" in globalThis ? ` with --allow-origin ${location.origin}` : "";
      throw new GesturaError({ message: `cannot reach ${this.#base.origin}; start gestura serve${allow}` });
    });
    if (response.ok) return response;
    const { error } = (await response.json().catch(() => ({}))) as { error?: Problem };
    const message = `${this.#base.origin} answered ${response.status} ${response.statusText}`;
    throw new GesturaError(error ?? { message }, response.status);
  }

  /** As `request`, for a route that answers with JSON. */
  async json<Result>(method: Method, path: string, body?: object): Promise<Result> {
    return (await (await this.request(method, path, body)).json()) as Result;
  }

  hear(character: string, chunk: VoiceChunk, samples: Float32Array): Promise<VoiceNews> {
    const whole = new Int16Array(samples.length);
    for (let i = 0; i < whole.length; i++) whole[i] = Math.max(-32768, Math.min(32767, 32768 * (samples[i] ?? 0)));
    return this.command("voice", { ...chunk, character, audio: toBase64(new Uint8Array(whole.buffer)) });
  }

  /** One after another, since the server takes only a few at a time. */
  putRig(name: string, file: Blob | BufferSource): Promise<Rig & Warned> {
    const put = () => this.json<Rig & Warned>("PUT", `rigs/${encodeURIComponent(name)}`, file);
    return (this.#lastUpload = this.#lastUpload.then(put, put));
  }

  async removeRig(name: string): Promise<void> {
    await this.request("DELETE", `rigs/${encodeURIComponent(name)}`);
  }

  async model(rig: string): Promise<ArrayBuffer> {
    return (await this.request("GET", `rigs/${encodeURIComponent(rig)}/model`)).arrayBuffer();
  }

  render(character: string, request: RenderRequest): Promise<Rendered | RenderedScene> {
    return this.json("POST", `characters/${encodeURIComponent(character)}/render`, request);
  }

  export(
    character: string,
    format: ExportFormat,
    request: ExportRequest,
    controls: ExportControls,
  ): Promise<Exported> {
    const path = `characters/${encodeURIComponent(character)}/export/${encodeURIComponent(format)}`;
    return runExport(this, path, request, controls);
  }

  async gestures(): Promise<LexiconEntry[]> {
    return (await this.json<{ gestures: LexiconEntry[] }>("GET", "gestures")).gestures;
  }

  async speakers(): Promise<{ speakers: SpeakerEntry[]; dials: SpeakerDial[] }> {
    const all = await this.json<{ speakers: SpeakerEntry[]; speakerDials: SpeakerDial[] }>("GET", "gestures");
    return { speakers: all.speakers, dials: all.speakerDials };
  }

  async prompt(brief: boolean): Promise<string> {
    return (await this.request("GET", brief ? "prompt/brief" : "prompt")).text();
  }

  close(): void {
    this.end();
    this.#socket.close();
  }

  protected send(text: string): undefined {
    if (text.length > mostMegabytes << 20) {
      throw new GesturaError({ message: `a command may have ${mostMegabytes} MB; send it in parts` });
    }
    this.#socket.send(text);
  }
}
