// Bodies coming out and going home. Nothing outside this file adds or removes one.
import type { HomeReason } from "../../../shared/protocol/events.ts";
import { isRefusal, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import { deriveAttributes } from "../../../shared/rules/attributes.ts";
import { newId } from "../../../shared/rules/clock.ts";
import type { PetKind } from "../../../shared/rules/kinds.ts";
import { PLAYER_RADIUS } from "../../../shared/rules/movement.ts";
import { ahead, type Position } from "../../../shared/rules/space.ts";
import type { Species } from "../../content/content.ts";
import { nameOf, nounOf, t } from "../../content/text.ts";
import { type Ground, VERTICAL_REACH } from "../../navigation/pathfinding.ts";
import type { Body } from "../body.ts";
import { applyBuffs } from "../growth/buffs.ts";
import type { Avatar } from "../host.ts";
import type { Owner } from "../owner.ts";
import { kindOf, speciesOf } from "../ownership/select.ts";
import { isAllowed } from "../permissions.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";

const BESIDE_BLOCKS = 2;

export function bodyOf(owner: Owner, pet: Pet): Body | undefined {
  const body = owner.out.get(kindOf(pet.species));
  return body?.pet === pet ? body : undefined;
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

/** Sends home whichever pet of its kind is out. Summoning one that is already out changes nothing. */
export function summon(system: PetSystem, owner: Owner, pet: Pet): Body | Refusal {
  const species = speciesOf(owner, pet);
  if (isRefusal(species)) return species;
  const refusal = summonRefusal(owner, species);
  if (refusal) return refusal;
  if (!system.host.isPresent(owner)) return refuse("incapacitated", t(owner, "refused.summonAbsent"));
  if (pet.recoversAt > system.now) {
    // Rounded up, so that a wait never reads as over before it is.
    const wait = Math.ceil((pet.recoversAt - system.now) / 1000);
    const time = t(owner, wait < 60 ? "wait.seconds" : "wait.minutes", {
      minutes: Math.floor(wait / 60),
      seconds: wait % 60,
    });
    return refuse("recovering", t(owner, "refused.recovering", { pet: pet.name, time }));
  }
  const current = owner.out.get(species.kind);
  if (current?.pet === pet) return current;
  const veto = system.veto?.({ about: "summon", owner, pet });
  if (veto !== undefined) return refuse("vetoed", veto);
  // Buffs are derived once, after the swap, so that trading one health bonus for another costs no health.
  if (current) removeBody(system, current, "replaced");

  const key = newId(system, "b");
  const { x, y, z } = species.kind === "mount" ? owner.avatar : spotBeside(system, owner.avatar, species);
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
    intent: "idle",
    target: undefined,
    fetching: undefined,
    setOutAtTick: 0,
    searchesAtTick: 0,
    givenUp: new Map(),
    perch: { x: 1.5, y: 1.5, z: 0 },
    blocksRidden: 0,
  };
  system.bodies.set(body.key, body);
  owner.out.set(species.kind, body);
  if (species.kind === "companion") owner.companion = pet.id;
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
  for (const [kind, body] of owner.out) if (kind !== except) sendHome(system, body, reason);
}

/** Call when their roles have changed. */
export function sendForbiddenHome(system: PetSystem, owner: Owner): void {
  for (const body of owner.out.values()) if (summonRefusal(owner, body.species)) sendHome(system, body, "disabled");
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
export function spotBeside({ host: { ground } }: PetSystem, avatar: Avatar, species: Species): Position {
  const feet = footholdOf(ground, avatar);
  const blocks = BESIDE_BLOCKS + species.followOffset;
  for (const quarterTurns of species.kind === "combat" ? [-1, 2, 1, 0] : [1, 2, -1, 0]) {
    let spot: Position | undefined = feet;
    const parts = Math.ceil(blocks * 2);
    for (let part = 0; spot && part < parts; part++) {
      const next = ahead(spot, avatar.yaw + (quarterTurns * Math.PI) / 2, blocks / parts);
      const y = ground.footing(next.x, next.y, next.z);
      spot = y === undefined ? undefined : { ...next, y };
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
  owner.out.delete(species.kind);
  if (species.kind === "companion" && reason === "dismissed") owner.companion = null;
  owner.changedPets.add(pet.id);
  owner.outbox.push({ type: "sentHome", petId: pet.id, reason });
}
