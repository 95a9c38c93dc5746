import type { Connection } from "../../client/connection";
import type { Style } from "../../client/protocol";
import { coalesced } from "./coalesced";
import { type Dials, isNeutral } from "./dials";
import { attempt } from "./notices";
import { character, characterOn, firstCharacter, type Server } from "./server";

/** Keeps the sliders and the live character's style alike, whichever of them changes. */
export class LiveStyle {
  readonly #server: Server;
  readonly #dials: Dials;
  #inForce?: Required<Style>;
  /** Whether the sliders stand where the user put them. */
  #isUsers = false;
  #isUnsent = false;
  #isSending = false;

  /** Ends when the live character has what the user set. */
  readonly send = coalesced(async () => {
    if (!this.#isUnsent) return;
    [this.#isUnsent, this.#isSending] = [false, true];
    try {
      await this.#server.connection.command("set", { character, ...this.#dials.style });
    } catch (error) {
      this.#isUnsent = true;
      throw error;
    } finally {
      this.#isSending = false;
    }
    this.#show();
  });

  constructor(server: Server, dials: Dials) {
    this.#server = server;
    this.#dials = dials;
    const send = () => {
      if (server.connected) attempt("The live character's style was not set", this.send);
    };
    const hear = ({ effort, shape }: Required<Style>) => {
      const isFirst = !this.#inForce;
      this.#inForce = { effort, shape };
      this.#show();
      if (isFirst && character === firstCharacter && isNeutral(this.current)) dials.offerKept();
    };
    dials.on("change", () => (this.#isUsers = false));
    dials.on("input", () => {
      this.#isUsers = this.#isUnsent = true;
      send();
    });
    server.on("connected", (connection) => {
      connection.on("character", hear);
      connection.on("style", hear);
      send();
    });
  }

  /** It may say more than the sliders can. */
  get current(): Required<Style> {
    return (this.#isUnsent || this.#isSending ? undefined : this.#inForce) ?? this.#dials.style;
  }

  /** A style that the server was started with gives way only to the user's. */
  async restore(connection: Connection): Promise<boolean> {
    const isNeeded = isNeutral(await characterOn(connection)) ? !isNeutral(this.current) : this.#isUsers;
    if (!isNeeded) return false;
    await connection.command("set", { character, ...this.current });
    return true;
  }

  /** While the user's changes are on their way, what the server tells is behind them. */
  #show(): void {
    if (this.#inForce && !this.#isUnsent && !this.#isSending) this.#dials.follow(this.#inForce);
  }
}
