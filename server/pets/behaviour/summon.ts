// Bodies coming out and going home. Nothing outside this file adds or removes one.

import type { HomeReason } from "../../../shared/protocol/events.ts";
import { isRefusal, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import { deriveAttributes } from "../../../shared/rules/attributes.ts";
import { newId } from "../../../shared/rules/clock.ts";
import type { PetKind } from "../../../shared/rules/kinds.ts";
import { PLAYER_RADIUS } from "../../../shared/rules/movement.ts";
import { ahead, type Position } from "../../../shared/rules/space.ts";
import type { Species } from "../../content/content.ts";
import { nameOf, nounOf, t, waitText } from "../../content/text.ts";
import { type Ground, VERTICAL_REACH } from "../../navigation/pathfinding.ts";
import type { Body } from "../body.ts";
import { applyBuffs } from "../growth/buffs.ts";
import type { Avatar } from "../host.ts";
import type { Owner } from "../owner.ts";
import { speciesOf } from "../ownership/select.ts";
import { isAllowed } from "../permissions.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { ELBOW_ROOM, freePlace, partyLimit, surplusOf } from "./party.ts";

const BESIDE_BLOCKS = 2;

export function bodyOf(owner: Owner, pet: Pet): Body | undefined {
  for (const body of owner.out) if (body.pet === pet) return body;
  return undefined;
}

/** Why this player may not hatch, unlock or summon that species at all. */
export function summonRefusal(owner: Owner, species: Species): Refusal | undefined {
  const { config } = owner.content;
  if (!config.modules[species.kind])
    return refuse("disabled", t(owner, "refused.kindOff", { kind: nounOf(owner, species.kind) }));
  const allowed = isAllowed(config, owner, species.permission);
  return allowed
    ? undefined
    : refuse("forbidden", t(owner, "refused.speciesForbidden", { species: nameOf(owner, "species", species.id) }));
}

/** At the limit, the one that has been out longest goes home. Summoning one that is already out changes nothing. */
export function summon(system: PetSystem, owner: Owner, pet: Pet): Body | Refusal {
  const species = speciesOf(owner, pet);
  if (isRefusal(species)) return species;
  const refusal = summonRefusal(owner, species);
  if (refusal) return refusal;
  if (!system.host.isPresent(owner)) return refuse("incapacitated", t(owner, "refused.summonAbsent"));
  if (pet.recoversAt > system.now) {
    const time = waitText(owner, pet.recoversAt - system.now);
    return refuse("recovering", t(owner, "refused.recovering", { pet: pet.name, time }));
  }
  const current = bodyOf(owner, pet);
  if (current) return current;
  const veto = system.veto?.({ about: "summon", owner, pet });
  if (veto !== undefined) return refuse("vetoed", veto);
  // Buffs are derived once, after the swap, so that trading one health bonus for another costs no health.
  for (const body of surplusOf(owner, species.kind)) removeBody(system, body, "replaced");

  const key = newId(system, "b");
  const place = freePlace(owner, species.kind);
  const { x, y, z } = species.kind === "mount" ? owner.avatar : spotBeside(system, owner.avatar, species, place);
  const body: Body = {
    key,
    phase: system.serial,
    x,
    y,
    z,
    health: 0,
    removed: false,
    animation: "idle",
    attackingUntilTick: 0,
    route: undefined,
    stuckUntilTick: 0,
    type: "pet",
    yaw: owner.avatar.yaw,
    attackReadyTick: owner.strikeReadyTick,
    maxHealth: 0,
    owner,
    pet,
    species,
    attributes: deriveAttributes([], {}),
    place,
    intent: "idle",
    target: undefined,
    fetching: undefined,
    setOutAtTick: 0,
    searchesAtTick: 0,
    givenUp: new Map(),
    perch: place === 0 ? { x: 1.5, y: 1.5, z: 0 } : ahead({ x: 0, y: 1.5, z: 0 }, place, 2.5),
    blocksRidden: 0,
  };
  system.bodies.set(body.key, body);
  owner.out.add(body);
  if (species.kind === "companion") {
    const others = owner.companions.filter((id) => id !== pet.id);
    owner.companions = [...others, pet.id].slice(-partyLimit(owner, "companion"));
  }
  applyBuffs(system, owner);
  owner.changedPets.add(pet.id);
  owner.outbox.push({ type: "summoned", petId: pet.id, body: body.key });
  system.events.emit("summoned", body);
  return body;
}

export function sendHome(system: PetSystem, body: Body, reason: HomeReason): void {
  removeBody(system, body, reason);
  applyBuffs(system, body.owner);
}

export function sendAllHome(system: PetSystem, owner: Owner, reason: HomeReason, except?: PetKind): void {
  for (const body of owner.out) if (body.species.kind !== except) sendHome(system, body, reason);
}

/** Call when their roles or the content have changed. */
export function sendForbiddenHome(system: PetSystem, owner: Owner): void {
  for (const body of owner.out.values()) if (summonRefusal(owner, body.species)) sendHome(system, body, "disabled");
  for (const body of surplusOf(owner)) sendHome(system, body, "replaced");
}

/** Removes the bodies that no player in the world has out, which only a bug can leave. Returns how many. */
export function sweepOrphans(system: PetSystem): number {
  const before = system.bodies.size;
  for (const body of system.bodies.values()) {
    const { owner, pet } = body;
    const isHeld = system.owners.get(owner.id) === owner && owner.pets.get(pet.id) === pet;
    if (bodyOf(owner, pet) !== body) {
      body.removed = true;
      system.bodies.delete(body.key);
    } else if (!isHeld) sendHome(system, body, "item_left");
  }
  return before - system.bodies.size;
}

/** Two blocks to one side, or to another if a wall or a cliff is there, or else at the player's feet. */
export function spotBeside({ host: { ground } }: PetSystem, avatar: Avatar, species: Species, place: number): Position {
  const feet = footholdOf(ground, avatar);
  const blocks = BESIDE_BLOCKS + species.followOffset + (place > 4 ? ELBOW_ROOM : 0);
  // The first of each kind have the sides, and the others the corners between them.
  const sides = species.kind === "combat" ? [-1, 2, 1, 0] : [1, 2, -1, 0];
  for (const quarterTurns of place === 0 ? sides : [0.5, 1.5, 2.5, 3.5].map((turns) => turns + place)) {
    let spot: Position | undefined = feet;
    const parts = Math.ceil(blocks * 2);
    for (let part = 0; spot && part < parts; part++) {
      const next = ahead(spot, avatar.yaw + (quarterTurns * Math.PI) / 2, blocks / parts);
      const y = ground.footing(next.x, next.y, next.z);
      spot = y === undefined || ground.hasWallBetween?.(spot, next) ? undefined : { ...next, y };
    }
    // One who stands further down than that would set off at once, find no way up, and be brought back for ever.
    if (spot && Math.abs(spot.y - feet.y) <= VERTICAL_REACH) return spot;
  }
  return feet;
}

/** The ground that they stand on, or are above. On a block's rim, it is under a corner of them and not their middle. */
function footholdOf(ground: Ground, avatar: Avatar): Position {
  const under = (dx: number, dz: number) => {
    const at = { x: avatar.x + dx * PLAYER_RADIUS, y: avatar.y, z: avatar.z + dz * PLAYER_RADIUS };
    return { ...at, y: ground.restingY(at) };
  };
  const middle = under(0, 0);
  if (avatar.vy !== 0 || middle.y >= avatar.y) return middle;
  return [under(-1, -1), under(-1, 1), under(1, -1), under(1, 1)].find(({ y }) => y === avatar.y) ?? middle;
}

function removeBody(system: PetSystem, body: Body, reason: HomeReason): void {
  const { owner, pet, species } = body;
  system.events.emit("goingHome", body, reason);
  body.removed = true;
  system.bodies.delete(body.key);
  owner.out.delete(body);
  if (species.kind === "companion") owner.recallsAtTick = 0;
  if (species.kind === "companion" && (reason === "dismissed" || reason === "replaced")) {
    owner.companions = owner.companions.filter((id) => id !== pet.id);
  }
  owner.changedPets.add(pet.id);
  owner.outbox.push({ type: "sentHome", petId: pet.id, reason });
}
