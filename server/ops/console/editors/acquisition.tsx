import { useSignal } from "@preact/signals";
import type { FieldPath, Values } from "../../../../shared/protocol/editing.ts";
import { catalog, speciesOf } from "../api.ts";
import { formatNumber, words } from "../format.ts";
import { AddKey } from "../parts/add-key.tsx";
import { Action, Faults, Heading } from "../parts/controls.tsx";
import type { Draft } from "./draft.ts";
import { Editing } from "./editing.tsx";
import { Field } from "./fields.tsx";
import { ITEM_LIST, ItemList } from "./items.tsx";

const RULE_COLUMNS = ["Fragments needed", "Drop chance, %", "Trader only", "Kills to unlock", ""];

export function Acquisition() {
  return (
    <>
      <Heading
        title="Acquisition"
        lead="How players gather the fragments that unlock companions, and what mystery eggs hatch."
      />
      <Editing editor="acquisition">
        {([draft]) =>
          draft && (
            <div class="stack">
              <Trader draft={draft} />
              <Groups draft={draft} />
              <Companions draft={draft} />
              <section class="card long-labels">
                <Field draft={draft} path={["mysteryEggs"]} />
              </section>
            </div>
          )
        }
      </Editing>
    </>
  );
}

function keysAt(draft: Draft, key: string): string[] {
  return Object.keys(draft.get([key]) ?? {});
}

function Trader({ draft }: { draft: Draft }) {
  return (
    <section class="card">
      <h2>Wandering trader</h2>
      <div class="fields">
        <Field draft={draft} path={["trader", "minStock"]} label="Least stock" />
        <Field draft={draft} path={["trader", "maxStock"]} label="Most stock" />
        <Field draft={draft} path={["trader", "price"]} label="Price of a fragment" />
        <Field draft={draft} path={["trader", "currency"]} suggestions={ITEM_LIST} />
      </div>
      <ItemList />
    </section>
  );
}

function Columns({ names }: { names: string[] }) {
  return (
    <thead>
      <tr>
        {names.map((name) => (
          <th key={name}>{name}</th>
        ))}
      </tr>
    </thead>
  );
}

function Groups({ draft }: { draft: Draft }) {
  const groups = keysAt(draft, "groups");
  return (
    <section class="card">
      <h2>Groups</h2>
      <table class="editable">
        <Columns names={["Group", ...RULE_COLUMNS]} />
        <tbody>
          {groups.map((group) => (
            <tr key={group}>
              <th scope="row">
                {group} <Faults causes={draft.faultsAt(["groups", group], false)} />
              </th>
              <Rule draft={draft} path={["groups", group]} name={`Group ${group}`} />
            </tr>
          ))}
        </tbody>
      </table>
      <AddKey
        label="Name a new group"
        taken={groups}
        add={(group) => draft.set(["groups", group], draft.get(["groups", groups[0] ?? ""]) ?? {})}
      />
    </section>
  );
}

function Companions({ draft }: { draft: Draft }) {
  const query = useSignal("");
  const [groups, listed] = [keysAt(draft, "groups"), keysAt(draft, "companions")];
  const nameOf = (key: string) => speciesOf(`companion/${key}`)?.name ?? words(key);
  const groupOf = (key: string) => String(draft.get(["companions", key, "group"]));
  const found = listed.filter((key) =>
    `${nameOf(key)} ${groupOf(key)}`.toLowerCase().includes(query.value.toLowerCase()),
  );
  const all = catalog.value?.species.flatMap(({ id, kind }) => (kind === "companion" ? id.split("/").slice(1) : []));
  return (
    <section class="card">
      <div class="row">
        <h2 class="grow">
          Companions <span class="help">An empty field follows the group</span>
        </h2>
        <input
          type="search"
          aria-label="Find a companion"
          placeholder="Name or group"
          onInput={({ currentTarget }) => (query.value = currentTarget.value)}
        />
      </div>
      <div class="scrolling">
        <table class="editable">
          <Columns names={["Companion", "Group", ...RULE_COLUMNS]} />
          <tbody>
            {found.map((key) => (
              <tr key={key}>
                <th scope="row">
                  {nameOf(key)} <Faults causes={draft.faultsAt(["companions", key], false)} />
                </th>
                <td>
                  <Field
                    bare
                    draft={draft}
                    path={["companions", key, "group"]}
                    label={`${nameOf(key)}: group`}
                    choices={groups}
                  />
                </td>
                <Rule
                  draft={draft}
                  path={["companions", key]}
                  name={nameOf(key)}
                  group={draft.get(["groups", groupOf(key)]) as Values}
                />
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <AddKey
        label="List another companion"
        names={all}
        taken={listed}
        add={(key) => draft.set(["companions", key], { group: groups[0] })}
      />
    </section>
  );
}

function Rule({ draft, path, name, group }: { draft: Draft; path: FieldPath; name: string; group?: Values }) {
  const { required, chance, traderOnly } = { ...group, ...(draft.get(path) as Values) };
  const kills = Number(required) / Number(chance);
  const cell = (key: string, label: string) => (
    <td>
      <Field
        bare
        draft={draft}
        path={[...path, key]}
        label={`${name}: ${label}`}
        fallback={group?.[key]}
        percent={key === "chance"}
      />
    </td>
  );
  return (
    <>
      {cell("required", "fragments needed")}
      {cell("chance", "drop chance")}
      {cell("traderOnly", "trader only")}
      <td class="quiet">{traderOnly || !Number.isFinite(kills) ? "never drops" : `about ${formatNumber(kills)}`}</td>
      <td>
        <Action class="plain small" label={`Remove ${name}`} run={() => draft.set(path, undefined)}>
          Remove
        </Action>
      </td>
    </>
  );
}
