import type { z } from "zod";
import { REQUESTS, type RequestData, type RequestName } from "../../../shared/protocol/requests.ts";
import { refuse } from "../../../shared/protocol/results.ts";
import { t } from "../../content/text.ts";
import { watchForActivity } from "../afk.ts";
import type { Owner } from "../owner.ts";
import type { PetSystem } from "../system.ts";
import { type Command, type CommandInfo, command } from "./command.ts";
import type { Outcome } from "./jobs.ts";

export type Payload<N extends RequestName> = z.output<(typeof REQUESTS)[N]>;

export interface PlayerCommand<N extends RequestName> extends Omit<CommandInfo, "permission"> {
  /** It touches the world, which the dead and spectators cannot. */
  physical?: boolean;
  /** Whenever it succeeds it has changed the world, even if its sender's bag and pets are as they were. */
  changesWorld?: boolean;
  extraCost?(sender: Owner, payload: Payload<N>, system: PetSystem): number;
  run(system: PetSystem, owner: Owner, payload: Payload<N>): Outcome<RequestData<N>>;
}

export type PlayerCommands<N extends RequestName> = { [K in N]: PlayerCommand<K> };

/** Requests that act on whoever sends them. Each needs the permission `<branch>.<name>`. */
export function playerCommands<N extends RequestName>(branch: string, table: PlayerCommands<N>): Command[] {
  return (Object.keys(table) as N[]).map((name) => playerCommand(branch, name, table[name]));
}

export function playerCommand<N extends RequestName>(branch: string, name: N, definition: PlayerCommand<N>): Command {
  const { run, physical, changesWorld = false, ...info } = definition;
  return command<z.ZodObject>(name, REQUESTS[name], {
    ...info,
    permission: `${branch}.${name}`,
    work: (payload) => ({
      on: "sender",
      run(system, owner) {
        if (physical && !system.host.isPresent(owner)) return refuse("incapacitated", t(owner, "refused.absent"));
        const act = () => run(system, owner, payload as Payload<N>);
        return info.query ? act() : watchForActivity(system, owner, act, changesWorld);
      },
    }),
  });
}
