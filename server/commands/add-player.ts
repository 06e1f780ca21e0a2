import { OPERATIONS } from "../../shared/protocol/operations.ts";
import { ok } from "../../shared/protocol/results.ts";
import { type Command, command } from "../pets/requests/command.ts";

export const ADD_PLAYER_COMMAND: Command = command("addPlayer", OPERATIONS.addPlayer, {
  help: "Make the player of an account that has never joined, so that it can be given things",
  lines: [],
  permission: "admin.addPlayer",
  work: ({ account, name }) => ({
    on: "once",
    async run({ accounts }) {
      const player = await accounts.register({ id: `user:${account}`, name, roles: [], onlyIfNew: true });
      return ok(`${player.id} is ${player.name}.`, { id: player.id, name: player.name });
    },
  }),
});
