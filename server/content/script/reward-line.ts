import { DAMAGE_TYPES, EFFECTS, type EffectName } from "../../../shared/rules/kinds.ts";
import { amountOf, nameIfKnown, nameOf, RANGES, type Range, tagged, variableNameOf } from "./arguments.ts";
import { LIMITS } from "./limits.ts";
import {
  isEmpty,
  lacksName,
  literalOf,
  maskedOf,
  type Piece,
  refuseAt,
  slice,
  sourceOf,
  split,
  textOf,
  trim,
} from "./line.ts";
import { componentOf, styledOf } from "./styles.ts";
import type { Deed, Receiver, Reward, RewardLine, Text } from "./tree.ts";
import type { RewardName, RewardRule, Vocabulary } from "./vocabulary.ts";

/** The older names of the same effects. */
const EFFECT_ALIASES = new Map<string, EffectName>([
  ["slow", "slowness"],
  ["increase_damage", "strength"],
  ["damage_resistance", "resistance"],
  ["fast_digging", "haste"],
  ["slow_digging", "mining_fatigue"],
]);
const RECEIVERS = ["owner", "target", "pet", "enemies", "allies"] as const;
const CANCELS = { CANCEL_EVENT: "event", CANCEL_DROPS: "drops", CANCEL_MESSAGE: "message" } as const;

export function effectNamed(typed: string): EffectName | undefined {
  const name = typed.toLowerCase();
  return EFFECTS.find((each) => each === name) ?? EFFECT_ALIASES.get(name);
}

export function rewardLineOf(whole: Piece, rules: Vocabulary["rewards"]): RewardLine {
  const { tag, value, rest } = tagged(whole, ["CHANCE", "CHANCE_PER_LEVEL"]);
  const percent = value && maskedOf(value).endsWith("%") ? trim(slice(value, 0, value.to - value.from - 1)) : value;
  const chance = percent ? amountOf(percent, RANGES.percent) : 100;
  const isOff = percent !== undefined && lacksName(percent);
  const usable = (piece: Piece) => {
    const reward = rewardOf(piece, rules);
    if (!isOff && !lacksName(piece)) return reward;
    const name = "variable" in reward ? literalOf(reward.variable) : undefined;
    if (name) piece.line.mention({ of: "stale variable", name }, piece.from);
    return SKIPPED;
  };
  return {
    source: sourceOf(whole),
    percent: isOff ? 0 : chance,
    perLevel: tag === "CHANCE_PER_LEVEL",
    groups: split(rest, /&&/g).map((group) => split(group, /\|\|/g).map(usable)),
  };
}

/** Executes no action. It keeps its place in a group, so that the others there do not become likelier. */
const SKIPPED: Reward = { type: "EXECUTE_ACTION", action: "", arguments: [], name: "", steps: 1, receiver: "owner" };

type Named = RewardRule & { name: string };

function rewardOf(piece: Piece, rules: Vocabulary["rewards"]): Reward {
  const [head, given] = split(piece, /->/g, 2);
  const [name, receiver] = split(head, /:/g, 2);
  const [first, more] = split(name, /\s+/g, 2);
  // Without this, the rest of a message after a stray "&&" would pass for another plugin's reward.
  const looksLikeOne = !more && (given !== undefined || /^[A-Z_]+$/.test(maskedOf(first)));
  const type = (looksLikeOne ? nameIfKnown : nameOf)(first, "reward", [...rules.keys()]);
  if (type === undefined) return SKIPPED;
  const rule = { ...rules.get(type), name: type } as Named;
  if (more) refuseAt(more.from, `"->" is expected before this, as in ${usageOf(rule)}.`);
  const pieces = argumentsOf(rule, given, piece);
  const deed: Deed = rule.added
    ? { type: "ADDED", arguments: pieces.map(textOf) }
    : deedOf(type as RewardName, pieces, piece);
  return { ...deed, name: type, steps: rule.steps ?? 1, receiver: receiverOf(rule, receiver) };
}

