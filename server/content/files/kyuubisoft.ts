// KyuubiSoft Pets' own config.json and species files, put into our keys. A key of theirs that we lack is a warning.
import { PET_KINDS } from "../../../shared/rules/kinds.ts";
import { type Fault, type Place, quote } from "../fault.ts";
import { booleanIn, numberIn } from "./spelling.ts";
import { type Field, fieldOf, fieldsOf, type MapNode, mergeTrees, nodeAt, scalarNode, type TreeNode } from "./tree.ts";

export const CONFIG_KEYS = [
  "enabled",
  "pickupTickIntervalMs",
  "followTickIntervalMs",
  "autoSaveIntervalSeconds",
  "petDespawnOnDisconnect",
];
export const SPECIES_KEYS = [
  "id",
  "entityTypeId",
  "modelScale",
  "followDistance",
  "followSpeed",
  "combatStats",
  "mountConfig",
];

const NO_EFFECT = "has no effect here";
const RENAMED = new Map([
  ["entitytypeid", "entityType"],
  ["modelscale", "defaultScale"],
  ["followspeed", "speed"],
  ["leashdistance", "leashRange"],
]);
/** A kind that has no use for one of these may give it as 0. */
const ZERO_IF_UNUSED = /^(pickupRadius|followSpeed|followDistance|maxLevel|baseXpPerLevel|xpScaleFactor)$/i;

export function fromKyuubiConfig(file: MapNode, faults: Fault[]): MapNode {
  if (!CONFIG_KEYS.some((key) => fieldOf(file, key))) return file;
  const master = fieldOf(file, "enabled");
  const isOn = master && booleanIn(master.node);
  const fields = file.fields.filter((field) => isOn === undefined || field !== master);
  const rest = asForeign({ ...file, fields: fields.map((field) => withOurHudPosition(field, faults)) });
  if (!master || isOn !== false) return rest;
  const { place } = master;
  const off: MapNode = { ...file, fields: PET_KINDS.map((key) => ({ key, place, node: scalarNode(false, place) })) };
  return mergeTrees(rest, { ...file, fields: [{ key: "modules", place, node: off }] }) as MapNode;
}

function withOurHudPosition(field: Field, faults: Fault[]): Field {
  const { key, node } = field;
  const side = /^hudPosition$/i.test(key) && node.kind === "scalar" && /^middle.?(left|right)$/i.exec(node.text)?.[1];
  if (!side) return field;
  faults.push({
    ...node.place,
    cause: `The HUD has no middle position here, so it is at the top ${side}.`,
    isWarning: true,
  });
  return { ...field, node: scalarNode(`top_${side}`, node.place) };
}

/** Undefined for a file with none of their keys. `id` is the one that its path gives it. */
export function fromKyuubiSpecies(file: MapNode, id: string, faults: Fault[]): MapNode | undefined {
  // A pet keyed by the code "Id" holds keys.
  const isTheirs = (key: string) => fieldOf(file, key) && (key !== "id" || nodeAt(file, [key])?.kind === "scalar");
  if (!SPECIES_KEYS.some(isTheirs)) return undefined;
  const [kind = "", name = ""] = id.split("/");
  const warn = (place: Place, cause: string) => void faults.push({ ...place, cause, isWarning: true });
  const fields = new Map<string, Field>();
  for (const written of asForeign(file).fields) {
    for (const field of translate(written, { kind, name, faults, warn })) {
      // The console's editor writes our keys beside theirs.
      const ours = field.key === written.key ? undefined : fieldOf(file, field.key);
      if (!ours || ours.place === field.place) fields.set(field.key.toLowerCase(), field);
      else warn(field.place, `This ${NO_EFFECT}, because the file gives ${ours.key} as well.`);
    }
  }
  return { ...file, fields: [...fields.values()] };
}

interface Translating {
  kind: string;
  name: string;
  faults: Fault[];
  warn(place: Place, cause: string): void;
}

function translate(field: Field, within: Translating): Field[] {
  const { node, place } = field;
  const { kind, name, faults, warn } = within;
  const key = field.key.toLowerCase();
  const text = node.kind === "scalar" ? node.text.trim().toLowerCase() : "";
  const number = numberIn(node);
  const as = (ours: string, value?: number | boolean): Field[] => [
    { ...field, key: ours, node: value === undefined ? node : scalarNode(value, node.place) },
  ];
  if (node.kind === "scalar" && node.value === null) return [field];
  if (number === 0 && kind !== "collector" && ZERO_IF_UNUSED.test(key)) return [];
  switch (key) {
    case "id":
      if (text !== name) warn(node.place, `The file's name is the id, so this species is ${kind}/${name}.`);
      return [];
    case "combatstats":
    case "mountconfig":
      if (node.kind !== "map") faults.push({ ...node.place, cause: `${field.key} must be keys and values in { }.` });
      return fieldsOf(node).flatMap((inner) =>
        key === "mountconfig" && /^speed$/i.test(inner.key) ? { ...inner, key: "rideSpeed" } : translate(inner, within),
      );
    case "followdistance": {
      if (number === undefined) return as("followOffset");
      const least = kind === "combat" ? 3 : 2;
      if (number < least) warn(node.place, `A pet of this kind keeps at least ${least} blocks from its owner.`);
      return as("followOffset", Math.max(0, number - least));
    }
    case "attackspeed":
      if (number !== undefined && number > 0) return as("attackCooldownSeconds", 1 / number);
      faults.push({ ...node.place, cause: `attackSpeed is in attacks a second, above 0, not ${quote(text)}.` });
      return [];
    case "mounttype":
      if (text === "fly") return as("flies", true);
      if (text !== "walk") warn(place, `A mountType of ${quote(text)} ${NO_EFFECT}, so this mount walks.`);
      return [];
    default:
      return /^(egg|rune|horn|summon)itemid$/.test(key) ? as("itemId") : as(RENAMED.get(key) ?? field.key);
  }
}

export function asForeign<T extends TreeNode>(node: T): T {
  if (node.kind !== "map") return node;
  return {
    ...node,
    fields: node.fields.map((field) => ({ ...field, node: asForeign(field.node), ifUnknown: NO_EFFECT })),
  };
}
