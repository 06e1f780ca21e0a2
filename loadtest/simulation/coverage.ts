// What a run must have done with success before it can say that it covers every valuable operation.
import { COMMANDS } from "../../server/commands/table.ts";

/** These make, move and destroy no item and no pet. Any other command that is not a query counts as valuable. */
export const WITHOUT_VALUE = `
  filterMode filterAdd filterRemove hold stop say travel language trick door touch interact openChest
  teleport effect gameMode broadcast save sweep drain undrain
  editSpecies editAcquisition editLoot editLootLuck editSwitches editRoles`
  .trim()
  .split(/\s+/);

/** What happens without a command, and the ways in which one command can end. */
const OUTCOMES = `
  hatched mysteryEggs tamed baitWasted trades roomHatches roomsEnded roomLootLuck takeovers flights
  copyJoins instanceJoins mailedHome mailedHomeAfterCrash
  died kill lootLuck veinsMined despawns evictions
  takeItemsStep giveItemsStep givePetStep transferPetStep removePetStep setPetDataStep`
  .trim()
  .split(/\s+/);

export const VALUABLE = [
  ...COMMANDS.flatMap(({ name, query }) => (query || WITHOUT_VALUE.includes(name) ? [] : name)),
  ...OUTCOMES,
].sort();

export function neverDone(tally: ReadonlyMap<string, number>): string[] {
  return VALUABLE.filter((name) => !tally.has(name));
}
