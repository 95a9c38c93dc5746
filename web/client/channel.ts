import { Emitter } from "./emitter.js";
import {
  type Answer,
  type CommandType,
  type Events,
  GesturaError,
  type Problem,
  type Takes,
} from "./protocol.js";
import type { TransportEvents } from "./transport.js";

type Message =
  | { type: "reply"; id: number; result: never }
  | { type: "error"; id?: number; error: Problem }
  | { [Type in keyof Events]: Events[Type] & { type: Type } }[keyof Events];

/** The text side of the WebSocket's protocol: commands with their answers, and events. */
export abstract class Channel extends Emitter<TransportEvents> {
  readonly #awaited = new Map<number, { resolve: (result: never) => void; reject: (error: Error) => void }>();
  #lastId = 0;
  #ended?: GesturaError;

  get closed(): boolean {
    return this.#ended !== undefined;
  }

  command<Type extends CommandType>(type: Type, fields: Takes<Type>): Promise<Answer<Type>> {
    return new Promise((resolve, reject) => {
      if (this.#ended) throw this.#ended;
      const id = ++this.#lastId;
      const sending = this.send(JSON.stringify({ ...fields, type, id }), type);
      this.#awaited.set(id, { resolve, reject });
      sending?.catch((error: unknown) => {
        this.#awaited.delete(id);
        reject(error instanceof Error ? error : new Error(String(error)));
      });
    });
  }

  /** The answer must come later than the return. It may fail at once, or by the promise. */
  protected abstract send(text: string, type: CommandType): Promise<void> | undefined;

  protected receive(text: string): void {
    if (this.#ended) return;
    const message = JSON.parse(text) as Message;
    if (message.type !== "reply" && message.type !== "error") {
      this.emit(message.type, message);
    } else if (message.id !== undefined) {
      const awaited = this.#awaited.get(message.id);
      this.#awaited.delete(message.id);
      if (message.type === "reply") awaited?.resolve(message.result);
      else awaited?.reject(new GesturaError(message.error));
    }
  }

  protected end(reason?: GesturaError): void {
    if (this.#ended) return;
    this.#ended = reason ?? new GesturaError({ message: "the engine is closed" });
    for (const { reject } of this.#awaited.values()) reject(this.#ended);
    this.#awaited.clear();
    this.emit("close", reason);
  }
}
