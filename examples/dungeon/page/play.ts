import type { Room } from "@colyseus/sdk";
import type { Catalog, RoomPets } from "menagerie/client";
import type { DungeonState } from "../state.ts";

/** What every part of the page works with. */
export interface Play {
  room: Room<unknown, DungeonState>;
  pets: RoomPets;
  catalog: Catalog;
}
