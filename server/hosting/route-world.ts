// Which copy or instance a job means when it names a world.
import { copyId, parseFullId } from "../../shared/protocol/copies.ts";
import type { WorldSettings } from "../content/content.ts";
import { HeldElsewhere, worldHeldBy } from "./join-refusal.ts";
import type { WorldHost } from "./world-host.ts";
import type { WorldRegistry } from "./world-registry.ts";

/**
 * A world's own id means the copy or instance of it that the sender is in, and otherwise its first copy. Undefined for
 * an instance that has ended, and for a closed copy that nobody could join. It may be `HeldElsewhere`.
 */
export async function hostNamed(
  registry: WorldRegistry,
  settings: WorldSettings,
  name: string,
  sendersHost: WorldHost | undefined,
): Promise<WorldHost | undefined> {
  const { world, copy } = parseFullId(name);
  if (world === name && sendersHost?.pets.id === settings.id) return sendersHost;
  if (copy !== undefined && copy <= settings.maxCopies) return registry.world(settings, copy);
  const id = copy === undefined ? settings.id + name.slice(world.length) : copyId(settings.id, copy);
  const host = registry.hosts.get(id);
  const lease = host ? undefined : await registry.directory.leaseOn(id);
  if (lease && lease.holder !== registry.holder) throw worldHeldBy(id, lease);
  return host;
}

/** Whether any copy or instance but the first is open. If so, the first is opened too, as it would be if it were alone. */
export async function isOpenManyTimes(registry: WorldRegistry, settings: WorldSettings): Promise<boolean> {
  const open = await registry.directory.allOpen();
  if (![...open].some((id) => id !== settings.id && parseFullId(id).world === settings.id)) return false;
  await registry.world(settings).catch((error) => (error instanceof HeldElsewhere ? undefined : Promise.reject(error)));
  return true;
}