export function usageOf({ name, takes }: Named): string {
  return takes.length === 0 ? name : `${name} -> ${takes.join("::")}`;
}

function receiverOf(rule: Named, piece: Piece | undefined): Receiver {
  const isAttack = !rule.added && (rule.name === "DAMAGE" || rule.name === "TAUNT");
  if (!piece) return isAttack ? "target" : "owner";
  const word = maskedOf(piece).toLowerCase();
  const known = RECEIVERS.find((each) => each === (word === "player" ? "owner" : word));
  if (isAttack && known !== "target" && known !== "enemies") {
    refuseAt(piece.from, `${rule.name} acts only on mobs, so its receiver is TARGET or ENEMIES.`);
  }
  if (known === "owner") return known;
  if (!rule.addressed) refuseAt(piece.from, `${rule.name} takes no receiver. Write ${usageOf(rule)}.`);
  if (isEmpty(piece)) refuseAt(piece.from, "A receiver is expected here: TARGET, or a player's name.");
  if ((known === "enemies" || known === "allies") && !rule.many)
    refuseAt(piece.from, `${rule.name} takes one receiver, not a group.`);
  if (rule.name === "HEAL" && known === "enemies") refuseAt(piece.from, "HEAL acts only on players and pets.");
  return known ?? textOf(piece);
}

function argumentsOf(rule: Named, given: Piece | undefined, whole: Piece): Piece[] {
  const { takes, name: type } = rule;
  // Some files switch a cancel on, as in CANCEL_EVENT -> true.
  if (takes.length === 0 && given && /^true$/i.test(maskedOf(given))) return [];
  const endsInText = /^(text|component|value|command)$/.test(takes.at(-1) ?? "");
  const pieces = given ? split(given, type === "EFFECT" ? /::?/g : /::/g, endsInText ? takes.length : undefined) : [];
  const missing = takes.find((name, index) => {
    const piece = pieces[index];
    return !name.startsWith("[") && (!piece || (isEmpty(piece) && !/^(text|title|value)$/.test(name)));
  });
  if (missing) refuseAt(whole.to, `${type} needs its ${missing}: ${usageOf(rule)}.`);
  const extra = takes.at(-1)?.includes("...") ? undefined : pieces[takes.length];
  if (extra) refuseAt(extra.from, `This is one argument too many: ${usageOf(rule)}.`);
  return pieces;
}

