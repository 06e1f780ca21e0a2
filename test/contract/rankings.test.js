import { expect, test } from "vitest";
import { onBothHosts } from "./hosts.js";

onBothHosts("rankings", (open) => {
  const top = async (player, rest) =>
    (await player.do(`/pet top ${rest}`)).pets.map(({ rank, owner, value }) => `${rank} ${owner} ${value}`);

  test("rank everyone's pets by level, of all or one species, and equals share a rank", async () => {
    const { game, ana } = await open();
    await game.join("Bo");
    for (const gift of ["Ana fox 7", "Ana duck 7", "Bo fox 9", "Bo duck 2"]) await game.admin(`/petadmin give ${gift}`);
    expect(await top(ana, "")).toEqual(["1 Bo 9", "2 Ana 7", "2 Ana 7", "4 Bo 2"]);
    expect(await top(ana, "level duck")).toEqual(["1 Ana 7", "2 Bo 2"]);
    expect(await top(ana, "kills")).toEqual([]);
  });

  test("count what a pet has collected, though its owner has left", async () => {
    const { game, ana } = await open();
    await ana.summon("collector/fox");
    await game.drop("Ore_Iron", 3, [4, 0]);
    await game.until(() => ana.fetched("Ore_Iron") === 3);
    await ana.leave();
    const bo = await game.join("Bo");
    expect([await top(bo, "items"), await top(bo, "items duck")]).toEqual([["1 Ana 3"], []]);
  });

  test("refuse what is no ranking or no species", async () => {
    const { ana } = await open();
    expect((await ana.try("/pet top beauty")).code).toBe("invalid_request");
    expect((await ana.try("/pet top level foxx")).code).toBe("unknown_species");
  });
});
