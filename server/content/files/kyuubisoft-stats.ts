// KyuubiSoft Pets' stat-pool.json, put into our keys. A pool of theirs is known by its shape, whatever its key.
import { PET_KINDS } from "../../../shared/rules/kinds.ts";
import { STAT_TYPES } from "../../../shared/rules/powers.ts";
import { asForeign } from "./kyuubisoft.ts";
import { type Field, fieldOf, fieldsOf, type MapNode, mergeTrees, scalarNode, type TreeNode, textAt } from "./tree.ts";

const RENAMED = new Map([
  ["qualitymin", "minQuality"],
  ["qualitymax", "maxQuality"],
]);

export function fromKyuubiStatPool(file: MapNode): MapNode {
  const pools = file.fields.filter(({ node }) => statsIn(node).some((stat) => fieldOf(stat.node, "minBase")));
  const rules = fieldsOf(fieldOf(file, "rarityRules")?.node).flatMap(({ node }) => fieldsOf(node));
  if (pools.length === 0 && !rules.some(({ key }) => RENAMED.has(key.toLowerCase()))) return file;
  let ours: TreeNode = renamed({ ...file, fields: file.fields.filter((field) => !pools.includes(field)) });
  for (const pool of pools) {
    const under = (key: string, node: TreeNode): MapNode => ({ ...file, fields: [{ key, place: pool.place, node }] });
    const kind = PET_KINDS.find((each) => pool.key.toLowerCase().includes(each)) ?? "collector";
    const stats = statsIn(pool.node);
    // Their file has the whole pool, so a stat that it leaves out is not rolled.
    const absent = STAT_TYPES.filter((type) => !stats.some(({ key }) => key.toLowerCase() === type));
    const nulls = absent.map((key) => ({ key, place: pool.place, node: scalarNode(null, pool.place) }));
    ours = mergeTrees(ours, under("pools", under(kind, { ...file, fields: [...stats, ...nulls] })));
  }
  return asForeign(ours as MapNode);
}

function statsIn(pool: TreeNode): Field[] {
  const listed = pool.kind === "list" ? pool.items.map((node) => ({ key: "", place: node.place, node })) : [];
  return [...listed, ...fieldsOf(pool)].map(({ key, place, node }) => ({
    key: textAt(node, ["type"]) ?? key,
    place,
    node: node.kind === "map" ? { ...node, fields: node.fields.filter((field) => !/^type$/i.test(field.key)) } : node,
  }));
}

function renamed(node: TreeNode): TreeNode {
  if (node.kind !== "map") return node;
  const fields = node.fields.map(({ key, place, node }) => ({
    key: RENAMED.get(key.toLowerCase()) ?? key,
    place,
    node: renamed(node),
  }));
  return { ...node, fields };
}
