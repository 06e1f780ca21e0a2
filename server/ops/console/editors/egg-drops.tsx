import type { FieldPath } from "../../../../shared/protocol/editing.ts";
import { ok } from "../../../../shared/protocol/results.ts";
import { catalog } from "../api.ts";
import { plural, words } from "../format.ts";
import { Action, Faults, Heading, Labelled } from "../parts/controls.tsx";
import { ask } from "../parts/dialog.tsx";
import { type Choice, NotFound, opened, Picker } from "../parts/picker.tsx";
import { Swatch } from "../parts/portrait.tsx";
import { linkTo } from "../route.ts";
import { addDraft, type Draft } from "./draft.ts";
import { Editing } from "./editing.tsx";
import { Field } from "./fields.tsx";
import { ITEM_LIST, ItemList } from "./items.tsx";
import type { Schema } from "./schema.ts";

/** As it is in the form, where a number may be half typed. */
interface Container {
  Type?: string;
  Weight?: unknown;
  Item?: { ItemId?: string };
  Containers?: Container[];
}

const ROOT = ["Container"];
const TITLES: Record<string, string> = {
  Multiple: "Each of these rolls alone",
  Choice: "One of these",
  Empty: "Nothing",
};

function speciesIn({ Item }: Container) {
  return catalog.value?.species.find(({ itemId }) => itemId.toLowerCase() === Item?.ItemId?.toLowerCase());
}

function eggsIn(container: Container = {}): string[] {
  const own = speciesIn(container);
  return [...(own ? [own.name] : []), ...(container.Containers ?? []).flatMap(eggsIn)];
}

export function EggDrops({ subject }: { subject: string }) {
  return (
    <Editing editor="loot">
      {(drafts, schema) => {
        const open = opened(drafts, subject);
        return (
          <>
            <Heading title="Egg drops" lead="The loot tables, and with them where eggs, runes and horns come from.">
              <Action run={() => askForOwnTable(drafts, schema)}>Give a mob its own table…</Action>
            </Heading>
            <div class="split narrow">
              <Picker page="drops" prompt="Table, mob or pet" choices={drafts.map(choiceOf)} open={open?.id} />
              {open ? <Table key={open.id} draft={open} /> : <NotFound what="loot table" name={subject} />}
              <ItemList />
            </div>
          </>
        );
      }}
    </Editing>
  );
}

