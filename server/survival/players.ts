// Players entering, leaving and being moved about.

import { isInstance, parseFullId } from "../../shared/protocol/copies.ts";
import { ATTRIBUTES } from "../../shared/rules/attributes.ts";
import { tickAfter } from "../../shared/rules/clock.ts";
import type { Position } from "../../shared/rules/space.ts";
import type { Owner } from "../pets/owner.ts";
import { isAlive, type Player } from "./entities.ts";
import { equipmentOf } from "./equipment.ts";
import { resumeFall, saveFall } from "./falls.ts";
import { copyHunger, fullHunger } from "./hunger.ts";
import type { SavedCharacter } from "./saved.ts";
import { spawnPoint, standingRoom } from "./spawn-point.ts";
import { resumeWaits, saveWaits } from "./waits.ts";
import type { World } from "./world.ts";

export function newCharacter(): SavedCharacter {
  return {
    health: ATTRIBUTES.maxHealth.base,
    stamina: ATTRIBUTES.maxStamina.base,
    mana: ATTRIBUTES.maxMana.base,
    hunger: fullHunger(),
    experience: 0,
    held: 0,
    spectating: false,
    effects: [],
    positions: {},
  };
}

/** Their attributes are the bare ones until the pet system derives them, so that a pet's health bonus can come first. */
export function addPlayer(world: World, owner: Owner, character: SavedCharacter): Player {
  const last = placeIn(world, character);
  const at = standingRoom(world, last ?? spawnPoint(world));
  owner.bag.held = character.held;
  const player: Player = {
    type: "player",
    key: owner.key,
    owner,
    phase: ++world.serial,
    x: at.x,
    y: at.y,
    z: at.z,
    yaw: 0,
    vy: 0,
    walkSpeed: 0,
    sprintSpeed: 0,
    jumpSpeed: 0,
    canGlide: false,
    flying: undefined,
    flightSteps: undefined,
    climbSpeed: undefined,
    ceiling: undefined,
    removed: false,
    health: character.health,
    stamina: character.stamina,
    mana: character.mana,
    hunger: copyHunger(character.hunger),
    experience: character.experience,
    spectating: character.spectating,
    positions: positionsOnEntering(world, character),
    lastCopies: owner.offline ? character.lastCopies : lastCopiesOnEntering(world, character),
    effects: new Map(
      character.effects.map(({ name, amplifier, ticksLeft }) => [
        name,
        { amplifier, endsAtTick: world.tick + (ticksLeft ?? Number.POSITIVE_INFINITY) },
      ]),
    ),
    attributes: owner.attributes,
    inputs: undefined,
    steps: 0,
    holdsJump: false,
    gait: "idle",
    posture: undefined,
    equipment: equipmentOf(owner.bag),
    peakY: at.y,
    fallForgiven: false,
    pursuers: [],
    unseenDeath: character.unseenDeath,
    winded: false,
    awaitsLanding: last?.awaitsLanding ?? false,
    ride: undefined,
    sheltered: !last || (last.sheltered ?? false),
    lastCombatTick: Number.NEGATIVE_INFINITY,
    attackReadyTick: 0,
    respawnsAtTick: 0,
    gathersAtTick: 0,
    mining: undefined,
    miningCarry: 0,
    browsing: undefined,
    spawnedMobs: 0,
    // Coming back must not hurry the next mob.
    nextSpawnTick: last ? tickAfter(world, world.settings.mobRespawnSeconds) : 0,
  };
  resumeFall(world, player, last?.fall);
  if (character.waits) resumeWaits(world, player, character.waits);
  world.players.add(player);
  return player;
}

/** An instance that is opened again under the same request id has the same full id, and is a new place all the same. */
function placeIn(
  { fullId, epoch }: World,
  { positions }: SavedCharacter,
): SavedCharacter["positions"][string] | undefined {
  const last = positions[fullId];
  return isInstance(fullId) && last?.epoch !== epoch ? undefined : last;
}

/** Only their latest instance is remembered, since any number come and go. */
function positionsOnEntering({ fullId }: World, { positions }: SavedCharacter): SavedCharacter["positions"] {
  if (!isInstance(fullId)) return positions;
  return Object.fromEntries(Object.entries(positions).filter(([id]) => id === fullId || !isInstance(id)));
}

function lastCopiesOnEntering({ id, fullId }: World, { lastCopies }: SavedCharacter): SavedCharacter["lastCopies"] {
  if (isInstance(fullId)) return lastCopies;
  const others = lastCopies?.filter((each) => parseFullId(each).world !== id);
  return fullId === id ? others : [...(others ?? []), fullId];
}

/** For one who is offline: where they are in their last copy of their last world. */
export function lastPosition(player: Player): Position | undefined {
  return player.positions[lastCopyId(player)];
}

export function lastCopyId({ lastCopies, owner: { lastWorld } }: Player): string {
  return lastCopies?.find((each) => parseFullId(each).world === lastWorld) ?? lastWorld ?? "";
}

/** Kept to thousandths, as a pet's is. */
export function gainExperience(player: Player, amount: number): void {
  player.experience = Math.round((player.experience + amount * (1 + player.attributes.experience)) * 1000) / 1000;
}

export function removePlayer(world: World, player: Player): void {
  player.removed = true;
  world.players.delete(player);
}

/** Puts them into the next batch. */
export function keepCharacter(world: World, player: Player): void {
  const character = characterOf(world, player);
  if (character) world.unsaved.characters.set(player.owner.id, character);
}

/** As JSON. The character of one who is only being edited stays as it is stored. */
export function characterOf(world: World, player: Player): string | undefined {
  return player.owner.offline ? undefined : JSON.stringify(saveCharacter(world, player));
}

/** One who is dead is saved as they will be after respawning, with the wait for it. */
function saveCharacter(world: World, player: Player): SavedCharacter {
  const { health, stamina, mana, experience, spectating, unseenDeath, awaitsLanding, sheltered, lastCopies } = player;
  const { held } = player.owner.bag;
  const { [world.fullId]: _, ...elsewhere } = player.positions;
  const waits = saveWaits(world, player);
  if (!isAlive(player))
    return { ...newCharacter(), experience, held, spectating, positions: elsewhere, lastCopies, waits, unseenDeath };
  const { x, y, z } = player;
  const fall = saveFall(world, player);
  const opening = isInstance(world.fullId) && { epoch: world.epoch };
  const flags = { ...(awaitsLanding && { awaitsLanding }), ...(sheltered && { sheltered }) };
  const here = { x, y, z, ...(fall && { fall }), ...flags, ...opening };
  return {
    health,
    stamina,
    mana,
    hunger: { ...player.hunger },
    experience,
    held,
    spectating,
    effects: [...player.effects].map(([name, { amplifier, endsAtTick }]) => ({
      name,
      amplifier,
      ticksLeft: Number.isFinite(endsAtTick) ? endsAtTick - world.tick : null,
    })),
    positions: { ...elsewhere, [world.fullId]: here },
    lastCopies,
    waits,
    unseenDeath,
  };
}

export function teleport(world: World, player: Player, to: Position): void {
  world.events.emit("teleporting", player);
  Object.assign(player, standingRoom(world, to));
  player.vy = 0;
  player.peakY = player.y;
  world.players.moved(player);
}
