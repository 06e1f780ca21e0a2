import type { z } from "zod";
import { REQUESTS, type RequestData, type RequestName } from "../../../shared/protocol/requests.ts";
import { refuse } from "../../../shared/protocol/results.ts";
import { t } from "../../content/text.ts";
import { isPresent } from "../../survival/entities.ts";
import { markActive } from "../afk.ts";
import type { Game, Owner } from "../system.ts";
import { type Command, type CommandInfo, command } from "./command.ts";
import type { Outcome } from "./jobs.ts";

type Payload<N extends RequestName> = z.output<(typeof REQUESTS)[N]>;

interface PlayerCommand<N extends RequestName> extends Omit<CommandInfo, "permission"> {
  /** It touches the world, which the dead and spectators cannot. */
  physical?: boolean;
  run(game: Game, owner: Owner, payload: Payload<N>): Outcome<RequestData<N>>;
}

export type PlayerCommands<N extends RequestName> = { [K in N]: PlayerCommand<K> };

/** Requests that act on whoever sends them. Each needs the permission `<branch>.<name>`. */
export function playerCommands<N extends RequestName>(branch: string, table: PlayerCommands<N>): Command[] {
  return (Object.keys(table) as N[]).map((name) => {
    const { run, physical, ...info } = table[name];
    return command<z.ZodObject>(name, REQUESTS[name], {
      ...info,
      permission: `${branch}.${name}`,
      order: (payload) => ({
        on: "sender",
        run(game, owner) {
          if (physical && !isPresent(owner.player)) return refuse("incapacitated", t(game, "refused.absent"));
          const outcome = run(game, owner, payload as Payload<N>);
          if (!info.query && !("code" in outcome)) markActive(game, owner.player);
          return outcome;
        },
      }),
    });
  });
}
