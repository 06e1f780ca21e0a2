// Shipped content that came after the first release gives way to files that were written without knowing of it.
import type { Fault, Place } from "./fault.ts";
import { DEFAULTS_FOLDER } from "./files/folder.ts";
import type { Draft, Layer } from "./files/layer.ts";
import { SECTIONS, SETTINGS, type Section } from "./files/layout.ts";
import type { Path, TreeNode } from "./files/tree.ts";
import { FIRST_ENTRIES } from "./first-release.ts";
import { formerItemIdsOf, itemIdOf } from "./resolve/scope.ts";

/** Whether an older folder may have used this shipped id for something of its own. */
export function isLaterEntry(section: Section, id: string): boolean {
  return FIRST_ENTRIES[section]?.ids.has(id.toLowerCase()) === false;
}

/**
 * The shipped layer less the later entries whose id, or whose item's id, these layers use for an entry of their own.
 * `faultsOf` resolves a layer, to find what named those entries.
 */
export function withoutTaken(shipped: Layer, over: Layer[], faultsOf: (layer: Layer) => Fault[]) {
  const taken = new Map<string, Draft>();
  // Of two layers that have an entry, the lower one says whether it is the shipped one.
  const seen = new Set<string>();
  for (const { drafts } of over) {
    for (const section of SECTIONS) {
      for (const [id, draft] of drafts[section]) {
        const isShipped = shipped.drafts[section].has(id) && (draft.isShipped || !isLaterEntry(section, id));
        const names = draft.isShipped && section === "items" ? [] : namesOf(section, draft, shipped);
        if (!seen.has(`${section} ${id}`)) for (const name of names.slice(isShipped ? 1 : 0)) taken.set(name, draft);
        seen.add(`${section} ${id}`);
      }
    }
  }
  const warnings: Fault[] = [];
  let layer = shipped;
  for (const section of SECTIONS) {
    for (const [id, draft] of shipped.drafts[section]) {
      if (!isLaterEntry(section, id)) continue;
      const rivals = namesOf(section, draft, shipped).flatMap((name) => taken.get(name) ?? []);
      const own = rivals.find((rival) => !(rival.isShipped && rival.id.toLowerCase() === id));
      if (!own) continue;
      layer = without(layer, section, id, []);
      const advice = 'Say "shipped: true" here to change that one instead, or "shipped: false" to keep yours.';
      const cause = `This is taken for your own, so the shipped ${draft.id} is left out. ${advice}`;
      if (own.isShipped === undefined) warnings.push({ ...own.place, cause, isWarning: true });
    }
  }
  for (let next = layer === shipped ? undefined : layer; next; next = withoutFaulty(layer, faultsOf(layer), true)) {
    layer = next;
  }
  return { layer, warnings };
}

/** An entry's own id, then those of its items. */
function namesOf(section: Section, draft: Draft, shipped: Layer): string[] {
  const items = section === "pet-types" ? [itemIdOf(draft), ...formerItemIdsOf(draft, shipped)] : [];
  return [`${section} ${draft.id}`, ...items.map((id) => `items ${id}`)].map((name) => name.toLowerCase());
}

/**
 * The shipped layer less the part that the first of these faults is in. Undefined unless all of them are in later
 * parts of shipped files, which with `areLater` is known already.
 */
export function withoutFaulty(shipped: Layer, faults: Fault[], areLater = false): Layer | undefined {
  const parts = faults.filter(({ isWarning }) => !isWarning).map((fault) => partAt(shipped, fault, areLater));
  const [first] = parts;
  return first && parts.every(Boolean) ? without(shipped, first.section, first.id, first.path) : undefined;
}

function partAt(shipped: Layer, place: Place, isLater: boolean) {
  if (!place.file.startsWith(DEFAULTS_FOLDER)) return undefined;
  const entries = SECTIONS.flatMap((section) =>
    [...shipped.drafts[section]].map(([id, draft]) => ({ section, id, node: draft.node, place: draft.place })),
  );
  const entry = entries.findLast((each) => each.place.file === place.file && !isAfter(each.place, place));
  if (!entry) return undefined;
  const { section, id } = entry;
  const path = pathTo(entry.node, place);
  const isFirstKey = path.length === 0 || FIRST_ENTRIES[section]?.keys.has(String(path[0]));
  if (!isLater && FIRST_ENTRIES[section]?.ids.has(id) && isFirstKey) return undefined;
  // A recipe, an evolution or a rule of breeding goes whole: without one of its costs it would be cheaper.
  const inList = path.findLastIndex((step) => typeof step === "number") + 1;
  const isSettings = SETTINGS.some((each) => each === section);
  const depth = section === "recipes" ? 0 : isSettings ? path.length : inList || 1;
  return { section, id, path: path.slice(0, depth) };
}

function isAfter(a: Place, b: Place): boolean {
  return (a.line - b.line || a.column - b.column) > 0;
}

function pathTo(node: TreeNode, place: Place): Path {
  if (node.kind === "scalar") return [];
  const children =
    node.kind === "map" ? node.fields : node.items.map((item, key) => ({ key, place: item.place, node: item }));
  const child = children.findLast((each) => !isAfter(each.place, place));
  return child ? [child.key, ...pathTo(child.node, place)] : [];
}

function without(layer: Layer, section: Section, id: string, path: Path): Layer {
  const drafts = new Map(layer.drafts[section]);
  const draft = drafts.get(id);
  if (draft && path.length > 0) drafts.set(id, { ...draft, node: pruned(draft.node, path) });
  else drafts.delete(id);
  return { ...layer, drafts: { ...layer.drafts, [section]: drafts } };
}

function pruned(node: TreeNode, [step, ...rest]: Path): TreeNode {
  const left = (key: PropertyKey, child: TreeNode) =>
    key !== step ? [child] : rest.length > 0 ? [pruned(child, rest)] : [];
  if (node.kind === "list") return { ...node, items: node.items.flatMap((item, index) => left(index, item)) };
  if (node.kind === "scalar") return node;
  return {
    ...node,
    fields: node.fields.flatMap((field) => left(field.key, field.node).map((node) => ({ ...field, node }))),
  };
}
