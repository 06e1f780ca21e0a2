// Operators set, fill and reset blocks. A large box is done a slice at a time, each saved before the next.
import { OPERATIONS } from "../../../shared/protocol/operations.ts";
import { isRefusal, ok, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import { BEDROCK_Y, BLOCKS, SKY_Y } from "../../../shared/rules/landscape.ts";
import { fitsAt } from "../../../shared/rules/movement.ts";
import { type Position, positionOf } from "../../../shared/rules/space.ts";
import { didYouMean } from "../../content/names.ts";
import { type Command, command } from "../../pets/requests/command.ts";
import { ask, durably, type Outcome } from "../../pets/requests/jobs.ts";
import { blockAt, blockKey, changeAt, resetBlock, setBlock } from "../blocks.ts";
import { spillChest } from "../chests.ts";
import { spawnDrop } from "../drops.ts";
import { teleport } from "../players.ts";
import { BUILD_PERMISSION } from "../spawn-point.ts";
import type { World } from "../world.ts";
import { onWorld } from "./survival-command.ts";

const MAX_BOX_BLOCKS = 16_384;

type Corners = Record<"x1" | "y1" | "z1" | "x2" | "y2" | "z2", number>;
type Edited = Outcome<{ changed: number }>;
/** True if it changed that place. */
type Edit = (world: World, at: Position) => boolean;

/** `low` is its lowest corner, and `size` its extent in blocks. */
interface Box {
  low: Position;
  size: Position;
  volume: number;
}

function boxOf({ terrain, settings }: World, { x1, y1, z1, x2, y2, z2 }: Corners): Box | Refusal {
  if (!terrain.contains(x1, y1, z1) || !terrain.contains(x2, y2, z2)) {
    const { radius } = terrain.settings;
    const extent = `x and z run from ${-radius} to ${radius - 1}, and y from ${BEDROCK_Y + 1} to ${SKY_Y - 1}`;
    return refuse("invalid_request", `That is outside ${settings.name}, where ${extent}.`);
  }
  const low = { x: Math.min(x1, x2), y: Math.min(y1, y2), z: Math.min(z1, z2) };
  const size = { x: Math.abs(x1 - x2) + 1, y: Math.abs(y1 - y2) + 1, z: Math.abs(z1 - z2) + 1 };
  const volume = size.x * size.y * size.z;
  if (volume <= MAX_BOX_BLOCKS) return { low, size, volume };
  return refuse("invalid_request", `That box holds ${volume} blocks. The most for one command is ${MAX_BOX_BLOCKS}.`);
}

function editBox(world: World, corners: Corners, edit: Edit): Edited {
  const box = boxOf(world, corners);
  if (isRefusal(box)) return box;
  const { low, size, volume } = box;
  let [done, changed] = [0, 0];
  const slice = (): Edited => {
    const before = changed;
    // From the bottom up, so that what lies or stands in the box rises with it.
    for (; done < volume && world.blockEditsLeft > 0; done++, world.blockEditsLeft--) {
      const [row, layer] = [Math.floor(done / size.x), Math.floor(done / (size.x * size.z))];
      if (edit(world, { x: low.x + (done % size.x), y: low.y + layer, z: low.z + (row % size.z) })) changed++;
    }
    if (changed > before) freeBuriedPlayers(world);
    if (done < volume) return ask({ op: "confirm" }, slice);
    return durably(ok(`Changed ${changed} ${changed === 1 ? "block" : "blocks"} in ${world.fullId}.`, { changed }));
  };
  return slice();
}

function freeBuriedPlayers(world: World): void {
  for (const player of world.players) {
    if (!fitsAt(world.terrain, player.x, player.y, player.z)) teleport(world, player, positionOf(player));
  }
}

/** What a chest holds may be a pet, so it falls to the ground. */
function emptyChest(world: World, at: Position): void {
  if (!world.chests.has(blockKey(at))) return;
  for (const stack of spillChest(world, at))
    spawnDrop(world, stack, { ...at, x: at.x + 0.5, z: at.z + 0.5 }, { handled: true });
}

function fill(world: World, name: string, corners: Corners): Edited {
  const items = [...world.content.items.values()].flatMap(({ id, block }) => (block ? id : []));
  const known = [BLOCKS.air, BLOCKS.lava, BLOCKS.bedrock, ...items];
  const block = known.find((id) => id.toLowerCase() === name.toLowerCase());
  if (!block) return refuse("unknown_item", `There is no block "${name}".${didYouMean(name, known)}`);
  return editBox(world, corners, (_, at) => {
    if (blockAt(world, at) === block && !world.regrowing.has(blockKey(at))) return false;
    emptyChest(world, at);
    setBlock(world, at, block, { placed: block !== BLOCKS.air, regrowsAtTick: null });
    return true;
  });
}

function reset(world: World, at: Position): boolean {
  if (!changeAt(world, at)) return false;
  emptyChest(world, at);
  resetBlock(world, at);
  return true;
}

const BUILDING = { permission: BUILD_PERMISSION, bundled: true };

export const BLOCK_COMMANDS: Command[] = [
  command("setBlock", OPERATIONS.setBlock, {
    ...BUILDING,
    help: "Set one block",
    lines: ["/block set <world> <block> <x> <y> <z>"],
    work: ({ world: id, block, x, y, z }) =>
      onWorld(id, (world) => fill(world, block, { x1: x, y1: y, z1: z, x2: x, y2: y, z2: z })),
  }),
  command("fillBlocks", OPERATIONS.fillBlocks, {
    ...BUILDING,
    help: "Fill a box with a block, both corners included",
    lines: ["/block fill <world> <block> <x1> <y1> <z1> <x2> <y2> <z2>"],
    work: ({ world: id, block, ...corners }) => onWorld(id, (world) => fill(world, block, corners)),
  }),
  command("resetBlocks", OPERATIONS.resetBlocks, {
    ...BUILDING,
    help: "Give a box its natural terrain back",
    lines: ["/block reset <world> <x1> <y1> <z1> <x2> <y2> <z2>"],
    work: ({ world: id, ...corners }) => onWorld(id, (world) => editBox(world, corners, reset)),
  }),
];
