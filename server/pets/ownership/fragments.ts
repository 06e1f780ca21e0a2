// Companions are unlocked with fragments, which their mobs drop.
import type { RequestData } from "../../../shared/protocol/requests.ts";
import { isRefusal, ok, type Result, refuse } from "../../../shared/protocol/results.ts";
import { searchCollection } from "../../../shared/rules/collection.ts";
import type { Content, Fragment } from "../../content/content.ts";
import { nameOf, t } from "../../content/text.ts";
import { addItems, exchange } from "../bag/bag.ts";
import { countOf } from "../bag/stacks.ts";
import { summonRefusal } from "../behaviour/summon.ts";
import type { Monster } from "../host.ts";
import type { Owner } from "../owner.ts";
import { durably, type Outcome } from "../requests/jobs.ts";
import type { PetSystem } from "../system.ts";
import { type PetAnswer, petAnswer } from "./details.ts";
import { createPet, duplicateRefusal } from "./eggs.ts";
import { selectSpecies } from "./select.ts";

/** For credited kills only. In a game with no ground for them, they go straight into the bag. */
export function dropFragments(system: PetSystem, owner: Owner, monster: Monster): void {
  const { config } = system.content;
  if (!config.mobDrops || !config.modules.companion) return;
  for (const { itemId, chance } of fragmentsOf(system.content, monster.kind.id.toLowerCase())) {
    if (system.random() >= chance) continue;
    const stack = { itemId, quantity: 1 };
    if (system.host.drops) system.host.drops.put(stack, monster, false, owner);
    else if (addItems(owner, stack) > 0) owner.outbox.push({ type: "pickup", ...stack, extra: 0 });
  }
}

const FRAGMENTS = new WeakMap<Content, Map<string, Fragment[]>>();

function fragmentsOf(content: Content, mob: string): readonly Fragment[] {
  let byMob = FRAGMENTS.get(content);
  if (!byMob) {
    byMob = new Map();
    for (const { fragment } of content.species.values()) {
      if (fragment?.mob) byMob.set(fragment.mob, [...(byMob.get(fragment.mob) ?? []), fragment]);
    }
    FRAGMENTS.set(content, byMob);
  }
  return byMob.get(mob) ?? [];
}

/** It does not summon. */
export function unlock(system: PetSystem, owner: Owner, name: string): Outcome<PetAnswer> {
  const species = selectSpecies(owner, name, "companion");
  if (isRefusal(species)) return species;
  const { fragment } = species;
  if (!fragment || species.binding !== "account")
    return refuse("not_usable", t(owner, "refused.noFragments", { species: nameOf(owner, "species", species.id) }));
  const refusal = summonRefusal(owner, species) ?? duplicateRefusal(owner, species);
  if (refusal) return refusal;
  const carried = countOf(owner.bag.slots, fragment.itemId);
  if (!exchange(owner, { [fragment.itemId]: fragment.required }).ok) {
    return refuse(
      "missing_items",
      t(owner, "refused.needFragments", {
        carried,
        required: fragment.required,
        species: nameOf(owner, "species", species.id),
      }),
    );
  }
  return durably(
    petAnswer(
      system,
      owner,
      createPet(system, owner, species, "unlocked"),
      t(owner, "done.unlocked", { species: nameOf(owner, "species", species.id) }),
    ),
  );
}

export function showCollection(
  system: PetSystem,
  owner: Owner,
  search: { query?: string; section?: string },
): Result<RequestData<"collection">> {
  const owned = new Map([...owner.pets.values()].map((pet) => [pet.species, pet.name]));
  const all = [...system.content.species.values()].flatMap(({ id, section, fragment }) => {
    if (!fragment) return [];
    const fragments = countOf(owner.bag.slots, fragment.itemId);
    return [
      {
        species: id,
        name: nameOf(owner, "species", id),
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
      t(owner, "refused.noSection", { name: search.section, choices: sections.join(", ") }),
    );
  }
  const companions = searchCollection(
    all.map((entry) => ({ ...entry, petName: owned.get(entry.species) })),
    { query: search.query, section },
  ).map(({ petName: _, ...entry }) => entry);
  const unlocked = all.filter((each) => each.unlocked).length;
  const lines = companions.map(
    (each) => `${each.name}: ${each.unlocked ? t(owner, "listing.unlocked") : `${each.fragments} / ${each.required}`}`,
  );
  return ok([t(owner, "listing.collection", { unlocked, total: all.length }), ...lines].join("\n"), {
    companions,
    unlocked,
    total: all.length,
  });
}
