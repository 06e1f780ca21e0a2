// What each reward does. Nothing here touches an inventory or a body: it may run in the middle of any host rule.

import type { GameEvent } from "../../../shared/protocol/events.ts";
import { unstyled } from "../../../shared/protocol/text.ts";
import { addXp, type Progress } from "../../../shared/rules/progression.ts";
import { centerOf } from "../../../shared/rules/reach.ts";
import { clamp, positionOf } from "../../../shared/rules/space.ts";
import { itemCalled } from "../../content/codes.ts";
import { quote } from "../../content/fault.ts";
import { RANGES } from "../../content/script/arguments.ts";
import { LIMITS } from "../../content/script/limits.ts";
import { effectNamed } from "../../content/script/reward-line.ts";
import type { Reward } from "../../content/script/tree.ts";
import { gainXp, updatePet, withProgress } from "../growth/progress.ts";
import type { Creature } from "../host.ts";
import { canAffect, type ImpactReward, queueImpacts } from "./impacts.ts";
import { setVariable } from "./memory.ts";
import { groupOf, ownerNamed } from "./receivers.ts";
import { type Run, ScriptFailure, spend } from "./state.ts";
import { amountIn, fill, spansOf, variableName } from "./values.ts";

type Of<T extends Reward["type"]> = Reward & { type: T };
/** What was done, or why nothing was, for whoever is tracing. */
type Report = string | { skipped: string };

const NO_PLAYER = { skipped: "its receiver is not a player in this world" };

export function grant(run: Run, reward: Exclude<Reward, { type: "EXECUTE_ACTION" }>): Report {
  const petId = run.pet.id;
  switch (reward.type) {
    case "MESSAGE":
    case "BROADCAST_MESSAGE":
    case "JSON":
    case "JSON_BROADCAST": {
      const spans = spansOf(run, reward.message);
      const text = unstyled(spans);
      return send(run, reward, { type: "message", petId, text, spans }, text);
    }
    case "TITLE":
    case "BROADCAST_TITLE": {
      const [title, subtitle] = [spansOf(run, reward.title), spansOf(run, reward.subtitle)];
      return send(run, reward, { type: "title", petId, title, subtitle }, `${unstyled(title)} / ${unstyled(subtitle)}`);
    }
    case "SOUND": {
      const name = fill(run, reward.sound);
      const [volume, pitch] = [amountIn(run, reward.volume, RANGES.volume), amountIn(run, reward.pitch, RANGES.pitch)];
      return send(run, reward, { type: "sound", petId, name, volume, pitch }, name);
    }
    case "EFFECT":
      return giveEffect(run, reward);
    case "DAMAGE":
    case "HEAL":
    case "TAUNT":
      return queueImpacts(run, reward, reach(run, reward));
    case "GIVE_ITEM":
    case "WORLD_DROP":
      return queueItems(run, reward);
    case "ADD_EXP":
      if (run.happening.natural === false) return { skipped: "what can be farmed earns no XP" };
      gainXp(run.system, run.body, amountIn(run, reward.amount, RANGES.xp));
      return `level ${run.pet.level}, ${run.pet.xp} XP`;
    case "SET_EXP":
    case "REMOVE_EXP":
    case "ADD_LEVEL":
    case "SET_LEVEL":
    case "REMOVE_LEVEL": {
      const { system, owner, pet, species } = run;
      updatePet(system, owner, pet, withProgress(system, pet, species, progressAfter(run, reward)));
      return `level ${pet.level}, ${pet.xp} XP`;
    }
    case "SET_VARIABLE":
    case "REMOVE_VARIABLE": {
      const [name, value] = [variableName(run, reward.variable), fill(run, reward.value)];
      setVariable(run, name, value);
      return `${name} = ${value}`;
    }
    case "CANCEL_EVENT":
    case "CANCEL_DROPS":
    case "CANCEL_MESSAGE": {
      const { verdict } = run.happening;
      if (!verdict) return { skipped: "it has happened already" };
      verdict.cancelled[reward.what] = true;
      return "";
    }
    case "PLAYER_COMMAND":
    case "CONSOLE_COMMAND":
    case "PLAYER_COMMAND_AS_OP":
      return queueCommand(run, reward);
    case "ADDED":
      run.system.events.emit(
        "rewarded",
        run.body,
        reward.name,
        reward.arguments.map((each) => fill(run, each)),
      );
      return "";
  }
}

/** Of those that it names, the ones to which it can do something. */
export function receiversOf(run: Run, reward: Reward): Creature[] {
  const accept = (each: Creature) => {
    if (isImpact(reward)) return canAffect(run, reward, each);
    return reward.type === "EFFECT" ? each.type !== "pet" && each.health > 0 : each.type === "player";
  };
  if (reward.receiver === "enemies" || reward.receiver === "allies") return groupOf(run, reward, accept);
  const receiver = receiverOf(run, reward);
  return receiver && accept(receiver) ? [receiver] : [];
}

function isImpact(reward: Reward): reward is ImpactReward {
  return reward.type === "DAMAGE" || reward.type === "HEAL" || reward.type === "TAUNT";
}

