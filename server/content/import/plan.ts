// What an import would do, worked out before anything is written.
import type { z } from "zod";
import type { Fault } from "../fault.ts";
import type { MapNode, TreeNode } from "../files/tree.ts";
import { conform, type Scope } from "../resolve/conform.ts";
import { validate } from "../resolve/validate.ts";

export type Values = Record<string, unknown>;

export interface ImportPlan {
  format: "Pets+" | "SP Pets" | "MoPets" | "KyuubiSoft Pets";
  /** By path in the data folder, with no extension. */
  files: Map<string, Values>;
  /** For a file that loads as it is: the path in the data folder to copy it to, with no extension. */
  copyTo?: string;
  /** What was left behind or had to change, each at its place in the imported file. */
  notes: Fault[];
}

/** The values of `map` that `schema` accepts, in our spelling. Each of the others adds to the scope's faults. */
export function acceptedValues(id: string, map: MapNode, schema: z.ZodObject, scope: Scope): Values {
  const refusals = (node: TreeNode) => {
    const faults: Fault[] = [];
    validate({ id, place: node.place, node }, schema, { ...scope, faults });
    return faults;
  };
  // Each value is tried alone, inside the keys that lead to it, so that one bad perk does not cost a whole pet.
  const sift = (node: TreeNode, alone: (part: TreeNode) => TreeNode): TreeNode[] => {
    const faults = refusals(alone(hollow(node)));
    scope.faults.push(...faults);
    if (faults.length > 0) return [];
    if (node.kind === "scalar") return [node];
    if (node.kind === "list") {
      return [
        { ...node, items: node.items.flatMap((item) => sift(item, (part) => alone({ ...node, items: [part] }))) },
      ];
    }
    const fields = node.fields.flatMap((field) => {
      const kept = sift(field.node, (part) => alone({ ...node, fields: [{ ...field, node: part }] }));
      return kept.map((part) => ({ ...field, node: part }));
    });
    return [{ ...node, fields }];
  };
  const [accepted = hollow(map)] = sift(map, (part) => part);
  return conform(accepted, schema, scope) as Values;
}

function hollow(node: TreeNode): TreeNode {
  if (node.kind === "map") return { ...node, fields: [] };
  return node.kind === "list" ? { ...node, items: [] } : node;
}
