// One folder's worth of files, parsed and sorted into entries.

import { join } from "node:path";
import type { Language } from "../../../shared/protocol/languages.ts";
import type { PetKind } from "../../../shared/rules/kinds.ts";
import { type Fault, type Place, quote, startOf } from "../fault.ts";
import { decodeText } from "./decode.ts";
import { translateConfig, translateSpecies } from "./dialects.ts";
import type { SavedFiles } from "./folder.ts";
import { fromKyuubiConfig, fromKyuubiSpecies } from "./kyuubisoft.ts";
import { fromKyuubiStatPool } from "./kyuubisoft-stats.ts";
import { roleOf, SECTIONS, SETTINGS, type Section } from "./layout.ts";
import { parseFile } from "./parse.ts";
import { codedDraft, codedEntries } from "./pet-codes.ts";
import { booleanIn } from "./spelling.ts";
import { type Field, fieldOf, type MapNode, mergeTrees, nodeAt, type TreeNode } from "./tree.ts";

export interface Draft {
  id: string;
  place: Place;
  node: TreeNode;
  /** Its `shipped` key: whether it means the shipped entry of its id, where that is in doubt. */
  isShipped?: boolean;
}

export interface Layer {
  /** By id in lower case. */
  drafts: Record<Section, Map<string, Draft>>;
  /** In lower case, every word and name of the files that could not be parsed: ids that may yet turn out to exist. */
  unread: Set<string>;
  /** Of a data folder only: the shipped catalogues are not read into a layer. */
  messages: (Field & { language: Language })[];
}

function emptyLayer(): Layer {
  const drafts = Object.fromEntries(SECTIONS.map((section) => [section, new Map()])) as Layer["drafts"];
  return { drafts, unread: new Set(), messages: [] };
}

/** `root` is only for naming files in faults. */
export function readLayer(root: string, files: SavedFiles, faults: Fault[]): Layer {
  const layer = emptyLayer();
  for (const [path, saved] of files) {
    const file = join(root, path);
    const role = roleOf(path);
    if (!role) continue;
    if ("mistake" in role) {
      const text = role.unlessCoded && decodeText(file, saved);
      const node = typeof text === "string" ? parseFile(file, text, faults) : undefined;
      const isCoded = node && role.unlessCoded && addCodedPets(layer, node, role.unlessCoded, faults);
      if (!isCoded) faults.push({ ...startOf(file), cause: role.mistake });
      continue;
    }
    const text = decodeText(file, saved);
    if (typeof text !== "string") faults.push(text);
    let node = typeof text === "string" ? parseFile(file, text, faults) : undefined;
    if ("language" in role) {
      for (const field of node?.fields ?? []) layer.messages.push({ ...field, language: role.language });
      continue;
    }
    if (!node) {
      const isSettings = SETTINGS.some((section) => section === role.section);
      const words = role.id && !isSettings ? role.id : typeof text === "string" ? text : "";
      for (const word of words.toLowerCase().match(/[\w/]+/g) ?? []) layer.unread.add(word);
      continue;
    }
    if (role.section === "pet-types") {
      const theirs = fromKyuubiSpecies(node, role.id ?? "", faults);
      if (!theirs && addCodedPets(layer, node, role.id?.split("/")[0] as PetKind, faults)) continue;
      node = translateSpecies(theirs ?? node, faults);
    }
    if (role.section === "config") node = translateConfig(fromKyuubiConfig(node, faults), faults);
    if (role.section === "stat-pool") node = fromKyuubiStatPool(node);
    const drafts = role.id
      ? [{ id: role.id, place: startOf(file), node }]
      : node.fields.map(({ key, place, node }) => ({
          id: role.section === "mobs" ? key.toLowerCase() : key,
          place,
          node,
        }));
    for (const draft of drafts) addDraft(layer, role.section, draft, faults);
  }
  return layer;
}

/** False for a file that is one species. */
function addCodedPets(layer: Layer, file: MapNode, kind: PetKind, faults: Fault[]): boolean {
  const entries = codedEntries(file, faults);
  for (const entry of entries ?? []) {
    const coded = codedDraft(entry, kind, faults);
    if (coded) addDraft(layer, coded.section, coded.draft, faults);
  }
  return entries !== undefined;
}

function withShippedKey(draft: Draft, faults: Fault[]): Draft {
  const { node } = draft;
  const field = fieldOf(node, "shipped");
  if (!field || node.kind !== "map") return draft;
  const isShipped = booleanIn(field.node);
  if (isShipped === undefined) faults.push({ ...field.node.place, cause: "shipped must be true or false." });
  return { ...draft, isShipped, node: { ...node, fields: node.fields.filter((each) => each !== field) } };
}

function addDraft(layer: Layer, section: Section, written: Draft, faults: Fault[]): void {
  const drafts = layer.drafts[section];
  const draft = SETTINGS.some((each) => each === section) ? written : withShippedKey(written, faults);
  const first = drafts.get(draft.id.toLowerCase())?.place;
  const id = quote(draft.id);
  if (first) faults.push({ ...draft.place, cause: `${id} is already defined at ${first.file}:${first.line}.` });
  else drafts.set(draft.id.toLowerCase(), draft);
}

export function mergeLayers(shipped: Layer, own: Layer): Layer {
  const merged = { ...emptyLayer(), unread: own.unread, messages: own.messages };
  for (const section of SECTIONS) {
    const drafts = new Map(shipped.drafts[section]);
    for (const [key, draft] of own.drafts[section]) {
      // A container that states its own type is a whole one: the shipped one's children would not fit it.
      const isWhole = section === "loot-tables" && nodeAt(draft.node, ["Container", "Type"]) !== undefined;
      const base = isWhole ? undefined : drafts.get(key);
      drafts.set(key, base ? { id: base.id, place: draft.place, node: mergeTrees(base.node, draft.node) } : draft);
    }
    merged.drafts[section] = drafts;
  }
  return merged;
}
