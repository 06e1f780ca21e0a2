// The picture of a skill tree: a medallion for each skill, and lines for what it requires and excludes.
import { rankOf, type Skill, type SkillProgress, skillObstacle } from "../../../../shared/rules/skills.ts";
import { t } from "../../messages.ts";
import { Icon, type IconName } from "../parts/icons.tsx";

/** By the first attribute that a skill raises. */
const EMBLEMS: [RegExp, IconName][] = [
  [/crit/i, "target"],
  [/damage/i, "damage"],
  [/health|life|nutrition|hunger/i, "maxHealth"],
  [/armor|resistance|thorns/i, "armor"],
  [/mana/i, "drop"],
  [/stamina/i, "bolt"],
  [/mining/i, "crafting"],
  [/speed/i, "speed"],
  [/jump|glider/i, "glider"],
  [/range/i, "magnet"],
  [/luck|fortune|drops/i, "dice"],
  [/xp/i, "compendium"],
];
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** How far down its row a medallion's centre is. The stylesheet puts it there. */
const CENTRE = 0.33;

export function emblemOf({ abilities, bonuses, backpackSlots }: Skill): IconName {
  if (abilities.length > 0) return "burst";
  if (backpackSlots > 0) return "inventory";
  return EMBLEMS.find(([pattern]) => pattern.test(bonuses[0]?.attribute ?? ""))?.[1] ?? "collection";
}

/** The nearest in that direction, where going straight counts as nearer than going aside. */
function neighbour(skills: readonly Skill[], from: Skill, [right, down]: [number, number]): Skill | undefined {
  const ahead = (to: Skill) => (to.column - from.column) * right + (to.row - from.row) * down;
  const aside = (to: Skill) => Math.abs((to.column - from.column) * down + (to.row - from.row) * right);
  // Up and down go one row at a time, and left and right keep to the row, so that every skill can be reached.
  const cost = (to: Skill) => (down ? 100 * ahead(to) + aside(to) : ahead(to) + 100 * aside(to));
  return skills.filter((to) => ahead(to) > 0).sort((a, b) => cost(a) - cost(b))[0];
}

function isBetween({ column }: Skill, a: Skill, b: Skill): boolean {
  return (column - a.column) * (column - b.column) < 0;
}

interface TreeProps {
  label: string;
  skills: readonly Skill[];
  level: number;
  progress: SkillProgress;
  chosen: Skill;
  choose(skill: Skill): void;
}

export function SkillTreeView({ label, skills, level, progress, chosen, choose }: TreeProps) {
  const columns = Math.max(...skills.map(({ column }) => column)) + 1;
  const rows = Math.max(...skills.map(({ row }) => row)) + 1;
  const has = ({ id }: Skill) => rankOf(progress, id) > 0;
  const among = (ids: readonly string[]) => skills.filter(({ id }) => ids.includes(id));
  const point = ({ column, row }: Skill, down = 0) => `${column + 0.5} ${row + CENTRE + down}`;
  const rivals = skills.flatMap((a) => among(a.excludes).flatMap((b) => (a.id < b.id ? { a, b } : [])));

  function onKeyDown(event: KeyboardEvent) {
    const direction = ARROWS[event.key];
    if (!direction) return;
    event.preventDefault();
    const next = neighbour(skills, chosen, direction);
    if (next) (event.currentTarget as Element).querySelectorAll("button")[skills.indexOf(next)]?.focus();
  }

  return (
    <div
      class="skill-tree"
      role="toolbar"
      aria-label={label}
      style={{ "--columns": columns, "--rows": rows }}
      onKeyDown={onKeyDown}
    >
      <svg viewBox={`0 0 ${columns} ${rows}`} preserveAspectRatio="none" aria-hidden="true">
        {skills.flatMap((to) =>
          among(to.requires).map((from) => (
            <path
              key={`${from.id} ${to.id}`}
              class={has(to) ? "walked" : has(from) ? "open" : undefined}
              d={`M${point(from)} C${point(from, 0.8)} ${point(to, -0.55)} ${point(to)}`}
            />
          )),
        )}
        {rivals.map(({ a, b }) => (
          <path key={`${a.id} or ${b.id}`} class="either" d={`M${point(a)} L${point(b)}`} />
        ))}
      </svg>
      {rivals
        .filter(({ a, b }) => a.row === b.row && !skills.some((each) => each.row === a.row && isBetween(each, a, b)))
        .map(({ a, b }) => (
          <small key={`${a.id} or ${b.id}`} style={{ "--column": (a.column + b.column) / 2, "--row": a.row }}>
            {t("ui.skills.or")}
          </small>
        ))}
      {skills.map((skill) => {
        const { id, name, ranks, column, row } = skill;
        const rank = rankOf(progress, id);
        const state = skillObstacle(skill, level, progress)?.reason ?? "open";
        return (
          <button
            type="button"
            key={id}
            aria-label={t("ui.skills.node", { skill: name, rank, ranks })}
            aria-current={skill === chosen}
            tabIndex={skill === chosen ? 0 : -1}
            data-state={state}
            data-learned={rank > 0}
            data-ability={skill.abilities.length > 0}
            style={{ "--column": column, "--row": row, "--share": rank / ranks }}
            onFocus={() => choose(skill)}
            onClick={() => choose(skill)}
          >
            <span key={rank} class="medallion">
              <Icon name={state === "excluded" ? "close" : emblemOf(skill)} />
              <b>{level < skill.level ? t("ui.pet.level", { level: skill.level }) : `${rank}/${ranks}`}</b>
            </span>
            <span class="skill-name">{name}</span>
          </button>
        );
      })}
    </div>
  );
}
