// Reroll and Refine scrolls. A scroll rolls exactly as nature does, so the result can be worse.
import { isRefusal, type Refusal, type Result, refuse } from "../../../shared/protocol/results.ts";
import type { PetKind, ScrollAction } from "../../../shared/rules/kinds.ts";
import { rollStat, rollStatValue, type Stat } from "../../../shared/rules/stats.ts";
import type { Species } from "../../content/content.ts";
import type { Reader } from "../../content/text.ts";
import { nounOf, t } from "../../content/text.ts";
import { exchange } from "../bag/bag.ts";
import { countOf } from "../bag/stacks.ts";
import type { Owner } from "../owner.ts";
import { describePet, type PetAnswer, petAnswer } from "../ownership/details.ts";
import { speciesOf } from "../ownership/select.ts";
import { durably, type Outcome } from "../requests/jobs.ts";
import { record } from "../saving/journal.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { activeStats } from "./buffs.ts";
import { updatePet } from "./progress.ts";

export interface Reroll {
  /** Without it, every unlocked stat. */
  stat?: number | undefined;
  keepType: boolean;
}

export function spendScroll(owner: Owner, kind: PetKind, action: ScrollAction): Result {
  if (!owner.content.config.modules[kind])
    return refuse("disabled", t(owner, "refused.kindOff", { kind: nounOf(owner, kind) }));
  const scrolls = [...owner.content.items.values()].filter(
    ({ scroll }) => scroll?.kind === kind && scroll.action === action,
  );
  const scroll = scrolls.find(({ id }) => countOf(owner.bag.slots, id) > 0) ?? scrolls[0];
  if (!scroll) return refuse("wrong_kind", t(owner, "refused.noScroll", { kind: nounOf(owner, kind) }));
  return exchange(owner, { [scroll.id]: 1 });
}

export function rerollWithScroll(system: PetSystem, owner: Owner, pet: Pet, reroll: Reroll): Outcome<PetAnswer> {
  const species = speciesOf(owner, pet);
  if (isRefusal(species)) return species;
  const stats = rerolledStats(system, owner, species, pet, reroll);
  if (isRefusal(stats)) return stats;
  const action = `${reroll.keepType ? "refine" : "reroll"}${reroll.stat === undefined ? "All" : ""}` as const;
  const spent = spendScroll(owner, species.kind, action);
  if (!spent.ok) return spent;
  updatePet(system, owner, pet, { stats });
  record(system, pet, "rerolled", reroll.stat === undefined ? action : `${action} ${reroll.stat}`);
  return durably(petAnswer(system, owner, pet, describePet(system, owner, pet).tooltip.join("\n")));
}

/** Locked stats stay as they are, and count toward `maxSameType`. */
export function rerolledStats(
  system: PetSystem,
  reader: Reader,
  species: Species,
  pet: Pet,
  reroll: Reroll,
): Stat[] | Refusal {
  const chosen = activeStats(species, pet)
    .map(({ index }) => index)
    .filter((index) => index === (reroll.stat ?? index));
  if (chosen.length === 0) {
    const key = reroll.stat === undefined ? "refused.noStats" : "refused.statLocked";
    return refuse("stat_locked", t(reader, key, { pet: pet.name, stat: reroll.stat ?? 0 }));
  }
  const settled = pet.stats.filter((_, index) => !chosen.includes(index));
  const stats = pet.stats.map((stat, index) => {
    if (!chosen.includes(index)) return stat;
    const rolled = reroll.keepType
      ? rollStatValue(system.random, species.stats, stat.type)
      : rollStat(system.random, species.stats, settled);
    settled.push(rolled ?? stat);
    return rolled ?? stat;
  });
  const unchanged = stats.every((stat, index) => stat === pet.stats[index]);
  return unchanged ? refuse("not_usable", t(reader, "refused.emptyPool")) : stats;
}
