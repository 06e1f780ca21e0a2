// A species' `abilities`: actions that no event runs, and that are cast instead.
import { quote } from "../fault.ts";
import type { Path } from "../files/tree.ts";
import type { SpeciesFile } from "../schemas/species.ts";
import { LIMITS } from "../script/limits.ts";
import type { OnMention } from "../script/line.ts";
import { type Parser, parseRequirement, rewardLineParser } from "../script/parse.ts";
import type { Ability, RewardLine } from "../script/tree.ts";
import { OWN_VOCABULARY } from "../script/vocabulary.ts";
import { parseEach, parseRewards } from "./script-lines.ts";
import type { Entry } from "./validate.ts";

export function abilitiesIn(
  entry: Entry<SpeciesFile>,
  parseRewardLine: Parser<RewardLine>,
  mentionAt: (path: Path) => OnMention,
): Ability[] {
  const written = Object.entries(entry.value.abilities);
  const { most } = LIMITS.abilities;
  if (written.length > most) entry.fault(`A species may have at most ${most} abilities.`, ["abilities"]);
  return written.map(([id, file]) => {
    const { displayName = id, description, level, radius, mana, shape, color } = file;
    if (file.rewards.length === 0) entry.fault(`${quote(id)} does nothing. Give it rewards.`, ["abilities", id]);
    // No action's name has a colon. It is the same for every species, so that a cooldown outlasts a change of species.
    const key = `ability:${id}`;
    const rewardsAt = ["abilities", id, "rewards"];
    // An extension may have a reward of the same name as one that a shipped ability uses.
    const parseReward = entry.isShipped(rewardsAt) ? rewardLineParser(OWN_VOCABULARY) : parseRewardLine;
    return {
      id,
      displayName,
      description,
      level,
      radius,
      mana,
      shape,
      color,
      name: id,
      key,
      playerKey: key,
      cooldownSeconds: file.cooldown,
      cooldownPer: file.cooldown_per,
      maxTargets: file.max_targets,
      bypassesCooldown: false,
      intervalSeconds: 1,
      requirements: parseEach(entry, ["abilities", id, "requirements"], file.requirements, parseRequirement, mentionAt),
      rewards: parseRewards(entry, rewardsAt, file.rewards, parseReward, mentionAt),
      otherwise: [],
    };
  });
}
