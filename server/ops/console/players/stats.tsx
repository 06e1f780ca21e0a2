// Choosing a new pet's stats, and correcting those that a pet has.
import { useSignal } from "@preact/signals";
import type { PetDetails } from "../../../../shared/protocol/details.ts";
import type { OperationPayload } from "../../../../shared/protocol/operations.ts";
import { ATTRIBUTES } from "../../../../shared/rules/attributes.ts";
import { STAT_TYPES, STATS, type StatType } from "../../../../shared/rules/powers.ts";
import type { Stat, StatRules } from "../../../../shared/rules/stats.ts";
import { operate, speciesOf } from "../api.ts";
import { Answer, type Typed, useAnswer } from "../parts/controls.tsx";
import { ask } from "../parts/dialog.tsx";
import { report } from "../parts/notices.tsx";

const AMOUNTS = {
  base: { label: "at level 1", min: "minBase", max: "maxBase" },
  perLevel: { label: "each level", min: "minPerLevel", max: "maxPerLevel" },
} as const;
type Amount = keyof typeof AMOUNTS;

/** A share is typed in percent, as the pet's card shows it. */
function scaleOf(type: StatType): number {
  return ATTRIBUTES[STATS[type]].unit === "share" ? 100 : 1;
}

function shown(type: StatType, value: number): string {
  return String(Number((value * scaleOf(type)).toPrecision(6)));
}

interface StatSlotsProps {
  species: string;
  /** Those at which each slot unlocks. */
  levels: readonly number[];
  /** Absent for a new pet. */
  current?: Stat[];
}

export function StatSlots({ species, levels, current }: StatSlotsProps) {
  const ranges = useAnswer(() => operate("statRanges", { species }), []);
  const types = useSignal<(StatType | undefined)[]>(current?.map(({ type }) => type) ?? []);
  if (levels.length === 0) return null;
  const choose = (slot: number, type: StatType | "") => {
    // The server takes a pet's first stats, so those after a rolled one are rolled too.
    types.value = type ? Object.assign([...types.value], { [slot]: type }) : types.value.slice(0, slot);
  };
  const slots = ({ pool }: Pick<StatRules, "pool">) =>
    levels.map((level, slot) => {
      const [type, stat] = [types.value[slot], current?.[slot]];
      const amount = (key: Amount) => {
        const { label, min, max } = AMOUNTS[key];
        const range = type && pool[type];
        const [least, most] = range ? [shown(type, range[min]), shown(type, range[max])] : [];
        return (
          <div key={`${key} ${type}`}>
            <input
              name={`${key}${slot}`}
              type="number"
              step="any"
              min={least}
              max={most}
              aria-label={`Stat ${slot + 1}: ${label}`}
              placeholder={stat && stat.type === type ? "Kept" : "Rolled"}
              disabled={!range}
              defaultValue={stat && stat.type === type ? shown(type, stat[key]) : ""}
            />
            <p class="help">{range && `${least} to ${most}${scaleOf(type) === 1 ? "" : "%"}`}</p>
          </div>
        );
      };
      return (
        <div key={slot} class="stat-slot">
          <span class="quiet">Level {level}</span>
          <select
            name={`type${slot}`}
            aria-label={`Stat ${slot + 1}`}
            value={type ?? ""}
            disabled={slot > types.value.length}
            onChange={({ currentTarget }) => choose(slot, currentTarget.value as StatType | "")}
          >
            {!stat && <option value="">Rolled</option>}
            {STAT_TYPES.filter((each) => pool[each] || each === stat?.type).map((each) => (
              <option key={each} value={each}>
                {pool[each]?.displayName ?? ATTRIBUTES[STATS[each]].label}
              </option>
            ))}
          </select>
          {amount("base")}
          {amount("perLevel")}
        </div>
      );
    });
  return (
    <fieldset>
      <legend>Stats</legend>
      <p class="help">{current ? "Whatever you do not change is kept." : "Whatever is left empty is rolled."}</p>
      <div class="stat-slot help">
        <span>Unlocks at</span>
        <span>Stat</span>
        <span>At level 1</span>
        <span>Each level</span>
      </div>
      <Answer of={ranges}>{slots}</Answer>
    </fieldset>
  );
}

/** A value that is still as it was shown is left out, so that it is kept to its last digit. */
export function statsIn(typed: Typed, current: Stat[] = []): OperationPayload<"setStats">["stats"] {
  const stats = [];
  for (let slot = 0; typed[`type${slot}`]; slot++) {
    const [type, stat] = [typed[`type${slot}`] as StatType, current[slot]];
    const amount = (key: Amount) => {
      const text = typed[`${key}${slot}`];
      const isKept = stat?.type === type && text === shown(type, stat[key]);
      return !text || isKept ? undefined : Number((Number(text) / scaleOf(type)).toPrecision(12));
    };
    stats.push({ type, base: amount("base"), perLevel: amount("perLevel") });
  }
  return stats;
}

export async function askForStats({ id: petId, name, species, level }: PetDetails): Promise<void> {
  const read = await operate("petStats", { petId });
  if (!read.ok) return report(read);
  const current = read.data.stats;
  const levels = speciesOf(species)?.statUnlockLevels.filter((unlock) => unlock <= level) ?? [];
  return ask({
    title: `Set ${name}'s stats`,
    body: <StatSlots {...{ species, levels, current }} />,
    confirm: {
      label: "Set stats",
      run: (typed) => operate("setStats", { petId, stats: statsIn(typed, current), keep: true }),
    },
  });
}
