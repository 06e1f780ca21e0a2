// Filling placeholders in. What they give is only ever joined or compared: nothing here parses it.

import type { TextSpan } from "../../../shared/protocol/text.ts";
import { bondTier, moodOf } from "../../../shared/rules/bond.ts";
import { BLOCKS } from "../../../shared/rules/landscape.ts";
import { xpToLeave } from "../../../shared/rules/progression.ts";
import { between, wholeBetween } from "../../../shared/rules/random.ts";
import type { Stack } from "../../../shared/rules/slots.ts";
import { formatDuration } from "../../../shared/rules/time.ts";
import { quote } from "../../content/fault.ts";
import { isInRange, outOfRange, type Range } from "../../content/script/arguments.ts";
import { calculate, readNumber, writeNumber } from "../../content/script/arithmetic.ts";
import { LIMITS } from "../../content/script/limits.ts";
import type { PlaceholderName } from "../../content/script/placeholder-names.ts";
import type { Amount, Formula, Placeholder, Styled, Text } from "../../content/script/tree.ts";
import { type MessageKey, nameOf, t } from "../../content/text.ts";
import { skillProgress } from "../growth/grants.ts";
import type { Creature } from "../host.ts";
import { cooldownLeftMs, cut, variable } from "./memory.ts";
import { alliesOf, enemiesOf } from "./receivers.ts";
import { type Run, type Scene, ScriptFailure, spend } from "./state.ts";

const BAR_SQUARES = 10;

/** Undefined where the event has no such thing, which reads as empty. */
const NAMED: Record<PlaceholderName, (scene: Scene) => string | number | undefined> = {
  player: ({ owner }) => owner.name,
  player_health: ({ owner }) => hundredths(owner.avatar.health),
  world: ({ system }) => system.id,
  pet_name: ({ pet }) => pet.name,
  pet_id: ({ pet }) => pet.id,
  code: ({ species }) => species.code ?? species.shortName,
  tags: ({ species }) => species.tags.join(", "),
  level: ({ pet }) => pet.level,
  max_level: ({ species }) => species.progression.maxLevel,
  skill_points: ({ species, pet }) => skillProgress(species, pet)?.points ?? 0,
  bond: ({ pet }) => Math.floor(pet.bond),
  bond_tier: ({ pet }) => bondTier(pet.bond).name,
  hunger: ({ pet }) => Math.floor(pet.hunger),
  mood: ({ system, pet }) => moodOf(pet, system.content.config.bond.hungryAt),
  exp: ({ pet }) => pet.xp,
  cost: ({ species, pet }) => xpToLeave(species.progression, pet.level),
  progress: (scene) => "■".repeat(Math.floor((percentOf(scene) * BAR_SQUARES) / 100)).padEnd(BAR_SQUARES, "□"),
  progress_percentage: percentOf,
  cooldown: (scene) => Math.ceil(cooldownLeftMs(scene, scene.action) / 1000),
  cooldown_formatted: (scene) => formatDuration(cooldownLeftMs(scene, scene.action)),
  pet_health: (scene) => (isRun(scene) ? hundredths(scene.body.health) : undefined),
  party_size: ({ owner }) => owner.out.size,
  ability: ({ happening }) => happening?.ability,
  enemies: (scene) => (isRun(scene) ? enemiesOf(scene).length : undefined),
  allies: (scene) => (isRun(scene) ? alliesOf(scene).slice(0, scene.action?.maxTargets).length : undefined),
  natural: ({ happening }) => String(happening?.natural ?? true),
  entity_type: ({ happening }) => happening?.entity && typeOf(happening.entity),
  entity_name({ owner, happening }) {
    const entity = happening?.entity;
    if (entity?.type === "mob") return nameOf(owner, "mob", entity.kind.id);
    return entity?.type === "pet" ? entity.pet.name : entity?.owner.name;
  },
  entity_x: ({ happening }) => hundredths(happening?.entity?.x),
  entity_y: ({ happening }) => hundredths(happening?.entity?.y),
  entity_z: ({ happening }) => hundredths(happening?.entity?.z),
  entity_world: ({ system, happening }) => happening?.entity && system.id,
  damage: ({ happening }) => hundredths(happening?.damage),
  block: ({ happening }) => happening?.block?.block,
  block_x: ({ happening }) => happening?.block?.x,
  block_y: ({ happening }) => happening?.block?.y,
  block_z: ({ happening }) => happening?.block?.z,
  block_world: ({ system, happening }) => happening?.block && system.id,
  itemstack_material: (scene) => stackOf(scene).itemId,
  itemstack_name: (scene) => nameOf(scene.owner, "item", stackOf(scene).itemId),
  itemstack_amount: (scene) => stackOf(scene).quantity,
  message: ({ happening }) => happening?.message,
  command: ({ happening }) => happening?.command,
  from_world: ({ happening }) => happening?.fromWorld,
  to_world: ({ system, happening }) => happening?.fromWorld && system.id,
};

