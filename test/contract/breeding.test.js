import { expect, test } from "vitest";
import { onBothHosts } from "./hosts.js";

const breeding = { group: "Vermin", level: 5, items: { Dirt: 2 }, cooldownSeconds: 2, maxTimes: 2, freshChance: 0 };
const files = {
  "pet-types/collector/vole.json": { rarity: "rare", maxLevel: 50, breeding },
  "pet-types/collector/shrew.json": { rarity: "rare", maxLevel: 50, breeding: { ...breeding, items: { Stone: 1 } } },
  "pet-types/collector/king_vole.json": { rarity: "epic", maxLevel: 50, breeding: { ...breeding, young: "vole" } },
  "pet-types/collector/newt.json": { breeding: { group: "pond" } },
  "pet-types/collector/rock.json": { maxLevel: 50 },
};
const codeOf = async (pending) => (await pending).code;

onBothHosts("breeding", (open) => {
  async function couple(config = {}, species = ["vole", "vole"]) {
    const { game, ana } = await open({ files, config });
    const parents = [];
    for (const each of species) parents.push(ana.owner.pets.get((await give(game, each, 50)).id));
    await game.admin("/give Ana Dirt 20");
    return { game, ana, parents };
  }
  const give = async (game, species, level) => (await game.admin(`/petadmin give Ana ${species} ${level}`)).pet;

  test("makes one young with what the preview offered, for both shares, and history names everyone", async () => {
    const { game, ana, parents } = await couple({}, ["vole", "king_vole"]);
    const preview = await ana.do("/pet breeding vole king_vole");
    expect(preview).toMatchObject({ cost: { Dirt: 4 }, young: [{ species: "collector/vole", chance: 1 }] });
    expect(preview.obstacle).toBeUndefined();
    const request = ({ own }) => own.request("breed", { pet: "vole", mate: "king_vole", requestId: "once" });
    const answer = await request(ana);
    const { id } = answer.data.pet;
    expect(answer.data.pet).toMatchObject({ species: "collector/vole", level: 1, breeding: { timesLeft: 2 } });
    expect(ana.heard("bred")).toMatchObject([{ petId: id, parents: preview.parents }]);

    await game.crash();
    const again = await game.join("Ana");
    expect(await request(again)).toEqual(answer);
    expect([again.owner.pets.size, again.inBag("Dirt"), again.slotOf(id) >= 0]).toEqual([3, 16, true]);
    const lastLine = async (petId) => (await again.do(`/pet history ${petId}`)).history.at(-1);
    const [a, b] = parents;
    expect(await lastLine(id)).toMatchObject({ event: "bred", detail: `Vole [${a.id}] + King Vole [${b.id}]` });
    expect(await lastLine(b.id)).toMatchObject({ event: "parented", detail: `Vole [${id}]` });

    const { stats } = (await game.admin(`/petadmin max ${id}`)).pet;
    expect(stats).toHaveLength(preview.young[0].stats.length);
    for (const stat of stats) {
      expect(preview.young[0].stats[stat.index].from).toContainEqual({ ...stat, petId: expect.any(String) });
    }
  });

  test("of two species previews both, at even odds", async () => {
    const { ana } = await couple({}, ["vole", "shrew"]);
    const { young, cost, obstacle } = await ana.do("/pet breeding vole shrew");
    expect(young.map(({ species, chance }) => `${species} ${chance}`)).toEqual([
      "collector/vole 0.5",
      "collector/shrew 0.5",
    ]);
    expect([cost, obstacle.code]).toEqual([{ Dirt: 2, Stone: 1 }, "missing_items"]);
  });

  test("has a rest and a lifetime count that follow a pet to its next owner", async () => {
    const { game, ana, parents } = await couple();
    const line = `/pet breed ${parents[0].id} ${parents[1].id}`;
    await ana.do("/pet breed vole vole");
    expect(await codeOf(ana.try(line))).toBe("cooldown");
    const ben = await game.join("Ben");
    await game.admin("/give Ben Dirt 20");
    for (const { id } of parents) await ana.do(`/pet transfer Ben ${id}`);
    await game.until(() => ben.owner.pets.size === 2);
    expect(await codeOf(ben.try(line))).toBe("cooldown");
    await game.seconds(2);
    await ben.do(line);
    await game.seconds(2);
    expect([await codeOf(ben.try(line)), ben.inBag("Dirt")]).toEqual(["bred_out", 16]);
  });

  test("is refused with its reason, and nothing changes", async () => {
    const { game, ana, parents } = await couple({}, ["vole", "vole", "shrew", "rock"]);
    await give(game, "newt", 1);
    const child = await give(game, "vole", 4);
    const [{ id }, other] = parents;
    const state = () => JSON.stringify([ana.owner.bag.slots, [...ana.owner.pets.values()]]);
    async function isRefused(mate, code) {
      const before = state();
      expect([await codeOf(ana.try(`/pet breed ${id} ${mate}`)), state()]).toEqual([code, before]);
    }
    await isRefused(id, "invalid_request");
    await isRefused("rock", "cannot_breed");
    await isRefused("newt", "cannot_breed");
    await isRefused("cat", "not_owned");
    await isRefused(child.id, "too_young");
    await isRefused("shrew", "missing_items");

    const ben = await game.join("Ben");
    await ana.do("/trade invite Ben");
    await ben.do("/trade accept Ana");
    await ana.do(`/trade pet ${other.id}`);
    await isRefused(other.id, "busy");
    await ana.do("/trade cancel");
    await game.admin(`/give Ana Ore_Iron ${29 * 64}`);
    await isRefused(other.id, "no_room");
  });

  test("keeps to the limit on pets", async () => {
    const { ana } = await couple({ maxPetsEverywhere: true, maxPetsPerPlayer: 2 });
    expect(await codeOf(ana.try("/pet breed vole vole"))).toBe("pet_limit");
  });

  test("gains guests nothing from their starter pets", async () => {
    const starterKit = ["Pet_Egg_Vole", "Pet_Egg_Vole"].map((item) => ({ item }));
    const { game, ana } = await open({ files, config: { starterKit } });
    for (const guest of [ana, await game.join("Ben"), await game.join("Cy")]) {
      const ids = [];
      for (const slot of [0, 1]) ids.push((await guest.do(`/use ${slot}`)).pet.id);
      for (const id of ids) await game.admin(`/petadmin max ${id}`);
      await game.admin(`/give ${guest.name} Dirt 20`);
      const earned = await guest.give("vole", { level: 50 });
      for (const pair of [ids, [ids[0], earned.id], [earned.id, ids[1]]]) {
        expect(await codeOf(guest.try(`/pet breed ${pair.join(" ")}`))).toBe("bound");
      }
      expect([guest.owner.pets.size, guest.inBag("Dirt")]).toEqual([3, 20]);
    }
  });
});
