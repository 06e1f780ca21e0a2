// What a game that embeds the server says has happened in it. It has the effects that it would have had in ours.
import type { z } from "zod";
import type { ScriptRan } from "../../../shared/protocol/operation-results.ts";
import { OPERATIONS } from "../../../shared/protocol/operations.ts";
import { isRefusal, ok, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import type { Position } from "../../../shared/rules/space.ts";
import { positionOf } from "../../../shared/rules/space.ts";
import { didYouMean, lookUp } from "../../content/names.ts";
import { exchangeIn, setSlots } from "../bag/bag.ts";
import { stacksOf } from "../bag/quantities.ts";
import { creditKill, itemCrafted } from "../host-reports.ts";
import type { Asker, Owner } from "../owner.ts";
import { selectItem } from "../ownership/select.ts";
import { type Command, command } from "../requests/command.ts";
import { durably, type Outcome } from "../requests/jobs.ts";
import { fire } from "../scripts/fire.ts";
import type { Happening } from "../scripts/state.ts";
import type { PetSystem } from "../system.ts";

type Report = z.output<typeof OPERATIONS.report>;

export const REPORT_COMMAND: Command = command("report", OPERATIONS.report, {
  help: "Tell of a kill, a craft, a drop or a script event in your own game",
  lines: [],
  permission: "admin.report",
  work: (report) => ({
    on: "player",
    name: report.player,
    run: (system, owner, asker) => carryOut(system, owner, asker, report),
  }),
});

/** Everything that can be refused comes before the first change. */
function carryOut(system: PetSystem, owner: Owner, asker: Asker, report: Omit<Report, "player">): Outcome {
  const { at = owner.avatar } = report;
  const ground = system.host.drops;
  const takes = stacksOf(system, report.takes);
  if (isRefusal(takes)) return takes;
  const gives = stacksOf(system, report.gives);
  if (isRefusal(gives)) return gives;
  const drops = (report.at && ground?.refusalAt(at)) ?? stacksOf(system, report.drops);
  if (isRefusal(drops)) return drops;
  if (drops.length > 0 && !ground) return refuse("disabled", "This room's loot is the game's own, so it must drop it.");
  const kill = report.killed === undefined ? undefined : killOf(system, report.killed);
  if (kill && isRefusal(kill)) return kill;
  const item = report.crafted === undefined ? undefined : itemOf(system, report.crafted);
  if (item && isRefusal(item)) return item;
  const happening = happeningOf(system, report);
  if (happening && isRefusal(happening)) return happening;
  if (owner.offline && (kill || item || happening || drops.length > 0)) {
    return refuse("offline", `${owner.name} is offline.`);
  }

  const slots = [...owner.bag.slots];
  const refusal = exchangeIn(owner, slots, takes, gives, asker);
  if (refusal) return refusal;
  const apply = () => {
    setSlots(owner, slots);
    for (const stack of drops) ground?.put(stack, at, false);
    kill?.(owner, at);
    if (item) itemCrafted(system, owner, { itemId: item.id, quantity: 1 }, 1);
  };

  const ran: ScriptRan[] = [];
  const judged = (scripts: ScriptRan[]) => {
    ran.push(...scripts);
    if (report.onlyIfRan && ran.length > 0) apply();
    return !report.onlyIfRan || ran.length > 0;
  };
  if (!report.onlyIfRan) apply();
  if (happening) fire(system, owner, { ...happening, judged });
  if (report.onlyIfRan && ran.length === 0) return refuse("nothing_ran", "No pet that is out has a use for that now.");

  const answer = happening ? ok("Reported.", { ran }) : ok("Reported.");
  const isValuable = takes.length + gives.length + drops.length > 0 || system.currentJob?.requestId !== undefined;
  return isValuable ? durably<unknown>(answer) : answer;
}

/** Another game's monsters are its own, so the content need not know their types. */
function killOf(system: PetSystem, type: string): ((owner: Owner, at: Position) => void) | Refusal {
  if (system.host.stageKill) return system.host.stageKill(type);
  const kind = lookUp(system.content.mobs, type) ?? { id: type, health: 0, temper: "neutral" };
  return (owner, at) =>
    creditKill(system, owner, undefined, { type: "mob", key: "", ...positionOf(at), health: 0, kind });
}

/** Nor need it know that game's items, unless they go into the bag. */
function itemOf(system: PetSystem, id: string): { id: string } | Refusal {
  const item = selectItem(system, id);
  return isRefusal(item) && !system.host.drops ? { id } : item;
}

/** The events that our own game emits cannot be reported: scripts rely on all that those tell of. */
function happeningOf(
  system: PetSystem,
  { event, subject, onlyIfRan }: Omit<Report, "player">,
): Happening | Refusal | undefined {
  if (event === undefined && onlyIfRan) return refuse("invalid_request", "onlyIfRan needs an event.");
  if (event === undefined)
    return subject === undefined ? undefined : refuse("invalid_request", "A subject needs an event.");
  const { vocabulary, additions } = system.content;
  const names = [...vocabulary.events].flatMap(([name, { foreign }]) =>
    foreign || name in additions.events ? name : [],
  );
  if (!names.includes(event)) {
    return refuse("invalid_request", `"${event}" is not an event that can be reported.${didYouMean(event, names)}`);
  }
  if (subject === undefined || vocabulary.events.get(event)?.subject !== "item") return { event, subject };
  const item = itemOf(system, subject);
  return isRefusal(item) ? item : { event, subject: item.id, stack: { itemId: item.id, quantity: 1 } };
}