export const NOTHING: Stack = { itemId: BLOCKS.air, quantity: 0 };

export function typeOf(entity: Creature): string {
  return entity.type === "mob" ? entity.kind.id : entity.type;
}

function isRun(scene: Scene): scene is Run {
  return "body" in scene;
}

function stackOf({ happening, owner }: Scene): Stack {
  return happening?.stack ?? owner.bag.slots[owner.bag.held] ?? NOTHING;
}

function hundredths(number: number | undefined): number | undefined {
  return number && Math.round(number * 100) / 100;
}

function percentOf({ species, pet }: Scene): number {
  const cost = xpToLeave(species.progression, pet.level);
  return cost === 0 ? 100 : Math.min(100, Math.floor((pet.xp * 100) / cost));
}

function wordsOf({ arguments: given, happening }: Scene): readonly string[] {
  return given ?? happening?.command?.split(/\s+/).slice(1) ?? happening?.message?.split(/\s+/) ?? [];
}

function valueIn(scene: Scene, placeholder: Placeholder): string | number {
  spend(scene, 1);
  switch (placeholder.kind) {
    case "named":
      return NAMED[placeholder.name](scene) ?? "";
    case "variable":
      return variable(scene, variableName(scene, placeholder.name));
    case "message":
      return t(scene.owner, placeholder.key as MessageKey);
    case "argument":
      return wordsOf(scene)[placeholder.index - 1] ?? "";
    case "math":
      return resultOf(scene, placeholder.formula);
    case "random": {
      const ends = [resultOf(scene, placeholder.min), resultOf(scene, placeholder.max)];
      const draw = ends.every(Number.isInteger) ? wholeBetween : between;
      return draw(scene.system.random, Math.min(...ends), Math.max(...ends));
    }
  }
}

/** What is empty counts as 0, so that a counter needs no starting value. */
function toNumber(value: string | number): number {
  const number = typeof value === "number" ? value : value === "" ? 0 : readNumber(value);
  if (number === undefined) throw new ScriptFailure(`${quote(value)} is not a number.`);
  return number;
}

function numberIn(scene: Scene, placeholder: Placeholder): number {
  return toNumber(valueIn(scene, placeholder));
}

function resultOf(scene: Scene, formula: Formula): number {
  const result = calculate(formula, scene, numberIn);
  if (Number.isFinite(result)) return result;
  throw new ScriptFailure("A formula has no finite value. Does it divide by 0?");
}

export function fill(scene: Scene, text: Text): string {
  let filled = "";
  for (const part of text) {
    const value = typeof part === "string" ? part : valueIn(scene, part);
    filled += typeof value === "string" ? value : writeNumber(value);
  }
  return cut(filled, LIMITS.textLength.most);
}

export function variableName(scene: Scene, name: Text): string {
  const [first] = name;
  if (name.length === 1 && typeof first === "string") return first;
  return cut(fill(scene, name).toLowerCase(), LIMITS.nameLength.most);
}

export function numberFrom(scene: Scene, amount: Amount): number {
  return typeof amount === "number" ? amount : toNumber(fill(scene, amount));
}

/** A fraction is dropped where a whole number is wanted. */
export function amountIn(scene: Scene, amount: Amount, range: Range): number {
  const exact = numberFrom(scene, amount);
  const number = range.whole ? Math.floor(exact) : exact;
  if (isInRange(number, range)) return number;
  throw new ScriptFailure(outOfRange(writeNumber(exact), range));
}

export function spansOf(scene: Scene, styled: Styled): TextSpan[] {
  let room: number = LIMITS.textLength.most;
  const within = (text: Text) => {
    const filled = cut(fill(scene, text), room);
    room -= filled.length;
    return filled;
  };
  return styled.map(({ style, text, hover, suggest }) => {
    const span: TextSpan = { text: within(text), ...style };
    if (hover) span.hover = within(hover);
    if (suggest) span.suggest = within(suggest);
    return span;
  });
}
