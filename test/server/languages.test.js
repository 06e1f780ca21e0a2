import { Client } from "@colyseus/sdk";
import { describe, expect, test } from "vitest";
import { buildCatalog } from "../../server/content/catalog.ts";
import { nameOf, t } from "../../server/content/text.ts";
import { nearestLanguage } from "../../shared/protocol/languages.ts";
import { contentOf, faultsOf } from "../content/loading.js";
import { testRegistry } from "../support/registry.js";
import { until, useServer } from "../support/server.js";

test.each([
  ["de-AT", "de"],
  ["pt_PT", "pt-BR"],
  ["ZH", "zh-CN"],
  ["nl", "en"],
  ["", "en"],
  [7, "en"],
])("a client that asks for %j gets %s", (tag, language) => {
  expect(nearestLanguage(tag)).toBe(language);
});

test("a browser gets the first of its languages that there is a catalogue for", () => {
  expect(nearestLanguage("ca-ES", "es-ES", "en")).toBe("es");
  expect(nearestLanguage("nl", "en-GB", "de")).toBe("en");
});

describe("/kslang", () => {
  test("words one player's answers, and nobody else's", async () => {
    const rig = testRegistry();
    const [ana, ben] = [await rig.join("Ana"), await rig.join("Ben")];
    expect((await ana.try("/kslang Deutsch")).data).toEqual({ language: "de", chosen: true });
    expect((await ana.try("/drop 20")).text).toBe("Platz 20 ist leer.");
    expect((await ben.try("/drop 20")).text).toBe("Slot 20 is empty.");
    expect((await ana.try("/drop x")).text).toBe("„slot“ muss eine Zahl sein. Aufruf: /drop <slot> [quantity]");
    expect((await ana.try("/wrld")).text).toBe("Es gibt keinen Befehl „/wrld“. Meintest du „/world“?");
    expect((await ana.try("/help kslang")).text).toBe("/kslang [language]: Deine Sprache anzeigen oder wählen");
    expect((await rig.admin("/petadmin give Ana fox")).text).toMatch(/^Gave Ana a new Fox/);
    expect((await ana.try("/pet info fox")).text).toMatch(/^Fuchs\nStufe 1 · /);
  });

  test("is remembered until auto gives the choice back, and a mistake changes nothing", async () => {
    const rig = testRegistry();
    await (await rig.join("Ana")).try("/kslang pl");
    const again = await rig.join("Ana", "overworld");
    expect(await again.try("/kslang klingon")).toMatchObject({ code: "invalid_request" });
    expect((await again.try("/kslang")).data).toEqual({ language: "pl", chosen: true });
    expect((await again.try("/kslang auto")).data).toEqual({ language: "en", chosen: false });
  });

  test("each side of a trade reads the same pet in their own language, and a change voids nothing", async () => {
    const rig = testRegistry();
    const [ana, ben] = [await rig.join("Ana"), await rig.join("Ben")];
    await rig.admin("/petadmin give Ana fox");
    await ana.try("/trade invite Ben");
    await ben.try("/trade accept Ana");
    const { revision } = (await ana.try("/trade pet fox")).data.trade;
    await ana.try("/kslang de");
    await ben.try("/kslang fr");
    const [hers, his] = [(await ana.try("/trade")).data.trade, (await ben.try("/trade")).data.trade];
    expect(hers.mine.lots[0].pet.tooltip[1]).toMatch(/^Stufe 1/);
    expect(his.theirs.lots[0].pet.tooltip[1]).toMatch(/^Niveau 1/);
    expect(his.revision).toBe(revision);
  });
});

