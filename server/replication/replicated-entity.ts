// An entity as clients have it, and the state's five maps.
import type { Schema } from "@colyseus/schema";
import type { CROWD_CAPS } from "../../shared/protocol/connection.ts";
import { DropState, MobState, PetState, PlayerState, WorldState } from "../../shared/protocol/state.ts";
import { indexesOf, type Layout, layoutOf, Row } from "../colyseus-internals/row.ts";
import type { Entity } from "../survival/entities.ts";
import type { Cell } from "./cell.ts";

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

export class ReplicatedEntity {
  /** Where this tick's news of it lies among the encoder's pieces; 0 if there is none. */
  news = 0;
  /** That news is for all who see it, and not only for those who are near. */
  isNewsForAll = false;
  x = 0;
  z = 0;
  /** The player that a pet or mount belongs to. Anything else leads itself. */
  readonly lead: ReplicatedEntity;
  /** Only its own player sees it. */
  hidden = false;
  gone = false;
  cell = -1;
  /** For a creature: that cell. */
  home: Cell | undefined = undefined;
  /**
   * The masks of the fields that far clients have not been told of: those whose turn comes next, and the others.
   * For a drop, the first has every field that has ever changed.
   */
  untold = 0;
  untoldToOthers = 0;
  /** Where the bytes that add it to a view lie, once this tick has encoded them; 0 until then. */
  entry = 0;
  /** Its lead, and that one's pets. */
  readonly group: ReplicatedEntity[];

  /** The last sync that looked at it, and the mask of the fields that this found changed. */
  syncedAt = 0;
  changed = 0;
  /** What came after it in the last sync. */
  next: ReplicatedEntity | undefined = undefined;
  readonly entity: Entity;
  readonly refId: number;
  readonly key: string;
  readonly map: StateMap;
  readonly row: Row;

  constructor(entity: Entity, map: StateMap, refId: number, lead?: ReplicatedEntity) {
    this.lead = lead ?? this;
    this.group = lead?.group ?? [];
    this.group.push(this);
    this.entity = entity;
    this.refId = refId;
    this.key = entity.key;
    this.map = map;
    this.row = new Row(map.layout);
  }

  /** Call once its row is up to date. */
  synced(sync: number, x: number, z: number): void {
    this.syncedAt = sync;
    this.changed = this.row.changed;
    this.row.changed = 0;
    this.news = 0;
    this.x = Math.floor(x * STEPS_PER_BLOCK) | 0;
    this.z = Math.floor(z * STEPS_PER_BLOCK) | 0;
  }
}
