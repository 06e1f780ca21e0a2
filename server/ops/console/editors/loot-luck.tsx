import { useSignal } from "@preact/signals";
import { matchesPattern } from "../../../../shared/rules/pattern.ts";
import { catalog } from "../api.ts";
import { plural } from "../format.ts";
import { Action, Faults, Form, Heading, Labelled } from "../parts/controls.tsx";
import type { Draft } from "./draft.ts";
import { Editing } from "./editing.tsx";

const QUICK_PICKS = {
  Weapons: "Weapon_*",
  Armour: "Armor_*",
  Tools: "Tool_*",
  Potions: "Potion_*",
  Food: "Food_*",
  Ores: "Ore_*",
  Bars: "*_Bar_*",
  Gems: "Gem_*",
};
const EXAMPLES = 8;

function itemsMatching(...patterns: string[]): string[] {
  const ids = catalog.value?.items.map(({ id }) => id) ?? [];
  return ids.filter((id) => patterns.some((pattern) => matchesPattern(pattern, id)));
}

function examples(ids: string[]): string {
  return ids.slice(0, EXAMPLES).join(", ") + (ids.length > EXAMPLES ? ` and ${ids.length - EXAMPLES} more` : "");
}

export function LootLuck() {
  return (
    <>
      <Heading
        title="Loot Luck blacklist"
        lead="Pets still fetch these items and earn XP for them, but Loot Luck never doubles them."
      />
      <Editing editor="lootLuck">{([draft]) => draft && <Blacklist draft={draft} />}</Editing>
    </>
  );
}

function Blacklist({ draft }: { draft: Draft }) {
  const typed = useSignal("");
  const patterns = [draft.get(["patterns"]) ?? []].flat().map(String);
  const without = (pattern: string) => patterns.filter((each) => each.toLowerCase() !== pattern.toLowerCase());
  const has = (pattern: string) => without(pattern).length < patterns.length;
  const toggle = (pattern: string) => draft.set(["patterns"], has(pattern) ? without(pattern) : [...patterns, pattern]);
  const fresh = typed.value.trim();
  const add = () => {
    if (fresh && !has(fresh)) toggle(fresh);
    typed.value = "";
  };
  return (
    <div class="stack">
      <section class="card stack">
        <fieldset>
          <legend>Quick picks</legend>
          <div class="chips">
            {Object.entries(QUICK_PICKS).map(([name, pattern]) => (
              <label key={name} class="chip" title={pattern}>
                <input type="checkbox" checked={has(pattern)} onChange={() => toggle(pattern)} />
                {name} <span class="quiet">{itemsMatching(pattern).length}</span>
              </label>
            ))}
          </div>
        </fieldset>
        <Form submit={add}>
          <Labelled
            label="Pattern"
            help="Letter case is ignored. Ore matches anywhere in an id; with a *, as in Ore_*, the whole id must match"
          >
            {(ids) => (
              <div class="row">
                <input
                  {...ids}
                  maxLength={64}
                  value={typed.value}
                  onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
                />
                <button type="submit" disabled={!fresh}>
                  Add pattern
                </button>
                <output class="grow">
                  {fresh && `Matches ${plural(itemsMatching(fresh).length, "item")} `}
                  <span class="quiet">{fresh && examples(itemsMatching(fresh))}</span>
                </output>
              </div>
            )}
          </Labelled>
        </Form>
      </section>
      <section class="card">
        <h2>
          {itemsMatching(...patterns).length} of {plural(itemsMatching("*").length, "item")} blacklisted
        </h2>
        {patterns.length === 0 && <p class="empty">The blacklist is empty.</p>}
        <table>
          <tbody>
            {patterns.map((pattern, index) => (
              <tr key={pattern}>
                <th scope="row">
                  <code>{pattern}</code>
                  <Faults causes={draft.faultsAt(["patterns", index])} />
                </th>
                <td class="nowrap">{plural(itemsMatching(pattern).length, "item")}</td>
                <td class="quiet">{examples(itemsMatching(pattern))}</td>
                <td>
                  <Action class="plain small" label={`Remove ${pattern}`} run={() => toggle(pattern)}>
                    Remove
                  </Action>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </div>
  );
}
