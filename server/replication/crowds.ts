// What a client is shown when more is in range than its caps allow, and which of that is updated in every patch.
import type { ReplicatedEntity } from "./replicated-entity.ts";
import { NEAR_SQUARED, type Roster, type Viewer } from "./viewer.ts";

/** What is already shown counts as this share of its squared distance, so that the edge of a crowd does not flicker. */
const INCUMBENT_SHARE = 0.5;
/** Added to a rank for each unit of an id, so that no two tie. */
const TIE_BREAK = 2 ** -32;

/**
 * Shows all of `leads`, or the nearest if they are over the roster's cap. An owner and their pets go together.
 * `leads` has each one once, and has every one that the roster holds.
 */
export function showNearest(viewer: Viewer, roster: Roster, leads: readonly ReplicatedEntity[]): void {
  roster.isCapped = leads.length > roster.cap;
  if (!roster.isCapped) {
    for (const lead of leads) showGroup(viewer, lead);
    return;
  }
  const ranks = new Float64Array(leads.length);
  leads.forEach((lead, index) => {
    const share = lead === viewer.self ? 0 : roster.hasLead(lead) ? INCUMBENT_SHARE : 1;
    ranks[index] = (viewer.distanceTo(lead) + 1 + lead.refId * TIE_BREAK) * share;
  });
  const limit = nthSmallest(ranks.slice(), roster.cap);
  leads.forEach((lead, index) => {
    if ((ranks[index] as number) <= limit) showGroup(viewer, lead);
    else if (roster.hasLead(lead)) hideGroup(viewer, lead);
  });
}

/** The squared distance that takes in no more than `most` of the others' creatures that the viewer has. */
export function nearestReach(viewer: Viewer, most: number): number {
  const distances: number[] = [];
  for (const { entities } of [viewer.owners, viewer.mobs]) {
    for (const replicated of entities)
      if (replicated.lead !== viewer.self) distances.push(viewer.distanceTo(replicated));
  }
  if (distances.length <= most) return NEAR_SQUARED;
  return Math.min(NEAR_SQUARED, nthSmallest(new Float64Array(distances), most + 1) - 1);
}

function showGroup(viewer: Viewer, { group }: ReplicatedEntity): void {
  for (const member of group) if (viewer.maySee(member)) viewer.show(member);
}

function hideGroup(viewer: Viewer, { group }: ReplicatedEntity): void {
  for (const member of group) if (!viewer.pinned.includes(member)) viewer.hide(member);
}

/** Counted from 1. It reorders `values`. */
function nthSmallest(values: Float64Array, n: number): number {
  return values.sort()[n - 1] as number;
}
