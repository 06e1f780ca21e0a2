// Which pet system a file comes from. One key proves nothing: half of them keep their pets under `Pets`.
import { basename, dirname, extname } from "node:path";
import { PET_KINDS } from "../../../shared/rules/kinds.ts";
import type { Content } from "../content.ts";
import { type Fault, startOf } from "../fault.ts";
import { translateConfig } from "../files/dialects.ts";
import * as kyuubisoft from "../files/kyuubisoft.ts";
import { fieldOf, fieldsOf, type MapNode, nodeAt, type TreeNode, textAt } from "../files/tree.ts";
import type { Scope } from "../resolve/conform.ts";
import { configSchema } from "../schemas/config.ts";
import { petsPlusKeys, planPetsPlus } from "./pets-plus.ts";
import { acceptedValues, type ImportPlan } from "./plan.ts";
import { planSpPets, spPetsKeys } from "./sp-pets.ts";

interface Readable {
  plan(root: MapNode, content: Content, scope: Scope): ImportPlan | Fault;
}

/** `keys` gives those of the format's keys that a file has. `unread` says what a file that we cannot read is. */
type Format = { keys(root: MapNode): string[] } & (Readable | { unread: string });

const LEAST_KEYS = 2;
const READ = "Menagerie imports the files of Pets+, SP Pets and KyuubiSoft Pets, and MoPets' pets.";

const MOPETS_PET = [
  ...["item-info", "item-info.material", "item-info.name", "item-info.lore", "booster-identifier"],
  ...["upgrades.max-level", "upgrades.cost-per-level", "upgrades.message", "actions.default", "actions.boosters"],
];
const MOPETS_CONFIG = ["multiple-pets", "exp-events", "actions-events", "check-items-interval", "conflicts"];
const ECOPETS = [
  ...["level-xp-requirements", "xp-requirements", "xp-formula", "xp-gain-methods", "level-placeholders"],
  ...["effects-description", "rewards-description", "level-up-messages", "entity-texture", "spawn-egg"],
  ...["level-gui", "pet-entity", "gui.pet-info", "discover-recipes"],
];
const MYPET = ["MyPet", "MyPet.Pets", "MyPet.Leash", "MyPet.LevelSystem", "MyPet.Skill", "MobTypes", "Skills"];
const KYUUBISOFT_SHARED = ["modules", "maxPetsPerPlayer", "petTeleportDistance", "xpSources", "defaultFilterMode"];

const FORMATS: Format[] = [
  { keys: petsPlusKeys, plan: planPetsPlus },
  { keys: spPetsKeys, plan: planSpPets },
  { keys: moPetsKeys, plan: (root) => copy("MoPets", "companion", stemOf(root)) },
  { keys: (root) => found([root], [...kyuubisoft.CONFIG_KEYS, ...KYUUBISOFT_SHARED]), plan: planKyuubiConfig },
  { keys: (root) => found([root], [...kyuubisoft.SPECIES_KEYS, "pickupRadius"]), plan: planKyuubiSpecies },
  {
    keys: (root) => found([root], ["maxSameType", "rarityRules"]),
    plan: () => ({ format: "KyuubiSoft Pets", files: new Map(), copyTo: "stat-pool", notes: [] }),
  },
  { keys: (root) => found([nodeAt(root, ["Config"])], MOPETS_CONFIG), unread: "MoPets' config.yml" },
  { keys: (root) => found([root, ...childrenOf(nodeAt(root, ["pets"]))], ECOPETS), unread: "a file of EcoPets" },
  { keys: (root) => found([root], MYPET), unread: "a file of MyPet" },
];

/** The format of which the file has the most keys, or why it cannot be imported. */
export function formatOf(root: MapNode): Readable | Fault {
  const scored = FORMATS.map((format) => ({ format, count: format.keys(root).length }));
  const best = scored.filter(({ count }) => count >= LEAST_KEYS).sort((a, b) => b.count - a.count)[0]?.format;
  if (best && "plan" in best) return best;
  const what = best
    ? `This is ${best.unread}, which Menagerie does not read.`
    : `This is neither a Pets+ config.json nor any other file that Menagerie knows by ${LEAST_KEYS} or more of its keys.`;
  return { ...startOf(root.place.file), cause: `${what} ${READ}` };
}

/** Those of `paths`, written with points, that any of the nodes has. */
function found(nodes: (TreeNode | undefined)[], paths: string[]): string[] {
  return paths.filter((path) => nodes.some((node) => nodeAt(node, path.split("."))));
}

function childrenOf(node: TreeNode | undefined): readonly TreeNode[] {
  return node?.kind === "list" ? node.items : fieldsOf(node).map((field) => field.node);
}

function moPetsKeys(root: MapNode): string[] {
  const holder = fieldOf(root, "Pets");
  const pets = [...childrenOf(holder?.node ?? root)];
  const keys = found(pets, MOPETS_PET);
  // An action that stands directly under its pet's code has the last two.
  const common = [
    ...found(pets, ["tags", "variables", "exp"]),
    ...found(pets.flatMap(childrenOf), ["event", "rewards"]),
  ];
  return keys.length > 0 || common.length >= LEAST_KEYS ? [...keys, ...common, ...(holder ? [holder.key] : [])] : [];
}

function stemOf({ place: { file } }: MapNode): string {
  return basename(file, extname(file));
}

function copy(format: ImportPlan["format"], kind: string, name: string): ImportPlan {
  const id =
    name
      .replace(/\W+/g, "_")
      .replace(/^_+|_+$/g, "")
      .slice(0, 48) || "imported";
  return { format, files: new Map(), copyTo: `pet-types/${kind}/${id}`, notes: [] };
}

function planKyuubiSpecies(root: MapNode): ImportPlan {
  const folder = PET_KINDS.find((kind) => kind === basename(dirname(root.place.file)));
  const shown = fieldOf(root, "mountConfig") ? "mount" : fieldOf(root, "combatStats") ? "combat" : "collector";
  return copy("KyuubiSoft Pets", folder ?? shown, textAt(root, ["id"]) ?? stemOf(root));
}

function planKyuubiConfig(root: MapNode, _: Content, scope: Scope): ImportPlan {
  const ours = translateConfig(kyuubisoft.fromKyuubiConfig(root, scope.faults), scope.faults);
  const values = acceptedValues("config", ours, configSchema, scope);
  return { format: "KyuubiSoft Pets", files: new Map([["config", values]]), notes: scope.faults };
}