function deedOf(type: RewardName, pieces: Piece[], whole: Piece): Deed {
  const [first = whole, second, third] = pieces;
  const { mention } = whole.line;
  const optional = (piece: Piece | undefined, range: Range, usual: number) => (piece ? amountOf(piece, range) : usual);
  switch (type) {
    case "MESSAGE":
    case "BROADCAST_MESSAGE":
      return { type, message: styledOf(first) };
    case "JSON":
    case "JSON_BROADCAST":
      return { type, message: componentOf(first) };
    case "TITLE":
    case "BROADCAST_TITLE":
      return { type, title: styledOf(first), subtitle: second ? styledOf(second) : [] };
    case "SOUND": {
      const [volume, pitch] = [optional(second, RANGES.volume, 1), optional(third, RANGES.pitch, 1)];
      return { type, sound: textOf(first), volume, pitch };
    }
    case "EFFECT": {
      const written = literalOf(textOf(first));
      const name = written === undefined ? written : (effectNamed(written) ?? nameIfKnown(first, "effect", EFFECTS));
      if (written !== undefined && name === undefined) return SKIPPED;
      const effect = name ? [name] : textOf(first);
      const [seconds, amplifier] = [optional(second, RANGES.seconds, 0), optional(third, RANGES.amplifier, 0)];
      return { type, effect, seconds, amplifier };
    }
    case "DAMAGE": {
      const damageType = second && nameOf(second, "damage type", DAMAGE_TYPES);
      return { type, amount: amountOf(first, RANGES.health), damageType };
    }
    case "HEAL":
      return { type, amount: amountOf(first, RANGES.health) };
    case "TAUNT":
      return { type, amount: amountOf(first, RANGES.taunt) };
    case "GIVE_ITEM":
    case "WORLD_DROP":
      return { type, ...itemsOf(first) };
    case "ADD_EXP":
    case "SET_EXP":
    case "REMOVE_EXP":
      return { type, amount: amountOf(first, RANGES.xp) };
    case "ADD_LEVEL":
    case "SET_LEVEL":
    case "REMOVE_LEVEL":
      return { type, amount: amountOf(first, RANGES.levels) };
    case "SET_VARIABLE":
    case "REMOVE_VARIABLE": {
      const variable = variableNameOf(first);
      const of = type === "SET_VARIABLE" ? "written variable" : "read variable";
      mention({ of, name: literalOf(variable) ?? "" }, first.from);
      return { type, variable, value: second ? variableValueOf(second) : [] };
    }
    case "EXECUTE_ACTION": {
      const name = literalOf(textOf(first)) ?? refuseAt(first.from, "An action's name cannot hold a placeholder.");
      mention({ of: "action", name }, first.from);
      return { type, action: name.toLowerCase(), arguments: pieces.slice(1).map(textOf) };
    }
    case "CANCEL_EVENT":
    case "CANCEL_DROPS":
    case "CANCEL_MESSAGE":
      mention({ of: "cancel", name: CANCELS[type] }, whole.from);
      return { type, what: CANCELS[type] };
    case "PLAYER_COMMAND":
    case "CONSOLE_COMMAND":
    case "PLAYER_COMMAND_AS_OP": {
      const { fixed, words } = commandOf(first);
      mention(
        { of: type === "PLAYER_COMMAND" ? "player command" : "console command", name: fixed.join(" ") },
        first.from,
      );
      return { type, fixed, words };
    }
  }
}

export function variableValueOf(piece: Piece): Text {
  const { most } = LIMITS.valueLength;
  const value = textOf(piece);
  if ((literalOf(value)?.length ?? 0) > most) refuseAt(piece.from, `A value may have at most ${most} characters.`);
  return value;
}

function itemsOf(piece: Piece): Pick<Deed & { type: "GIVE_ITEM" }, "item" | "amount"> {
  const masked = maskedOf(piece);
  const opening = masked.indexOf("[");
  if (opening >= 0 && !masked.endsWith("]")) refuseAt(piece.to, 'The amount needs its closing "]", as in Bread[3].');
  const item = textOf(opening < 0 ? piece : trim(slice(piece, 0, opening)));
  const name = literalOf(item);
  if (name === "") refuseAt(piece.from, "An item's code is expected here, as in Bread[3].");
  const id = name && piece.line.mention({ of: "item", name }, piece.from);
  const amount = opening < 0 ? 1 : amountOf(trim(slice(piece, opening + 1, masked.length - 1)), RANGES.items);
  return { item: id ? [id] : item, amount };
}

/** The words are cut here, so whatever a placeholder gives stays inside its word. */
function commandOf(whole: Piece): { fixed: string[]; words: Text[] } {
  const piece = slice(whole, maskedOf(whole).startsWith("/") ? 1 : 0);
  const words = [...maskedOf(piece).matchAll(/"([^"]*)"(?=\s|$)|\S+/g)].map(({ 0: word, 1: quoted, index }) => {
    const quotes = quoted === undefined ? 0 : 1;
    return textOf(slice(piece, index + quotes, index + word.length - quotes));
  });
  const firstFilled = words.findIndex((word) => literalOf(word) === undefined);
  const fixed = words.slice(0, firstFilled < 0 ? undefined : firstFilled).map((word) => word.join(""));
  if (fixed.length === 0) refuseAt(piece.from, "A command starts with its name, which cannot hold a placeholder.");
  return { fixed, words };
}
