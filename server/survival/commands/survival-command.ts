// The survival game's commands stand in the one table, and are refused in another game's room.
import type { RequestData, RequestName } from "../../../shared/protocol/requests.ts";
import { refuse } from "../../../shared/protocol/results.ts";
import { t } from "../../content/text.ts";
import type { Asker } from "../../pets/owner.ts";
import type { Command, Work } from "../../pets/requests/command.ts";
import type { Outcome } from "../../pets/requests/jobs.ts";
import type { Payload, PlayerCommand } from "../../pets/requests/player-command.ts";
import { playerCommand } from "../../pets/requests/player-command.ts";
import type { PetSystem } from "../../pets/system.ts";
import type { Player } from "../entities.ts";
import { playerOf } from "../entities.ts";
import { worldOf } from "../pet-host.ts";
import type { World } from "../world.ts";

interface SurvivalCommand<N extends RequestName> extends Omit<PlayerCommand<N>, "run"> {
  run(world: World, player: Player, payload: Payload<N>): Outcome<RequestData<N>>;
}

export function inWorld<T>(system: PetSystem, asker: Asker, run: (world: World) => Outcome<T>): Outcome<T> {
  const world = worldOf(system);
  return world ? run(world) : refuse("disabled", t(asker, "refused.notInThisGame"));
}

export function onWorld(id: string, run: (world: World) => Outcome): Work {
  return { on: "world", world: id, run: (system, asker) => inWorld(system, asker, run) };
}

/** Requests that act on whoever sends them. Each needs the permission `game.<name>`. */
export function survivalCommands<N extends RequestName>(table: { [K in N]: SurvivalCommand<K> }): Command[] {
  return (Object.keys(table) as N[]).map((name) =>
    playerCommand("game", name, {
      ...table[name],
      bundled: true,
      run: (system, owner, payload) =>
        inWorld(system, owner, (world) => table[name].run(world, playerOf(owner), payload)),
    }),
  );
}
