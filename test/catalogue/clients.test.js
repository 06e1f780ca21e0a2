// The catalogue's rules that need a real server: sign-in, offline players, reloads and what other clients are sent.
import { expect, test } from "vitest";
import { until, useServer, writeFiles } from "../support/server.js";

const petsSeenBy = ({ room }) => [...room.state.pets.values()];
const codesOf = (someone, lines) => Promise.all(lines.map(async (line) => (await someone.try(line)).code));

test("players use pets, only operators administer, and a reload changes roles wholly or not at all", async () => {
  const server = await useServer({ "config.json": { starterKit: [] } });
  const [ana, ben] = [await server.enter("Ana"), await server.enter("Ben")];
  const { pet } = await server.admin("/pets add Ana dragon");
  await ana.do("/pet summon dragon");
  const administering = [
    "/pets add Ana fox",
    "/pets view Ben",
    `/petadmin max ${pet.id}`,
    "/petadmin restore Ana",
    "/petadmin inspect hand",
    "/petadmin reload",
    "/give Ana Dirt",
  ];
  expect(await codesOf(ana, administering)).toEqual(administering.map(() => "forbidden"));

  const roles = {
    player: ["game.*", "pets.use.*", "-pets.use.transfer", "pets.species.*", "-pets.species.collector.dragon"],
    warden: ["pets.admin.view"],
  };
  const config = { starterKit: [], roles, playerRoles: { [ben.playerId]: ["warden"] } };
  writeFiles(server.dataDir, { "config.json": config, "pet-types/collector/fox.json": { rarity: "rair" } });
  expect(await server.tryAdmin("/petadmin reload")).toMatchObject({
    code: "invalid_content",
    text: expect.stringMatching(/fox\.json:1:\d+/),
  });
  expect(await codesOf(ben, ["/pets view Ana"])).toEqual(["forbidden"]);
  expect((await server.report("Ana")).pets[0].summoned).toBe(true);

  writeFiles(server.dataDir, { "loot_luck_blacklist.json": { patterns: ["gem_*"] } });
  const nether = await server.enter("Cy", "nether");
  writeFiles(server.dataDir, { "pet-types/collector/fox.json": { displayName: "Vixen" } });
  await server.admin("/petadmin reload");
  expect((await ben.do("/pets view Ana")).pets).toMatchObject([{ id: pet.id, summoned: false }]);
  expect(await codesOf(ben, ["/pets add Ben fox"])).toEqual(["forbidden"]);
  expect(await codesOf(ana, ["/pet summon dragon", "/pets transfer Ben dragon"])).toEqual(["forbidden", "forbidden"]);
  expect((await server.admin(`/pets add ${nether.name} fox`)).pet.name).toBe("Vixen");
  expect((await ben.do("/petadmin lootluck")).patterns).toEqual([{ pattern: "gem_*", items: 2 }]);

  const { species } = (await server.http("/api/catalog", { token: null })).body;
  const counts = ["collector", "combat", "mount", "companion"].map(
    (of) => species.filter(({ kind }) => kind === of).length,
  );
  expect(counts).toEqual([29, 15 + 7, 11, 90 + 5]);
  expect(species.find(({ id }) => id === "collector/fox").name).toBe("Vixen");
});

test("an offline player can be given, sent, edited and restored pets, and finds them on joining", async () => {
  const server = await useServer({ "config.json": { starterKit: [] } });
  const [ana, account] = [await server.enter("Ana"), await server.guest("Ben")];
  const { pet: fox } = await server.admin("/pets add Ben fox");
  await server.admin(`/petadmin level ${fox.id} 12`);
  await server.admin("/petadmin restore Ben fox");
  await server.admin("/pets add Ana Bear_Polar");
  await ana.do("/pets transfer Ben bear_polar");
  expect(await server.admin("/pets view Ben")).toMatchObject({ online: false, pets: [{}, {}] });

  const ben = await server.join(account);
  expect((await ben.do("/pet list")).pets).toMatchObject([{ id: fox.id, level: 12 }, { species: "combat/bear_polar" }]);
  expect([(await ben.do("/use 0")).action, (await ben.do("/use 1")).action]).toEqual(["crumbled", "summoned"]);
});

test("others see a pet's scale, nameplate and light, but none of an invisible owner's pets", async () => {
  const bear = { showLevelInNameplate: false };
  const server = await useServer({ "pet-types/combat/bear_polar.json": bear });
  const [ana, ben] = [await server.enter("Ana"), await server.enter("Ben")];
  for (const [species, level] of [
    ["bear_polar", 21],
    ["fox", 3],
    ["ghast", 1],
  ]) {
    const { pet } = await server.admin(`/pets add Ana ${species}`);
    await server.admin(`/petadmin level ${pet.id} ${level}`);
    await ana.do(`/pet summon ${pet.id}`);
  }
  await until(() => petsSeenBy(ben).length === 3);
  const looks = petsSeenBy(ben).map(({ nameplate, scale, light }) => ({ nameplate, scale, light }));
  expect(looks).toEqual([
    { nameplate: "Polar Bear", scale: expect.closeTo(0.7 + 20 * 0.01), light: 0 },
    { nameplate: "Fox Lv. 3", scale: 1, light: 0 },
    { nameplate: "Ghast", scale: 1, light: 15 },
  ]);

  await server.admin("/effect Ana invisibility");
  await until(() => petsSeenBy(ben).length === 0);
  const cy = await server.enter("Cy");
  await until(() => cy.room.state.players.has(ben.room.sessionId));
  expect([ana, ben, cy].map((someone) => petsSeenBy(someone).length)).toEqual([3, 0, 0]);

  writeFiles(server.dataDir, { "pet-types/companion/ghast.json": { bonuses: { light: 7 } } });
  await server.admin("/petadmin reload");
  await server.admin("/effect Ana clear");
  await until(() => petsSeenBy(ben).some(({ light }) => light === 7));
});
