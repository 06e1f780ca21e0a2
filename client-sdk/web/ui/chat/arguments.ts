// What the page knows that could fill a command's parameter.
import { FILTER_MODES, FILTER_PRESETS, FILTER_RULE_TYPES } from "../../../../shared/rules/filter.ts";
import { STANCES } from "../../../../shared/rules/kinds.ts";
import { LANGUAGES } from "../../../index.ts";
import { playersNearby } from "../items/trade-partners.tsx";
import type { Session } from "../session.ts";

const KIND_OF_COMMAND: Record<string, string> = {
  "/combatpet": "combat",
  "/mount": "mount",
  "/companion": "companion",
};

export function valuesFor({ game, catalog }: Session, parameter: string, usage: string): readonly string[] {
  const { species, items, recipes, worlds, mobs } = catalog.value;
  const kind = KIND_OF_COMMAND[usage.split(" ")[0] ?? ""];
  const ids = (things: readonly { id: string }[]) => things.map(({ id }) => id);
  const ofKind = (speciesIds: string[]) =>
    kind ? speciesIds.filter((id) => id.startsWith(`${kind}/`)).map((id) => id.slice(kind.length + 1)) : speciesIds;
  const isFilter = usage.startsWith("/pet filter");
  switch (parameter) {
    case "pet":
      return ofKind([...game.me.pets.values()].map((pet) => pet.species));
    case "petId":
      return [...game.me.pets.keys()];
    case "species":
      return ofKind(ids(species));
    case "player":
    case "to":
      return usage.startsWith("/move") ? [] : playersNearby(game).map(({ name }) => name);
    case "item":
      return ids(items);
    case "recipe":
      return ids(recipes);
    case "world":
      return ids(worlds);
    case "section":
      return species.flatMap(({ section }) => section ?? []);
    case "language":
      return [...LANGUAGES, "auto"];
    case "stance":
      return STANCES;
    case "preset":
      return Object.keys(FILTER_PRESETS);
    case "mode":
      return isFilter ? FILTER_MODES : [];
    case "type":
      return isFilter ? FILTER_RULE_TYPES : ids(mobs);
    default:
      return [];
  }
}
