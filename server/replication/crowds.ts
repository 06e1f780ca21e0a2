// What a client is shown when more is in range than its caps allow, and which of that is updated in every patch.
import TinyQueue from "tinyqueue";
import type { ReplicatedEntity } from "./replicated-entity.ts";
import type { Roster } from "./roster.ts";
import type { Viewer } from "./viewer.ts";

/** A newcomer takes the place of one that is shown only from within this share of its squared distance. */
const INCUMBENT_SHARE = 0.5;

interface Ranked {
  replicated: ReplicatedEntity;
  distance: number;
}

const nearestFirst = (a: Ranked, b: Ranked) => a.distance - b.distance;
const furthestFirst = (a: Ranked, b: Ranked) => b.distance - a.distance;

/**
 * Fills the roster with the nearest of the leads that are in range, and has up to `swaps` more of them take the places
 * of the furthest. An owner and their pets go together. `inRange` may leave out what is further than `within`, in steps
 * squared.
 */
export function showNearest(
  viewer: Viewer,
  roster: Roster,
  inRange: (within: number) => readonly ReplicatedEntity[],
  swaps: number,
): void {
  const ranked = (lead: ReplicatedEntity) => ({ replicated: lead, distance: viewer.self.distanceTo(lead) });
  const unpinned = roster.leads.filter((lead) => !viewer.pinned.includes(lead));
  const shown = new TinyQueue(unpinned.map(ranked), furthestFirst);
  const toBeat = () => (shown.peek()?.distance ?? 0) * INCUMBENT_SHARE - 1;
  const hideFurthest = () => {
    for (const member of (shown.pop() as Ranked).replicated.group) viewer.hide(member);
  };
  // What was shown besides the cap, while it was pinned.
  while (roster.size > roster.cap + pinnedCount(viewer, roster) && shown.length > 0) hideFurthest();

  const isFull = roster.size >= roster.cap;
  const within = isFull ? toBeat() : Number.POSITIVE_INFINITY;
  const others = inRange(within).filter((lead) => !roster.hasLead(lead));
  const hopeful = others.filter((lead) => viewer.self.distanceTo(lead) < within);
  const waiting = new TinyQueue(hopeful.map(ranked), nearestFirst);
  roster.isCapped = roster.size + others.length > roster.cap || (isFull && roster === viewer.drops);
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    if (roster.size >= roster.cap) {
      if (swaps-- <= 0 || next.distance >= toBeat()) return;
      hideFurthest();
    }
    for (const member of next.replicated.group) if (viewer.maySee(member)) viewer.show(member);
  }
}

/** Up to `most` of the creatures that the viewer has, leaving out its player and their pets. */
export function nearestCreatures({ self, owners, mobs }: Viewer, most: number): ReplicatedEntity[] {
  const others = [...owners.entities, ...mobs.entities].filter(({ lead }) => lead !== self);
  const nearest = new TinyQueue<Ranked>([], furthestFirst);
  for (const replicated of others) {
    const distance = self.distanceTo(replicated);
    if (nearest.length === most && distance >= (nearest.peek() as Ranked).distance) continue;
    nearest.push({ replicated, distance });
    if (nearest.length > most) nearest.pop();
  }
  return nearest.data.map(({ replicated }) => replicated);
}

function pinnedCount(viewer: Viewer, roster: Roster): number {
  const isOtherLead = (pinned: ReplicatedEntity) => pinned === pinned.lead && pinned !== viewer.self;
  return viewer.pinned.filter((pinned) => isOtherLead(pinned) && viewer.rosterOf(pinned) === roster).length;
}
