// Companions are unlocked with fragments, which their mobs drop.
import type { RequestData } from "../../../shared/protocol/requests.ts";
import { isRefusal, ok, type Result, refuse } from "../../../shared/protocol/results.ts";
import { searchCollection } from "../../../shared/rules/collection.ts";
import { nameOf, t } from "../../content/text.ts";
import { spawnDrop } from "../../survival/drops.ts";
import type { Mob } from "../../survival/entities.ts";
import { exchange } from "../bag/bag.ts";
import { countOf } from "../bag/stacks.ts";
import { summonRefusal } from "../behaviour/summon.ts";
import { durably, type Outcome } from "../requests/jobs.ts";
import type { Game, Owner } from "../system.ts";
import { type PetAnswer, petAnswer } from "./details.ts";
import { createPet, duplicateRefusal } from "./eggs.ts";
import { selectSpecies } from "./select.ts";

/** For credited kills only. */
export function dropFragments(game: Game, mob: Mob): void {
  const { config, species } = game.content;
  if (!config.mobDrops || !config.modules.companion) return;
  for (const { fragment } of species.values()) {
    if (fragment?.mob === mob.kind.id && game.random() < fragment.chance) {
      spawnDrop(game, { itemId: fragment.itemId, quantity: 1 }, mob);
    }
  }
}

/** It does not summon. */
export function unlock(game: Game, owner: Owner, name: string): Outcome<PetAnswer> {
  const species = selectSpecies(game, name, "companion");
  if (isRefusal(species)) return species;
  const { fragment } = species;
  if (!fragment || species.binding !== "account")
    return refuse("not_usable", t(game, "refused.noFragments", { species: nameOf(game, "species", species.id) }));
  const refusal = summonRefusal(game, owner, species) ?? duplicateRefusal(game, owner, species);
  if (refusal) return refusal;
  const carried = countOf(owner.player.slots, fragment.itemId);
  if (!exchange(game, owner.player, { [fragment.itemId]: fragment.required }).ok) {
    return refuse(
      "missing_items",
      t(game, "refused.needFragments", {
        carried,
        required: fragment.required,
        species: nameOf(game, "species", species.id),
      }),
    );
  }
  return durably(
    petAnswer(
      game,
      owner,
      createPet(game, owner, species, "unlocked"),
      t(game, "done.unlocked", { species: nameOf(game, "species", species.id) }),
    ),
  );
}

export function showCollection(
  game: Game,
  owner: Owner,
  search: { query?: string; section?: string },
): Result<RequestData<"collection">> {
  const owned = new Set([...owner.pets.values()].map((pet) => pet.species));
  const all = [...game.content.species.values()].flatMap(({ id, section, fragment }) => {
    if (!fragment) return [];
    const fragments = countOf(owner.player.slots, fragment.itemId);
    return [
      {
        species: id,
        name: nameOf(game, "species", id),
        section,
        unlocked: owned.has(id),
        fragments,
        required: fragment.required,
      },
    ];
  });
  const sections = [...new Set(all.flatMap(({ section }) => section ?? []))];
  const section = sections.find((each) => each.toLowerCase() === search.section?.toLowerCase());
  if (search.section !== undefined && section === undefined) {
    return refuse(
      "invalid_request",
      t(game, "refused.noSection", { name: search.section, choices: sections.join(", ") }),
    );
  }
  const companions = searchCollection(all, { query: search.query, section });
  const unlocked = all.filter((each) => each.unlocked).length;
  const lines = companions.map(
    (each) => `${each.name}: ${each.unlocked ? t(game, "listing.unlocked") : `${each.fragments} / ${each.required}`}`,
  );
  return ok([t(game, "listing.collection", { unlocked, total: all.length }), ...lines].join("\n"), {
    companions,
    unlocked,
    total: all.length,
  });
}