function askForOwnTable(drafts: Draft[], schema: Schema): Promise<void> {
  const tableOf = (mob: string) =>
    drafts.find((draft) => draft.mob === mob) ?? drafts.find(({ entry }) => entry.value.mobs?.includes(mob));
  return ask({
    title: "Give a mob its own table",
    body: (
      <Labelled label="Mob" help="The table starts as a copy of what the mob drops, and no other mob rolls it">
        {(ids) => (
          <select {...ids} name="mob" required>
            <option value="">Choose…</option>
            {catalog.value?.mobs
              .toSorted((a, b) => a.name.localeCompare(b.name))
              .map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
          </select>
        )}
      </Labelled>
    ),
    confirm: {
      label: "Start editing",
      async run({ mob = "" }) {
        const shared = tableOf(mob);
        if (shared && (shared.isNew || shared.entry.value.usedBy?.length === 1)) {
          location.assign(linkTo("drops", shared.id));
          return ok(`Nothing else rolls ${shared.id}, so it is this mob's own already.`);
        }
        // A table that is named after a mob may be rolled by others, as the zombie's is.
        let id = mob.replace(/^_+/, "").slice(0, 38);
        while (drafts.some((draft) => draft.id === id)) id += "_only";
        const draft = addDraft("loot", schema, id);
        draft.mob = mob;
        const copy = shared?.entry.value.values.Container as Container | undefined;
        draft.set(
          ROOT,
          copy?.Type === "Multiple" ? copy : { Type: "Multiple", Containers: copy ? [{ ...copy, Weight: 100 }] : [] },
        );
        location.assign(linkTo("drops", id));
        return ok(`${id} will exist once you save it.`);
      },
    },
  });
}

function choiceOf(draft: Draft): Choice {
  const eggs = eggsIn(draft.get(ROOT) as Container);
  const note = draft.isChanged ? "unsaved" : eggs.length > 0 ? plural(eggs.length, "pet") : "";
  return { id: draft.id, title: words(draft.id), note, keywords: [draft.id, eggs, draft.entry.value.usedBy].join() };
}

function Table({ draft }: { draft: Draft }) {
  const { usedBy = catalog.value?.mobs.flatMap(({ id, name }) => (id === draft.mob ? name : [])) ?? [] } =
    draft.entry.value;
  return (
    <section class="card">
      <h2>{words(draft.id)}</h2>
      <p class="quiet">{usedBy.length > 0 ? `Rolled by: ${usedBy.join(", ")}` : "Nothing rolls this table."}</p>
      <table class="editable loot">
        <thead>
          <tr>
            <th>Item</th>
            <th title="A percent where each rolls alone; a share of the total where one is chosen">Weight</th>
            <th>Least</th>
            <th>Most</th>
            <th>Chance</th>
            <th />
          </tr>
        </thead>
        <tbody>
          <Rows draft={draft} path={ROOT} chance={1} />
        </tbody>
      </table>
    </section>
  );
}

/** `chance` is that of reaching this container in one roll of the table. */
function Rows({ draft, path, chance }: { draft: Draft; path: FieldPath; chance: number }) {
  const container = (draft.get(path) ?? {}) as Container;
  const { Type = "", Item, Containers: children = [] } = container;
  const depth = (path.length - 1) / 2;
  const name = Type === "Single" ? Item?.ItemId || "New item" : (TITLES[Type] ?? Type);
  const weightOf = ({ Weight = 100 }: Container) => Number(Weight);
  const total = Type === "Choice" ? children.reduce((sum, child) => sum + weightOf(child), 0) : 100;
  const species = speciesIn(container);
  const add = () =>
    draft.set(
      [...path, "Containers"],
      [...children, { Type: "Single", Weight: Type === "Choice" ? 100 : 1, Item: {} }],
    );
  const field = (label: string, keys: string[], rest?: { suggestions?: string; fallback?: unknown }) => (
    <Field bare draft={draft} path={[...path, ...keys]} label={`${name}: ${label}`} {...rest} />
  );
  return (
    <>
      <tr class={species ? "egg" : ""}>
        <td style={{ paddingLeft: `${0.5 + depth * 0.8}rem` }}>
          <div class="row">
            {Type === "Single" ? field("item", ["Item", "ItemId"], { suggestions: ITEM_LIST }) : <b>{name}</b>}
            {species && (
              <a class="nowrap" href={linkTo("species", species.id)}>
                <Swatch color={species.look.colors[0]} /> {species.name}
              </a>
            )}
            {(Type === "Choice" || Type === "Multiple") && (
              <Action class="small" run={add}>
                Add an item
              </Action>
            )}
          </div>
          <Faults causes={[...draft.faultsAt(path, false), ...draft.faultsAt([...path, "Item"], false)]} />
        </td>
        <td>{depth > 0 && field("weight", ["Weight"])}</td>
        <td>{Item && field("least", ["Item", "QuantityMin"])}</td>
        <td>
          {Item &&
            field("most", ["Item", "QuantityMax"], { fallback: draft.get([...path, "Item", "QuantityMin"]) ?? 1 })}
        </td>
        <td class="nowrap">{depth > 0 && Number.isFinite(chance) && `${Number((chance * 100).toPrecision(3))}%`}</td>
        <td>
          {depth > 0 && (
            <Action class="plain small" label={`Remove ${name}`} run={() => draft.set(path, undefined)}>
              ×
            </Action>
          )}
        </td>
      </tr>
      {children.map((child, index) => (
        <Rows
          key={index}
          draft={draft}
          path={[...path, "Containers", index]}
          chance={(chance * weightOf(child)) / total}
        />
      ))}
    </>
  );
}
