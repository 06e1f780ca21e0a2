// A species' variants: config.json's for its kind, and its own.
import type { Art, Look } from "../../shared/protocol/catalog.ts";
import { bonusPower, type Power } from "../../shared/rules/powers.ts";
import type { Random } from "../../shared/rules/random.ts";
import type { Content, Species } from "./content.ts";
import { nameFromId } from "./names.ts";

export interface Variant {
  id: string;
  name: string;
  chance: number;
  /** Whole: the species' look with the variant's changes. */
  look: Look;
  art?: Art;
  powers: Power[];
}

type Rules = Pick<Content, "config" | "additions">;

const KNOWN = new WeakMap<Species, ReadonlyMap<string, Variant>>();

export function variantsOf({ config, additions }: Rules, species: Species): ReadonlyMap<string, Variant> {
  const known = KNOWN.get(species);
  if (known) return known;
  const common = Object.entries(config.variants).filter(([, { kinds }]) => kinds.includes(species.kind));
  const variants = new Map<string, Variant>();
  for (const [id, { displayName, chance, look, art, bonuses }] of [...common, ...Object.entries(species.variants)]) {
    variants.set(id, {
      id,
      name: displayName ?? nameFromId(id),
      chance,
      look: { ...species.look, ...look } as Look,
      art,
      powers: Object.entries(bonuses).map(([attribute, amount = 0]) =>
        bonusPower(attribute, amount, additions.attributes),
      ),
    });
  }
  KNOWN.set(species, variants);
  return variants;
}

/** One roll for them all, so each comes with exactly its chance. Empty for none. */
export function rollVariant(random: Random, content: Rules, species: Species): string {
  const variants = variantsOf(content, species);
  if (variants.size === 0) return "";
  let roll = random();
  for (const { id, chance } of variants.values()) {
    roll -= chance;
    if (roll < 0) return id;
  }
  return "";
}
