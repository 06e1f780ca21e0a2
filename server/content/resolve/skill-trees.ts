// A skill tree's file: its references checked, and each skill given a place to be drawn.
import type { AddedAttributes, Modifier } from "../../../shared/rules/attributes.ts";
import { bonusPower } from "../../../shared/rules/powers.ts";
import type { Skill, SkillTree } from "../../../shared/rules/skills.ts";
import { quote } from "../fault.ts";
import { nameFromId } from "../names.ts";
import { MAX_SKILLS, type SkillTreeFile } from "../schemas/growth.ts";
import { hint } from "./conform.ts";
import type { Entry } from "./validate.ts";

/** A skill, and what its file says of it under `key`. */
interface Written {
  key: string;
  file: SkillTreeFile["skills"][string];
  skill: Skill;
}

export function modifiersOf(bonuses: Partial<Record<string, number>>, added: AddedAttributes): Modifier[] {
  return Object.entries(bonuses).map(([name, amount = 0]) => {
    const { attribute, unit, base } = bonusPower(name, amount, added);
    return { attribute, ...(unit && { unit }), value: base };
  });
}

export function resolveSkillTree(entry: Entry<SkillTreeFile>, added: AddedAttributes): SkillTree {
  const { displayName, levelsPerPoint, skills } = entry.value;
  const lower = (names: string[]) => [...new Set(names.map((name) => name.toLowerCase()))];
  const all = new Map<string, Written>();
  for (const [key, file] of Object.entries(skills)) {
    const id = key.toLowerCase();
    const fault = (cause: string) => entry.faultWithin(cause, ["skills", key], "key");
    if (all.size === MAX_SKILLS) {
      fault(`A tree has at most ${MAX_SKILLS} skills.`);
      break;
    }
    if (all.has(id)) fault(`The skill ${quote(id)} is given twice.`);
    if (!/^[a-z]/.test(id)) fault("A skill's id must begin with a letter.");
    const skill = {
      ...file,
      id,
      name: file.name ?? nameFromId(key),
      requires: lower(file.requires),
      excludes: lower(file.excludes),
      abilities: lower(file.abilities),
      bonuses: modifiersOf(file.bonuses, added),
      row: 0,
      column: 0,
    };
    all.set(id, { key, file, skill });
  }
  link(entry, all);
  const needs = new Map([...all.keys()].map((id) => [id, prerequisitesOf(all, id)]));
  for (const written of all.values()) checkLearnable(entry, all, written, needs.get(written.skill.id) ?? new Set());
  // A skill has more prerequisites than any of its own has, so this order puts those first.
  const depthOf = ({ skill }: Written) => needs.get(skill.id)?.size ?? 0;
  for (const { file, skill } of [...all.values()].sort((a, b) => depthOf(a) - depthOf(b))) {
    skill.row = file.row ?? Math.max(-1, ...skill.requires.map((id) => all.get(id)?.skill.row ?? 0)) + 1;
  }
  chooseColumns(entry, [...all.values()]);
  const name = displayName ?? nameFromId(entry.id);
  return { id: entry.id, name, levelsPerPoint, skills: [...all.values()].map(({ skill }) => skill) };
}

/** Checks the ids that skills name, and makes each exclusion hold both ways. */
function link(entry: Entry<SkillTreeFile>, all: Map<string, Written>): void {
  for (const { key, file, skill } of all.values()) {
    for (const list of ["requires", "excludes"] as const) {
      file[list].forEach((name, index) => {
        const other = all.get(name.toLowerCase())?.skill;
        const path = ["skills", key, list, index];
        if (!other) entry.fault(`This tree has no skill ${quote(name)}.${hint(name, [...all.keys()])}`, path);
        else if (list === "excludes" && !other.excludes.includes(skill.id)) other.excludes.push(skill.id);
      });
    }
  }
}

/** Those of its prerequisites too. */
function prerequisitesOf(all: Map<string, Written>, id: string): Set<string> {
  const found = new Set(all.get(id)?.skill.requires);
  for (const each of found) for (const next of all.get(each)?.skill.requires ?? []) found.add(next);
  return found;
}

function checkLearnable(
  entry: Entry<SkillTreeFile>,
  all: Map<string, Written>,
  { key, skill }: Written,
  needs: Set<string>,
): void {
  const never = `The skill ${quote(key)} can never be learned`;
  const together = [skill.id, ...needs];
  const rivalOf = (id: string) => all.get(id)?.skill.excludes.find((other) => together.includes(other));
  const clashing = together.find(rivalOf);
  if (needs.has(skill.id)) entry.fault(`${never}: what it requires leads back to it.`, ["skills", key, "requires"]);
  else if (clashing) {
    const path = ["skills", key, needs.size > 0 ? "requires" : "excludes"];
    entry.fault(`${never}: it takes both ${clashing} and ${rivalOf(clashing)}, which exclude each other.`, path);
  }
}

function chooseColumns(entry: Entry<SkillTreeFile>, all: Written[]): void {
  const placed: Skill[] = [];
  const isChosen = ({ file }: Written) => Number(file.column !== undefined);
  for (const { key, file, skill } of all.sort((a, b) => isChosen(b) - isChosen(a))) {
    const inTheWay = () => placed.find(({ row, column }) => row === skill.row && Math.abs(column - skill.column) < 1);
    skill.column = file.column ?? 0;
    while (file.column === undefined && inTheWay()) skill.column++;
    const other = inTheWay();
    if (other) entry.fault(`This would be drawn over ${other.id}, in row ${skill.row}.`, ["skills", key, "column"]);
    placed.push(skill);
  }
}
