// What a game that embeds the server says has happened in it. It has the effects that it would have had in ours.
import type { z } from "zod";
import { OPERATIONS } from "../../../shared/protocol/operations.ts";
import { isRefusal, ok, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import type { Stack } from "../../../shared/rules/slots.ts";
import { didYouMean } from "../../content/names.ts";
import { borderRefusal, selectItem, selectMob } from "../../survival/commands/admin-commands.ts";
import { killMob } from "../../survival/death.ts";
import { spawnDrop } from "../../survival/drops.ts";
import { spawnMob } from "../../survival/spawns.ts";
import { exchange } from "../bag/bag.ts";
import { type Command, command } from "../requests/command.ts";
import { durably, type Outcome } from "../requests/jobs.ts";
import { fire } from "../scripts/fire.ts";
import type { Happening } from "../scripts/state.ts";
import type { Game, Owner } from "../system.ts";

type Report = z.output<typeof OPERATIONS.report>;

export const REPORT_COMMAND: Command = command("report", OPERATIONS.report, {
  help: "Tell of a kill, a craft, a drop or a script event in your own game",
  lines: [],
  permission: "admin.report",
  order: (report) => ({ on: "player", name: report.player, run: (game, owner) => carryOut(game, owner, report) }),
});

/** Everything that can be refused comes before the first change. */
function carryOut(game: Game, owner: Owner, report: Report): Outcome {
  const { player } = owner;
  const { at = player } = report;
  const takes = stacksOf(game, report.takes);
  if (isRefusal(takes)) return takes;
  const gives = stacksOf(game, report.gives);
  if (isRefusal(gives)) return gives;
  const drops = (report.at && borderRefusal(game, at)) ?? stacksOf(game, report.drops);
  if (isRefusal(drops)) return drops;
  const mob = report.killed === undefined ? undefined : selectMob(game, report.killed);
  if (mob && isRefusal(mob)) return mob;
  const item = report.crafted === undefined ? undefined : selectItem(game, report.crafted);
  if (item && isRefusal(item)) return item;
  const happening = happeningOf(game, report);
  if (happening && isRefusal(happening)) return happening;
  if (owner.offline && (mob || item || happening || drops.length > 0)) {
    return refuse("offline", `${player.name} is offline.`);
  }

  const cost: Record<string, number> = {};
  for (const { itemId, quantity } of takes) cost[itemId] = (cost[itemId] ?? 0) + quantity;
  const exchanged = exchange(game, player, cost, ...gives);
  if (!exchanged.ok) return exchanged;
  for (const stack of drops) spawnDrop(game, stack, at);
  if (mob) killMob(game, spawnMob(game, mob, at), { amount: mob.health, type: "melee", attacker: player });
  if (item) game.events.emit("crafted", player, { id: item.id, makes: item.id, quantity: 1, ingredients: {} }, 1);
  if (happening) fire(game, owner, happening);

  const isValuable = takes.length + gives.length + drops.length > 0 || game.currentJob?.requestId !== undefined;
  return isValuable ? durably(ok("Reported.")) : ok("Reported.");
}

function stacksOf(game: Game, quantities: Record<string, number> = {}): Stack[] | Refusal {
  const stacks: Stack[] = [];
  for (const [id, quantity] of Object.entries(quantities)) {
    const item = selectItem(game, id);
    if (isRefusal(item)) return item;
    stacks.push({ itemId: item.id, quantity });
  }
  return stacks;
}

/** The events that our own game emits cannot be reported: scripts rely on all that those tell of. */
function happeningOf(game: Game, { event, subject }: Report): Happening | Refusal | undefined {
  if (event === undefined)
    return subject === undefined ? undefined : refuse("invalid_request", "A subject needs an event.");
  const { vocabulary, additions } = game.content;
  const names = [...vocabulary.events].flatMap(([name, { foreign }]) =>
    foreign || name in additions.events ? name : [],
  );
  if (!names.includes(event)) {
    return refuse("invalid_request", `"${event}" is not an event that can be reported.${didYouMean(event, names)}`);
  }
  if (subject === undefined || vocabulary.events.get(event)?.subject !== "item") return { event, subject };
  const item = selectItem(game, subject);
  return isRefusal(item) ? item : { event, subject: item.id, stack: { itemId: item.id, quantity: 1 } };
}
