// Every id that a file may refer to. Ids are read from drafts, so that one faulty entry does not make every
// mention of it a fault as well.
import { type Fault, quote } from "../fault.ts";
import type { Draft, Layer } from "../files/layer.ts";
import { fieldsOf, isNull, nodeAt, placeAt, textAt } from "../files/tree.ts";
import { identifier } from "../schemas/fields.ts";
import type { Scope } from "./conform.ts";
import { fragmentItemId, NO_POOL, splitSpeciesId, usualItemId } from "./species.ts";

export function scopeOf({ drafts, unread }: Layer, shipped: Layer, faults: Fault[]): Scope {
  const idsIn = (section: Map<string, Draft>) => [...section.values()].map(({ id }) => id);
  const keysIn = (section: Map<string, Draft>, key: string) =>
    [...section.values()]
      .flatMap(({ node }) => fieldsOf(nodeAt(node, [key])))
      .flatMap((field) => (isNull(field.node) ? [] : [field.key]));

  for (const { id, place } of [...drafts.items.values(), ...drafts.mobs.values(), ...drafts.recipes.values()]) {
    const message = identifier.safeParse(id).error?.issues[0]?.message;
    if (message) faults.push({ ...place, cause: `The id ${quote(id)} ${message}.` });
  }
  const unreadSpecies = [...unread].filter((word) => /^(collector|combat|mount|companion)\/\w+$/.test(word));
  const unreadItems = unreadSpecies.flatMap((id) => [usualItemId(id, "item"), usualItemId(id, "account")]);
  const companions = [...idsIn(drafts["pet-types"]), ...unreadSpecies]
    .map(splitSpeciesId)
    .flatMap(({ kind, shortName }) => (kind === "companion" ? [shortName] : []));
  const fragments = keysIn(drafts.acquisition, "companions").map(fragmentItemId);
  const item = byLowerCase([...idsIn(drafts.items), ...generatedItemIds(drafts["pet-types"], fragments, faults)]);
  // When a species is given another item, the loot tables that name the old one follow it.
  for (const draft of drafts["pet-types"].values()) {
    for (const former of formerItemIdsOf(draft, shipped)) {
      if (!item.has(former.toLowerCase())) item.set(former.toLowerCase(), itemIdOf(draft));
    }
  }
  const ids: Scope["ids"] = {
    item,
    mob: byLowerCase(idsIn(drafts.mobs)),
    "loot table": byLowerCase(idsIn(drafts["loot-tables"])),
    world: byLowerCase(idsIn(drafts.worlds)),
    "skill tree": byLowerCase(idsIn(drafts["skill-trees"])),
    companion: byLowerCase(companions),
    "stat pool": byLowerCase([...keysIn(drafts["stat-pool"], "pools"), NO_POOL]),
    group: byLowerCase(keysIn(drafts.acquisition, "groups")),
    role: byLowerCase(["player", "operator", ...keysIn(drafts.config, "roles")]),
  };
  return { faults, ids, mentioned: [], unread: new Set([...unread, ...byLowerCase(unreadItems).keys()]) };
}

function byLowerCase(ids: readonly string[]): Map<string, string> {
  return new Map(ids.map((id) => [id.toLowerCase(), id]));
}

export function itemIdOf({ id, node }: Draft): string {
  return textAt(node, ["itemId"]) ?? usualItemId(id, textAt(node, ["binding"])?.toLowerCase());
}

/** Those that its file lists, and the one that it was shipped with. */
export function formerItemIdsOf(draft: Draft, shipped: Layer): string[] {
  const listed = nodeAt(draft.node, ["formerItemIds"]);
  const original = shipped.drafts["pet-types"].get(draft.id);
  const ids = listed?.kind === "list" ? listed.items.flatMap((item) => textAt(item, []) ?? []) : [];
  return [...new Set(original ? [...ids, itemIdOf(original)] : ids)].filter((id) => id !== itemIdOf(draft));
}

function generatedItemIds(species: Map<string, Draft>, fragments: string[], faults: Fault[]): string[] {
  const holders = new Map(fragments.map((id) => [id.toLowerCase(), "a companion's fragment"]));
  const ids = [...fragments];
  // A species that names its item is taken last, so that a clash is reported where the name was written.
  const named = (draft: Draft) => Number(textAt(draft.node, ["itemId"]) !== undefined);
  for (const draft of [...species.values()].sort((a, b) => named(a) - named(b))) {
    const { id, node } = draft;
    const itemId = itemIdOf(draft);
    const holder = holders.get(itemId.toLowerCase());
    if (holder) {
      faults.push({
        ...placeAt(node, ["itemId"]),
        cause: `${itemId} is already ${holder}. Give ${id} another itemId.`,
      });
      continue;
    }
    holders.set(itemId.toLowerCase(), `the item of ${id}`);
    ids.push(itemId);
  }
  return ids;
}
