// Private instances, for a game's server and for operators.
import type { InstanceListing } from "../../shared/protocol/copies.ts";
import { OPERATIONS } from "../../shared/protocol/operations.ts";
import { ok, refuse } from "../../shared/protocol/results.ts";
import { t } from "../content/text.ts";
import { type Command, command } from "../pets/requests/command.ts";

export const INSTANCE_COMMANDS: Command[] = [
  command("openInstance", OPERATIONS.openInstance, {
    help: "Open a private instance of a world, which only the named players can join",
    lines: [],
    permission: "admin.instances",
    bundled: true,
    work: (payload) => ({
      on: "once",
      knowsRetries: true,
      run({ instances }, _mayUse, _reader, { actor, message }) {
        const { requestId } = Object(message);
        return instances.open(payload, requestId ? `${actor}\n${requestId}` : undefined);
      },
    }),
  }),
  command("listInstances", OPERATIONS.listInstances, {
    help: "List the private instances that are open, oldest first",
    lines: ["/petadmin instances [player]"],
    permission: "admin.instances",
    bundled: true,
    query: true,
    work: ({ world, player: name, offset, limit }) => ({
      on: "once",
      async run({ instances, accounts }, _mayUse, reader) {
        const player = name === undefined ? undefined : await accounts.findPlayer(name);
        if (player === null) return refuse("unknown_player", t(reader, "refused.noPlayer", { name: name ?? "" }));
        const all = await instances.list();
        if (!all.ok) return all;
        const found = all.data.instances
          .filter((each) => world === undefined || each.world === world.toLowerCase())
          .filter(({ players }) => !player || players.some(({ id }) => id === player.id));
        const page = found.slice(offset, offset + limit);
        return ok([`Instances: ${found.length}.`, ...page.map(lineOf)].join("\n"), {
          instances: page,
          total: found.length,
        });
      },
    }),
  }),
  command("endInstance", OPERATIONS.endInstance, {
    help: "End a private instance, and mail home the pets whose items were left in it",
    lines: ["/petadmin endinstance <instance>"],
    permission: "admin.instances",
    bundled: true,
    work: ({ instance }) => ({ on: "once", run: ({ instances }) => instances.end(instance) }),
  }),
];

function lineOf({ id, players, endsAt }: InstanceListing): string {
  const names = players.map(({ name, present }) => (present ? name : `${name} (away)`));
  return `${id}, until ${new Date(endsAt).toISOString()}: ${names.join(", ")}`;
}
