// Which monsters can be tamed, and whose each of them is while somebody fights it.
import { tickAfter } from "../../../shared/rules/clock.ts";
import type { Content, Species } from "../../content/content.ts";
import type { Monster } from "../host.ts";
import type { Owner } from "../owner.ts";
import type { PetSystem } from "../system.ts";

/** After a player's last blow or attempt. */
const CLAIM_SECONDS = 10;

export interface WildClaim {
  /** Null once it is tamed, in case its game goes on showing it. */
  readonly playerId: string | null;
  readonly untilTick: number;
}

export type Tameable = Species & { taming: NonNullable<Species["taming"]> };

const BY_MOB = new WeakMap<Content, Map<string, Tameable[]>>();

/** The species that it can become: one for each bait. */
export function tamedFormsOf(content: Content, monster: Monster): readonly Tameable[] | undefined {
  let byMob = BY_MOB.get(content);
  if (!byMob) {
    byMob = new Map();
    for (const species of content.species.values()) {
      const { taming } = species;
      if (taming) byMob.set(taming.mob, [...(byMob.get(taming.mob) ?? []), species as Tameable]);
    }
    BY_MOB.set(content, byMob);
  }
  return byMob.get(monster.kind.id.toLowerCase());
}

/** Another player who is here and is fighting it; or null if it has been tamed. */
export function rivalFor(system: PetSystem, owner: Owner, { key }: Monster): Owner | null | undefined {
  const claim = system.wildClaims.get(key);
  if (!claim || system.tick >= claim.untilTick || claim.playerId === owner.id) return undefined;
  return claim.playerId === null ? null : system.owners.get(claim.playerId);
}

/** The first to fight it keeps it for as long as they go on. */
export function claimWild(system: PetSystem, owner: Owner, monster: Monster): void {
  if (tamedFormsOf(system.content, monster) && rivalFor(system, owner, monster) === undefined) {
    setClaim(system, monster, owner.id);
  }
}

/** The map is in the order that claims run out, so it holds no more than the last few seconds' fights. */
export function setClaim(system: PetSystem, { key }: Monster, playerId: string | null): void {
  const claims = system.wildClaims;
  for (const [old, { untilTick }] of claims) {
    if (untilTick > system.tick) break;
    claims.delete(old);
  }
  claims.delete(key);
  claims.set(key, { playerId, untilTick: tickAfter(system, CLAIM_SECONDS) });
}
