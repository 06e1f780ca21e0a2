// The chat commands that a script may run, by their fixed words.
import { canonicalWord } from "../../../shared/protocol/aliases.ts";
import { CONSOLE_COMMANDS } from "./vocabulary.ts";

const KINDS = ["pet", "combatpet", "mount", "companion"];

/** None can give a pet away or spend one. */
export const PLAYER_COMMANDS: readonly string[] = [
  ...KINDS.flatMap((kind) => ["list", "summon", "dismiss", "rename"].map((verb) => `${kind} ${verb}`)),
  ...["pet info", "pet history", "mount dismount", "combatpet stance", "companion search", "companion section"],
  ...["mode", "add", "remove", "clear", "preset"].map((verb) => `pet filter ${verb}`),
  ...["say", "world", "use", "hold", "drop", "move", "craft", "attack", "mine", "stop", "place", "door"],
  ...["touch", "interact"],
];
/** These only show something, and begin other commands, so they count only with nothing after them. */
const LISTINGS = [...KINDS, "pet filter"];

/** Why a script may not run the command that starts with these words. `allowed` is config.json's `scriptCommands`. */
export function scriptCommandFault(
  allowed: readonly string[],
  [first = "", ...rest]: readonly string[],
  asOperator: boolean,
): string | undefined {
  const line = [canonicalWord(first), ...rest].join(" ").toLowerCase();
  const known = asOperator ? CONSOLE_COMMANDS : PLAYER_COMMANDS;
  const name = known.find((each) => `${line} `.startsWith(`${each} `));
  if (name)
    return !asOperator || allowed.includes(name) ? undefined : `"${name}" is not in config.json's scriptCommands.`;
  if (!asOperator && LISTINGS.includes(line)) return undefined;
  return `A script cannot run /${line} as ${asOperator ? "an operator" : "a player"}.`;
}
