// Spending a pet's points. Choosing a skill only shows it, since a point costs a scroll to take back.
import { useSignal } from "@preact/signals";
import { rankOf, type Skill, type SkillTree, skillObstacle } from "../../../../shared/rules/skills.ts";
import type { CatalogSpecies, PetDetails } from "../../../index.ts";
import { t } from "../../messages.ts";
import { Action } from "../parts/action.tsx";
import { Icon } from "../parts/icons.tsx";
import { useClose, Window } from "../parts/window.tsx";
import { useSession } from "../session.ts";
import { modifierText } from "../wording.ts";
import { AbilityFacts } from "./ability-list.tsx";
import { emblemOf, SkillTreeView } from "./skill-tree.tsx";

const NOTHING_LEARNED = { points: 0, ranks: {} };

interface SkillsProps {
  pet: PetDetails;
  species: CatalogSpecies;
  tree: SkillTree;
}

export function Skills({ pet, species, tree }: SkillsProps) {
  const { push } = useSession();
  const { level, maxLevel, skills: progress = NOTHING_LEARNED } = pet;
  const { skills, levelsPerPoint } = tree;
  const chosenId = useSignal(skills.find((skill) => !skillObstacle(skill, level, progress))?.id);
  const chosen = skills.find(({ id }) => id === chosenId.value) ?? skills[0];
  const nextPointAt = (Math.floor(level / levelsPerPoint) + 1) * levelsPerPoint;
  if (!chosen) return null;
  return (
    <div class={`skills ${pet.rarity}`}>
      <div class="tree-frame">
        <SkillTreeView
          {...{ skills, level, progress, chosen }}
          label={tree.name}
          choose={({ id }) => (chosenId.value = id)}
        />
      </div>
      <SkillDetails {...{ pet, species, tree }} skill={chosen} />
      <div class="row points">
        <div>
          <h3>{tree.name}</h3>
          <strong role="status">{t("ui.skills.points", { count: progress.points })}</strong>{" "}
          {nextPointAt <= maxLevel && <span class="faint">{t("ui.skills.nextPoint", { level: nextPointAt })}</span>}
        </div>
        {Object.keys(progress.ranks).length > 0 && (
          <button type="button" class="end" onClick={() => push({ name: "resetSkills", petId: pet.id })}>
            {t("ui.skills.reset")}
          </button>
        )}
      </div>
    </div>
  );
}

function SkillDetails({ pet, species, tree, skill }: SkillsProps & { skill: Skill }) {
  const { game, ask } = useSession();
  const { id, name, ranks, cost, level, backpackSlots } = skill;
  const progress = pet.skills ?? NOTHING_LEARNED;
  const rank = rankOf(progress, id);
  const obstacle = skillObstacle(skill, pet.level, progress);
  const nameOf = (other: string) => tree.skills.find((each) => each.id === other)?.name ?? other;
  const unlocked = species.abilities?.filter((ability) => skill.abilities.includes(ability.id.toLowerCase())) ?? [];
  const total = (count: number) =>
    [
      ...skill.bonuses.map((each) => modifierText({ ...each, value: each.value * count })),
      ...(backpackSlots > 0 ? [t("ui.skills.backpack", { count: backpackSlots * count })] : []),
    ].join(", ");
  const missing = [
    ...(pet.level < level ? [t("ui.grow.needsLevel", { level })] : []),
    ...skill.requires
      .filter((other) => rankOf(progress, other) === 0)
      .map((other) => t("ui.skills.requires", { skill: nameOf(other) })),
    ...(obstacle?.reason === "points" ? [t("ui.skills.tooFew")] : []),
  ];
  return (
    <section class="card skill-details" aria-label={name}>
      <div class="row">
        <Icon name={emblemOf(skill)} />
        <h2>{name}</h2>
        <b class="end">{`${rank}/${ranks}`}</b>
      </div>
      <div class="skill-effects">
        {skill.excludes.map((other) => (
          <p key={other} class={rankOf(progress, other) > 0 ? "bad" : "faint"}>
            {t("ui.skills.excludes", { skill: nameOf(other) })}
          </p>
        ))}
        {missing.map((text) => (
          <p key={text} class="bad">
            <Icon name="lock" /> {text}
          </p>
        ))}
        {rank > 0 && <p class="good">{total(rank)}</p>}
        {rank < ranks && total(1) && <p>{t("ui.skills.atRank", { rank: rank + 1, bonuses: total(rank + 1) })}</p>}
        {unlocked.map((ability) => (
          <div key={ability.id}>
            <h3>{t("ui.skills.unlocks")}</h3>
            <AbilityFacts ability={ability} />
          </div>
        ))}
      </div>
      <Action
        class="primary"
        unavailable={obstacle !== undefined}
        run={() => ask(game.learnSkill({ pet: pet.id, skill: id, rank: rank + 1 }))}
      >
        {rank < ranks ? t("ui.skills.learn", { count: cost }) : t("ui.skills.mastered")}
      </Action>
    </section>
  );
}

export function ResetSkills({ pet }: { pet: PetDetails }) {
  const { game, ask, catalog, carried, feed } = useSession();
  const close = useClose();
  const scrolls = catalog.value.items.filter(({ resetsSkills }) => resetsSkills);
  const scroll = scrolls.find(({ id }) => carried(id) > 0) ?? scrolls[0];
  const count = scroll ? carried(scroll.id) : 0;
  async function reset() {
    const answer = await ask(game.resetSkills({ pet: pet.id }));
    if (!answer.ok) return;
    feed.toast(answer.text, "good");
    close();
  }
  const footer = (
    <Action class="danger" unavailable={count === 0} run={reset}>
      {t("ui.skills.reset")}
    </Action>
  );
  return (
    <Window title={t("ui.skills.resetTitle", { name: pet.name })} size="small" footer={footer}>
      <p>{t("ui.skills.resetAbout")}</p>
      <p class="faint">{scroll ? t("ui.scroll.cost", { scroll: scroll.name, count }) : t("refused.noSkillScroll")}</p>
    </Window>
  );
}
