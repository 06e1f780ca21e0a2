// Bodies coming out and going home. Nothing outside this file adds or removes one.
import type { HomeReason } from "../../../shared/protocol/events.ts";
import { isRefusal, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import { deriveAttributes } from "../../../shared/rules/attributes.ts";
import type { PetKind } from "../../../shared/rules/kinds.ts";
import { ahead, type Position, positionOf } from "../../../shared/rules/space.ts";
import type { Species } from "../../content/content.ts";
import { nameOf, nounOf, t } from "../../content/text.ts";
import { footing } from "../../navigation/pathfinding.ts";
import { isPresent, type Player } from "../../survival/entities.ts";
import { newId } from "../../survival/world.ts";
import { applyBuffs } from "../growth/buffs.ts";
import { kindOf, speciesOf } from "../ownership/select.ts";
import { isAllowed } from "../permissions.ts";
import type { Pet } from "../saving/records.ts";
import type { Body, Game, Owner } from "../system.ts";

const BESIDE_BLOCKS = 2;

export function bodyOf(owner: Owner, pet: Pet): Body | undefined {
  const body = owner.out.get(kindOf(pet.species));
  return body?.pet === pet ? body : undefined;
}

/** Why this player may not hatch, unlock or summon that species at all. */
export function summonRefusal(game: Game, owner: Owner, species: Species): Refusal | undefined {
  const { config } = game.content;
  if (!config.modules[species.kind])
    return refuse("disabled", t(game, "refused.kindOff", { kind: nounOf(game, species.kind) }));
  const allowed = isAllowed(config, { id: owner.player.id, roles: owner.roles }, species.permission);
  return allowed
    ? undefined
    : refuse("forbidden", t(game, "refused.speciesForbidden", { species: nameOf(game, "species", species.id) }));
}

/** Sends home whichever pet of its kind is out. Summoning one that is already out changes nothing. */
export function summon(game: Game, owner: Owner, pet: Pet): Body | Refusal {
  const { player } = owner;
  const species = speciesOf(game, pet);
  if (isRefusal(species)) return species;
  const refusal = summonRefusal(game, owner, species);
  if (refusal) return refusal;
  if (!isPresent(player)) return refuse("incapacitated", t(game, "refused.summonAbsent"));
  if (pet.recoversAt > game.now) {
    // Rounded up, so that a wait never reads as over before it is.
    const wait = Math.ceil((pet.recoversAt - game.now) / 1000);
    const time = t(game, wait < 60 ? "wait.seconds" : "wait.minutes", {
      minutes: Math.floor(wait / 60),
      seconds: wait % 60,
    });
    return refuse("recovering", t(game, "refused.recovering", { pet: pet.name, time }));
  }
  const current = owner.out.get(species.kind);
  if (current?.pet === pet) return current;
  const veto = game.veto?.({ about: "summon", owner, pet });
  if (veto !== undefined) return refuse("vetoed", veto);
  // Buffs are derived once, after the swap, so that trading one health bonus for another costs no health.
  if (current) removeBody(game, current, "replaced");

  const key = newId(game, "b");
  const { x, y, z } = species.kind === "mount" ? player : spotBeside(game, player, species);
  const body: Body = {
    key,
    phase: game.serial,
    x,
    y,
    z,
    health: 0,
    removed: false,
    animation: "idle",
    attackingUntilTick: 0,
    route: undefined,
    stuckUntilTick: 0,
    type: "ally",
    yaw: player.yaw,
    attackReadyTick: player.allyReadyTick,
    master: player,
    maxHealth: 0,
    armor: 0,
    owner,
    pet,
    species,
    attributes: deriveAttributes([], {}),
    intent: "idle",
    target: undefined,
    fetching: undefined,
    setOutAtTick: 0,
    givenUp: new Map(),
    perch: { x: 1.5, y: 1.5, z: 0 },
    blocksRidden: 0,
  };
  game.bodies.set(body.key, body);
  owner.out.set(species.kind, body);
  if (species.kind === "companion") owner.companion = pet.id;
  applyBuffs(game, owner);
  owner.changedPets.add(pet.id);
  player.outbox.push({ type: "summoned", petId: pet.id, body: body.key });
  game.events.emit("summoned", body);
  return body;
}

export function sendHome(game: Game, body: Body, reason: HomeReason): void {
  removeBody(game, body, reason);
  applyBuffs(game, body.owner);
}

export function sendAllHome(game: Game, owner: Owner, reason: HomeReason, except?: PetKind): void {
  for (const [kind, body] of owner.out) if (kind !== except) sendHome(game, body, reason);
}

/** Removes the bodies that no player in the world has out, which only a bug can leave. Returns how many. */
export function sweepOrphans(game: Game): number {
  const before = game.bodies.size;
  for (const body of game.bodies.values()) {
    const { owner, pet } = body;
    const isHeld = game.owners.get(owner.player.id) === owner && owner.pets.get(pet.id) === pet;
    if (bodyOf(owner, pet) !== body) {
      body.removed = true;
      game.bodies.delete(body.key);
    } else if (!isHeld) sendHome(game, body, "item_left");
  }
  return before - game.bodies.size;
}

/** Two blocks to one side, or to another if a wall or a cliff is there, or else at the player's feet. */
export function spotBeside({ terrain }: Game, player: Player, species: Species): Position {
  const feet = { ...positionOf(player), y: terrain.restingY(player) };
  const blocks = BESIDE_BLOCKS + species.followOffset;
  for (const quarterTurns of species.kind === "combat" ? [-1, 2, 1, 0] : [1, 2, -1, 0]) {
    let spot: Position | undefined = feet;
    const parts = Math.ceil(blocks * 2);
    for (let part = 0; spot && part < parts; part++) {
      const next = ahead(spot, player.yaw + (quarterTurns * Math.PI) / 2, blocks / parts);
      const y = footing(terrain, next.x, next.y, next.z);
      spot = y === undefined ? undefined : { ...next, y };
    }
    if (spot) return spot;
  }
  return feet;
}

function removeBody(game: Game, body: Body, reason: HomeReason): void {
  const { owner, pet, species } = body;
  game.events.emit("goingHome", body, reason);
  body.removed = true;
  game.bodies.delete(body.key);
  owner.out.delete(species.kind);
  if (species.kind === "companion" && reason === "dismissed") owner.companion = null;
  owner.changedPets.add(pet.id);
  owner.player.outbox.push({ type: "sentHome", petId: pet.id, reason });
}
