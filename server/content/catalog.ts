// The public face of the content. Fields are picked one by one, so that nothing of an operator's can leak.

import type { Catalog, CatalogSpecies } from "../../shared/protocol/catalog.ts";
import type { Language } from "../../shared/protocol/languages.ts";
import type { ItemInfo } from "../../shared/protocol/text.ts";
import { ATTRIBUTES } from "../../shared/rules/attributes.ts";
import { breedingWays } from "./breeding-sources.ts";
import type { Content, Species } from "./content.ts";
import { findingHints } from "./finding-hints.ts";
import type { ItemTemplate, Styled } from "./script/tree.ts";
import { capOf, initialFilter } from "./settings.ts";
import { itemSources } from "./sources.ts";
import { abilityText, descriptionOf, type MessageKey, nameOf, type Reader, t, variantName } from "./text.ts";

export function buildCatalog(content: Content, language: Language = "en"): Catalog {
  const reader = { content, language };
  const sources = itemSources(content, language);
  const { hungryAt, favouriteMultiplier, keptOnHandOver } = content.config.bond;
  return {
    species: [...content.species.values()].map((species) => describeSpecies(reader, species, sources)),
    items: [...content.items.values()].map(
      ({ id, kinds, quality, maxStack, color, art, scroll, petFood, resetsSkills, mysteryEgg, info }) => ({
        id,
        name: nameOf(reader, "item", id),
        kinds,
        quality,
        maxStack,
        color,
        art,
        scroll,
        petFood,
        resetsSkills,
        mysteryEgg,
        info: info && plainItemInfo(reader, info),
      }),
    ),
    mobs: [...content.mobs.values()].map(({ id, temper, boss, trader, look, art }) => ({
      id,
      name: nameOf(reader, "mob", id),
      temper,
      boss,
      trader,
      look,
      art,
    })),
    skillTrees: [...content.skillTrees.values()].map(({ id, levelsPerPoint, skills }) => ({
      id,
      name: nameOf(reader, "skillTree", id),
      levelsPerPoint,
      skills: skills.map((skill) => ({ ...skill, name: nameOf(reader, "skill", `${id}.${skill.id}`) })),
    })),
    bond: { hungryAt, favouriteMultiplier, keptOnHandOver },
    recipes: [...content.recipes.values()].map(({ id, ingredients, makes, quantity }) => ({
      id,
      ingredients,
      itemId: makes,
      quantity,
    })),
    worlds: [...content.worlds.values()].map(({ id, maxPlayers, maxCopies }) => ({
      id,
      name: nameOf(reader, "world", id),
      maxPlayers,
      maxCopies,
    })),
    defaultWorld: content.config.defaultWorld,
    modules: content.config.modules,
    transferLevelMultiplier: content.config.transferLevelMultiplier,
    caps: Object.fromEntries(
      Object.keys({ ...ATTRIBUTES, ...content.additions.attributes }).map((name) => [
        name,
        capOf(content, name) ?? Infinity,
      ]),
    ),
    initialFilter: initialFilter(reader),
    hud: { position: content.config.hudPosition, layout: content.config.hudLayout },
  };
}

function describeSpecies(
  reader: Reader & { content: Content },
  species: Species,
  sources: ReadonlyMap<string, string[]>,
): CatalogSpecies {
  const { id, kind, rarity, binding, itemId, section, progression, powers, fragment, look } = species;
  // Another item may have taken an old id since.
  const formerItemIds = species.formerItemIds.filter((former) => reader.content.items.get(former)?.species === id);
  const fragmentWays =
    fragment &&
    sources.get(fragment.itemId)?.map((way) => t(reader, "source.fragments", { count: fragment.required, way }));
  const ways = [...(sources.get(itemId) ?? []), ...(fragmentWays ?? []), ...findingHints(reader, species, sources)];
  return {
    id,
    kind,
    name: nameOf(reader, "species", id),
    rarity,
    maxLevel: progression.maxLevel,
    description: descriptionOf(reader, id),
    binding,
    itemId,
    formerItemIds: formerItemIds.length > 0 ? formerItemIds : undefined,
    section,
    tags: species.tags,
    progression,
    statUnlockLevels: species.stats.unlockLevels,
    powers,
    abilities: describeAbilities(reader, species),
    rideSpeed: kind === "mount" ? species.rideSpeed : undefined,
    flight:
      kind === "mount" && species.flies
        ? { ceiling: species.flightCeiling, staminaPerSecond: species.flightStamina }
        : undefined,
    fighting: kind === "combat" ? fightingOf(species) : undefined,
    speed: species.speed,
    pickupRadius: kind === "collector" ? species.pickupRadius : undefined,
    fragment: fragment && { itemId: fragment.itemId, required: fragment.required },
    backpack: species.backpack,
    breeding: species.breeding,
    howToGet: [...ways, ...breedingWays(reader, species, ways.length > 0)],
    skillTree: species.skillTree?.id,
    evolutions: species.evolutions,
    favouriteFoods: species.favouriteFoods,
    bondBonuses: species.bondBonuses,
    look,
    variants: species.variants.map((variant) => {
      const { id, chance, look, art, powers } = variant;
      return { id, name: variantName(reader, variant), chance, look, art, powers };
    }),
    taming: species.taming,
    art: species.art,
  };
}

function fightingOf({ baseDamage, damagePerLevel, baseHealth, healthPerLevel }: Species): CatalogSpecies["fighting"] {
  return {
    damage: { base: baseDamage, perLevel: damagePerLevel },
    health: { base: baseHealth, perLevel: healthPerLevel },
  };
}

function describeAbilities(reader: Reader, species: Species): CatalogSpecies["abilities"] {
  if (!species.script?.abilities.length) return undefined;
  return species.script.abilities.map(({ id, level, cooldownSeconds, radius, maxTargets, mana, shape, color }) => ({
    id,
    name: abilityText(reader, species.id, id, "name"),
    description: abilityText(reader, species.id, id, "description"),
    level,
    cooldownSeconds,
    radius,
    maxTargets,
    mana,
    shape,
    color,
  }));
}

/** The only placeholders in a plain item's text are our own messages. */
function plainItemInfo(reader: Reader, template: ItemTemplate): ItemInfo {
  const spansOf = (styled: Styled) =>
    styled.map(({ style, text }) => ({
      text: text
        .map((part) => (typeof part === "string" ? part : "key" in part ? t(reader, part.key as MessageKey) : ""))
        .join(""),
      ...style,
    }));
  return { ...template, name: spansOf(template.name), lore: template.lore.map(spansOf) };
}
