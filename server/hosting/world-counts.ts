// A job that counts something in many worlds and rooms. Rooms of one name, and the instances of one world, make one
// line and one entry in the audit log.
import type { WorldCounts } from "../../shared/protocol/operation-results.ts";
import { isRefusal, ok, type Result, refuse, type Success } from "../../shared/protocol/results.ts";
import { countLine } from "../pets/requests/command.ts";
import type { Job } from "../pets/requests/request.ts";
import { isRoom, isShortLived } from "../store/store.ts";
import { auditChange } from "./audit-change.ts";
import { OFFLINE_WORLD, type WorldRegistry } from "./world-registry.ts";

type Count = WorldCounts["worlds"][number];

/** In every world and room of this process, or only in the rooms or the copies that are `named`. */
export async function countHere(registry: WorldRegistry, job: Job, what: string, named?: string) {
  const hosts = [...registry.hosts.values()].filter(({ pets, state, lease }) => {
    const isOfKind = isRoom(lease.world) !== (job.request.inEveryCopy ?? false);
    const isMeant = named === undefined || (isOfKind && pets.id.toLowerCase() === named.toLowerCase());
    return state === "open" && pets.id !== OFFLINE_WORLD && isMeant;
  });
  const results = await Promise.all(
    hosts.map(async (host) => {
      if (!isShortLived(host.lease.world)) return host.submit(job);
      const result = await host.submit({ ...job, audit: undefined });
      return result.ok
        ? ok(result.text, { worlds: countsOf(result).map((each) => ({ ...each, world: host.pets.id, rooms: 1 })) })
        : result;
    }),
  );
  const inRooms = addUp(results).filter(({ rooms }) => rooms);
  if (inRooms.length > 0) await auditChange(registry, job, inRooms.map((each) => countLine(what, each)).join("\n"));
  return results;
}

/** One answer for many. If any of them refuses, so does this, and its text tells of each. */
export function mergeCounts(what: string, results: Result<unknown>[]): Result<WorldCounts> {
  const [worlds, refusals] = [addUp(results), results.filter(isRefusal)];
  const lines = [...worlds.map((each) => countLine(what, each)), ...new Set(refusals.map(({ text }) => text))];
  const text = lines.join("\n") || "No world is open.";
  return refusals[0] ? refuse(refusals[0].code, text) : ok(text, { worlds });
}

function countsOf(result: Result<unknown>): Count[] {
  return result.ok ? (result as Success<WorldCounts>).data.worlds : [];
}

function addUp(results: Result<unknown>[]): Count[] {
  const worlds: Count[] = [];
  const byName = new Map<string, Required<Count>>();
  for (const { world, count, rooms } of results.flatMap(countsOf)) {
    const known = byName.get(world);
    if (!rooms) worlds.push({ world, count });
    else byName.set(world, { world, count: count + (known?.count ?? 0), rooms: rooms + (known?.rooms ?? 0) });
  }
  return [...worlds, ...byName.values()];
}
