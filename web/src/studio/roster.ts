import type { CharacterState } from "../../client/protocol";
import { byId } from "../dom";
import { attempt, notify } from "./notices";
import { character, firstCharacter, type Server } from "./server";

/** The draft is kept, so the page may as well start again. */
function turnTo(name: string): void {
  const address = new URL(location.href);
  if (name === firstCharacter) address.searchParams.delete("character");
  else address.searchParams.set("character", name);
  location.replace(address);
}

/** Offers the server's other characters to follow, and leaves one that has gone. */
export function setUpRoster(server: Server): void {
  const choice = byId("roster", HTMLSelectElement);
  const list = () => {
    if (!server.connected) return;
    attempt("The characters cannot be listed", async () => {
      const { characters } = await server.connection.json<{ characters: CharacterState[] }>(
        "GET",
        "characters",
      );
      const names = characters.map(({ name }) => name);
      if (!names.includes(character)) {
        notify("warning", `The server has no “${character}”, so the studio follows “${firstCharacter}”.`, {
          lasting: true,
        });
        turnTo(firstCharacter);
      }
      if (names.join("\n") === [...choice.options].map(({ value }) => value).join("\n")) return;
      choice.replaceChildren(...names.map((name) => new Option(name, name, false, name === character)));
    });
  };
  server.on("connected", (connection) => {
    list();
    connection.on("removed", list);
  });
  choice.onfocus = choice.onpointerenter = list;
  choice.onchange = () => {
    turnTo(choice.value);
  };
}
