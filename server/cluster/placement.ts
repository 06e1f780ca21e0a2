// Which process opens a new copy or instance. Colyseus's matchmaker chooses, so a game that has given its own server a
// `selectProcessIdToCreateRoom` places our rooms as it does its own.
import { matchMaker } from "@colyseus/core";
import { ROOM_NAME } from "../../shared/protocol/connection.ts";
import { parseFullId } from "../../shared/protocol/copies.ts";
import { askEach, type Offer, type Peers } from "../hosting/peers.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";

/** An empty room is about to have players. Without this, a burst of new rooms would all go to one process. */
const CLIENTS_PER_ROOM = 5;

/** Colyseus's own rule counts only rooms, to which a party's dungeon weighs as much as a town. */
export async function leastLoadedProcess(): Promise<string> {
  return (await processesByLoad())[0] ?? matchMaker.processId;
}

/** The lightest first, and among equals this one. */
async function processesByLoad(): Promise<string[]> {
  const loads = (await matchMaker.stats.fetchAll()).map(({ processId, ccu, roomCount }) => ({
    processId,
    load: ccu + roomCount * CLIENTS_PER_ROOM,
    isOther: Number(processId !== matchMaker.processId),
  }));
  return loads.sort((a, b) => a.load - b.load || a.isOther - b.isOther).map(({ processId }) => processId);
}

export async function offerFor(registry: WorldRegistry, id: string): Promise<Offer> {
  // Colyseus publishes these once a second, which is too seldom for rooms that open one after another.
  await matchMaker.stats.persist(true);
  return { processId: matchMaker.processId, isWilling: registry.canOpen(id) };
}

/** The matchmaker's list can still hold a process that has died, and knows nothing of overload, so each is asked too. */
export async function chooseProcess(registry: WorldRegistry, peers: Peers, id: string): Promise<string | undefined> {
  const [own, others] = await Promise.all([offerFor(registry, id), askEach(peers, "offer", id)]);
  const offers = [{ peer: peers.self, reply: own }, ...others];
  const willing = new Map(offers.flatMap(({ peer, reply }) => (reply?.isWilling ? [[reply.processId, peer]] : [])));
  const chosen = await matchMaker.selectProcessIdToCreateRoom(ROOM_NAME, parseFullId(id));
  return willing.get(chosen) ?? (await processesByLoad()).map((each) => willing.get(each)).find(Boolean);
}
