// Learning skills, and forgetting them with a scroll.
import { isRefusal, type Refusal, type Result, refuse } from "../../../shared/protocol/results.ts";
import { isNamed } from "../../../shared/rules/collection.ts";
import {
  rankOf,
  replayPicks,
  type Skill,
  type SkillObstacle,
  type SkillTree,
  skillObstacle,
} from "../../../shared/rules/skills.ts";
import { nameOf, type Reader, suggestion, t } from "../../content/text.ts";
import { exchange } from "../bag/bag.ts";
import { countOf } from "../bag/stacks.ts";
import type { Asker, Owner } from "../owner.ts";
import { type PetAnswer, petAnswer } from "../ownership/details.ts";
import { speciesOf } from "../ownership/select.ts";
import { durably, type Outcome } from "../requests/jobs.ts";
import { record } from "../saving/journal.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { updatePet } from "./progress.ts";

function treeOf(asker: Asker, pet: Pet): SkillTree | Refusal {
  const species = speciesOf(asker, pet);
  if (isRefusal(species)) return species;
  return species.skillTree ?? refuse("wrong_kind", t(asker, "refused.noSkills", { pet: pet.name }));
}

function skillName(reader: Reader, tree: SkillTree, id: string): string {
  return nameOf(reader, "skill", `${tree.id}.${id}`);
}

function refusalFor(reader: Reader, tree: SkillTree, skill: Skill, obstacle: SkillObstacle): Refusal {
  const { level, cost } = skill;
  const other = "other" in obstacle ? skillName(reader, tree, obstacle.other) : "";
  const values = { skill: skillName(reader, tree, skill.id), other, level, cost };
  const code = obstacle.reason === "maxed" ? "already_learned" : obstacle.reason === "points" ? "no_points" : undefined;
  return refuse(code ?? "skill_locked", t(reader, `refused.skill.${obstacle.reason}`, values));
}

/** The pet's picks with one more, and without those that had stopped counting, whose points it may have spent. */
export function withPick(asker: Asker, pet: Pet, name: string, rank?: number): { skills: string[] } | Refusal {
  const tree = treeOf(asker, pet);
  if (isRefusal(tree)) return tree;
  const skill =
    tree.skills.find(({ id }) => id === name.toLowerCase()) ??
    tree.skills.find(({ id }) => isNamed(skillName(asker, tree, id), name));
  if (!skill) {
    const ids = tree.skills.map(({ id }) => id);
    return refuse("unknown_skill", t(asker, "refused.noSkill", { pet: pet.name, name }) + suggestion(asker, name, ids));
  }
  const { progress, counted } = replayPicks(tree, pet.level, pet.skills);
  const next = rankOf(progress, skill.id) + 1;
  if (rank !== undefined && rank !== next && next <= skill.ranks) {
    const text = t(asker, "refused.skill.rank", { skill: skillName(asker, tree, skill.id), rank: next });
    return refuse(rank < next ? "already_learned" : "skill_locked", text);
  }
  const obstacle = skillObstacle(skill, pet.level, progress);
  return obstacle ? refusalFor(asker, tree, skill, obstacle) : { skills: [...counted, skill.id] };
}

export function learnSkill(
  system: PetSystem,
  owner: Owner,
  pet: Pet,
  name: string,
  wanted?: number,
): Outcome<PetAnswer> {
  const tree = treeOf(owner, pet);
  if (isRefusal(tree)) return tree;
  const picks = withPick(owner, pet, name, wanted);
  if (isRefusal(picks)) return picks;
  const skill = picks.skills.at(-1) ?? "";
  const rank = picks.skills.filter((id) => id === skill).length;
  updatePet(system, owner, pet, picks);
  record(system, pet, "learned", `${skill} ${rank}`);
  owner.outbox.push({ type: "skillLearned", petId: pet.id, skill, rank });
  system.events.emit("learned", owner, pet, skill, rank);
  const text = t(owner, "done.learned", { pet: pet.name, skill: skillName(owner, tree, skill), rank });
  return durably(petAnswer(system, owner, pet, text));
}

export function resetSkills(system: PetSystem, owner: Owner, pet: Pet): Outcome<PetAnswer> {
  const tree = treeOf(owner, pet);
  if (isRefusal(tree)) return tree;
  if (replayPicks(tree, pet.level, pet.skills).counted.length === 0) {
    return refuse("not_usable", t(owner, "refused.nothingLearned", { pet: pet.name }));
  }
  const scrolls = [...owner.content.items.values()].filter(({ resetsSkills }) => resetsSkills);
  const scroll = scrolls.find(({ id }) => countOf(owner.bag.slots, id) > 0) ?? scrolls[0];
  if (!scroll) return refuse("disabled", t(owner, "refused.noSkillScroll"));
  const spent = exchange(owner, { [scroll.id]: 1 });
  if (!spent.ok) return spent;
  updatePet(system, owner, pet, { skills: [] });
  record(system, pet, "reset", scroll.id);
  owner.outbox.push({ type: "skillsReset", petId: pet.id });
  system.events.emit("skillsReset", owner, pet);
  return durably(petAnswer(system, owner, pet, t(owner, "done.skillsReset", { pet: pet.name })));
}

/** A line for each skill: its ranks, and what stands in the way of the next. */
export function showSkills(system: PetSystem, owner: Owner, pet: Pet): Result<PetAnswer> {
  const tree = treeOf(owner, pet);
  if (isRefusal(tree)) return tree;
  const { progress } = replayPicks(tree, pet.level, pet.skills);
  const lines = tree.skills.map((skill) => {
    const obstacle = skillObstacle(skill, pet.level, progress);
    const state = obstacle ? refusalFor(owner, tree, skill, obstacle).text : skillName(owner, tree, skill.id);
    return `${skill.id} ${rankOf(progress, skill.id)}/${skill.ranks}  ${state}`;
  });
  const heading = t(owner, "listing.skills", { tree: nameOf(owner, "skillTree", tree.id), points: progress.points });
  return petAnswer(system, owner, pet, [heading, ...lines].join("\n"));
}
