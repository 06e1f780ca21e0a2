// The keys of a species that only one kind of pet reads. `menagerie check` and the console both warn of them elsewhere.
import type { PetKind } from "./kinds.ts";

const KEYS_OF_ONE_KIND: { kind: PetKind; noun: string; keys: string[] }[] = [
  { kind: "collector", noun: "collectors", keys: ["pickupRadius"] },
  {
    kind: "combat",
    noun: "combat pets",
    keys: `baseDamage damagePerLevel attackType attacksMobs attackRange attackCooldownSeconds aggroRange leashRange
      baseHealth healthPerLevel deathCooldown animationDuration xpPerHit`.split(/\s+/),
  },
  {
    kind: "mount",
    noun: "mounts",
    keys: ["rideSpeed", "rideJump", "glides", "flies", "climbSpeed", "flightCeiling", "flightStamina"],
  },
];

/** Undefined if a species of this kind reads the key. */
export function whyNotForKind(key: string, kind: string): string | undefined {
  const owner = KEYS_OF_ONE_KIND.find(({ keys }) => keys.includes(key));
  return owner && owner.kind !== kind ? `it is only for ${owner.noun}` : undefined;
}
