// A collector's pickup filter. Every control is one request, and what is shown is always the server's filter.
import { useSignal } from "@preact/signals";
import {
  FILTER_MODES,
  FILTER_PRESETS,
  type FilterPreset,
  type FilterRule,
  hasRule,
  isForPets,
  isSameRule,
  passesFilter,
  rulesOf,
} from "../../../../shared/rules/filter.ts";
import type { PetDetails } from "../../../index.ts";
import { t } from "../../messages.ts";
import { Action } from "../parts/action.tsx";
import { AskText } from "../parts/ask-text.tsx";
import { Choice, Grid } from "../parts/grid.tsx";
import { Icon } from "../parts/icons.tsx";
import { Window } from "../parts/window.tsx";
import { useSession } from "../session.ts";

const RULES_PER_PAGE = 12;
const PRESETS = Object.keys(FILTER_PRESETS) as FilterPreset[];
const BLOCKS = FILTER_PRESETS.no_junk.rules;
const TYPES = rulesOf("property", ["weapon", "armor", "tool", "consumable", "ore", "resource"]);

export function Filter({ pet }: { pet: PetDetails }) {
  const { game, ask, catalog, itemName } = useSession();
  const { mode, rules } = pet.filter;
  const { items, species, initialFilter } = catalog.value;
  const passing = items.filter((item) =>
    passesFilter(pet.filter, { ...item, isForPets: isForPets(species, item) }, initialFilter),
  ).length;
  const blocks = BLOCKS.filter(({ value }) => items.some(({ id }) => id === value));
  function remove(rule: FilterRule) {
    const index = rules.findIndex((each) => isSameRule(each, rule));
    return ask(game.filterRemove({ pet: pet.id, index, expect: rule }));
  }
  const toggle = (rule: FilterRule) =>
    hasRule(rules, rule) ? remove(rule) : ask(game.filterAdd({ pet: pet.id, ...rule }));

  const toggles = (label: string, choices: readonly FilterRule[], nameOf: (value: string) => string) => (
    <>
      <h3>{label}</h3>
      <Grid class="toggles" label={label}>
        {choices.map((rule) => (
          <Action key={rule.value} aria-pressed={hasRule(rules, rule)} run={() => toggle(rule)}>
            <Icon name="check" /> {nameOf(rule.value)}
          </Action>
        ))}
      </Grid>
    </>
  );

  return (
    <Window title={t("ui.filter.title", { name: pet.name })} size="medium">
      <div class="columns">
        <div class="stack">
          <Choice
            label={t("ui.filter.mode")}
            options={FILTER_MODES}
            value={mode}
            nameOf={(each) => t(`ui.filter.${each}`)}
            onChange={(each) => ask(game.filterMode({ pet: pet.id, mode: each }))}
          />
          <p class="faint">{t(`ui.filter.about.${rules.length === 0 ? "empty" : mode}`)}</p>
          <h3>{t("ui.filter.presets")}</h3>
          <Grid class="presets" label={t("ui.filter.presets")}>
            {PRESETS.map((preset) => (
              <Action key={preset} run={() => ask(game.filterPreset({ pet: pet.id, preset }))}>
                {t(`ui.filter.preset.${preset}`)}
              </Action>
            ))}
          </Grid>
          {blocks.length > 0 && toggles(t("ui.filter.blocks"), blocks, itemName)}
          {toggles(t("ui.filter.types"), TYPES, (value) => t(`ui.filter.property.${value}`))}
          <AskText
            label={t("ui.filter.custom")}
            button={t("ui.filter.add")}
            placeholder="Stone*, *Ore*"
            maxLength={64}
            submit={async (value) => (await ask(game.filterAdd({ pet: pet.id, type: "name", value }))).ok}
          />
        </div>
        <section class="card rules-card" aria-label={t("ui.filter.rules", { count: rules.length })}>
          <div class="row spread">
            <h3>{t("ui.filter.rules", { count: rules.length })}</h3>
            <Action unavailable={rules.length === 0} run={() => ask(game.filterClear({ pet: pet.id }))}>
              {t("ui.filter.clear")}
            </Action>
          </div>
          <Rules rules={rules} remove={remove} />
          <p class="faint">{t("ui.filter.passing", { count: passing, total: items.length })}</p>
        </section>
      </div>
    </Window>
  );
}

function Rules({ rules, remove }: { rules: readonly FilterRule[]; remove(rule: FilterRule): Promise<unknown> }) {
  const wanted = useSignal(0);
  const pages = Math.max(1, Math.ceil(rules.length / RULES_PER_PAGE));
  const page = Math.min(wanted.value, pages - 1);
  const turn = (name: "previous" | "next", to: number) => (
    <Action
      class="icon-button"
      data-repeats
      aria-label={t(`ui.page.${name}`)}
      unavailable={to < 0 || to >= pages}
      run={async () => (wanted.value = to)}
    >
      <Icon name={name} />
    </Action>
  );
  return (
    <>
      <ul class="rules">
        {rules.slice(page * RULES_PER_PAGE, (page + 1) * RULES_PER_PAGE).map((rule) => (
          <li key={`${rule.type} ${rule.value}`}>
            <span class="faint">{t(`ui.filter.type.${rule.type}`)}</span>
            <b>{hasRule(TYPES, rule) ? t(`ui.filter.property.${rule.value.toLowerCase()}`) : rule.value}</b>
            <Action
              class="icon-button"
              aria-label={t("ui.filter.remove", { rule: rule.value })}
              run={() => remove(rule)}
            >
              <Icon name="close" />
            </Action>
          </li>
        ))}
      </ul>
      <div class="row spread">
        {turn("previous", page - 1)}
        {t("ui.page.number", { page: page + 1, pages })}
        {turn("next", page + 1)}
      </div>
    </>
  );
}
