// What operators do with players' pets.

import { parseFullId } from "../../../shared/protocol/copies.ts";
import { listSlots } from "../../../shared/protocol/details.ts";
import { OPERATIONS } from "../../../shared/protocol/operations.ts";
import { isRefusal, ok, refuse } from "../../../shared/protocol/results.ts";
import type { PlayerReport } from "../../../shared/protocol/status.ts";
import { matchesPattern } from "../../../shared/rules/pattern.ts";
import { addXp, xpToLeave } from "../../../shared/rules/progression.ts";
import { positionOf } from "../../../shared/rules/space.ts";
import { rollUnlockedStats } from "../../../shared/rules/stats.ts";
import { addItems, hasRoom, inventoryFull } from "../bag/bag.ts";
import { chosenStats, levelRefusal, startOf } from "../growth/chosen-stats.ts";
import { withProgress } from "../growth/progress.ts";
import { rerolledStats } from "../growth/scrolls.ts";
import type { Asker, Owner } from "../owner.ts";
import { editPet, inspectHand, type PetEdit, removePet, restorePet, withPet } from "../ownership/admin.ts";
import { givePet } from "../ownership/eggs.ts";
import { showHistory } from "../ownership/history.ts";
import { petOfItem, stampOn } from "../ownership/holding.ts";
import { listPets } from "../ownership/listing.ts";
import { selectItem, selectSpecies } from "../ownership/select.ts";
import { type Command, command, type OwnerWork, type Work } from "../requests/command.ts";
import { ask, durably, type Outcome } from "../requests/jobs.ts";
import type { PetSystem } from "../system.ts";

function edit(id: string, what: string, change: PetEdit): Work {
  return { on: "owner", petId: id, run: (system, owner, asker) => editPet(system, owner, asker, id, what, change) };
}

function reportOn(system: PetSystem, owner: Owner, asker: Asker, mayWait = true): Outcome<PlayerReport> {
  const { offline, avatar, lastWorld: world } = owner;
  const at = offline ? system.host.lastPosition?.(owner) : avatar;
  const items = listSlots(owner.bag.slots).flatMap(({ slot, ...stack }) => {
    const stamp = stampOn(stack);
    return stamp ? { slot, pet: petOfItem(owner, stamp) } : [];
  });
  // An item that has only just arrived is known to be valid or void once its claim has been saved.
  if (mayWait && items.some(({ pet }) => pet === "unchecked")) {
    return ask({ op: "confirm" }, () => reportOn(system, owner, asker, false));
  }
  const { copy = 1, instance } = parseFullId(system.host.fullIdOf?.(owner) ?? "");
  const report = {
    id: owner.id,
    name: owner.name,
    online: !offline,
    world,
    ...(copy > 1 && { copy }),
    ...(instance && { instance }),
    position: at ? positionOf(at) : null,
    health: avatar.health,
    attributes: owner.attributes,
    inventory: listSlots(owner.bag.slots),
    voidSlots: items.flatMap(({ slot, pet }) => (pet === "stale" ? slot : [])),
  };
  return listPets(system, owner, [...owner.pets.values()], asker, ({ text, data }) => ok(text, { ...report, ...data }));
}

