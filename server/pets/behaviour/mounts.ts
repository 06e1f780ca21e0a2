// A mount has no position of its own: the rider moves, by the shared rule at the mount's speed, and it is under them.
import { flatDistance } from "../../../shared/rules/space.ts";
import { every } from "../../survival/world.ts";
import { gainXp } from "../growth/progress.ts";
import type { Body, Game } from "../system.ts";

export function carryRider(game: Game, mount: Body): void {
  const rider = mount.master;
  mount.blocksRidden += flatDistance(mount, rider);
  mount.x = rider.x;
  mount.y = rider.y;
  mount.z = rider.z;
  mount.yaw = rider.yaw;
  mount.animation = rider.gait;
  if (mount.blocksRidden === 0 || !every(game, 1, mount.phase)) return;
  gainXp(game, mount, mount.blocksRidden * mount.species.xpSources.blockRidden);
  mount.blocksRidden = 0;
}
