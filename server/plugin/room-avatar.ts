// A player's figure in another game's room, as its `owner` callback shows it.
import { SPRINT_SPEED } from "../../shared/rules/movement.ts";
import { flatDistance, type Position, yawToward } from "../../shared/rules/space.ts";
import { TICK_SECONDS } from "../../shared/rules/time.ts";
import { markActive } from "../pets/afk.ts";
import type { Avatar } from "../pets/host.ts";
import { ownerDied } from "../pets/host-reports.ts";
import type { Owner } from "../pets/owner.ts";
import type { PetSystem } from "../pets/system.ts";
import { atOnce, type Border } from "./border.ts";
import type { PetsOptions } from "./options.ts";

/** A move this long within one tick is a teleport. */
const TELEPORT_BLOCKS = 8;
/** The share of their remembered top speed that is kept from one tick to the next. */
const SPEED_MEMORY = 0.98;
/** A game that ticks less often than the pets do leaves gaps between a player's moves. */
const STRIDE_TICKS = 4;

export interface RoomAvatar extends Avatar {
  yaw: number;
  health: number;
  sprintSpeed: number;
  gait: string;
  present: boolean;
  hidden: boolean;
  /** Undefined until they have first been present. */
  movedAtTick: number | undefined;
}

export function avatarOf({ avatar }: Owner): RoomAvatar {
  return avatar as RoomAvatar;
}

export function newAvatar(owner: Owner): RoomAvatar {
  return {
    type: "player",
    key: owner.key,
    owner,
    x: 0,
    y: 0,
    z: 0,
    yaw: 0,
    vy: 0,
    health: 0,
    sprintSpeed: SPRINT_SPEED,
    gait: "idle",
    present: false,
    hidden: false,
    movedAtTick: undefined,
  };
}

/** Call inside a tick. If the game's answer makes no sense, they stay as they were. */
export function followAvatar(system: PetSystem, avatar: RoomAvatar, options: PetsOptions, border: Border): void {
  const { owner } = avatar;
  const seen = border.ask("owner", () => {
    const state = atOnce(options.owner(owner.key));
    return state ? { state, at: border.position(state) } : null;
  });
  if (seen === undefined) return;
  if (seen === null) {
    if (!avatar.present) return;
    Object.assign(avatar, { present: false, health: 0 });
    ownerDied(system, owner);
    return;
  }
  const { at, state } = seen;
  if (avatar.present) move(system, avatar, at);
  else {
    if (avatar.movedAtTick !== undefined) system.scripts.respawned.push(owner);
    Object.assign(avatar, at, { present: true, movedAtTick: system.tick - STRIDE_TICKS });
  }
  if (Number.isFinite(state.yaw)) avatar.yaw = border.yaw(state.yaw as number);
  avatar.health = Number.isFinite(state.health) ? (state.health as number) : owner.attributes.maxHealth;
  avatar.hidden = state.hidden === true;
}

/** Moving is what shows that a player is there. A teleport does not, and earns their mount nothing. */
function move(system: PetSystem, avatar: RoomAvatar, to: Position): void {
  const blocks = flatDistance(avatar, to);
  avatar.sprintSpeed = Math.max(SPRINT_SPEED, avatar.sprintSpeed * SPEED_MEMORY);
  if (blocks > TELEPORT_BLOCKS) {
    for (const body of avatar.owner.out.values()) if (body.species.kind === "mount") Object.assign(body, to);
  } else if (blocks > 0) {
    avatar.yaw = yawToward(avatar, to);
    avatar.sprintSpeed = Math.max(avatar.sprintSpeed, blocks / TICK_SECONDS);
    avatar.movedAtTick = system.tick;
    markActive(system, avatar.owner);
  }
  avatar.gait = system.tick - (avatar.movedAtTick ?? 0) < STRIDE_TICKS ? "walk" : "idle";
  avatar.x = to.x;
  avatar.y = to.y;
  avatar.z = to.z;
}