export const PET_ADMIN_COMMANDS: Command[] = [
  command("givePet", OPERATIONS.givePet, {
    help: "Give a player a hatched pet, with its item if it has one",
    lines: [
      "/petadmin give <player> <species> [level]",
      "/petadmin givevariant <player> <species> <variant> [level]",
      "/pet add <player> <species>",
    ],
    permission: "pets.admin.give",
    work: ({ player, species: name, ...chosen }) => ({
      on: "player",
      name: player,
      run(system, owner, asker) {
        const species = selectSpecies(asker, name);
        if (isRefusal(species)) return species;
        const start = startOf(system, species, chosen);
        return isRefusal(start) ? start : givePet(system, owner, species, start, asker);
      },
    }),
  }),
  command("give", OPERATIONS.give, {
    help: "Give a player items; a pet item is blank",
    lines: ["/give <player> <item> [quantity]"],
    permission: "admin.give",
    work: ({ player: name, item: id, quantity }) => ({
      on: "player",
      name,
      run(system, owner, asker) {
        const item = selectItem(system, id);
        if (isRefusal(item)) return item;
        const stack = { itemId: item.id, quantity };
        if (!hasRoom(owner, stack)) return inventoryFull(owner, asker);
        addItems(owner, stack);
        return durably(ok(`Gave ${owner.name} ${quantity} ${item.name}.`));
      },
    }),
  }),
  command("viewPlayer", OPERATIONS.viewPlayer, {
    help: "List a player's pets",
    lines: ["/petadmin view <player>", "/pet view <player>"],
    permission: "pets.admin.view",
    query: true,
    work: ({ player }) => ({ on: "player", name: player, run: reportOn }),
  }),
  command("petHistory", OPERATIONS.petHistory, {
    help: "Show any pet's history, even one that was removed",
    lines: ["/petadmin history <petId>"],
    permission: "pets.admin.view",
    query: true,
    work: ({ petId }) => ({ on: "store", run: (_system, asker) => showHistory(asker, petId) }),
  }),
  command("setLevel", OPERATIONS.setLevel, {
    help: "Set a pet's level",
    lines: ["/petadmin level <petId> <level>"],
    permission: "pets.admin.edit",
    work: ({ petId, level }) =>
      edit(
        petId,
        "level set",
        (system, pet, species) => levelRefusal(species, level) ?? withProgress(system, pet, species, { level, xp: 0 }),
      ),
  }),
  command("addXp", OPERATIONS.addXp, {
    help: "Add exactly this much XP to a pet",
    lines: ["/petadmin xp <petId> <amount>"],
    permission: "pets.admin.edit",
    work: ({ petId, amount }) =>
      edit(petId, `${amount} XP added`, (system, pet, species) =>
        withProgress(system, pet, species, addXp(species.progression, pet, amount)),
      ),
  }),
  command("setXp", OPERATIONS.setXp, {
    help: "Set the XP that a pet has earned toward its next level",
    lines: ["/petadmin setxp <petId> <xp>"],
    permission: "pets.admin.edit",
    work: ({ petId, xp }) =>
      edit(petId, `XP set to ${xp}`, (_system, { level }, { progression }) => {
        const cost = xpToLeave(progression, level);
        if (xp === 0 || xp < cost) return { xp };
        return refuse(
          "invalid_request",
          cost ? `At level ${level}, XP is under ${cost}.` : "It is at its maximum level.",
        );
      }),
  }),
  command("petStats", OPERATIONS.petStats, {
    help: "Show a pet's stats as they are stored: each one's value at level 1, and what a level adds",
    lines: ["/petadmin stats <petId>"],
    permission: "pets.admin.view",
    query: true,
    work: ({ petId }) => ({
      on: "owner",
      petId,
      run: (_system, owner, asker) =>
        withPet(owner, asker, petId, ({ stats }) => {
          const lines = stats.map(({ type, base, perLevel }) => `${type}: ${base}, and ${perLevel} a level`);
          return ok(lines.join("\n") || "It has no stats.", { stats });
        }),
    }),
  }),
  command("statRanges", OPERATIONS.statRanges, {
    help: "Show the stats that a species can have, and their ranges",
    lines: ["/petadmin ranges <species>"],
    permission: "pets.admin.view",
    query: true,
    work: ({ species: name }) => ({
      on: "store",
      run(_system, asker) {
        const species = selectSpecies(asker, name);
        if (isRefusal(species)) return species;
        const { pool } = species.stats;
        const lines = Object.entries(pool).map(
          ([type, { minBase, maxBase, minPerLevel, maxPerLevel }]) =>
            `${type}: ${minBase} to ${maxBase}, and ${minPerLevel} to ${maxPerLevel} a level`,
        );
        return ok(lines.join("\n") || "It rolls no stats.", { pool });
      },
    }),
  }),
  command("setStats", OPERATIONS.setStats, {
    help: "Replace a pet's stats with chosen ones",
    lines: [],
    permission: "pets.admin.edit",
    work: ({ petId, stats: choices, keep }) =>
      edit(petId, "stats set", (system, { level, stats: current }, species) => {
        const stats = chosenStats(system, species, level, choices, keep ? current : []);
        return isRefusal(stats) ? stats : { stats: rollUnlockedStats(system.random, species.stats, stats, level) };
      }),
  }),
  command("maxOut", OPERATIONS.maxOut, {
    help: "Raise a pet to its maximum level",
    lines: ["/petadmin max <petId>"],
    permission: "pets.admin.edit",
    work: ({ petId }) =>
      edit(petId, "maxed out", (system, pet, species) => {
        const { maxLevel } = species.progression;
        // An evolution, or a change of content, can leave a pet above its species' maximum.
        const { level, xp } = pet.level < maxLevel ? { level: maxLevel, xp: 0 } : pet;
        return withProgress(system, pet, species, { level, xp });
      }),
  }),
  command("rerollPet", OPERATIONS.rerollPet, {
    help: "Reroll a pet's unlocked stats, with no scroll",
    lines: ["/petadmin reroll <petId>"],
    permission: "pets.admin.edit",
    work: ({ petId }) =>
      edit(petId, "stats rerolled", (system, pet, species, asker) => {
        const stats = rerolledStats(system, asker, species, pet, { keepType: false });
        return isRefusal(stats) ? stats : { stats };
      }),
  }),
  command("revivePet", OPERATIONS.revivePet, {
    help: "End a pet's recovery",
    lines: ["/petadmin revive <petId>"],
    permission: "pets.admin.edit",
    work: ({ petId }) =>
      edit(petId, "revived", (system, pet) =>
        pet.recoversAt > system.now ? { recoversAt: 0 } : refuse("not_recovering", `${pet.name} needs no revival.`),
      ),
  }),
  command("restorePet", OPERATIONS.restorePet, {
    help: "Replace a pet's item and void every older one; with no pet, list those whose item is missing",
    lines: ["/petadmin restore <player> [pet]"],
    permission: "pets.admin.restore",
    work: ({ player, pet }) => ({
      on: "player",
      name: player,
      query: pet === undefined,
      run: (system, owner, asker) => restorePet(system, owner, asker, pet),
    }),
  }),
  command("removePet", OPERATIONS.removePet, {
    help: "Delete a pet for good",
    lines: ["/petadmin remove <petId>"],
    permission: "pets.admin.remove",
    work: ({ petId }) => ({
      on: "owner",
      petId,
      run: (system, owner, asker) => removePet(system, owner, asker, petId),
    }),
  }),
  command("inspectHand", OPERATIONS.inspectHand, {
    help: "Show the generation of the item in your hand, or a player's, and whether it is stale",
    lines: ["/petadmin inspect hand [player]"],
    permission: "pets.admin.view",
    query: true,
    work({ player }) {
      const run: OwnerWork = (_system, owner) => inspectHand(owner);
      return player === undefined ? { on: "sender", run } : { on: "player", name: player, run };
    },
  }),
  command("lootLuckBlacklist", OPERATIONS.lootLuckBlacklist, {
    help: "List the Loot Luck blacklist, with how many items each pattern matches",
    lines: ["/petadmin lootluck"],
    permission: "pets.admin.view",
    query: true,
    work: () => ({
      on: "once",
      run({ content }) {
        const patterns = content.lootLuckBlacklist.map((pattern) => ({
          pattern,
          items: [...content.items.keys()].filter((id) => matchesPattern(pattern, id)).length,
        }));
        const lines = patterns.map(({ pattern, items }) => `${pattern}: matches ${items}`);
        return ok(lines.join("\n") || "The blacklist is empty.", { patterns });
      },
    }),
  }),
  command("reload", OPERATIONS.reload, {
    help: "Read the data folder again; if any file has a fault, nothing changes",
    lines: ["/petadmin reload"],
    permission: "pets.admin.reload",
    work: () => ({ on: "server", run: (server) => server.reload() }),
  }),
];
