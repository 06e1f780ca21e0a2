// A random operator, who gives, edits, restores, removes, builds and moderates, whether or not the player is online.

import { worldOf } from "../../server/survival/pet-host.ts";
import { between, pick, pickWeighted, wholeBetween } from "../../shared/rules/random.ts";
import { ORDERED_SKILL } from "./growth.ts";
import { plotsOf } from "./places.ts";
import type { Process } from "./process.ts";
import { type Data, onBehalfOf, operatorLine, type Request, send } from "./requests.ts";
import type { PetRow } from "./rows.ts";
import { oneOf, type Scene } from "./scene.ts";
import { ACCOUNTS, BLOCKS, COUNTED, EGGS, PET_ITEMS, RECIPE, TRADER } from "./stage.ts";
import { randomTransaction } from "./transaction.ts";

interface Desk {
  scene: Scene;
  players: readonly string[];
  server(): Process | undefined;
  order(request: Request | undefined): void;
}

type WeightedRequest = [weight: number, choose: (desk: Desk) => Request | undefined];

const forPet = (data: Data) => [{ petId: data.pet?.id }];
const carriedOut = () => [{}];
const anyone = ({ scene, players }: Desk) => oneOf(scene, players);

/** As it was last saved, so it may have moved on. */
function anyPet({ scene }: Desk, wanted = (_: PetRow) => true): PetRow | undefined {
  return pick(scene.random, [...scene.auditor.books.pets.values()].filter(wanted));
}

function onPet(pet: PetRow | undefined, name: string, more = {}): Request | undefined {
  return pet && { name, message: { petId: pet.id, ...more }, promises: () => [{ petId: pet.id }] };
}

function someItems({ scene }: Desk, most: number): { item: string; quantity: number } {
  const item = oneOf(scene, COUNTED);
  return { item, quantity: wholeBetween(scene.random, 1, PET_ITEMS.includes(item) ? 2 : most) };
}

function give(desk: Desk, player = anyone(desk)): Request {
  const { random } = desk.scene;
  const { item, quantity: few } = someItems(desk, 12);
  // Now and then enough to fill an inventory.
  const quantity = item === RECIPE.from && random() < 0.3 ? wholeBetween(random, 1, 1500) : few;
  return { name: "give", message: { player, item, quantity }, creates: { [item]: quantity }, promises: carriedOut };
}

function givePet(desk: Desk): Request {
  const species = oneOf(desk.scene, [
    ...Object.keys(EGGS),
    "collector/fox",
    "combat/hound",
    "mount/horse",
    "companion/bee",
  ]);
  return { name: "givePet", message: { player: anyone(desk), species }, promises: forPet };
}

/** The game's server says that a player has paid for something, and has found something. */
function report(desk: Desk): Request {
  const { item, quantity } = someItems(desk, 12);
  const found = desk.scene.random() < 0.6 ? "drops" : "gives";
  return {
    name: "report",
    message: { player: anyone(desk), takes: { [RECIPE.from]: 1 }, [found]: { [item]: quantity } },
    creates: { [RECIPE.from]: -1, [item]: item === RECIPE.from ? quantity - 1 : quantity },
    promises: carriedOut,
  };
}

function addPlayer(desk: Desk): Request {
  const account = oneOf(desk.scene, ACCOUNTS);
  const succeeded = () => desk.order(give(desk, `user:${account}`));
  return { name: "addPlayer", message: { account, name: account }, succeeded };
}

function restore(desk: Desk): Request | undefined {
  const pet = anyPet(desk);
  return pet && { name: "restorePet", message: { player: pet.ownerId, pet: pet.id }, promises: forPet };
}

/** Its owner may well be offline. */
function transferForOwner(desk: Desk): Request | undefined {
  const [pet, to] = [anyPet(desk), anyone(desk)];
  const promises = () => [{ petId: pet?.id ?? "", owner: to }];
  return pet && onBehalfOf(pet.ownerId, { name: "transfer", message: { pet: pet.id, to }, promises });
}

function setPetData(desk: Desk): Request | undefined {
  const [pet, data] = [anyPet(desk), { mark: desk.scene.random() }];
  const edit = onPet(pet, "setPetData", { data });
  const footprint = { entries: 1, sets: { petId: pet?.id ?? "", data: JSON.stringify(data) } };
  return edit && { ...edit, creates: {}, footprint };
}

const ofSpecies = (pattern: RegExp) => (pet: PetRow) => pattern.test(pet.species);
const isRecovering = (desk: Desk) => (pet: PetRow) => (pet.recoversAt ?? 0) > desk.scene.clock.now();
const roll = ({ scene }: Desk, least: number, most: number) => wholeBetween(scene.random, least, most);

