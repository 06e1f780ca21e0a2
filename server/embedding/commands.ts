// Runs extensions' commands, once the tick has let them through.

import { createHash } from "node:crypto";
import { ok, type Result, refuse } from "../../shared/protocol/results.ts";
import { t } from "../content/text.ts";
import { runRequest } from "../hosting/dispatch.ts";
import { Receipts } from "../hosting/receipts.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";
import type { Owner } from "../pets/owner.ts";
import { EMBEDDER, requestFrom } from "../pets/requests/request.ts";
import { MAX_RECEIPTS, STEP_MARK } from "../pets/saving/records.ts";
import type { CommandCall, CommandDefinition, Report } from "./api.ts";
import { playerOf } from "./copies.ts";

type Run = NonNullable<WorldRegistry["runAdded"]>;

export function commandRunner(registry: WorldRegistry, commands: ReadonlyMap<string, CommandDefinition>): Run {
  const receiptsBySession = new WeakMap<Owner, Receipts>();

  const run: Run = async ({ host, owner }, { command, payload, requestId, fingerprint }) => {
    let reports = 0;
    const nextId = () => requestId && createHash("sha256").update(`${reports++} ${requestId}`).digest("base64url");
    const step = async <T>(name: string, fields: object) => {
      const message = structuredClone({ requestId: nextId(), ...fields, player: owner.id });
      const partOf = "requestId" in fields ? undefined : STEP_MARK + fingerprint;
      return (await runRequest(registry, { ...requestFrom(EMBEDDER, name, message), partOf })) as Result<T>;
    };
    try {
      const answer = await commands.get(command.name)?.run({
        player: playerOf(host.pets, owner),
        args: payload as CommandCall["args"],
        report: (happened: Report) => step<never>("report", happened),
        transact: (steps) => step("transact", { steps }),
      });
      if (typeof answer === "string") return ok(answer);
      if (typeof answer?.ok === "boolean" && typeof answer.text === "string") return answer;
      throw new TypeError("A command returns text, or a result from ok() or refuse().");
    } catch (error) {
      registry.deps.log.error({ world: host.pets.id, err: error }, `The command ${command.name} threw`);
      return refuse("unavailable", t(owner, "refused.serverFault"));
    }
  };

  return (session, job) => {
    const { owner } = session;
    const receipts = receiptsBySession.get(owner) ?? new Receipts(MAX_RECEIPTS);
    receiptsBySession.set(owner, receipts);
    return receipts.once(job, owner, () => run(session, job));
  };
}
