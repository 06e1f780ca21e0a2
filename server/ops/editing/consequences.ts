// Whom an edit affects, and how. Only what players already have is told of here.

import { isDeepStrictEqual } from "node:util";
import type { EditorName } from "../../../shared/protocol/editing.ts";
import { backpackSlotsAt } from "../../../shared/rules/backpack.ts";
import { isAllowedBy } from "../../../shared/rules/permissions.ts";
import type { Content, Species } from "../../content/content.ts";
import type { Tally } from "../../store/holders.ts";
import type { Store } from "../../store/store.ts";
import type { Plan } from "./plan.ts";

export type Holdings = Pick<Store, "tallyPets" | "tallyBlanks" | "roleHolders">;

const NAMED = 5;

export async function consequencesOf(editor: EditorName, plan: Plan, running: Content, store: Holdings) {
  return (await Promise.all(CONSEQUENCES[editor]?.(plan, running, store) ?? [])).flat();
}

type Tell = (plan: Plan, running: Content, store: Holdings) => Promise<string[]>[];

const CONSEQUENCES: Partial<Record<EditorName, Tell>> = {
  species({ after: { id }, content }, running, store) {
    const [old, next] = [running.species.get(id), content.species.get(id)];
    return next ? [...(old ? ofSpecies(old, next, content, store) : []), ofTakenItem(next, running, store)] : [];
  },
  acquisition: ({ content }, running, store) =>
    [...running.species.values()].flatMap(({ id, name, fragment }) => {
      if (!fragment || content.species.get(id)?.fragment) return [];
      const effect = "they unlock nothing until it is listed again";
      return store.tallyBlanks(fragment.itemId).then((tally) => tell(tally, `${name} fragment`, effect));
    }),
  roles: (plan, running, store) =>
    rolesWithoutHolders(plan, running).map((role) =>
      ofRole(role, Object.hasOwn(plan.content.config.roles, role), store),
    ),
};

/** Those that the edit removes, and those that it makes: a grant that is left over must not come back to life. */
export function rolesWithoutHolders({ before, content }: Plan, running: Content): string[] {
  const [old, next] = [running, content].map(({ config }) => Object.keys(config.roles)) as [string[], string[]];
  const all = new Set([...old, ...next, ...Object.keys(before.values.roles ?? {})]);
  return [...all].filter((role) => !old.includes(role) || !next.includes(role));
}

function ofSpecies(old: Species, next: Species, content: Content, store: Holdings): Promise<string[]>[] {
  const pets = async (aboveLevel: number, effect: string) =>
    tell(await store.tallyPets(old.id, aboveLevel), `${old.name} pet`, effect);
  const blanks = async (effect: string) =>
    tell(await store.tallyBlanks(old.itemId), `blank ${old.itemId} item`, effect);
  const { maxLevel } = next.progression;
  const mayHave = ({ permission }: Species) => isAllowedBy(content.config.roles.player, permission);
  const slotsAt = ({ backpack }: Species, level: number) => (backpack ? backpackSlotsAt(backpack, level) : 0);
  const levels = Array.from({ length: old.progression.maxLevel }, (_, index) => index + 1);
  const shrinksFrom = levels.find((level) => slotsAt(next, level) < slotsAt(old, level));
  const rules: [boolean, () => Promise<string[]>][] = [
    [
      maxLevel < old.progression.maxLevel,
      () =>
        pets(maxLevel, `above the new maximum of ${maxLevel}. Each keeps its level and powers, and earns no more XP`),
    ],
    [
      next.binding !== old.binding,
      () => pets(0, `each stays bound as it is. Only those that hatch from now on are bound to their ${next.binding}`),
    ],
    [
      next.binding !== old.binding || next.itemId !== old.itemId,
      () => blanks(`each still hatches, into a pet that is bound to its ${next.binding}. New ones are ${next.itemId}`),
    ],
    [next.itemId !== old.itemId, () => pets(0, `an item that holds one keeps working under its old id, ${old.itemId}`)],
    [
      !isDeepStrictEqual(next.stats.pool, old.stats.pool),
      () => pets(0, "a stat outside the new pool's range is brought into it for good, and with no pool none counts"),
    ],
    [
      !isDeepStrictEqual(next.stats.unlockLevels, old.stats.unlockLevels) && next.stats.unlockLevels.length > 0,
      () => pets(0, `stats unlock at levels ${next.stats.unlockLevels.join(", ")}. Any others stop counting`),
    ],
    [
      old.skillTree !== undefined && next.skillTree?.id !== old.skillTree.id,
      () => pets(0, "skills that the new tree lacks stop counting, and their points are free again"),
    ],
    [
      shrinksFrom !== undefined,
      () => pets((shrinksFrom ?? 1) - 1, "a backpack may shrink. What is in the slots that go can still be taken out"),
    ],
    [
      (next.breeding?.maxTimes ?? 0) < (old.breeding?.maxTimes ?? 0),
      () => pets(0, `each keeps its count of breedings, and may have ${next.breeding?.maxTimes ?? 0} in all`),
    ],
    [
      old.variants.some(({ id }) => !next.variants.some((each) => each.id === id)),
      () => pets(0, "one of a variant that is removed looks and acts like any other, until that variant is back"),
    ],
    [
      next.permission !== old.permission && !mayHave(next),
      () => pets(0, `each is sent home, and cannot be summoned, unless its owner has ${next.permission}`),
    ],
  ];
  return rules.flatMap(([applies, describe]) => (applies ? describe() : []));
}

async function ofTakenItem({ id, itemId, name }: Species, running: Content, store: Holdings): Promise<string[]> {
  const item = running.items.get(itemId);
  if (!item || item.species === id) return [];
  return tell(await store.tallyBlanks(itemId), `${item.name} item`, `each becomes an item that hatches a ${name}`);
}

async function ofRole(role: string, isNew: boolean, store: Holdings): Promise<string[]> {
  const holders = await store.roleHolders(role);
  const say = (by: "isGranted" | "isInToken", effect: string) => {
    const names = holders.flatMap((holder) => (holder[by] ? holder.name : []));
    return names.length > 0 ? [`${whom({ players: names.length, names })}: ${effect}.`] : [];
  };
  return isNew
    ? [
        ...say("isGranted", `a grant that is left from an earlier role named ${role} is revoked`),
        ...say("isInToken", `their token names the role ${role}, so they have it at once`),
      ]
    : [
        ...say("isGranted", `their grant of the role ${role} is revoked, and a later role of that name is not theirs`),
        ...say("isInToken", `they lose the role ${role}. Their token names it, so a later role of that name is theirs`),
      ];
}

function tell(tally: Tally, noun: string, effect: string): string[] {
  if (tally.count === 0) return [];
  return [`${tally.isPartial ? "At least " : ""}${counted(tally.count, noun)} of ${whom(tally)}: ${effect}.`];
}

function whom({ players, names }: Pick<Tally, "players" | "names">): string {
  const listed = names.slice(0, NAMED);
  return `${counted(players, "player")} (${listed.join(", ")}${players > listed.length ? " and others" : ""})`;
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
