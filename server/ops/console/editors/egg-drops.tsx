import type { FieldPath } from "../../../../shared/protocol/editing.ts";
import { catalog } from "../api.ts";
import { plural, words } from "../format.ts";
import { Action, Faults, Heading } from "../parts/controls.tsx";
import { type Choice, Picker } from "../parts/picker.tsx";
import { Swatch } from "../parts/portrait.tsx";
import { linkTo } from "../route.ts";
import type { Draft } from "./draft.ts";
import { Editing } from "./editing.tsx";
import { Field } from "./fields.tsx";
import { ITEM_LIST, ItemList } from "./items.tsx";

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
    <>
      <Heading title="Egg drops" lead="The loot tables, and with them where eggs, runes and horns come from." />
      <Editing editor="loot">
        {(drafts) => {
          const open = drafts.find(({ id }) => id === subject) ?? drafts[0];
          return (
            <div class="split">
              <Picker page="drops" prompt="Find by table, mob or pet" choices={drafts.map(choiceOf)} open={open?.id} />
              {open && <Table key={open.id} draft={open} />}
              <ItemList />
            </div>
          );
        }}
      </Editing>
    </>
  );
}

function choiceOf(draft: Draft): Choice {
  const eggs = eggsIn(draft.get(ROOT) as Container);
  const note = draft.isChanged ? "unsaved" : eggs.length > 0 ? plural(eggs.length, "pet") : "";
  return { id: draft.id, title: words(draft.id), note, keywords: [draft.id, eggs, draft.entry.value.usedBy].join() };
}

function Table({ draft }: { draft: Draft }) {
  const { usedBy = [] } = draft.entry.value;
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
        <td style={{ paddingLeft: `${0.5 + depth * 1.25}rem` }}>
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
              Remove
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
