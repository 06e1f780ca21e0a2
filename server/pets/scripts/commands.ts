// Commands that scripts run. They go through the command table like any other, as words that are already cut.
import { isRefusal, type Refusal, type Result, refuse } from "../../../shared/protocol/results.ts";
import type { Config } from "../../content/schemas/config.ts";
import { CONSOLE_COMMANDS } from "../../content/script/vocabulary.ts";
import { noticeEquipment } from "../../survival/equipment.ts";
import { isPetItem } from "../bag/stacks.ts";
import { isAllowed } from "../permissions.ts";
import type { Order } from "../requests/command.ts";
import type { Outcome } from "../requests/jobs.ts";
import { fillUsage, findUsage } from "../requests/parse.ts";
import type { Usage } from "../requests/usage.ts";
import type { Game, Owner } from "../system.ts";
import { playerNamed } from "./rewards.ts";
import type { ScriptCommand } from "./state.ts";
import { addToTrace } from "./trace.ts";

/** By request name, beside those that only show something. None can give a pet away or spend one. */
export const PLAYER_COMMANDS: ReadonlySet<string> = new Set([
  ...["say", "travel", "use", "hold", "drop", "moveItem", "craft", "attack", "mine", "stop", "place", "door"],
  ...["touch", "interact", "summon", "dismiss", "rename", "stance"],
  ...["filterMode", "filterAdd", "filterRemove", "filterClear", "filterPreset"],
]);
/** Their first argument is a slot, which must not hold a pet's item. */
const ON_A_SLOT: ReadonlySet<string> = new Set(["use", "drop"]);

/** The command that a reward's fixed words name, if a script may run it. */
export function scriptUsage(config: Config, fixed: readonly string[], asOperator: boolean): Usage | Refusal {
  const usage = findUsage(fixed);
  if (isRefusal(usage)) return usage;
  const name = usage.words.join(" ");
  if (!asOperator) {
    const { command } = usage;
    const isSafe = PLAYER_COMMANDS.has(command.name) || (command.query && command.permission.startsWith("pets.use."));
    return isSafe ? usage : refuse("forbidden", `A script cannot run /${name} as a player.`);
  }
  if (config.scriptCommands.some((allowed) => allowed === name)) return usage;
  return CONSOLE_COMMANDS.some((each) => each === name)
    ? refuse("forbidden", `"${name}" is not in config.json's scriptCommands.`)
    : refuse("forbidden", `A script cannot run /${name} as an operator.`);
}

/** One that has to wait for a commit stays here, where it is counted, and not among the jobs. */
export function queueCommands(game: Game): void {
  const { scripts } = game;
  if (scripts.commands.length === 0) return;
  const busy = new Set(game.jobs.map(({ playerId }) => playerId).filter((id) => game.owners.get(id ?? "")?.locked));
  const waiting: ScriptCommand[] = [];
  for (const command of scripts.commands) {
    const route = routeOf(game, command);
    if (isRefusal(route)) report(game, command, route);
    else if (route.owner.locked || busy.has(route.owner.player.id)) waiting.push(command);
    else {
      game.jobs.push({
        playerId: route.owner.player.id,
        actor: command.asOperator ? `script of ${command.petId}` : command.player.id,
        query: route.usage.command.query,
        run: () => run(game, command, route),
        done: (result) => report(game, command, result, route.usage.command.query),
      });
    }
  }
  scripts.commands = waiting;
}

interface Route {
  usage: Usage;
  order: Extract<Order, { on: "sender" | "player" | "owner" | "world" }>;
  /** Whom it acts on. */
  owner: Owner;
}

function routeOf(game: Game, { player, fixed, words, asOperator }: ScriptCommand): Route | Refusal {
  const { config } = game.content;
  const sender = game.owners.get(player.id);
  if (sender?.player !== player) return refuse("offline", `${player.name} has left.`);
  const usage = scriptUsage(config, fixed, asOperator);
  if (isRefusal(usage)) return usage;
  const { permission } = usage.command;
  if (!asOperator && !isAllowed(config, { id: player.id, roles: sender.roles }, permission)) {
    return refuse("forbidden", `${player.name} lacks the permission ${permission}.`);
  }
  const given = words.slice(usage.words.length);
  const request = fillUsage(
    usage,
    given.map((value, index) => ({ value, rest: given.slice(index).join(" ") })),
  );
  if (isRefusal(request)) return request;
  const { order } = request;
  if (order.on === "sender" || order.on === "player" || order.on === "owner" || order.on === "world") {
    const owner = ownerFor(game, order, sender);
    if (owner) return { usage, order, owner };
  }
  return refuse("offline", "A script reaches only its own world, and those who are in it.");
}

function ownerFor(game: Game, order: Route["order"], sender: Owner): Owner | undefined {
  if (order.on === "world") return order.world.toLowerCase() === game.id ? sender : undefined;
  if (order.on === "player") return game.owners.get(playerNamed(game, order.name)?.id ?? "");
  if (order.on === "owner") return [...game.owners.values()].find(({ pets }) => pets.has(order.petId));
  return sender;
}

function run(game: Game, { words, depth }: ScriptCommand, { usage, order, owner }: Route): Outcome {
  const { player } = owner;
  if (player.removed) return refuse("offline", `${player.name} has left.`);
  const stack = ON_A_SLOT.has(usage.command.name) ? player.slots[Number(words[usage.words.length])] : undefined;
  if (stack && isPetItem(game.content, stack)) return refuse("forbidden", "A script cannot use or drop a pet's item.");
  const { lastActiveTick } = player;
  game.scripts.depth = depth;
  const outcome = order.on === "world" ? order.run(game) : order.run(game, owner);
  noticeEquipment(game, player);
  game.scripts.depth = 0;
  // A pet's work is no sign that its owner is there.
  player.lastActiveTick = lastActiveTick;
  return outcome;
}

function report(game: Game, command: ScriptCommand, { ok, text }: Result<unknown>, isQuery = false): void {
  const { petId, action, fixed, player } = command;
  addToTrace(game, petId, action, { step: ok ? "did" : "skipped", text: `/${fixed.join(" ")}`, detail: text });
  if (ok && isQuery) player.outbox.push({ type: "notice", text });
}
