import { byId } from "../dom";
import { attempt } from "./notices";
import { character, type Server } from "./server";

/** Shows the live character's busy and dominant hand, and lets the user change them. */
export function setUpHands(server: Server): void {
  for (const [id, key] of [
    ["busy-hand", "busyHand"],
    ["dominant-hand", "dominantHand"],
  ] as const) {
    const choice = byId(id, HTMLSelectElement);
    const show = (state: object) => {
      if (key in state) choice.value = (state as Record<typeof key, string>)[key];
    };
    server.on("connected", (connection) => {
      connection.on("character", show);
      connection.on("style", show);
    });
    choice.onchange = () => {
      attempt("The hand was not set", () =>
        server.connection.command("set", { character, settings: { [key]: choice.value } }),
      );
    };
  }
}
