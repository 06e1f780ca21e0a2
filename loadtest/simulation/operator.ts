// A random operator, who gives, edits, restores and removes, whether or not the player is online.

import { between, pick, pickWeighted, wholeBetween } from "../../shared/rules/random.ts";
import type { Process } from "./process.ts";
import { type Data, type Request, send } from "./requests.ts";
import { oneOf, type Scene } from "./scene.ts";
import { COUNTED, EGGS, RECIPE } from "./stage.ts";
import { randomTransaction } from "./transaction.ts";

export function startOperator(scene: Scene, players: readonly string[], server: () => Process | undefined): void {
  const { random, clock, auditor } = scene;
  const anyPet = () => pick(random, [...auditor.books.pets.values()]);
  const forPet = (data: Data) => [{ petId: data.pet?.id }];
  const onPet = (name: string, more = {}) => {
    const petId = anyPet()?.id;
    return petId === undefined ? undefined : { name, message: { petId, ...more }, promises: () => [{ petId }] };
  };

  const give = (): Request => {
    const item = oneOf(scene, COUNTED);
    // Now and then enough to fill an inventory.
    const most = Object.values(EGGS).includes(item) ? 2 : item === RECIPE.from && random() < 0.3 ? 1500 : 12;
    const quantity = wholeBetween(random, 1, most);
    const message = { player: oneOf(scene, players), item, quantity };
    return { name: "give", message, creates: { [item]: quantity }, promises: () => [{}] };
  };
  const scatter = (): Request => {
    const [world, item] = [oneOf(scene, scene.worlds), oneOf(scene, COUNTED)];
    const quantity = wholeBetween(random, 1, Object.values(EGGS).includes(item) ? 2 : 40);
    return {
      name: "spawnDrop",
      message: { world, item, quantity, x: between(random, -8, 8), y: 20, z: between(random, -8, 8) },
      succeeded() {
        const host = server()?.registry.hosts.get(world);
        if (host) auditor.saw(host.pets, { [item]: quantity });
      },
    };
  };
  const givePet = (): Request => {
    const message = {
      player: oneOf(scene, players),
      species: oneOf(scene, [...Object.keys(EGGS), "collector/fox", "companion/bee"]),
    };
    return { name: "givePet", message, promises: forPet };
  };
  const restore = (): Request | undefined => {
    const pet = anyPet();
    return pet && { name: "restorePet", message: { player: pet.ownerId, pet: pet.id }, promises: forPet };
  };
  const orders: [number, () => Request | undefined][] = [
    [8, give],
    [6, scatter],
    [2, givePet],
    // Among the players, so that several can try to tame it at once.
    [1, () => ({ name: "spawnMob", message: { world: scene.worlds[0], type: "brute", x: 0.5, y: 20, z: 0.5 } })],
    [3, restore],
    [5, () => randomTransaction(scene, players, anyPet())],
    [3, () => onPet("addXp", { amount: wholeBetween(random, 1, 3000) })],
    [1, () => onPet("rerollPet")],
    [2, () => onPet("setBond", { bond: wholeBetween(random, 0, 1000), hunger: 100 })],
    [0.7, () => onPet("removePet")],
    [1, () => ({ name: "viewPlayer", message: { player: oneOf(scene, players) } })],
  ];

  const line = () => {
    const process = server();
    return process && { process, sender: "operator" as const };
  };
  clock.repeat(
    () => between(random, 0, 2400),
    () => {
      const request = pickWeighted(random, orders, ([weight]) => weight)?.[1]();
      if (request) send(scene, line, request);
      return scene.rates !== undefined;
    },
  );
}