/** The same, and they are drawn as the targets of a cast. */
function reach(run: Run, reward: Reward): Creature[] {
  const receivers = receiversOf(run, reward);
  for (const { key } of receivers) run.reached?.add(key);
  return receivers;
}

function receiverOf(run: Run, { receiver }: Reward): Creature | undefined {
  if (receiver === "owner") return run.owner.avatar;
  if (receiver === "target") return run.happening.entity;
  if (receiver === "pet") return run.body;
  if (receiver === "enemies" || receiver === "allies") return undefined;
  // Finding a name costs as much as a broadcast.
  spend(run, 100);
  return ownerNamed(run.system, fill(run, receiver))?.avatar;
}

function send(run: Run, reward: Reward, event: GameEvent, summary: string): Report {
  if (reward.type.includes("BROADCAST")) {
    for (const owner of run.system.owners.values()) owner.outbox.push(event);
    return summary;
  }
  const receivers = receiversOf(run, reward);
  for (const receiver of receivers) if (receiver.type === "player") receiver.owner.outbox.push(event);
  return receivers.length > 0 ? summary : NO_PLAYER;
}

function giveEffect(run: Run, reward: Of<"EFFECT">): Report {
  const typed = fill(run, reward.effect);
  const name = effectNamed(typed);
  if (!name) throw new ScriptFailure(`There is no effect ${quote(typed)}.`);
  const seconds = amountIn(run, reward.seconds, RANGES.seconds);
  const effect = { name, seconds, amplifier: amountIn(run, reward.amplifier, RANGES.amplifier) };
  const { effects } = run.system.host;
  if (!effects) return { skipped: "this game has no status effects" };
  const receivers = reach(run, reward);
  const [first] = receivers;
  if (!first) return { skipped: "its receiver is not a living player or mob" };
  const affected = receivers.filter((each) => each.type !== "pet" && effects.apply(each, effect, run.owner));
  return affected.length > 0 ? `${name} for ${seconds} s` : { skipped: `${name} does nothing to a ${first.type}` };
}

function queueItems(run: Run, reward: Of<"GIVE_ITEM" | "WORLD_DROP">): Report {
  const { content, scripts } = run.system;
  const typed = fill(run, reward.item);
  const item = itemCalled(content, typed);
  if (!item) throw new ScriptFailure(`There is no item ${quote(typed)}.`);
  const quantity = amountIn(run, reward.amount, RANGES.items);
  const receiver = receiverOf(run, reward);
  const owner = reward.type === "GIVE_ITEM" && receiver?.type === "player" ? receiver.owner : undefined;
  if (reward.type === "GIVE_ITEM" && !owner) return NO_PLAYER;
  if (!owner && !run.system.host.drops) return { skipped: "this game has no ground for the bag's items" };
  const { block } = run.happening;
  const at = receiver ?? (reward.receiver === "target" && block ? centerOf(block) : undefined);
  if (!at) return { skipped: "it has no receiver" };
  // An id and a number are all that a script can name, so the item of a hatched pet is out of its reach.
  const stack = { itemId: item.id, quantity };
  if (quantity > 0) scripts.deliveries.push({ stack, at: positionOf(at), owner, depth: scripts.depth });
  return `${quantity} ${item.id}`;
}

function progressAfter(
  run: Run,
  { type, amount }: Extract<Reward, { type: `${string}_${"EXP" | "LEVEL"}` | "ADD_EXP" }>,
) {
  const { progression } = run.species;
  const { level, xp } = run.pet;
  const number = amountIn(run, amount, type.endsWith("EXP") ? RANGES.xp : RANGES.levels);
  const at = (wanted: number, earned: number): Progress =>
    addXp(progression, { level: clamp(wanted, 1, Math.max(level, progression.maxLevel)), xp: 0 }, earned);
  if (type === "SET_EXP") return at(level, number);
  if (type === "REMOVE_EXP") return at(level, Math.max(0, xp - number));
  if (type === "ADD_LEVEL") return at(level + number, xp);
  return at(type === "SET_LEVEL" ? number : level - number, 0);
}

function queueCommand(run: Run, reward: Of<"PLAYER_COMMAND" | "CONSOLE_COMMAND" | "PLAYER_COMMAND_AS_OP">): Report {
  const { scripts } = run.system;
  const player = receiverOf(run, reward);
  if (player?.type !== "player") return NO_PLAYER;
  const petId = run.pet.id;
  const waiting = scripts.commands.reduce((count, command) => count + Number(command.petId === petId), 0);
  if (waiting >= LIMITS.waitingCommands.most) return { skipped: "too many of its commands are waiting" };
  const words = reward.words.map((word) => fill(run, word));
  const asOperator = reward.type !== "PLAYER_COMMAND";
  const action = run.action?.name ?? "";
  scripts.commands.push({
    petId,
    action,
    owner: player.owner,
    asOperator,
    fixed: reward.fixed,
    words,
    depth: scripts.depth,
  });
  return `/${words.map((word) => (/^\S+$/.test(word) ? word : JSON.stringify(word))).join(" ")}`;
}