const EDITS: WeightedRequest[] = [
  [3, (desk) => onPet(anyPet(desk), "addXp", { amount: roll(desk, 1, 3000) })],
  [1, (desk) => onPet(anyPet(desk), "setLevel", { level: roll(desk, 1, 10) })],
  [0.7, (desk) => onPet(anyPet(desk), "setXp", { xp: roll(desk, 0, 20) })],
  [0.7, (desk) => onPet(anyPet(desk), "maxOut")],
  [1, (desk) => onPet(anyPet(desk), "rerollPet")],
  [0.7, (desk) => onPet(anyPet(desk), "setStats", { stats: [] })],
  [2, (desk) => onPet(anyPet(desk), "setBond", { bond: roll(desk, 0, 1000), hunger: 100 })],
  [0.7, (desk) => onPet(anyPet(desk), "setSkills", { skills: oneOf(desk.scene, [[], [ORDERED_SKILL]]) })],
  [1, (desk) => onPet(anyPet(desk, ofSpecies(/fox|mallard|swan|goose/)), "setSpecies", { species: "collector/duck" })],
  [0.7, (desk) => onPet(anyPet(desk), "resetCooldowns")],
  [4, (desk) => onPet(anyPet(desk, isRecovering(desk)), "revivePet")],
  [0.7, setPetData],
  [0.7, (desk) => onPet(anyPet(desk), "removePet")],
];

/** Mostly one that has players, by the name of its copy. */
function anyWorld({ scene, server }: Desk) {
  const hosts = [...(server()?.registry.hosts.values() ?? [])];
  const games = hosts.flatMap(({ pets }) => worldOf(pets) ?? []).filter(({ players }) => players.size > 0);
  const game = scene.random() < 0.8 ? pick(scene.random, games) : undefined;
  return { game, world: game?.fullId ?? oneOf(scene, scene.worlds) };
}

function scatter(desk: Desk): Request {
  const { random } = desk.scene;
  const at = { x: between(random, -8, 8), y: 20, z: between(random, -8, 8) };
  return { name: "spawnDrop", message: { world: anyWorld(desk).world, ...someItems(desk, 40), ...at } };
}

/** Among the players, so that several can try to tame it or to buy from it at once. */
function spawn(desk: Desk, type: string): Request {
  return { name: "spawnMob", message: { world: anyWorld(desk).world, type, x: 0.5, y: 20, z: 0.5 } };
}

/** Over whatever stands there, which may be a chest with pets in it. */
function build(desk: Desk): Request | undefined {
  const { game, world } = anyWorld(desk);
  if (!game) return undefined;
  const { x, y, z } = oneOf(desk.scene, plotsOf(game));
  const [block, box] = [oneOf(desk.scene, ["Air", "Chest", ...BLOCKS]), { x1: x, y1: y, z1: z, x2: x, y2: y, z2: z }];
  return oneOf(desk.scene, [
    { name: "setBlock", message: { world, block, x, y, z } },
    { name: "fillBlocks", message: { world, block, ...box } },
    { name: "resetBlocks", message: { world, ...box, y2: y + 1 } },
  ]);
}

/** `undo` follows at once, so that the player is soon back as they were. */
function moderate(desk: Desk, name: string, more = {}, undo?: (player: string) => Request): Request {
  const player = anyone(desk);
  return { name, message: { player, ...more }, promises: carriedOut, succeeded: () => desk.order(undo?.(player)) };
}

const unban = (player: string) => ({ name: "unban", message: { player }, promises: carriedOut });
const ROLE = { role: "operator" };
const revoke = (player: string) => ({ name: "revokeRole", message: { player, ...ROLE }, promises: carriedOut });

const REQUESTS: WeightedRequest[] = [
  [9, give],
  [3.5, givePet],
  [3, report],
  [0.7, addPlayer],
  [3, restore],
  [1, transferForOwner],
  [5, (desk) => randomTransaction(desk.scene, desk.players, anyPet(desk))],
  ...EDITS,
  [9, scatter],
  [3, (desk) => spawn(desk, "brute")],
  [1, (desk) => spawn(desk, TRADER.mob)],
  [3, build],
  [0.5, (desk) => moderate(desk, "kick")],
  [0.5, (desk) => moderate(desk, "ban", { minutes: 0.1 }, unban)],
  [1, (desk) => moderate(desk, "grantRole", ROLE, revoke)],
  [1, (desk) => ({ name: "viewPlayer", message: { player: anyone(desk) } })],
];

export function startOperator(scene: Scene, players: readonly string[], server: () => Process | undefined): void {
  const line = operatorLine(server);
  const desk: Desk = { scene, players, server, order: (request) => request && send(scene, line, request) };
  scene.clock.repeat(
    () => between(scene.random, 0, 1500),
    () => {
      desk.order(pickWeighted(scene.random, REQUESTS, ([weight]) => weight)?.[1](desk));
      return scene.rates !== undefined;
    },
  );
}
