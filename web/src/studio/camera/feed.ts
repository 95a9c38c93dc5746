import type { Connection } from "../../../client/connection";
import type { TrackerFrame } from "../../../client/protocol";
import { character, onRestart, type Server } from "../server";

export const device = "mediapipe";

/** Makes the live character follow frames, also once it or the server has started anew. */
export class Feed {
  readonly #server: Server;
  /** Where the character has been told of the device. */
  #toldOn?: Connection;
  #restarts = 0;

  constructor(server: Server) {
    this.#server = server;
    server.on("connected", (connection) => {
      onRestart(connection, () => {
        this.#toldOn = undefined;
        ++this.#restarts;
      });
    });
  }

  /** A frame is dropped while there is no server. */
  async send(frame: TrackerFrame, mirror: boolean): Promise<void> {
    if (!this.#server.connected) return;
    const [connection, restarts] = [this.#server.connection, this.#restarts];
    try {
      if (this.#toldOn !== connection) {
        this.#toldOn = connection;
        await connection.command("capture", { character, device, mirror });
      }
      await connection.command("track", { character, ...frame });
    } catch (error) {
      if (!connection.closed && restarts === this.#restarts) throw error;
    }
  }

  /** It also ends a recording. */
  async end(): Promise<void> {
    const connection = this.#toldOn;
    this.#toldOn = undefined;
    if (connection && !connection.closed) await connection.command("capture", { character, device: null });
  }
}
