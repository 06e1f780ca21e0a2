// Reroll and Refine scrolls. A scroll rolls exactly as nature does, so the result can be worse.
import { isRefusal, type Refusal, type Result, refuse } from "../../../shared/protocol/results.ts";
import type { PetKind, ScrollAction } from "../../../shared/rules/kinds.ts";
import { rollStat, rollStatValue, type Stat } from "../../../shared/rules/stats.ts";
import type { Species } from "../../content/content.ts";
import { nounOf, t } from "../../content/text.ts";
import { exchange } from "../bag/bag.ts";
import { countOf } from "../bag/stacks.ts";
import { describePet, type PetAnswer, petAnswer } from "../ownership/details.ts";
import { speciesOf } from "../ownership/select.ts";
import { durably, type Outcome } from "../requests/jobs.ts";
import { record } from "../saving/journal.ts";
import type { Pet } from "../saving/records.ts";
import type { Game, Owner } from "../system.ts";
import { activeStats } from "./buffs.ts";
import { updatePet } from "./progress.ts";

export interface Reroll {
  /** Without it, every unlocked stat. */
  stat?: number | undefined;
  keepType: boolean;
}

export function spendScroll(game: Game, { player }: Owner, kind: PetKind, action: ScrollAction): Result {
  if (!game.content.config.modules[kind])
    return refuse("disabled", t(game, "refused.kindOff", { kind: nounOf(game, kind) }));
  const scrolls = [...game.content.items.values()].filter(
    ({ scroll }) => scroll?.kind === kind && scroll.action === action,
  );
  const scroll = scrolls.find(({ id }) => countOf(player.slots, id) > 0) ?? scrolls[0];
  if (!scroll) return refuse("wrong_kind", t(game, "refused.noScroll", { kind: nounOf(game, kind) }));
  return exchange(game, player, { [scroll.id]: 1 });
}

export function rerollWithScroll(game: Game, owner: Owner, pet: Pet, reroll: Reroll): Outcome<PetAnswer> {
  const species = speciesOf(game, pet);
  if (isRefusal(species)) return species;
  const stats = rerolledStats(game, species, pet, reroll);
  if (isRefusal(stats)) return stats;
  const action = `${reroll.keepType ? "refine" : "reroll"}${reroll.stat === undefined ? "All" : ""}` as const;
  const spent = spendScroll(game, owner, species.kind, action);
  if (!spent.ok) return spent;
  updatePet(game, owner, pet, { stats });
  record(game, pet, "rerolled", reroll.stat === undefined ? action : `${action} ${reroll.stat}`);
  return durably(petAnswer(game, owner, pet, describePet(game, owner, pet).tooltip.join("\n")));
}

/** Locked stats stay as they are, and count toward `maxSameType`. */
export function rerolledStats(game: Game, species: Species, pet: Pet, reroll: Reroll): Stat[] | Refusal {
  const chosen = activeStats(species, pet)
    .map(({ index }) => index)
    .filter((index) => index === (reroll.stat ?? index));
  if (chosen.length === 0) {
    const key = reroll.stat === undefined ? "refused.noStats" : "refused.statLocked";
    return refuse("stat_locked", t(game, key, { pet: pet.name, stat: reroll.stat ?? 0 }));
  }
  const settled = pet.stats.filter((_, index) => !chosen.includes(index));
  const stats = pet.stats.map((stat, index) => {
    if (!chosen.includes(index)) return stat;
    const rolled = reroll.keepType
      ? rollStatValue(game.random, species.stats, stat.type)
      : rollStat(game.random, species.stats, settled);
    settled.push(rolled ?? stat);
    return rolled ?? stat;
  });
  const unchanged = stats.every((stat, index) => stat === pet.stats[index]);
  return unchanged ? refuse("not_usable", t(game, "refused.emptyPool")) : stats;
}
