// Whether two games are in the same state.
import { createHash } from "node:crypto";
import type { World } from "../survival/world.ts";
import { BUILT_FIELDS } from "./built.ts";
import { REBUILT } from "./snapshot.ts";

/** Not state: what is on its way in, and what replication takes out. */
const IN_TRANSIT: ReadonlySet<string> = new Set([
  ...["inputs", "jobs", "currentJob", "arrivals", "departures", "connectionChanges", "commits", "canSave"],
  ...["outbox", "announcements", "changedPets", "changedBonds", "wantsDifferences"],
]);
/** These hold parts of the content, for which their id will do. */
const CONTENT: ReadonlySet<string> = new Set(["settings", "species", "kind"]);
const CHUNK_CHARACTERS = 1 << 14;

/** Of all but the blocks and chests. Whether two equal values are one object makes no difference, entities aside. */
export function hashOf(game: World): string {
  const hash = createHash("sha256");
  let text = String([game.random.state(), game.blocks.size, game.regrowing.size, game.chests.size]);
  /** Whatever has a key is written once, after the rest, and is a number wherever it is pointed at. */
  const entities = new Map<object, number>([[game, 0]]);
  const ancestors: object[] = [];

  const write = (value: unknown): void => {
    if (typeof value === "string") text += `"${value.length}:${value}`;
    else if (typeof value === "function") text += "f";
    else if (typeof value !== "object" || value === null) text += `,${value}`;
    else if ("key" in value || value === game) {
      if (!entities.has(value)) entities.set(value, entities.size);
      text += `#${entities.get(value)}`;
    } else if (ancestors.includes(value)) text += `^${ancestors.indexOf(value)}`;
    else writeContents(value);
  };
  const writeContents = (holder: object): void => {
    ancestors.push(holder);
    text += "{";
    if (holder instanceof Map || holder instanceof Set || Array.isArray(holder)) for (const each of holder) write(each);
    else {
      for (const key of Object.keys(holder).sort()) {
        const isRebuilt = key === "content" || ((holder === game || holder === game.pets) && REBUILT.has(key));
        if (IN_TRANSIT.has(key) || isRebuilt || (holder === game && BUILT_FIELDS.has(key))) continue;
        const value = Reflect.get(holder, key);
        text += key;
        write(CONTENT.has(key) ? (value?.id ?? value) : value);
      }
    }
    text += "}";
    ancestors.pop();
    if (text.length < CHUNK_CHARACTERS) return;
    hash.update(text);
    text = "";
  };
  for (const entity of entities.keys()) writeContents(entity);
  return hash.update(text).digest("hex").slice(0, 32);
}

/** Cheap enough for every tick. It follows the dice, the ids made, and each player's place, health and inventory. */
export function pulseOf(game: World): number {
  let pulse = game.random.state().reduce((mixed, word) => mixed ^ word, game.serial + game.pets.serial);
  for (const { x, y, z, health, owner } of game.players) {
    pulse = Math.imul(pulse, 31) ^ ((x * 7919 + y * 6007 + z * 4099 + health * 2053) * 64) ^ (owner.bag.version << 20);
  }
  return pulse;
}
