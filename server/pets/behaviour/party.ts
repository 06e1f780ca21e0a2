// A party is the pets that one player has out: how many there may be, and how they share the ground.
import { MAX_PARTY, type PetKind } from "../../../shared/rules/kinds.ts";
import { ahead, flatDistance, yawToward } from "../../../shared/rules/space.ts";
import type { Body } from "../body.ts";
import type { Owner } from "../owner.ts";
import { rolesOf } from "../permissions.ts";
import type { PetSystem } from "../system.ts";

/** Pets at rest leave this much room between them, in blocks. */
export const ELBOW_ROOM = 1;

export interface Party {
  /** The one that has been out longest comes first. */
  readonly out: Set<Body>;
  /** The ids of the companions that they have chosen, and when next to look whether one should come back. */
  companions: readonly string[];
  recallsAtTick: number;
  /** The longest of their combat pets' cooldowns. It is kept here so that a pet summoned afresh does not start without it. */
  strikeReadyTick: number;
}

export function outOfKind(owner: Owner, kind: PetKind): Body[] {
  return [...owner.out].filter(({ species }) => species.kind === kind);
}

export function firstOut(owner: Owner, kind: PetKind): Body | undefined {
  for (const body of owner.out) if (body.species.kind === kind) return body;
  return undefined;
}

/** How many of that kind they may have out: the most that config.json gives everyone, or any role of theirs. */
export function partyLimit(owner: Owner, kind: PetKind): number {
  if (kind === "mount") return 1;
  const { config } = owner.content;
  const roles = rolesOf(config, owner);
  const byRole = Object.entries(config.activePetsByRole).filter(([role]) => roles.includes(role));
  return Math.max(config.activePets[kind], ...byRole.map(([, limits]) => limits[kind] ?? 0));
}

/** Those who must go home, longest out first, for the party to be within its limits once a pet of `joining` is in it. */
export function surplusOf(owner: Owner, joining?: PetKind): Body[] {
  const kinds = joining ? [joining] : [];
  const surplus: Body[] = [];
  for (const body of [...owner.out].reverse()) {
    const { kind } = body.species;
    // Two roles can allow more than a party holds. The mount's place is always kept.
    const isFull = kind !== "mount" && kinds.filter((each) => each !== "mount").length >= MAX_PARTY - 1;
    if (isFull || kinds.filter((each) => each === kind).length >= partyLimit(owner, kind)) surplus.unshift(body);
    else kinds.push(kind);
  }
  return surplus;
}

/** 0 if no other of its kind has that place, and else the lowest number that is free in the whole party. */
export function freePlace(owner: Owner, kind: PetKind): number {
  if (!outOfKind(owner, kind).some(({ place }) => place === 0)) return 0;
  const taken = [...owner.out].map(({ place }) => place);
  let place = 1;
  while (taken.includes(place)) place++;
  return place;
}

/** For a pet with nothing to do. Of two that stand in each other, the one with the later place steps aside. */
export function rest({ host }: PetSystem, body: Body): void {
  const mate = body.place > 0 && body.pet.stance !== "stay" ? crowding(body) : undefined;
  if (mate) {
    const away = flatDistance(mate, body) > 0.01 ? yawToward(mate, body) : body.place;
    for (const quarterTurns of [0, 1, -1]) {
      const spot = ahead(body, away + (quarterTurns * Math.PI) / 2, ELBOW_ROOM);
      const y = host.ground.footing(spot.x, spot.y, spot.z);
      if (y === undefined) continue;
      host.walk(body, { goal: { x: spot.x, y, z: spot.z }, speed: body.species.speed, within: 0.1 });
      return;
    }
  }
  host.standStill(body);
}

function crowding(body: Body): Body | undefined {
  for (const mate of body.owner.out) {
    const stands = mate.intent === "idle" && mate.species.kind !== "companion";
    if (stands && mate.place < body.place && flatDistance(mate, body) < ELBOW_ROOM) return mate;
  }
  return undefined;
}
