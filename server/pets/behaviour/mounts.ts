// A mount has no position of its own: the rider moves, by the shared rule at the mount's speed, and it is under them.

import { every } from "../../../shared/rules/clock.ts";
import { flatLength } from "../../../shared/rules/space.ts";
import type { Body } from "../body.ts";
import { gainXp } from "../growth/progress.ts";
import type { PetSystem } from "../system.ts";

export function carryRider(system: PetSystem, mount: Body): void {
  const rider = mount.owner.avatar;
  mount.blocksRidden += flatLength(rider.x - mount.x, rider.z - mount.z);
  mount.x = rider.x;
  mount.y = rider.y;
  mount.z = rider.z;
  mount.yaw = rider.yaw;
  mount.animation = rider.gait;
  if (mount.blocksRidden === 0 || !every(system, 1, mount.phase)) return;
  gainXp(system, mount, mount.blocksRidden * mount.species.xpSources.blockRidden);
  mount.blocksRidden = 0;
}
