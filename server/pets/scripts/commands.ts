// Commands that scripts run. They go through the command table like any other, as words that are already cut.
import { isRefusal, type Refusal, type Result, refuse } from "../../../shared/protocol/results.ts";
import { scriptCommandFault } from "../../content/script/commands.ts";
import { isPetItem } from "../bag/stacks.ts";
import type { Asker, Owner } from "../owner.ts";
import { isAllowed } from "../permissions.ts";
import type { Work } from "../requests/command.ts";
import type { Outcome } from "../requests/jobs.ts";
import { fillUsage, findUsage } from "../requests/parse.ts";
import { requestFrom } from "../requests/request.ts";
import type { Usage } from "../requests/usage.ts";
import type { PetSystem } from "../system.ts";
import { ownerNamed } from "./receivers.ts";
import type { ScriptCommand } from "./state.ts";
import { addToTrace } from "./trace.ts";

/** Their first argument is a slot, which must not hold a pet's item. */
const ON_A_SLOT: ReadonlySet<string> = new Set(["use", "drop"]);

/** One that has to wait for a commit stays here, where it is counted, and not among the jobs. */
export function queueCommands(system: PetSystem): void {
  const { scripts } = system;
  if (scripts.commands.length === 0) return;
  const busy = new Set(
    system.jobs.map(({ request }) => request.playerId).filter((id) => system.owners.get(id ?? "")?.locked),
  );
  const waiting: ScriptCommand[] = [];
  for (const queued of scripts.commands) {
    const route = routeOf(system, queued);
    if (isRefusal(route)) report(system, queued, route);
    else if (route.owner.locked || busy.has(route.owner.id)) waiting.push(queued);
    else {
      const { owner, usage } = route;
      const { command } = usage;
      const sender = queued.asOperator ? `script of ${queued.petId}` : queued.owner;
      system.jobs.push({
        request: { ...requestFrom(sender, command.name, undefined), playerId: owner.id },
        command,
        payload: {},
        work: { on: "player", name: owner.name, run: (_system, _owner, asker) => run(system, queued, route, asker) },
        query: command.query,
        done: (result) => report(system, queued, result, command.query),
      });
    }
  }
  scripts.commands = waiting;
}

interface Route {
  usage: Usage;
  work: Extract<Work, { on: "sender" | "player" | "owner" | "world" }>;
  /** Whom it acts on. */
  owner: Owner;
}

function routeOf(system: PetSystem, { owner: sender, fixed, words, asOperator }: ScriptCommand): Route | Refusal {
  const { config } = system.content;
  if (sender.left) return refuse("offline", `${sender.name} has left.`);
  const usage = findUsage(system.commands(system.content), fixed);
  if (isRefusal(usage)) return usage;
  const forbidden = scriptCommandFault(config.scriptCommands, usage.words, asOperator);
  if (forbidden) return refuse("forbidden", forbidden);
  const { permission } = usage.command;
  if (!asOperator && !isAllowed(config, sender, permission)) {
    return refuse("forbidden", `${sender.name} lacks the permission ${permission}.`);
  }
  const given = words.slice(usage.words.length);
  const filled = fillUsage(
    usage,
    given.map((value, index) => ({ value, rest: given.slice(index).join(" ") })),
  );
  if (isRefusal(filled)) return filled;
  const { work } = filled;
  if (work.on === "sender" || work.on === "player" || work.on === "owner" || work.on === "world") {
    const owner = ownerFor(system, work, sender);
    if (owner) return { usage, work, owner };
  }
  return refuse("offline", "A script reaches only its own world, and those who are in it.");
}

function ownerFor(system: PetSystem, work: Route["work"], sender: Owner): Owner | undefined {
  if (work.on === "world") return work.world.toLowerCase() === system.id ? sender : undefined;
  if (work.on === "player") return ownerNamed(system, work.name);
  if (work.on === "owner") return [...system.owners.values()].find(({ pets }) => pets.has(work.petId));
  return sender;
}

function run(system: PetSystem, { words, depth }: ScriptCommand, { usage, work, owner }: Route, asker: Asker): Outcome {
  if (owner.left) return refuse("offline", `${owner.name} has left.`);
  const stack = ON_A_SLOT.has(usage.command.name) ? owner.bag.slots[Number(words[usage.words.length])] : undefined;
  if (stack && isPetItem(system.content, stack))
    return refuse("forbidden", "A script cannot use or drop a pet's item.");
  const { lastActiveTick } = owner;
  system.scripts.depth = depth;
  const outcome = work.on === "world" ? work.run(system, asker) : work.run(system, owner, asker);
  system.host.bagChanged?.(owner);
  system.scripts.depth = 0;
  // A pet's work is no sign that its owner is there.
  owner.lastActiveTick = lastActiveTick;
  return outcome;
}

function report(system: PetSystem, command: ScriptCommand, { ok, text }: Result<unknown>, isQuery = false): void {
  const { petId, action, fixed, owner } = command;
  addToTrace(system, petId, action, { step: ok ? "did" : "skipped", text: `/${fixed.join(" ")}`, detail: text });
  if (ok && isQuery) owner.outbox.push({ type: "notice", text });
}
