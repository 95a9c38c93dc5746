import type { Connection } from "../../client/connection";
import { messageOf, notify } from "./notices";

/** Sends one thing again to a server that has restarted. False if there is nothing to send; throws if it cannot. */
export type Restorer = (connection: Connection) => Promise<boolean>;

/**
 * Gives what to call with each connection. If that is to another run of the server than the last, it calls the
 * `restorers` in turn, and tells the user how that went, by their names.
 */
export function recovery(restorers: Record<string, Restorer>): (connection: Connection) => Promise<void> {
  let known: string | undefined;
  return async (connection) => {
    const { instance } = await connection.json<{ instance: string }>("GET", "health");
    if (known !== undefined && known !== instance) {
      const [sent, lost]: [string[], string[]] = [[], []];
      for (const [name, restore] of Object.entries(restorers)) {
        try {
          if (await restore(connection)) sent.push(name);
        } catch (error) {
          if (connection.closed) throw error;
          lost.push(`It has lost ${name}: ${messageOf(error)}.`);
        }
      }
      const again =
        sent.length > 0 ? ` The studio has sent it ${new Intl.ListFormat("en").format(sent)} again.` : "";
      const lasting = lost.length > 0;
      notify(lasting ? "warning" : "done", [`The server has restarted.${again}`, ...lost].join("\n"), {
        lasting,
      });
    }
    known = instance;
  };
}
