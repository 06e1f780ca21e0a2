// Mystery eggs' tables, and the rules of taming that involve other files.
import type { MysteryEgg } from "../../../shared/protocol/finding.ts";
import { RARITIES } from "../../../shared/rules/kinds.ts";
import type { Content, Item, Species } from "../content.ts";
import { quote } from "../fault.ts";
import { didYouMean } from "../names.ts";
import type { Acquisition } from "../schemas/acquisition.ts";
import type { MysteryEggFile } from "../schemas/finding.ts";
import type { SpeciesFile } from "../schemas/species.ts";
import type { Entry } from "./validate.ts";

type Known = Pick<Content, "config" | "species" | "mobs"> & { items: Map<string, Item> };

/** Gives each item its table. `isInDoubt` is true of a species whose own file has a fault. */
export function addMysteryEggs(entry: Entry<Acquisition>, known: Known, isInDoubt: (id: string) => boolean): void {
  for (const [itemId, file] of Object.entries(entry.value.mysteryEggs)) {
    const path = ["mysteryEggs", itemId];
    const item = known.items.get(itemId);
    if (item && (item.species || item.scroll || item.food || item.block)) {
      entry.fault(`${itemId} has another use, so it cannot be a mystery egg.`, path);
    }
    const weights = new Map<Species, number>();
    for (const [typed, weight] of Object.entries(file.species)) {
      const species = known.species.get(typed.toLowerCase());
      const fault = (cause: string) => entry.faultWithin(cause, [...path, "species", typed], "key");
      if (species && weights.has(species)) fault(`${species.id} is given twice.`);
      else if (species?.kind === "companion" && species.binding === "account") {
        fault(`A player can have only one ${species.id}, so the odds of an egg that holds it would not be true.`);
      } else if (species) weights.set(species, weight);
      else if (!isInDoubt(typed.toLowerCase())) {
        fault(`There is no species ${quote(typed)}.${didYouMean(typed, known.species.keys())}`);
      }
    }
    const isWhole = weights.size === Object.keys(file.species).length;
    if (isWhole && file.guarantee && !oddsOf([...weights], file).guarantee) {
      const cause = `No species in this egg is ${file.guarantee.rarity} or better, so nothing can be guaranteed.`;
      entry.fault(cause, [...path, "guarantee", "rarity"]);
    }
    const switchedOn = [...weights].filter(([{ kind }]) => known.config.modules[kind]);
    if (item) known.items.set(itemId, { ...item, mysteryEgg: oddsOf(switchedOn, file) });
  }
}

function oddsOf(weights: [Species, number][], { guarantee }: MysteryEggFile): MysteryEgg {
  const isPrize = ({ rarity }: Species) => guarantee && RARITIES.indexOf(rarity) >= RARITIES.indexOf(guarantee.rarity);
  const sum = (some: typeof weights) => some.reduce((total, [, weight]) => total + weight, 0);
  const [all, prizes] = [sum(weights), sum(weights.filter(([species]) => isPrize(species)))];
  // One hatch in each run is a prize. A run is as long as the sum of the chances that it reaches each of its hatches.
  const reached = Array.from({ length: (guarantee?.after ?? 0) + 1 }, (_, misses) => (1 - prizes / all) ** misses);
  const prizeShare = prizes > 0 ? 1 / reached.reduce((total, chance) => total + chance) : 0;
  return {
    odds: weights.map(([species, weight]) => ({
      species: species.id,
      chance: weight / all,
      guaranteedChance: isPrize(species) ? weight / prizes : 0,
      overallChance: isPrize(species) ? (weight / prizes) * prizeShare : (weight / (all - prizes)) * (1 - prizeShare),
    })),
    guarantee: prizes > 0 ? guarantee : undefined,
  };
}

export function checkTaming(entries: readonly Entry<SpeciesFile>[], { items, mobs }: Known): void {
  const first = new Map<string, Entry<SpeciesFile>>();
  // Of two rules that clash, the later has the fault, and a shipped one with a fault is left out.
  const isShipped = (entry: Entry<SpeciesFile>) =>
    entry.keysAt(["taming"]).every((key) => entry.isShipped(["taming", key]));
  for (const entry of entries.toSorted((a, b) => Number(isShipped(a)) - Number(isShipped(b)))) {
    if (!entry.value.taming) continue;
    const { mob, item } = entry.value.taming;
    if (mobs.get(mob)?.trader) entry.fault(`${mob} is a trader, and cannot be tamed.`, ["taming", "mob"]);
    if (items.get(item)?.species) entry.fault(`${item} holds a pet, so it cannot be bait.`, ["taming", "item"]);
    const other = first.get(`${mob} ${item}`);
    const advice = isShipped(entry) ? "" : " Choose another bait.";
    if (other) entry.fault(`${item} already tames ${mob} into ${other.id}.${advice}`, ["taming", "item"], ["taming"]);
    else first.set(`${mob} ${item}`, entry);
  }
}
