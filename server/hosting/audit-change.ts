import type { Job } from "../pets/requests/request.ts";
import type { WorldRegistry } from "./world-registry.ts";

/** For a change that no one world has made. It has happened by now, so a store that fails does not make it a refusal. */
export async function auditChange(registry: WorldRegistry, job: Job, text: string): Promise<void> {
  const { store, log, now } = registry.deps;
  const { audit: change, request } = job;
  if (!change) return;
  const who = { actor: request.actor, operation: change.operation };
  log.info(who, text);
  await store
    .appendAudit({ ...change, ...who, at: now(), playerId: null, text })
    .catch((error) => log.error({ ...who, err: error }, "A change is missing from the audit log"));
}
