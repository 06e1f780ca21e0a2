// The commands that open a window here, and never reach the server.
import { canonicalWord } from "../../../../shared/protocol/aliases.ts";
import type { Page, Session } from "../session.ts";

/** By what is typed after the slash. */
export const WINDOW_COMMANDS = new Map<string, Page>([
  ["pet", { name: "compendium" }],
  ["combatpet", { name: "compendium", kind: "combat" }],
  ["mount", { name: "compendium", kind: "mount" }],
  ["companion", { name: "collection" }],
  ["sppethud", { name: "hud" }],
  ["kslang", { name: "language" }],
  ["inventory", { name: "inventory" }],
  ["craft", { name: "crafting" }],
  ["trade", { name: "trade" }],
  ["petadmin", { name: "console" }],
  ["pet admin", { name: "console" }],
  ["pet create", { name: "console" }],
  ["spadmin", { name: "console" }],
]);

export function wordsOf(line: string): string[] {
  const [first = "", ...rest] = line.slice(1).split(/\s+/);
  return [canonicalWord(first), ...rest];
}

/** Whether the line was such a command. */
export function openByCommand({ game, ask, open }: Session, line: string): boolean {
  const command = line.startsWith("/") ? wordsOf(line).join(" ").toLowerCase() : "";
  const page = WINDOW_COMMANDS.get(command);
  if (page) open(page);
  else if (command === "pet filter") {
    // The server knows which collector is meant.
    void ask(game.filter()).then((answer) => answer.ok && open({ name: "filter", petId: answer.data.pet.id }));
  } else return false;
  return true;
}
