// An entity as clients have it, and the state's five maps.
import type { Schema } from "@colyseus/schema";
import { type CROWD_CAPS, NEAR_BLOCKS } from "../../shared/protocol/connection.ts";
import { DropState, MobState, PetState, PlayerState, WorldState } from "../../shared/protocol/state.ts";
import { indexesOf, type Layout, layoutOf, type Rows } from "../colyseus-internals/row.ts";
import type { Entity } from "../survival/entities.ts";
import type { Cell } from "./cell.ts";
import type { EntityTable } from "./entity-table.ts";

export type Crowd = keyof typeof CROWD_CAPS;
export type MapName = Exclude<keyof WorldState, keyof Schema>;

export interface StateMap {
  readonly name: MapName;
  /** Its index in `WorldState`. */
  readonly field: number;
  readonly refId: number;
  readonly layout: Layout;
  readonly crowd: Crowd;
  /** The mask of the fields whose changes reach a far client at once. */
  readonly urgent: number;
}

/** These change all the time, and a far client can wait for them. */
const PATIENT_FIELDS = ["x", "y", "z", "yaw", "vy", "animation", "health"];

function stateMap(name: MapName, type: new () => Schema, crowd: Crowd): StateMap {
  const field = indexesOf(WorldState)[name];
  const layout = layoutOf(type);
  const urgent = layout.names.reduce((mask, it, index) => mask | (PATIENT_FIELDS.includes(it) ? 0 : 1 << index), 0);
  return { name, field, refId: field + 1, layout, crowd, urgent };
}

export const MAPS: Record<MapName, StateMap> = {
  players: stateMap("players", PlayerState, "owners"),
  pets: stateMap("pets", PetState, "owners"),
  mounts: stateMap("mounts", PetState, "owners"),
  mobs: stateMap("mobs", MobState, "mobs"),
  drops: stateMap("drops", DropState, "drops"),
};

/** Places are kept in whole sixteenths of a block, so that the loops over every pair touch only small integers. */
export const STEPS_PER_BLOCK = 16;
/** In steps. It has two more, for what rounding can add to a distance. */
export const NEAR_SQUARED = (NEAR_BLOCKS * STEPS_PER_BLOCK + 2) ** 2;

export class ReplicatedEntity<E extends Entity = Entity> {
  // What every tick reads comes first, so that it shares cache lines.
  readonly entity: E;
  readonly map: StateMap;
  readonly rows: Rows;
  readonly slot: number;
  readonly refId: number;
  /** The player that a pet or mount belongs to. Anything else leads itself. */
  readonly lead: ReplicatedEntity;
  /** Whatever the mirror worked its costlier fields out from. */
  basis: unknown;
  x = 0;
  z = 0;
  cell = -1;
  /** For a creature: that cell. */
  home: Cell | undefined = undefined;
  /** Only its own player sees it. */
  hidden = false;
  gone = false;
  /** The mask of the fields that the last look at it found changed. */
  changed = 0;
  /**
   * The masks of the fields that far clients have not been told of: those whose turn comes next, and the others.
   * For a drop, the first has every field that has ever changed.
   */
  untold = 0;
  untoldToOthers = 0;
  /** Where this tick's news of it lies among the encoder's pieces; 0 if there is none. */
  news = 0;
  /** That news is for all who see it, and not only for those who are near. */
  isNewsForAll = false;
  /** For a player: they or a pet of theirs has news that the cells near them will not bring. */
  hasOwnNews = false;
  readonly table: EntityTable;

  /** The scene, and each roster that has it. Its slot goes to another only once they have all let go. */
  holders = 1;
  /** Its lead, and that one's pets. */
  readonly group: ReplicatedEntity[];
  /** Where the bytes that add it to a view lie, once this tick has encoded them; 0 until then. */
  entry = 0;
  readonly key: string;

  constructor(entity: E, map: StateMap, table: EntityTable, refId: number, lead?: ReplicatedEntity) {
    this.entity = entity;
    this.map = map;
    this.table = table;
    this.rows = table.rows;
    this.slot = table.add(this);
    this.refId = refId;
    this.lead = lead ?? this;
    this.group = lead?.group ?? [];
    this.group.push(this);
    this.key = entity.key;
  }

  /** Its row, to copy its fields into. */
  open(): Rows {
    return this.rows.open(this.slot);
  }

  /** Call once they are copied. */
  close(x: number, z: number): void {
    this.changed = this.rows.changed;
    this.news = 0;
    this.hasOwnNews = false;
    this.x = Math.floor(x * STEPS_PER_BLOCK) | 0;
    this.z = Math.floor(z * STEPS_PER_BLOCK) | 0;
  }

  /** In steps, squared. */
  distanceTo({ x, z }: ReplicatedEntity): number {
    return (x - this.x) ** 2 + (z - this.z) ** 2;
  }

  /** As a client reads it. */
  value(field: number): ReturnType<Rows["value"]> {
    return this.rows.value(this.slot, this.map.layout, field);
  }

  hold(): void {
    this.holders++;
  }

  release(): void {
    if (--this.holders === 0) this.table.free(this.slot);
  }
}
