import type { HomeReason } from "../../../shared/protocol/events.ts";
import type { Stack } from "../../../shared/rules/slots.ts";
import type { Body, Owner } from "../game.ts";
import type { Pet } from "../records.ts";

/** What the pet system announces, beside the host game's events. Listeners run at once, inside the tick. */
export interface PetEvents {
  /** With their companion out. `fromWorld` is null on their first visit. */
  arrived(owner: Owner, fromWorld: string | null): void;
  /** Before their pets go home, and before their final save. */
  leaving(owner: Owner): void;
  summoned(body: Body): void;
  /** It is still out. */
  goingHome(body: Body, reason: HomeReason): void;
  levelled(body: Body): void;
  /** `natural` is false for what a player dropped, placed or stored. */
  fetched(body: Body, stack: Stack, natural: boolean): void;
  /** Once, when its script is switched off. */
  scriptFailed(pet: Pet, report: string): void;
}
