// The plugin in a real Colyseus server of a game's own, reached with the stock SDK.
import { createServer } from "node:http";
import { CloseCode, definePlugins, matchMaker, Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { Client } from "@colyseus/sdk";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { afterAll, beforeAll, expect, test } from "vitest";
import { petsOf } from "../../client-sdk/index.ts";
import { openPets, PetState, PetsPlugin } from "../../server/plugin/index.ts";
import { PET_ROOMS } from "../../server/plugin/pet-rooms.ts";
import { scratchFolder, until } from "../support/server.js";

const Hero = schema({ x: t.number(), y: t.number() }, "Hero");
const State = schema({ heroes: t.map(Hero), pets: t.map(PetState) }, "DungeonState");
let menagerie;
let colyseus;
let client;
let folder;

function dungeon(changes = () => ({})) {
  return class extends Room {
    state = new State();
    plugins = definePlugins({
      pets: new PetsPlugin(menagerie, {
        bodies: () => this.state.pets,
        account: ({ auth }) => ({ id: auth.id, name: auth.name }),
        owner: (key) => this.state.heroes.get(key),
        space: { plane: "xy", unitsPerBlock: 32 },
        ...changes(this),
      }),
    });
    onAuth(_client, options) {
      return options;
    }
    onCreate() {
      this.setFixedTimestep(({ dtMs }) => this.plugins.pets.step(dtMs), 60);
    }
    onJoin({ sessionId }) {
      this.state.heroes.set(sessionId, new Hero({ x: 320, y: 640 }));
    }
    onDrop(dropped) {
      this.allowReconnection(dropped, 5);
    }
  };
}

async function enter(name, id) {
  const room = await client.create("dungeon", { id, name });
  room.events = [];
  room.onMessage("pets:events", (events) => room.events.push(...events));
  room.heard = (type) => room.events.filter((event) => event.type === type);
  await until(() => room.heard("inventory").length > 0);
  return room;
}

beforeAll(async () => {
  folder = scratchFolder();
  menagerie = await openPets({ dataDir: folder.path, logLevel: "silent" });
  const http = createServer();
  const transport = new WebSocketTransport({ server: http });
  const logger = { ...console, error() {}, warn() {} };
  colyseus = new Server({ transport, logger, greet: false, gracefullyShutdown: false });
  colyseus.define("dungeon", dungeon());
  await colyseus.listen(0, "127.0.0.1");
  client = new Client(`http://127.0.0.1:${http.address().port}`);
});

afterAll(async () => {
  await colyseus.gracefullyShutdown(false);
  expect(await menagerie.stop()).toBe(true);
  folder.remove();
});

test("a client that asks is sent differences, which petsOf makes whole", async () => {
  const room = await client.create("dungeon", { id: 70, name: "Dot", differences: true });
  const pets = petsOf(room);
  const sent = [];
  room.onMessage("pets:events", (events) => sent.push(...events.map(({ type }) => type)));
  await pets.ready();
  await pets.use({ slot: 0 });
  await pets.summon({ pet: "duck" });
  await until(() => [...pets.me.pets.values()][0]?.summoned);
  const heard = pets.next("pet");
  const { pet } = (await pets.rename({ pet: "duck", name: "Puddle" })).data;
  expect([(await heard).pet, pets.me.inventory]).toEqual([pet, (await pets.inventory()).data.slots]);
  expect(sent).toEqual(expect.arrayContaining(["inventoryChange", "petChange"]));
  await room.leave();
});

test("a client hatches and summons, is told everything again after a reconnection, and finds its pet in the next room", async () => {
  const room = await enter("Ada", 7);
  expect(room.heard("welcome")).toEqual([{ type: "welcome", playerId: "user:7", name: "Ada", world: "dungeon" }]);
  expect(await room.request("pets:use", { slot: 0 })).toMatchObject({ ok: true, data: { action: "hatched" } });
  const { pet } = (await room.request("pets:command", { line: "/pet summon duck" })).data;
  const body = await until(() => room.state.pets.get(pet.body));
  expect(body).toMatchObject({ owner: room.sessionId, species: "collector/duck" });
  expect(Math.hypot(body.x - 320, body.y - 640)).toBeCloseTo(64, 0);
  room.send("pets:summon", { pet: "dragon" });
  await until(() => room.heard("refused").length === 1);

  const { events } = [...menagerie[PET_ROOMS].groups.get("dungeon").hosts][0].pets;
  const connections = [];
  events.on("connectionChanged", ({ connected }) => connections.push(connected));
  Object.assign(room.reconnection, { minUptime: 0, minDelay: 10, delay: 10 });
  const reconnect = room.connection.reconnect.bind(room.connection);
  room.connection.reconnect = (query) => until(() => connections.length === 1).then(() => reconnect(query));
  room.connection.close(CloseCode.MAY_TRY_RECONNECT);
  await until(() => room.heard("welcome").length === 2 && connections.length === 2);
  expect(connections).toEqual([false, true]);
  expect(room.events.findLast(({ type }) => type === "pet").pet).toMatchObject({ id: pet.id, summoned: true });

  await room.leave();
  const next = await enter("Ada", 7);
  expect((await next.request("pets:pets")).data.pets).toMatchObject([{ id: pet.id, summoned: false }]);
  await next.leave();
});

test("a banned player is refused with 403 and an account that makes no sense with 503, and the room goes on", async () => {
  const room = await enter("Ben", "ben");
  const closed = new Promise((resolve) => room.onLeave(resolve));
  const other = await client.joinById(room.roomId, { id: "cy", name: "Cy" });
  other.onMessage("pets:events", () => {});
  await menagerie.admin("ban", { player: "Ben" });
  await closed;
  expect(room.heard("petsLeft")).toEqual([{ type: "petsLeft", reason: "banned" }]);
  await expect(client.joinById(room.roomId, { id: "ben", name: "Ben" })).rejects.toMatchObject({ code: 403 });
  await until(() => matchMaker.getLocalRoomById(room.roomId).clients.length === 1);
  expect(await other.request("pets:inventory")).toMatchObject({ ok: true });
  await other.leave();
  await expect(client.create("dungeon", { name: "Nobody" })).rejects.toMatchObject({ code: 503 });
  await until(async () => (await matchMaker.query({ name: "dungeon" })).length === 0);
});

test.each([
  [() => ({ walkabel() {} }), 'options has no "walkabel". Did you mean "walkable"?'],
  [() => ({ owner: undefined }), "options.owner must be a function, such as (key) => this.state.heroes.get(key)."],
  [() => ({ space: { plane: "2d" } }), 'options.space.plane must be "xz" or "xy".'],
  [() => ({ loot: { near() {} } }), "options.loot.take must be a function"],
  [(room) => ({ bodies: () => room.state.animals }), "options.bodies() gives no map. Add `pets: t.map(PetState)`"],
  [(room) => ({ bodies: () => room.state.heroes }), "gives no map that takes pets"],
])("a mistake is reported when the room is made (%#)", async (changes, words) => {
  colyseus.define("faulty", dungeon(changes));
  await expect(matchMaker.createRoom("faulty", {})).rejects.toThrow(words);
});

test("a forgotten await is named", () => {
  expect(() => new PetsPlugin(Promise.resolve(menagerie), {})).toThrow("await openPets");
});
