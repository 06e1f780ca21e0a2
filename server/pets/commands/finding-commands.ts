// Taming, and the odds of a mystery egg. The egg itself is opened with `use`.
import { showOdds } from "../ownership/mystery-eggs.ts";
import { tame } from "../ownership/taming.ts";
import { playerCommands } from "../requests/player-command.ts";

export const FINDING_COMMANDS = playerCommands("pets.use", {
  tame: {
    lines: ["/pet tame [mob]"],
    physical: true,
    run: (system, owner, { mob }) => tame(system, owner, mob),
  },
  eggOdds: {
    lines: ["/pet odds <item>"],
    query: true,
    run: (_system, owner, { item }) => showOdds(owner, item),
  },
});