describe("the data folder's messages", () => {
  test("count by the language's own plural rules", () => {
    const reader = { content: contentOf(), language: "pl" };
    const texts = [1, 2, 5, 22].map((count) => t(reader, "source.fragments", { count, way: "x" }));
    expect(texts).toEqual(["1 fragment: x", "2 fragmenty: x", "5 fragmentów: x", "22 fragmenty: x"]);
  });

  test("replace one language's message, and name a new species and its item", () => {
    const content = contentOf({
      "pet-types/collector/imp.yml": "rarity: rare",
      "locales/de/mine.yml": 'done.summoned: "Tada, {pet}!"\nspecies.collector/imp.name: " Kobold "',
    });
    const [de, fr] = ["de", "fr"].map((language) => ({ content, language }));
    expect(t(de, "done.summoned", { pet: "Rex" })).toBe("Tada, Rex!");
    expect(t(fr, "done.summoned", { pet: "Rex" })).toBe("Rex est là.");
    expect(nameOf(de, "item", content.species.get("collector/imp").itemId)).toBe("Ei: Kobold");
    expect(nameOf(fr, "species", "collector/imp")).toBe("Imp");
  });

  test("a renamed species loses its shipped translations, and its name is never read as a message", () => {
    const content = contentOf({ "pet-types/collector/duck.yml": `displayName: "Sir {Quack}'s"` });
    expect(buildCatalog(content, "de").species.find(({ id }) => id === "collector/duck").name).toBe("Sir {Quack}'s");
  });

  test.each([
    ['done.sumoned: "x"', /:1:1: There is no message "done.sumoned". Did you mean "done.summoned"\?$/],
    ['\ndone.summoned: "{pet"', /:2:16: This message is malformed: a "\{" is never closed\.$/],
    ['done.summoned: "{name}"', /:1:16: This message has no placeholder \{name\}\. It has \{pet\}\.$/],
    ['done.summoned: "{pet, plural, other {#}}"', /:1:16: \{pet\} is not a number/],
    ["done:\n  summoned: x", /:1:1: .* Write each key in full/],
    ['mob.fox.name: " "', /:1:15: A name is 1 to 64 characters on one line/],
    ['species.collector/fox.name: "Fuchs\\0"', /:1:29: A name is .* no control characters\.$/],
    [`item.Dirt.name: ${"x".repeat(65)}`, /:1:17: A name is 1 to 64 characters/],
    ["done.summoned: [x]", /:1:16: A message must be text/],
  ])("%j is a fault with its place", (text, fault) => {
    expect(faultsOf({ "locales/de/mine.yml": text })).toEqual([expect.stringMatching(fault)]);
  });

  test("a file outside a language's folder is a fault", () => {
    expect(faultsOf({ "locales/de.json": {} })).toEqual([expect.stringContaining('Move this file into "locales/de"')]);
  });
});

test("a server serves each catalogue, and refuses and closes in the language of the join", async () => {
  const long = "Ты вошёл с другого устройства. ".repeat(9);
  const server = await useServer({
    "locales/ru/mine.json": { "closed.replaced": long },
    "worlds/sandbox.json": { maxPlayers: 1 },
  });
  const { body } = await server.http("/api/locales/ru-RU", { token: null });
  expect(body).toMatchObject({ "closed.replaced": long, "mob.fox.name": "Лиса" });
  const catalog = (await server.http("/api/catalog?language=fr", { token: null })).body;
  expect(catalog.mobs).toContainEqual(expect.objectContaining({ id: "fox", name: "Renard" }));

  const join = async ({ token }, language) => {
    const client = new Client(server.url);
    client.auth.token = token;
    const room = await client.joinOrCreate("world", { world: "sandbox", language });
    room.reconnection.enabled = false;
    room.onMessage("events", () => {});
    return room;
  };
  const ana = await server.guest("Ana");
  let reason;
  (await join(ana, "ru")).onLeave((_code, text) => {
    reason = text;
  });
  await expect(join(await server.guest("Ben"), "de")).rejects.toThrow("Sandkasten ist voll (1/1 Spieler).");
  await join(ana, "en");
  await until(() => reason);
  expect(long.startsWith(reason) && Buffer.byteLength(reason) >= 122).toBe(true);
});
