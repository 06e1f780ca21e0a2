// What happened to one pet or one player during a replay, a line for each event.
import type { Stack } from "../../shared/rules/slots.ts";
import type { Position } from "../../shared/rules/space.ts";
import type { Owner } from "../pets/owner.ts";
import type { World } from "../survival/world.ts";
import type { Watcher } from "./replay.ts";

/** `player` is an id, or a name in any letter case. With both, a line about either is printed. */
export interface Subject {
  pet?: string | undefined;
  player?: string | undefined;
}

export function storyOf({ pet, player }: Subject, print: (line: string) => void): Watcher {
  let game: World;
  /** By id: everyone seen so far. One who leaves has still had that tick's events. */
  const met = new Map<string, Owner>();
  let before = new Map<string, string>();
  let belongings = new Map<string, number>();

  const say = (text: string, tick = game.tick, now = game.now) =>
    // Names and chat are players' text, and must not drive the operator's terminal.
    print(`${new Date(now).toISOString()} ${game.fullId} #${tick} ${text.replace(/\p{Cc}+/gu, " | ")}`);
  const nameOf = (id: string) => met.get(id)?.name ?? id;
  const isSubject = (id: string | undefined) =>
    player !== undefined && id !== undefined && (id === player || nameOf(id).toLowerCase() === player.toLowerCase());
  const namesPet = (value: unknown) =>
    pet !== undefined &&
    JSON.stringify(value)
      .split(/\\.|[^\w-]/)
      .includes(pet);

  const look = (first: boolean) => {
    for (const each of game.pets.owners.values()) met.set(each.id, each);
    const subject = [...game.pets.owners.values()].find(({ id }) => isSubject(id));
    const places = pet === undefined ? new Map<string, string>() : placesOf(game, pet);
    if (subject) places.set(subject.name, subject.offline ? "loaded while offline" : "here");
    for (const [what, place] of places) if (before.get(what) !== place) say(`${what} is ${place}`);
    for (const what of before.keys()) if (!places.has(what)) say(`${what} is no longer in this world`);

    const held = tally(subject?.bag.slots ?? []);
    const changes = [...new Set([...belongings.keys(), ...held.keys()])].flatMap((item) => {
      const change = (held.get(item) ?? 0) - (belongings.get(item) ?? 0);
      return change === 0 ? [] : [`${change > 0 ? "+" : ""}${change} ${item}`];
    });
    const verb = first || !before.has(subject?.name ?? "") ? "carries" : "inventory:";
    if (subject && changes.length > 0) say(`${subject.name} ${verb} ${changes.join(", ")}`);
    [before, belongings] = [places, held];
  };

  return {
    started(restored) {
      game = restored;
      look(true);
    },
    answered({ actor, playerId, name, message }, result) {
      // A list of pets or items names the pet without doing anything to it.
      const data = result.ok ? (result.data as { pet?: unknown; petId?: unknown } | undefined) : undefined;
      if (!isSubject(actor) && !isSubject(playerId) && !namesPet([message, data?.pet, data?.petId])) return;
      const answer = result.ok ? result.text : `refused (${result.code}): ${result.text}`;
      say(`${nameOf(actor)} asked ${name} ${JSON.stringify(message ?? {})} -> ${answer}`);
    },
    ticked() {
      look(false);
      for (const { id, name, outbox } of met.values()) {
        for (const { type, ...event } of outbox.splice(0)) {
          if (isSubject(id) || namesPet(event)) say(`${name} was told ${type} ${JSON.stringify(event)}`);
        }
      }
    },
    committed({ operations }, { answers }) {
      for (const [index, operation] of operations.entries()) {
        const answer = answers[index];
        if ("entry" in operation && operation.entry && answer !== false) {
          const { petId, event, playerId, actor, detail } = operation.entry;
          if (petId !== pet && !isSubject(playerId) && !isSubject(actor)) continue;
          say(`saved: ${petId} ${event} (${detail}) by ${nameOf(actor)}; its owner is ${nameOf(playerId)}`);
        } else if (operation.op === "claimPet" && (operation.pet.id === pet || isSubject(operation.pet.ownerId))) {
          const { id, ownerId } = operation.pet;
          say(`saved: ${nameOf(ownerId)} ${answer ? "holds the valid" : "holds only a stale"} item of ${id}`);
        } else if (operation.op === "losePet" && operation.id === pet) {
          say(`saved: the item of ${pet} (generation ${operation.generation}) despawned`);
        } else if (operation.op === "returnPet" && operation.id === pet) {
          say(`saved: the item of ${pet} (generation ${operation.generation}) despawned, and is mailed back if valid`);
        }
      }
    },
  };
}

/** Each of the pet's items, valid or not, and an account-bound pet itself, with where it is. */
function placesOf(game: World, petId: string): Map<string, string> {
  const places = new Map<string, string>();
  const search = (stacks: readonly (Stack | null)[], place: () => string) => {
    for (const stack of stacks) {
      if (stack?.petId === petId) places.set(`the item of ${petId} (generation ${stack.generation ?? 0})`, place());
    }
  };
  for (const { name, bag, pets } of game.pets.owners.values()) {
    search(bag.slots, () => `in the inventory of ${name}`);
    if (pets.get(petId)?.binding === "account") places.set(petId, `with ${name}`);
  }
  for (const drop of game.drops) search([drop.stack], () => `on the ground at ${spot(drop)}`);
  for (const chest of game.chests.values()) search(chest.slots, () => `in the chest at ${spot(chest)}`);
  return places;
}

function spot({ x, y, z }: Position): string {
  return [x, y, z].map(Math.floor).join(" ");
}

function tally(slots: readonly (Stack | null)[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const stack of slots) {
    if (!stack) continue;
    const item = stack.petId ? `${stack.itemId} (${stack.petId})` : stack.itemId;
    counts.set(item, (counts.get(item) ?? 0) + stack.quantity);
  }
  return counts;
}
