// A game's mistakes in setting the plugin up, in words that say what to fix.
import { z } from "zod";
import { PetState } from "../../shared/protocol/state.ts";
import { didYouMean } from "../content/names.ts";
import { messageOf, StartupError } from "../errors.ts";
import type { PetsOptions } from "./options.ts";

const callback = (like: string) =>
  z.custom((value) => typeof value === "function", `must be a function, such as ${like}`);

function group<Shape extends z.ZodRawShape>(shape: Shape) {
  const names = Object.keys(shape);
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `has no "${issue.keys[0]}".${didYouMean(issue.keys[0] ?? "", names) || ` It takes ${names.join(", ")}.`}`
        : `must be an object with ${names.join(", ")}`,
  });
}

const OPTIONS = group({
  bodies: callback("() => this.state.pets"),
  account: callback("(client) => ({ id: client.auth.id, name: client.auth.name })"),
  owner: callback("(key) => this.state.heroes.get(key)"),
  space: group({
    plane: z.enum(["xz", "xy"], 'must be "xz" or "xy"').optional(),
    unitsPerBlock: z.number("must be a number above 0").positive("must be a number above 0").optional(),
  }).optional(),
  walkable: callback("({ x, y }) => !this.map.isWall(x, y)").optional(),
  move: callback("(from, to, distance) => this.navmesh.step(from, to, distance)").optional(),
  sees: callback("(from, to) => this.map.isClear(from, to)").optional(),
  loot: group({
    near: callback("(at, radius) => this.lootNear(at, radius)"),
    take: callback("(owner, key, extra) => this.giveLoot(owner, key, extra)"),
  }).optional(),
  combat: group({
    near: callback("(at, radius) => this.monstersNear(at, radius)"),
    hurt: callback("(owner, key, amount) => this.hurt(key, amount)"),
    taunt: callback("(owner, key, body, seconds) => this.taunt(key, body, seconds)").optional(),
  }).optional(),
  taming: group({ take: callback("(owner, key) => this.state.monsters.delete(key)") }).optional(),
  effects: group({
    apply: callback("(target, effect) => this.applyEffect(target, effect)").optional(),
    heal: callback("(owner, amount) => this.heal(owner, amount)").optional(),
    isWounded: callback("(owner) => this.state.heroes.get(owner).health < 100").optional(),
    spendMana: callback("(owner, amount) => this.spendMana(owner, amount)").optional(),
    isAlly: callback("(owner, other) => this.teamOf(owner) === this.teamOf(other)").optional(),
    restore: callback("(owner, stamina, mana) => this.restore(owner, stamina, mana)").optional(),
  }).optional(),
  onAttributes: callback("(owner, attributes) => this.applyBuffs(owner, attributes)").optional(),
  onRide: callback("(owner, ride) => this.setSpeed(owner, ride?.speed)").optional(),
  onPetsLeft: callback("(owner) => this.kickClient(owner)").optional(),
});

const NEEDS_MAP =
  "Add `pets: t.map(PetState)` to the room's state, with the PetState of menagerie/plugin, and return it.";

/** Call once the room has its state. */
export function checkOptions(options: PetsOptions): void {
  const faults = (OPTIONS.safeParse(options).error?.issues ?? []).map(({ path, message }) =>
    `${["options", ...path].join(".")} ${message}`.replace(/(?<![.?])$/, "."),
  );
  if (options?.taming && !options.combat)
    faults.push("options.taming needs options.combat, whose near finds the monsters.");
  const fault = faults.join(" ") || mapFault(options);
  if (fault) throw new StartupError(`PetsPlugin: ${fault}`);
}

function mapFault(options: PetsOptions): string | undefined {
  try {
    const map = options.bodies();
    if (typeof map?.set !== "function") return `options.bodies() gives no map. ${NEEDS_MAP}`;
    // A map of another schema refuses this.
    map.set("", new PetState());
    map.delete("");
    return undefined;
  } catch (error) {
    return `options.bodies() gives no map that takes pets (${messageOf(error)}). ${NEEDS_MAP}`;
  }
}
