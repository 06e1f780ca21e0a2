// An entity as clients have it, and the state's five maps.
import type { Schema } from "@colyseus/schema";
import type { CROWD_CAPS } from "../../shared/protocol/connection.ts";
import { DropState, MobState, PetState, PlayerState, WorldState } from "../../shared/protocol/state.ts";
import { indexesOf, type Layout, layoutOf, Row } from "../colyseus-internals/row.ts";
import type { Entity } from "../survival/entities.ts";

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
  // What a patch reads for every client comes first, so that it shares a cache line.
  /** The masks of all that changed since far clients were last told, and of what this tick changed. */
  owed = 0;
  changed = 0;
  /** Far clients are told this tick. */
  due = false;
  /** The player that a pet or mount belongs to. Anything else leads itself. A crowd is capped by counting leads. */
  readonly lead: ReplicatedEntity;
  x = 0;
  z = 0;
  /** Where it was a tick ago. */
  lastX = 0;
  lastZ = 0;
  /** Where this tick's bytes for it lie, once they are encoded; 0 until then. */
  changedBytes = 0;
  owedBytes = 0;
  entryBytes = 0;

  cell = -1;
  /** Only its own player sees it. */
  hidden = false;
  gone = false;

  // Each holds the number of the last view update that found it so, which spares every view a set of its own.
  seenAt = 0;
  wantedAt = 0;
  countedAt = 0;

  syncedAt = 0;
  /** What came after it in the last sync. */
  next: ReplicatedEntity | undefined = undefined;
  readonly entity: Entity;
  readonly refId: number;
  readonly key: string;
  readonly map: StateMap;
  readonly row: Row;

  constructor(entity: Entity, map: StateMap, refId: number, lead?: ReplicatedEntity) {
    this.lead = lead ?? this;
    this.entity = entity;
    this.refId = refId;
    this.key = entity.key;
    this.map = map;
    this.row = new Row(map.layout);
  }
}
