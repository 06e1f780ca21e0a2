import { breed, previewBreeding } from "../ownership/breeding.ts";
import { playerCommands } from "../requests/player-command.ts";

export const BREEDING_COMMANDS = playerCommands("pets.use", {
  previewBreeding: {
    lines: ["/pet breeding <pet> <mate>"],
    query: true,
    searchesPets: true,
    run: (system, owner, { pet, mate }) => previewBreeding(system, owner, pet, mate),
  },
  breed: {
    lines: ["/pet breed <pet> <mate>"],
    searchesPets: true,
    run: (system, owner, { pet, mate }) => breed(system, owner, pet, mate),
  },
});
