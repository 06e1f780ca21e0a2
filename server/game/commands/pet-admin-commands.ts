// What operators do with players' pets.
import { z } from "zod";
import { listSlots } from "../../../shared/protocol/details.ts";
import { idField } from "../../../shared/protocol/requests.ts";
import { isRefusal, ok, refuse } from "../../../shared/protocol/results.ts";
import type { PlayerReport } from "../../../shared/protocol/status.ts";
import { matchesPattern } from "../../../shared/rules/pattern.ts";
import { addXp } from "../../../shared/rules/progression.ts";
import { positionOf } from "../../../shared/rules/space.ts";
import type { Game, Owner } from "../game.ts";
import { editPet, inspectHand, type PetEdit, removePet, restorePet } from "../pets/admin.ts";
import { listPets } from "../pets/details.ts";
import { givePet } from "../pets/eggs.ts";
import { showHistory } from "../pets/history.ts";
import { withProgress } from "../pets/progress.ts";
import { rerolledStats } from "../pets/scrolls.ts";
import { selectSpecies } from "../pets/select.ts";
import { type Command, command, type Order, type OwnerWork } from "./command.ts";

const player = idField;
const petId = idField;

function edit(id: string, what: string, change: PetEdit): Order {
  return { on: "owner", petId: id, run: (game, owner) => editPet(game, owner, id, what, change) };
}

function reportOn(game: Game, owner: Owner): ReturnType<OwnerWork<PlayerReport>> {
  const { player, asleep, lastWorld: world } = owner;
  const { text, data } = listPets(game, owner, owner.pets.values());
  return ok(text, {
    id: player.id,
    name: player.name,
    online: !asleep,
    world,
    position: asleep ? (asleep.positions[world ?? ""] ?? null) : positionOf(player),
    health: player.health,
    attributes: player.attributes,
    inventory: listSlots(player.slots),
    pets: data.pets,
  });
}

export const PET_ADMIN_COMMANDS: Command[] = [
  command("givePet", z.strictObject({ player, species: idField }), {
    help: "Give a player a hatched pet, with its item if it has one",
    lines: ["/petadmin give <player> <species>", "/pet add <player> <species>"],
    permission: "pets.admin.give",
    order: ({ player, species: name }) => ({
      on: "player",
      name: player,
      run(game, owner) {
        const species = selectSpecies(game, name);
        return isRefusal(species) ? species : givePet(game, owner, species);
      },
    }),
  }),
  command("viewPlayer", z.strictObject({ player }), {
    help: "List a player's pets",
    lines: ["/petadmin view <player>", "/pet view <player>"],
    permission: "pets.admin.view",
    query: true,
    order: ({ player }) => ({ on: "player", name: player, run: reportOn }),
  }),
  command("petHistory", z.strictObject({ petId }), {
    help: "Show any pet's history, even one that was removed",
    lines: ["/petadmin history <petId>"],
    permission: "pets.admin.view",
    query: true,
    order: ({ petId }) => ({ on: "store", run: (game) => showHistory(game, petId) }),
  }),
  command("setLevel", z.strictObject({ petId, level: z.int().min(1) }), {
    help: "Set a pet's level",
    lines: ["/petadmin level <petId> <level>"],
    permission: "pets.admin.edit",
    order: ({ petId, level }) =>
      edit(petId, "level set", (game, pet, species) =>
        level > species.progression.maxLevel
          ? refuse("invalid_request", `A ${species.name} goes up to level ${species.progression.maxLevel}.`)
          : withProgress(game, pet, species, { level, xp: 0 }),
      ),
  }),
  command("addXp", z.strictObject({ petId, amount: z.number().min(0).max(1e12) }), {
    help: "Add exactly this much XP to a pet",
    lines: ["/petadmin xp <petId> <amount>"],
    permission: "pets.admin.edit",
    order: ({ petId, amount }) =>
      edit(petId, `${amount} XP added`, (game, pet, species) =>
        withProgress(game, pet, species, addXp(species.progression, pet, amount)),
      ),
  }),
  command("maxOut", z.strictObject({ petId }), {
    help: "Raise a pet to its maximum level",
    lines: ["/petadmin max <petId>"],
    permission: "pets.admin.edit",
    order: ({ petId }) =>
      edit(petId, "maxed out", (game, pet, species) =>
        withProgress(game, pet, species, { level: species.progression.maxLevel, xp: 0 }),
      ),
  }),
  command("rerollPet", z.strictObject({ petId }), {
    help: "Reroll a pet's unlocked stats, with no scroll",
    lines: ["/petadmin reroll <petId>"],
    permission: "pets.admin.edit",
    order: ({ petId }) =>
      edit(petId, "stats rerolled", (game, pet, species) => {
        const stats = rerolledStats(game, species, pet, { keepType: false });
        return isRefusal(stats) ? stats : { stats };
      }),
  }),
  command("revivePet", z.strictObject({ petId }), {
    help: "End a pet's recovery",
    lines: ["/petadmin revive <petId>"],
    permission: "pets.admin.edit",
    order: ({ petId }) =>
      edit(petId, "revived", (game, pet) =>
        pet.recoversAt > game.now ? { recoversAt: 0 } : refuse("not_recovering", `${pet.name} needs no revival.`),
      ),
  }),
  command("restorePet", z.strictObject({ player, pet: idField.optional() }), {
    help: "Replace a pet's item and void every older one; with no pet, list those whose item is missing",
    lines: ["/petadmin restore <player> [pet]"],
    permission: "pets.admin.restore",
    order: ({ player, pet }) => ({ on: "player", name: player, run: (game, owner) => restorePet(game, owner, pet) }),
  }),
  command("removePet", z.strictObject({ petId }), {
    help: "Delete a pet for good",
    lines: ["/petadmin remove <petId>"],
    permission: "pets.admin.remove",
    order: ({ petId }) => ({ on: "owner", petId, run: (game, owner) => removePet(game, owner, petId) }),
  }),
  command("inspectHand", z.strictObject({ player: player.optional() }), {
    help: "Show the generation of the item in your hand, or a player's, and whether it is stale",
    lines: ["/petadmin inspect hand [player]"],
    permission: "pets.admin.view",
    query: true,
    order({ player }) {
      const run: OwnerWork = (_game, owner) => inspectHand(owner);
      return player === undefined ? { on: "sender", run } : { on: "player", name: player, run };
    },
  }),
  command("lootLuckBlacklist", z.strictObject({}), {
    help: "List the Loot Luck blacklist, with how many items each pattern matches",
    lines: ["/petadmin lootluck"],
    permission: "pets.admin.view",
    query: true,
    order: () => ({
      on: "server",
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
  command("reload", z.strictObject({}), {
    help: "Read the data folder again; if any file has a fault, nothing changes",
    lines: ["/petadmin reload"],
    permission: "pets.admin.reload",
    order: () => ({ on: "server", run: (server) => server.reload() }),
  }),
];
