import { Connection } from "../../client/connection";
import { Emitter } from "../../client/emitter";
import { type CharacterState, GesturaError } from "../../client/protocol";
import { messageOf } from "./notices";

export const firstCharacter = "default";
/** The live character that the studio follows. */
export const character = new URLSearchParams(location.search).get("character") ?? firstCharacter;

export function characterOn(connection: Connection): Promise<CharacterState> {
  return connection.json("GET", `characters/${encodeURIComponent(character)}`);
}

/** Calls `listener` when the character starts anew, and not when only its pack has changed. */
export function onRestart(connection: Connection, listener: (time: number) => void): void {
  let known: number | undefined;
  connection.on("character", ({ id, time }) => {
    if (id !== known) listener(time);
    known = id;
  });
}

const retryMilliseconds = 1000;

/** The server of this page, through one connection after another. */
export class Server extends Emitter<{ connected: Connection; lost: string }> {
  #connection?: Connection;

  /** Throws while there is none. */
  get connection(): Connection {
    if (this.#connection) return this.#connection;
    throw new GesturaError({ message: "the server is not running; start gestura serve, and try again" });
  }

  get connected(): boolean {
    return this.#connection !== undefined;
  }

  /** Waits for one while there is none. */
  async whenConnected(): Promise<Connection> {
    return this.#connection ?? new Promise((resolve) => this.on("connected", resolve));
  }

  /** `prepare` has each new connection before anything else does. */
  async keepConnected(prepare: (connection: Connection) => Promise<void>): Promise<never> {
    for (;;) {
      const reason = await this.#connect(prepare).catch(messageOf);
      this.#connection = undefined;
      this.emit("lost", reason);
      await new Promise((resolve) => setTimeout(resolve, retryMilliseconds));
    }
  }

  /** Lasts as long as the connection, and gives the reason for its end. */
  async #connect(prepare: (connection: Connection) => Promise<void>): Promise<string> {
    const connection = await Connection.open(location.href);
    const closed = new Promise((resolve) => connection.on("close", resolve));
    await prepare(connection).catch((error: unknown) => {
      connection.close();
      throw error;
    });
    this.#connection = connection;
    this.emit("connected", connection);
    return messageOf(await closed);
  }
}
