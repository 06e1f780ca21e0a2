// Players entering, leaving and being moved about.

import { ATTRIBUTES } from "../../shared/rules/attributes.ts";
import { BLOCKS, SKY_Y } from "../../shared/rules/landscape.ts";
import { fitsAt, snap } from "../../shared/rules/movement.ts";
import { between } from "../../shared/rules/random.ts";
import { clamp, type Position } from "../../shared/rules/space.ts";
import type { Owner } from "../pets/owner.ts";
import { isAlive, type Player } from "./entities.ts";
import { equipmentOf } from "./equipment.ts";
import { fullHunger } from "./hunger.ts";
import type { SavedCharacter } from "./saved.ts";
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
  const last = character.positions[world.id];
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
    vy: last?.fall?.vy ?? 0,
    walkSpeed: 0,
    sprintSpeed: 0,
    jumpSpeed: 0,
    canGlide: false,
    removed: false,
    health: character.health,
    stamina: character.stamina,
    mana: character.mana,
    hunger: { ...character.hunger },
    experience: character.experience,
    spectating: character.spectating,
    positions: character.positions,
    effects: new Map(
      character.effects.map(({ name, amplifier, ticksLeft }) => [
        name,
        { amplifier, endsAtTick: world.tick + (ticksLeft ?? Number.POSITIVE_INFINITY) },
      ]),
    ),
    attributes: owner.attributes,
    inputs: undefined,
    steps: 0,
    gait: "idle",
    posture: undefined,
    equipment: equipmentOf(owner.bag),
    peakY: last?.fall?.peakY ?? at.y,
    winded: false,
    ride: undefined,
    lastCombatTick: Number.NEGATIVE_INFINITY,
    attackReadyTick: 0,
    respawnsAtTick: 0,
    gathersAtTick: 0,
    mining: undefined,
    miningCarry: 0,
    browsing: undefined,
    spawnedMobs: 0,
    nextSpawnTick: 0,
  };
  if (character.waits) resumeWaits(world, player, character.waits);
  world.players.add(player);
  return player;
}

/** Kept to thousandths, as a pet's is. */
export function gainExperience(player: Player, amount: number): void {
  player.experience = Math.round((player.experience + amount * (1 + player.attributes.experience)) * 1000) / 1000;
}

export function removePlayer(world: World, player: Player): void {
  player.removed = true;
  world.players.delete(player);
}

/** Puts them into the next batch. The character of one who is only being edited stays as it is stored. */
export function keepCharacter(world: World, player: Player): void {
  if (!player.owner.offline) world.unsaved.characters.set(player.owner.id, saveCharacter(world, player));
}

/** One who is dead is saved as they will be after respawning, with the wait for it. */
function saveCharacter(world: World, player: Player): SavedCharacter {
  const { health, stamina, mana, experience, spectating } = player;
  const { held } = player.owner.bag;
  const { [world.id]: _, ...elsewhere } = player.positions;
  const waits = saveWaits(world, player);
  if (!isAlive(player)) return { ...newCharacter(), experience, held, spectating, positions: elsewhere, waits };
  const { x, y, z, vy, peakY } = player;
  const here = vy === 0 && peakY <= y ? { x, y, z } : { x, y, z, fall: { vy, peakY } };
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
    positions: { ...elsewhere, [world.id]: here },
    waits,
  };
}

export function teleport(world: World, player: Player, to: Position): void {
  world.events.emit("teleporting", player);
  Object.assign(player, standingRoom(world, to));
  player.vy = 0;
  player.peakY = player.y;
  world.players.moved(player);
}

export function spawnPoint(world: World): Position {
  const radius = Math.min(world.settings.spawnRadius, world.terrain.settings.radius - 2);
  for (let attempt = 0; attempt < 8; attempt++) {
    const [x, z] = [between(world.random, -radius, radius), between(world.random, -radius, radius)];
    const y = world.terrain.restingY({ x, y: SKY_Y, z });
    if (world.terrain.blockAt(Math.floor(x), y, Math.floor(z)) !== BLOCKS.lava) return { x, y, z };
  }
  return { x: 0, y: world.terrain.restingY({ x: 0, y: SKY_Y, z: 0 }), z: 0 };
}

/** The point itself, or the first place above it where a player fits, inside the border. */
function standingRoom({ terrain }: World, point: Position): Position {
  const edge = terrain.settings.radius - 1;
  const [x, z] = [snap(clamp(point.x, -edge, edge)), snap(clamp(point.z, -edge, edge))];
  let y = snap(point.y);
  while (!fitsAt(terrain, x, y, z)) y = Math.floor(y) + 1;
  return { x, y, z };
}
