// A picture of an item: a shape chosen by what it is, painted in the colour that the catalog gives it.
import { lookOfPet } from "../../../../shared/protocol/finding.ts";
import { VESSELS } from "../../../../shared/rules/kinds.ts";
import type { CatalogItem, CatalogSpecies } from "../../../index.ts";
import { Portrait } from "../parts/portrait.tsx";
import { useSession } from "../session.ts";

const WOOD = "#8a6238";
const LIGHT = "#ffffff55";
const SHADE = "#00000040";
const INK = "#3a2a14";
const PAPER = "M6 4h12v16H6z";
const RODS: [string, string] = ["M4 2h16v3H4zM4 19h16v3H4z", "#f6ecd4"];

/** On a grid of 24: the outline in the item's colour, then details with colours of their own. */
const SHAPES = {
  block: ["M12 2l9 5v10l-9 5-9-5V7z", ["M12 2l9 5-9 5-9-5z", LIGHT], ["M12 12l9-5v10l-9 5z", SHADE]],
  sword: ["M22 2v4L11 17l-4-4L18 2z", ["M5 11l8 8-1.5 1.5-3-3L4 22l-2-2 4.5-4.5-3-3z", WOOD]],
  bow: ["M5 2c11 0 17 6 17 17l-2 1C18 11 13 6 4 4z", ["M4 4l1-.6L20.6 19l-.6 1z", "#eee"]],
  staff: ["M17 2a5 5 0 1 0 0 10 5 5 0 0 0 0-10z", ["M13 9l2 2L4 22l-2-2z", WOOD]],
  pickaxe: ["M6 3c8-2 17 7 15 15C18 11 13 6 6 3z", ["M14 8l2 2L4 22l-2-2z", WOOD]],
  armor: ["M8 3c2 3 6 3 8 0l6 3-2 5-3-1v11H7V10l-3 1-2-5z", ["M12 6v15h5V10z", SHADE]],
  glider: ["M12 4l11 14-11-4-11 4z", ["M12 4l11 14-11-4z", SHADE]],
  potion: ["M10 5h4v4a7 7 0 1 1-4 0z", ["M9.5 2h5v3h-5z", WOOD], ["M8 13h2v4H8z", LIGHT]],
  food: ["M2 14C2 4 22 4 22 14v4H2z", ["M7 10l2-1 1 4H8zM13 9h2l1 4h-2z", LIGHT]],
  reroll: [PAPER, RODS, ["M9 9h6v6H9z", INK]],
  rerollAll: [PAPER, RODS, ["M7.5 7.5h4v4h-4zM12.5 7.5h4v4h-4zM7.5 12.5h4v4h-4zM12.5 12.5h4v4h-4z", INK]],
  refine: [PAPER, RODS, ["M12 8l4 7H8z", INK]],
  refineAll: [PAPER, RODS, ["M12 6.5l4.5 5h-9zM12 12l4.5 5h-9z", INK]],
  revive: [PAPER, RODS, ["M10.5 8h3v2.5H16v3h-2.5V16h-3v-2.5H8v-3h2.5z", INK]],
  chest: [
    "M2 9c0-3 2-5 5-5h10c3 0 5 2 5 5v11H2z",
    ["M2 10h20v1.5H2zM5 4h2v16H5zM17 4h2v16h-2z", SHADE],
    ["M10.5 9h3v5h-3z", "#e8b93c"],
  ],
  door: ["M6 2h12v20H6z", ["M8 4h8v6H8zM8 15h8v5H8z", SHADE], ["M14.5 11.5h2v2h-2z", "#e8b93c"]],
  ore: [
    "M7 7h4v4H7zM14 9h4v4h-4zM8 14h5v4H8z",
    ["M8 3l10 1 5 10-5 7H6l-5-9zM7 7v4h4V7zM14 9v4h4V9zM8 14v4h5v-4z", "#7b7f86"],
  ],
  gem: ["M7 4h10l5 6-10 12L2 10z", ["M7 4h10l5 6H2z", LIGHT], ["M16 10h6L12 22z", SHADE]],
  bar: ["M6 8h13l4 9H1z", ["M6 8h13l1.5 3h-16z", LIGHT]],
  stick: ["M19 2l3 3L5 22l-3-3z", ["M19 2l1 1L3 20l-1-1z", LIGHT]],
  lump: ["M8 5l9 1 5 8-5 6H6l-4-7z", ["M8 5l9 1-5 6-10 1z", LIGHT], ["M12 12l10 2-5 6z", SHADE]],
  egg: ["M12 2C8 2 4 9 4 14a8 8 0 0 0 16 0c0-5-4-12-8-12z", ["M9 7a2 2 0 1 0 .1 0zM14 13a2.5 2.5 0 1 0 .1 0z", LIGHT]],
  mystery: [
    "M12 2C8 2 4 9 4 14a8 8 0 0 0 16 0c0-5-4-12-8-12z",
    ["M8.5 11a3.5 3.5 0 1 1 4.5 3.4V16h-2v-3.4h1A1.6 1.6 0 1 0 10.4 11zM11 17.5h2v2h-2z", "#fff"],
  ],
  rune: ["M8 2h8l5 6v9l-5 5H8l-5-5V8z", ["M9 6h2l5 4-4 3 4 5h-2l-3-4v4H9z", LIGHT]],
  horn: ["M2 8c4 8 11 7 14-4l6 5C18 23 3 22 2 8z", ["M16 4l6 5-1 2.5-6-4.5z", "#e8b93c"]],
  fragment: ["M14 1l6 8-9 14-7-9z", ["M14 1l-3 22-7-9z", LIGHT]],
} satisfies Record<string, [string, ...[string, string][]]>;

