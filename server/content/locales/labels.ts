import type { Content, Species } from "../content.ts";
import { generatedItemsOf, type ItemPattern } from "../resolve/items.ts";

export interface Label {
  /** As the content files have it. */
  text: string;
  /** For a generated item that no file has renamed: how its name is made from its species' name. */
  composed?: { pattern: `itemName.${ItemPattern}`; species: string };
}

export type Labelled = Pick<Content, "species" | "items" | "mobs" | "worlds" | "skillTrees">;

/** An ability of a tree's is worded once, for all the species that have it. */
export function abilityKey({ id, skillTree, treeAbilities }: Species, ability: string): string {
  return `${treeAbilities?.includes(ability) ? `skillTree.${skillTree?.id}` : `species.${id}`}.ability.${ability}`;
}

export function labelsOf(content: Labelled): Map<string, Label> {
  const labels = new Map<string, Label>();
  for (const { id, name } of content.items.values()) labels.set(`item.${id}.name`, { text: name });
  for (const { id, name } of content.mobs.values()) labels.set(`mob.${id}.name`, { text: name });
  for (const { id, name } of content.worlds.values()) labels.set(`world.${id}.name`, { text: name });
  for (const tree of content.skillTrees.values()) {
    labels.set(`skillTree.${tree.id}.name`, { text: tree.name });
    for (const { id, name } of tree.skills) labels.set(`skill.${tree.id}.${id}.name`, { text: name });
  }
  for (const species of content.species.values()) {
    const key = `species.${species.id}.name`;
    labels.set(key, { text: species.name });
    labels.set(`species.${species.id}.description`, { text: species.description });
    for (const { nameKey, name } of species.variants) labels.set(nameKey, { text: name });
    for (const { id, displayName, description } of species.script?.abilities ?? []) {
      labels.set(`${abilityKey(species, id)}.name`, { text: displayName });
      labels.set(`${abilityKey(species, id)}.description`, { text: description });
    }
    for (const { id, name, pattern } of generatedItemsOf(species)) {
      const label = labels.get(`item.${id}.name`);
      if (label?.text === name) label.composed = { pattern: `itemName.${pattern}`, species: key };
    }
  }
  return labels;
}
