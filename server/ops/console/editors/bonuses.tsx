import { useSignal } from "@preact/signals";
import { ATTRIBUTE_NAMES, ATTRIBUTES, type Attribute } from "../../../../shared/rules/attributes.ts";
import { speciesOf } from "../api.ts";
import { AddKey } from "../parts/add-key.tsx";
import { Action, Heading } from "../parts/controls.tsx";
import { Swatch } from "../parts/portrait.tsx";
import { linkTo } from "../route.ts";
import type { Draft } from "./draft.ts";
import { Editing } from "./editing.tsx";
import { Field } from "./fields.tsx";

const UNITS = { share: "%", blocks: "blocks", perSecond: "a second", points: "points" };

export function Bonuses() {
  return (
    <>
      <Heading
        title="Companion bonuses"
        lead="What each companion gives its owner while it is out. An empty field takes the bonus away."
      />
      <Editing editor="species">
        {(drafts) => <BonusTable drafts={drafts.filter(({ id }) => id.startsWith("companion/"))} />}
      </Editing>
    </>
  );
}

/** Those it has, or had when it was last saved. */
function bonusesOf(draft: Draft): Attribute[] {
  const named = Object.keys({ ...(draft.entry.value.values.bonuses as object), ...(draft.get(["bonuses"]) as object) });
  return ATTRIBUTE_NAMES.filter((name) => named.includes(name));
}

function BonusTable({ drafts }: { drafts: Draft[] }) {
  const added = useSignal<string[]>([]);
  const shown = drafts.filter((draft) => bonusesOf(draft).length > 0 || added.value.includes(draft.id));
  return (
    <section class="card">
      <table class="editable">
        <thead>
          <tr>
            <th>Companion</th>
            <th>Bonuses</th>
            <th>Another</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((draft) => (
            <BonusRow key={draft.id} draft={draft} />
          ))}
        </tbody>
      </table>
      <AddKey
        label="Give another companion a bonus"
        names={drafts.map(({ id }) => id)}
        taken={shown.map(({ id }) => id)}
        add={(id) => (added.value = [...added.value, id])}
      />
    </section>
  );
}

function BonusRow({ draft }: { draft: Draft }) {
  const added = useSignal<Attribute[]>([]);
  const species = speciesOf(draft.id);
  const name = species?.name ?? draft.id;
  const bonuses = [...new Set([...added.value, ...bonusesOf(draft)])];
  return (
    <tr>
      <th scope="row">
        <Swatch color={species?.look.colors[0]} /> <a href={linkTo("species", draft.id)}>{name}</a>
      </th>
      <td>
        {bonuses.map((attribute) => {
          const { label, unit } = ATTRIBUTES[attribute];
          return (
            <div key={attribute} class="bonus">
              <span>{label}</span>
              <Field bare draft={draft} path={["bonuses", attribute]} label={`${name}: ${label}`} />
              <span class="quiet">{UNITS[unit]}</span>
              <Action
                class="plain small"
                label={`Remove ${name}'s ${label}`}
                run={() => draft.set(["bonuses", attribute], undefined)}
              >
                Remove
              </Action>
            </div>
          );
        })}
      </td>
      <td>
        <select
          class="another"
          aria-label={`Add a bonus to ${name}`}
          value=""
          onChange={({ currentTarget }) => (added.value = [...bonuses, currentTarget.value as Attribute])}
        >
          <option value="">Add a bonus…</option>
          {ATTRIBUTE_NAMES.filter((each) => !bonuses.includes(each)).map((each) => (
            <option key={each} value={each}>
              {ATTRIBUTES[each].label}
            </option>
          ))}
        </select>
      </td>
    </tr>
  );
}