type Shape = keyof typeof SHAPES;

const BY_NAME: [RegExp, Shape][] = [
  [/^ore_/i, "ore"],
  [/^chest$/i, "chest"],
  [/^door/i, "door"],
  [/bow/i, "bow"],
  [/staff/i, "staff"],
  [/^potion/i, "potion"],
  [/^gem/i, "gem"],
  [/_bar_/i, "bar"],
  [/stick|bone|arrow|feather|string/i, "stick"],
];
const BY_KIND: Partial<Record<CatalogItem["kinds"][number], Shape>> = {
  weapon: "sword",
  armor: "armor",
  tool: "pickaxe",
  glider: "glider",
  consumable: "food",
  block: "block",
};

function shapeOf(item: CatalogItem | undefined, species: CatalogSpecies | undefined): Shape {
  if (!item) return "lump";
  if (species?.fragment?.itemId === item.id) return "fragment";
  if (species) return species.binding === "item" ? VESSELS[species.kind] : "egg";
  if (item.mysteryEgg) return "mystery";
  if (item.scroll) return item.scroll.action;
  if (item.resetsSkills) return "rerollAll";
  const named = BY_NAME.find(([pattern]) => pattern.test(item.id))?.[1];
  return named ?? item.kinds.flatMap((kind) => BY_KIND[kind] ?? [])[0] ?? (item.petFood ? "food" : "lump");
}

/** A hatched item shows its pet, and a fragment its companion. */
export function ItemIcon({
  itemId,
  hatched = false,
  variant,
}: {
  itemId: string;
  hatched?: boolean;
  variant?: string;
}) {
  const { items, speciesOfItem } = useSession();
  const item = items.value.get(itemId);
  const species = speciesOfItem.value.get(itemId);
  const shape = shapeOf(item, species);
  const [outline, ...details] = SHAPES[shape];
  return (
    <span class={hatched ? "item-icon hatched" : "item-icon"}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={outline} fill={item?.color ?? "grey"} stroke="#ffffff40" stroke-width=".7" />
        {details.map(([path, fill]) => (
          <path key={path} d={path} fill={fill} />
        ))}
      </svg>
      {(hatched || shape === "fragment") && <Portrait look={species && lookOfPet(species, variant)} />}
    </span>
  );
}
