// The commands that extensions add. The tick only notes that one was used: `dispatch` then runs the extension's code.
import { z } from "zod";
import { plainText } from "../../shared/protocol/requests.ts";
import { ok } from "../../shared/protocol/results.ts";
import type { AddedCommand, Additions } from "../content/additions.ts";
import type { Command } from "../pets/requests/command.ts";
import { canonicalWord, parseUsage, usagesOf } from "../pets/requests/usage.ts";

/**
 * The commands that no extension may replace. Never add to it: a game that already has a `feed` of its own must still
 * start when ours arrives, so any other command gives way to an extension's name or words.
 */
const RESERVED =
  `pets petDetails history summon dismiss rename stance revive reroll transfer deletePet unlock collection filter
  filterMode filterAdd filterRemove filterClear filterPreset trade tradeInvite tradeOffer tradeOfferPet
  tradeWithdraw tradeConfirm tradeCancel say travel use hold drop moveItem inventory craft attack mine stop place
  door openChest putInChest takeFromChest offers buy language touch interact trick tracePet givePet viewPlayer
  petHistory setLevel addXp setXp setStats maxOut rerollPet revivePet restorePet removePet inspectHand
  lootLuckBlacklist reload give teleport spawnDrop spawnMob effect gameMode report findPlayers kick ban unban
  grantRole revokeRole auditLog roles worldMap broadcast save sweep drain undrain readContent editSpecies
  editAcquisition editLoot editLootLuck editSwitches editRoles help`.split(/\s+/);

export function addedCommands({ commands }: Additions): Command[] {
  return Object.entries(commands).map(([name, added]) => commandOf(name, added));
}

/** The name or the chat words that another command has already. */
export function commandClash(
  own: readonly Command[],
  added: Additions,
  name: string,
  usage: string,
): string | undefined {
  const others = [...own.filter((each) => RESERVED.includes(each.name)), ...addedCommands(added)];
  if (name === "command" || others.some((other) => other.name === name)) return name;
  const { words } = parseUsage(usage);
  const [first = ""] = words;
  if (canonicalWord(first) !== first) return `/${first}, which is short for /${canonicalWord(first)}`;
  // A longer line that begins with a command would be taken for it, and for its arguments.
  const isShadowed = ({ words: taken, parameters }: ReturnType<typeof parseUsage>) =>
    taken.every((word, at) => word === words[at]) && (taken.length === words.length || parameters.length > 0);
  return others.flatMap(usagesOf).find(isShadowed)?.text;
}

function commandOf(name: string, { usage, help, permission }: AddedCommand): Command {
  const text = plainText(256);
  const fields = parseUsage(usage).parameters.map(({ field, optional }) => [field, optional ? text.optional() : text]);
  return {
    name,
    help,
    permission,
    lines: [usage],
    payload: z.strictObject(Object.fromEntries(fields)),
    added: true,
    work: () => ({
      on: "sender",
      run: () => ok(""),
    }),
  };
}
