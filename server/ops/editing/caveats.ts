// What an edit says that will not do what it seems to, although the content loads with it.
import { isDeepStrictEqual } from "node:util";
import { type EditorName, isValues, pathsIn, type Values } from "../../../shared/protocol/editing.ts";
import { isAllowedBy } from "../../../shared/rules/permissions.ts";
import { tableFor } from "../../commands/table.ts";
import type { Content } from "../../content/content.ts";
import { didYouMean } from "../../content/names.ts";
import { whyOverruled } from "./overruled.ts";
import type { Plan } from "./plan.ts";

export function caveatsOf(editor: EditorName, plan: Plan, running: Content): string[] {
  return CAVEATS[editor]?.(plan, running) ?? [];
}

const CAVEATS: Partial<Record<EditorName, (plan: Plan, running: Content) => string[]>> = {
  species({ changes, after: { id, values }, content }) {
    const curve = content.species.get(id)?.progression.curve;
    return pathsIn(changes).flatMap((path) => {
      const isRemoved = path.reduce<unknown>((part, key) => (part as Values)[key], changes) === null;
      const cause = !isRemoved && whyOverruled(id, values, curve, path);
      return cause ? `${path.join(".")} has no effect: ${cause}.` : [];
    });
  },

  loot({ after: { id, usedBy = [], mobs = [] }, content }) {
    if (usedBy.length === 0) return [`${id} has no effect: nothing rolls it.`];
    const isIdle = !content.config.mobDrops && usedBy.length === mobs.length;
    return isIdle ? [`${id} has no effect while the switch for mob drops is off.`] : [];
  },

  acquisition({ changes, content }, running) {
    const fragmentsIn = ({ species }: Content) => [...species.values()].flatMap(({ fragment }) => fragment ?? []);
    const isIdle =
      (changes.groups || changes.companions) && isDeepStrictEqual(fragmentsIn(content), fragmentsIn(running));
    return isIdle ? ["This changes no companion's fragments: none follows the values that were changed."] : [];
  },

  switches({ changes: { combatBalance: changed }, content: { config, worlds } }) {
    return Object.entries(config.combatBalance).flatMap(([key, value]) => {
      const own = [...worlds.values()].filter(({ combatBalance }) => (combatBalance as Values)[key] !== value);
      const isIdle = isValues(changed) && key in changed && own.length > 0;
      return isIdle
        ? `${key} has no effect in the worlds that set their own: ${own.map(({ name }) => name).join(", ")}.`
        : [];
    });
  },

  roles({ before, content }) {
    const nodes = [...tableFor(content).commands, ...content.species.values()].map(({ permission }) => permission);
    const branches = nodes.flatMap((node) => [...node.matchAll(/\./g)].map(({ index }) => `${node.slice(0, index)}.*`));
    return Object.entries(content.config.roles).flatMap(([role, grants]) => {
      const old = [(before.values.roles as Values | undefined)?.[role]].flat();
      return grants.flatMap((grant) => {
        const name = grant.replace(/^-/, "");
        if (old.includes(grant) || nodes.some((node) => isAllowedBy([name], node))) return [];
        const meant = didYouMean(name, new Set([...nodes, ...branches]));
        return `"${grant}" in the role ${role} has no effect: no command or species needs such a permission.${meant}`;
      });
    });
  },
};
