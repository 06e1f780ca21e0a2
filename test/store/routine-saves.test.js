import { expect, test, vi } from "vitest";
import { gainXp } from "../../server/pets/growth/progress.ts";
import { perform, touch } from "../../server/pets/saving/journal.ts";
import { testRegistry } from "../support/registry.js";

const KIT = { "config.json": { starterKit: [{ item: "Pet_Egg_Fox" }, { item: "Dirt", quantity: 20 }] } };

/** It returns just after a routine batch. `batches` gathers those that follow. */
async function crowd(size) {
  const rig = testRegistry(KIT);
  const players = await rig.finish(Promise.all(Array.from({ length: size }, (_, index) => rig.enter(`P${index}`))));
  const [ana] = players;
  await ana.try("/use 0");
  await ana.try("/pet summon fox");
  await rig.seconds(3);
  const { saves } = ana.host.saver;
  while (ana.host.saver.saves === saves) await rig.seconds(0);
  const batches = [];
  rig.onCommit = (commit, batch) => {
    batches.push(batch);
    return commit();
  };
  const stored = ({ owner }) => rig.rows(`select * from players where id = '${owner.id}'`)[0];
  const experienceOf = (player) => JSON.parse(stored(player).character).experience;
  return { rig, players, ana, system: ana.host.pets, fox: [...ana.owner.out][0], batches, experienceOf };
}

test("a second's characters are taken over eight ticks, and saved in one commit", async () => {
  const { rig, players, system, batches, experienceOf } = await crowd(16);
  for (const { owner } of players) owner.avatar.experience = 7;
  const taken = vi.spyOn(system.host, "characterOf");
  const perTick = [];
  for (let tick = 0; tick < 20; tick++) {
    await rig.seconds(0);
    perTick.push(taken.mock.calls.splice(0).length);
  }
  expect(perTick.filter(Boolean)).toEqual(Array(8).fill(2));
  expect([batches.length, players.map(experienceOf)]).toEqual([1, Array(16).fill(7)]);
});

test("players who have not changed are not written", async () => {
  const { rig, players, batches } = await crowd(3);
  players[1].owner.avatar.experience = 7;
  rig.sqlite.db.$client.exec(`create table written (id);
    create trigger noted after update on players begin insert into written values (new.id); end`);
  await rig.seconds(1);
  expect(rig.rows("select id from written")).toEqual([{ id: "user:P1" }]);
  expect(batches[0].players.map(({ data }) => data)).toEqual(Array(3).fill({ inventory: null, collection: null }));
});

test.each([
  ["in the routine batch", "/drop 1 5"],
  ["in a batch before it", "/use 2"],
])("a bag that is saved %s is never beside an older character", async (_, line) => {
  const { rig, ana, system, experienceOf } = await crowd(1);
  await rig.seconds(0.7);
  ana.owner.bag.slots[2] = { itemId: "Pet_Egg_Fox", quantity: 1 };
  ana.owner.avatar.experience = 7;
  const answer = ana.send(line);
  await rig.seconds(0.3);
  expect([await answer, experienceOf(ana), system.journal.operations]).toMatchObject([{ ok: true }, 7, []]);
});

test("a batch that is late takes its characters again", async () => {
  const { rig, ana, experienceOf } = await crowd(1);
  await rig.seconds(0.9);
  ana.owner.avatar.experience = 7;
  rig.clock.now += 1000;
  await rig.seconds(0);
  expect(experienceOf(ana)).toBe(7);
});

test("a pet that has only gained is written in part, and any other change writes it whole", async () => {
  const { rig, ana, system, fox, batches } = await crowd(1);
  const after = async (change) => {
    change(fox.pet);
    touch(system, ana.owner, fox.pet);
    await rig.seconds(1);
    const [row] = rig.rows("select name, xp, kills, itemsCollected, wounds, bond, hunger from pets");
    expect(fox.pet).toMatchObject(row);
    return batches.at(-1).operations.map(({ op }) => op);
  };
  await after(() => {});
  expect(await after(() => gainXp(system, fox, 1))).toEqual(["writeGains"]);
  expect(await after((pet) => Object.assign(pet, { kills: 1, itemsCollected: 2, bond: 260 }))).toEqual(["writeGains"]);
  expect(await after((pet) => Object.assign(pet, { name: "Red" }))).toEqual(["writePet"]);
  const writeAnotherName = (pet) => perform(system, { op: "writePet", pet: { ...pet, name: "Blue" } });
  expect(await after(writeAnotherName)).toEqual(["writePet", "writePet"]);
});
