// What every store must do. `open(clock)` gives a new, empty one.
import { expect, onTestFinished, test } from "vitest";
import { MAX_RECEIPTS, OTHERS_MARK, STEP_MARK } from "../../server/pets/saving/records.ts";
import { newCharacter } from "../../server/survival/players.ts";
import { noChanges } from "../../server/survival/saved.ts";
import { roomsContract } from "./rooms-contract.js";

export const empty = (operations = []) => ({ tick: 0, players: [], operations, host: noChanges() });

/** Saves a player holding some dirt, and puts a drop on the ground. */
export function batch({ id, epoch }, dirt, leaving = false) {
  const inventory = [{ itemId: "Dirt", quantity: dirt }];
  const data = { inventory, collection: { discovered: [], companion: null } };
  const host = noChanges();
  host.characters.set(id, JSON.stringify(newCharacter()));
  host.drops.set("d", {
    key: "d",
    x: 0,
    y: 0,
    z: 0,
    stack: inventory[0],
    handled: true,
    despawnsAtTick: 9,
    droppedBy: null,
    reservedFor: null,
    reservedUntilTick: null,
  });
  return { tick: dirt, players: [{ id, epoch, data, leaving }], operations: [], host };
}

export const petOf = (ownerId, id = "p") => ({
  ...{ id, ownerId, generation: 1, species: "collector/fox", binding: "item", starter: false, name: "Röslein 🦊" },
  ...{ level: 3, xp: 0.1 + 0.2, stats: [{ type: "luck", value: 0.25 }], filter: { mode: "off", rules: [] } },
  ...{ stance: "assist", kills: 0, itemsCollected: 2 ** 40, wounds: 1.5, recoversAt: 1_900_000_000_000 },
  ...{ variables: { z: "1", a: "\0" }, cooldowns: {}, data: { z: [null, "\0"], a: 1.5 }, variant: "shiny" },
  ...{ backpack: [], timesBred: 1, bredAt: 1_800_000_000_000 },
  ...{ skills: ["nose", "nose"], bond: 250.5, hunger: 4, bondedTo: null },
});

export const entryOf = (event, playerId, petId = "p") => ({
  ...{ petId, event, playerId, actor: "operator" },
  ...{ requestId: null, detail: "", at: 5 },
});

export function storeContract(open) {
  roomsContract(open);

  async function twoWorlds() {
    const clock = { now: 1_000_000 };
    const store = await open(() => clock.now);
    onTestFinished(() => store.close());
    for (const name of ["Ana", "Ben"]) await store.register({ id: name.toLowerCase(), name, roles: [] });
    const lease = async (world) => ({ world, epoch: (await store.openWorld(world, "one")).epoch, sequence: 0 });
    const [east, west] = [await lease("east"), await lease("west")];
    const perform = async (world, ...operations) =>
      (await store.commit(world, ++world.sequence, empty(operations))).answers;
    return { clock, store, east, west, perform };
  }

  test("with the clock set back, a living holder keeps its lease and a dead one loses it in one term", async () => {
    const { clock, store, east, west, perform } = await twoWorlds();
    await store.acquirePlayer(west, "ana", true);
    clock.now -= 900_000;
    expect(await store.acquirePlayer(east, "ana", true)).toBe("leased");
    expect(await store.openWorld("west", "two")).toBe("leased");
    clock.now += 9000;
    await perform(east);
    clock.now += 1001;
    expect(await store.openWorld("east", "two")).toBe("leased");
    expect(await store.acquirePlayer(east, "ana", true)).toMatchObject({ id: "ana" });
    expect(await store.openWorld("west", "two")).toHaveProperty("epoch");
  });

  test("reading a page of scenery renews the lease, unless it has been lost", async () => {
    const { clock, store, east } = await twoWorlds();
    const saved = empty();
    for (const key of ["a", "b"]) saved.host.chests.set(key, { key, x: 0, y: 0, z: 0, slots: [] });
    await store.commit(east, 1, saved);
    clock.now += 9000;
    expect(await store.sceneryPage(east, "chests", "a")).toEqual({ chests: [saved.host.chests.get("b")] });
    clock.now += 9000;
    expect(await store.openWorld("east", "two")).toBe("leased");
    await store.closeWorld(east);
    expect(await store.sceneryPage(east, "chests", "a")).toBe("stale");
  });

  test("a world has one writer until its lease is given up or runs out", async () => {
    const { clock, store, east, west } = await twoWorlds();
    expect(await store.openWorld("east", "two")).toBe("leased");
    await store.closeWorld(east);
    const reopened = await store.openWorld("east", "two");
    clock.now += 10_001;
    const taken = await store.openWorld("west", "two");
    expect(new Set([east.epoch, west.epoch, reopened.epoch, taken.epoch]).size).toBe(4);
    expect(await store.commit(west, 1, empty())).toBe("stale");
  });

  test("an account takes over a guest once, and from then on opens their player alone", async () => {
    const { store, east, perform } = await twoWorlds();
    const [cy, di] = ["Cy", "Di"].map((name) => ({ id: `user:${name}`, name, roles: ["vip"] }));
    await store.acquirePlayer(east, "ana", true);
    await perform(
      east,
      { op: "createPet", pet: petOf("ana") },
      { op: "setRole", playerId: "ana", role: "mod", granted: true },
    );
    const upgraded = { id: "ana", account: cy.id, name: "Cy", roles: ["vip", "mod"], world: "east" };
    for (const _ of ["asked", "asked again"]) expect(await store.upgradeGuest("ana", cy)).toEqual(upgraded);
    expect([await store.register(cy), await store.findPlayer(cy.id)]).toEqual([upgraded, upgraded]);
    expect(await store.acquirePlayer(east, "ana", true)).toMatchObject({ pets: [{ id: "p" }] });
    expect(await store.searchPlayers({ query: cy.id, limit: 5 })).toMatchObject([{ id: "ana" }]);

    expect(await store.upgradeGuest("ana", di)).toBe("no_guest");
    expect(await store.upgradeGuest("nobody", di)).toBe("no_guest");
    expect(await store.upgradeGuest("ben", cy)).toBe("account_in_use");
    expect(await Promise.all([cy.id, di.id, "ana", "ben"].map((id) => store.findSignIn(id)))).toEqual([
      "ana",
      null,
      null,
      "ben",
    ]);
    await store.register(di);
    expect(await store.upgradeGuest("ben", di)).toBe("account_in_use");
  });

  test("whatever races an upgrade, an account has one player and a guest one account", async () => {
    const { store } = await twoWorlds();
    const identity = (id) => ({ id, name: id, roles: [] });
    const upgrade = (guest, account) => store.upgradeGuest(guest, identity(account));
    const outcomes = async (...asked) => (await Promise.all(asked)).map((each) => (each.id ? "done" : each)).sort();
    for (let round = 0; round < 5; round++) {
      const [a, b, c, d, e, ...accounts] = [..."abcdevwxyz"].map((letter) => letter + round);
      for (const guest of [a, b, c, d, e]) await store.register(identity(guest));
      const [v, w, x, y, z] = accounts;
      expect(await outcomes(upgrade(a, v), upgrade(b, v))).toEqual(["account_in_use", "done"]);
      expect(await outcomes(upgrade(c, w), upgrade(c, x))).toEqual(["done", "no_guest"]);
      expect(await outcomes(upgrade(d, y), upgrade(d, y))).toEqual(["done", "done"]);
      const [upgraded, joined] = await Promise.all([upgrade(e, z), store.register(identity(z))]);
      expect([joined.id, await store.findSignIn(e)]).toEqual(upgraded === "account_in_use" ? [z, e] : [e, null]);
    }
  });

  test("a holder may take its own lease again, which ends the one that it lost track of", async () => {
    const { store, east } = await twoWorlds();
    expect((await store.openWorld("east", "one")).epoch).toBeGreaterThan(east.epoch);
    expect(await store.commit(east, 1, empty())).toBe("stale");
  });

  test("of many that ask for a world, a player, a name or a secret at once, one gets it", async () => {
    const { store } = await twoWorlds();
    const together = (ask) => Promise.all(["a", "b", "c", "d"].map(ask));
    const winners = (answers) => answers.filter((answer) => answer !== "leased");
    expect(winners(await together((holder) => store.openWorld("north", holder)))).toHaveLength(1);
    const leases = await together(async (world) => ({ world, epoch: (await store.openWorld(world)).epoch }));
    expect(new Set(leases.map(({ epoch }) => epoch)).size).toBe(4);
    expect(winners(await together((_, n) => store.acquirePlayer(leases[n], "ana", true)))).toHaveLength(1);
    const named = await together((id) => store.register({ id, name: "Cy", roles: [] }));
    expect(new Set(named.map(({ name }) => name)).size).toBe(4);
    expect(new Set(await together(() => store.secret("key"))).size).toBe(1);
  });

  test("it tells who holds each world and player, and whose lease has run out", async () => {
    const { clock, store, east, west, perform } = await twoWorlds();
    await store.acquirePlayer(west, "ana", true);
    await store.closeWorld(east);
    const held = { world: "west", epoch: west.epoch, holder: "one", expired: false };
    expect([await store.heldLeases(), await store.leaseHolding("ben")]).toEqual([[held], null]);
    clock.now += 10_000;
    expect(await store.leaseHolding("ana")).toEqual({ ...held, expired: true });
    await perform(west, { op: "freePlayer", playerId: "ana", worldEpoch: west.epoch });
    expect([await store.heldLeases(), await store.leaseHolding("ana")]).toEqual([[held], null]);
  });

  test("a player's lease passes on only after their final save", async () => {
    const { store, east, west } = await twoWorlds();
    const ana = await store.acquirePlayer(east, "ana", true);
    await store.commit(east, 1, batch(ana, 1));
    expect(await store.acquirePlayer(west, "ana", true)).toBe("leased");
    await store.commit(east, 2, batch(ana, 2));
    const unchanged = batch(ana, 9, true);
    unchanged.players[0].data.inventory = null;
    await store.commit(east, 3, unchanged);
    const moved = await store.acquirePlayer(west, "ana", true);
    expect(moved).toMatchObject({ data: batch(ana, 2).players[0].data, previousWorld: "east", world: "west" });
  });

  test("one stale player refuses the whole batch, so a late old write changes nothing", async () => {
    const { store, east, west } = await twoWorlds();
    const [ana, ben] = [await store.acquirePlayer(east, "ana", true), await store.acquirePlayer(east, "ben", true)];
    await store.commit(east, 1, batch(ana, 1, true));
    await store.acquirePlayer(west, "ana", true);
    const late = batch(ben, 64);
    expect(await store.commit(east, 2, { ...late, players: [...late.players, ...batch(ana, 64).players] })).toBe(
      "stale",
    );
    await store.closeWorld(east);
    expect(await store.openWorld("east")).toMatchObject({ tick: 1, drops: [{ stack: { quantity: 1 } }] });
    expect((await store.acquirePlayer(west, "ben", true)).data).toBeNull();
  });

  test("taking a player from a world whose lease ran out fences that world off", async () => {
    const { clock, store, east, west } = await twoWorlds();
    const ana = await store.acquirePlayer(east, "ana", true);
    clock.now += 10_001;
    expect(await store.acquirePlayer(west, "ana", true)).toMatchObject({ epoch: ana.epoch + 1 });
    expect(await store.commit(east, 1, empty())).toBe("stale");
    expect(await store.acquirePlayer(east, "ben", true)).toBe("stale");
  });

  test("a late commit and a takeover of its player never both go through", async () => {
    const { clock, store, east, west } = await twoWorlds();
    const ana = await store.acquirePlayer(east, "ana", true);
    clock.now += 10_001;
    const [saved, taken] = await Promise.all([
      store.commit(east, 1, batch(ana, 7)),
      store.acquirePlayer(west, "ana", true),
    ]);
    expect(saved === "stale").toBe(taken !== "leased");
  });

  test("batches commit in order, none can be skipped, and one that is sent again is written once", async () => {
    const { store, east, perform } = await twoWorlds();
    const hatch = empty([
      { op: "createPet", pet: petOf("ana") },
      { op: "writePet", pet: petOf("ana"), entry: entryOf("hatched", "ana") },
    ]);
    expect(await store.commit(east, 2, hatch)).toBe("stale");
    const twice = await Promise.all([1, 1].map((sequence) => store.commit(east, sequence, hatch)));
    expect(twice).toEqual([1, 1].map(() => ({ answers: [null, true], mail: [] })));
    east.sequence = 1;
    expect((await perform(east, { op: "petHistory", petId: "p" }))[0]).toHaveLength(1);
  });

  test("a batch that fails half way leaves nothing behind", async () => {
    const { store, east } = await twoWorlds();
    const ana = await store.acquirePlayer(east, "ana", true);
    const operations = [{ op: "record", entry: entryOf("edited", "nobody") }];
    await expect(async () => store.commit(east, 1, { ...batch(ana, 3), operations })).rejects.toThrow(/foreign key/i);
    expect((await store.acquirePlayer(east, "ana", true)).data).toBeNull();
  });

  test("pets come back exactly as they were written, in the order that they were made", async () => {
    const { store, east, perform } = await twoWorlds();
    const [z, a] = ["z", "a"].map((id) => petOf("ana", id));
    const grown = { ...z, level: 4, xp: 1 / 3, cooldowns: { heal: 1_900_000_000_123 } };
    await perform(east, { op: "createPet", pet: z }, { op: "createPet", pet: a });
    const writes = [grown, { ...a, ownerId: "ben", level: 9 }, { ...a, generation: 0, level: 9 }];
    expect(await perform(east, ...writes.map((pet) => ({ op: "writePet", pet })))).toEqual([true, false, false]);
    expect((await store.acquirePlayer(east, "ana", true)).pets).toEqual([grown, a]);
  });

  test("gains change only what they name, and only for the pet's holder", async () => {
    const { store, east, perform } = await twoWorlds();
    const pets = ["a", "b", "c", "d"].map((id) => ({ ...petOf("ana", id), kills: 1, itemsCollected: 2 }));
    await perform(east, ...pets.map((pet) => ({ op: "createPet", pet })));
    const gained = { xp: 1 / 3, wounds: 2.5, bond: 251.5, hunger: 4 };
    const extras = [{}, { kills: 5 }, { kills: 6, itemsCollected: 7 }, { ownerId: "ben" }];
    const gains = pets.map(({ id, ownerId, generation }, at) => ({
      id,
      ownerId,
      generation,
      ...gained,
      ...extras[at],
    }));
    await perform(east, { op: "writeGains", pets: gains });
    const wanted = pets.map((pet, at) => (at === 3 ? pet : { ...pet, ...gains[at] }));
    expect((await store.acquirePlayer(east, "ana", true)).pets).toEqual(wanted);
  });

  test("only its carrier writes a pet's backpack, which an older copy neither brings back nor deletes", async () => {
    const { store, east, perform } = await twoWorlds();
    const older = petOf("ana");
    const pet = { ...older, backpack: [null, { itemId: "Dirt", quantity: 3 }], timesBred: 2 };
    await perform(east, { op: "createPet", pet: older }, { op: "writeCarried", pet });
    const removal = { op: "removePet", pet: older, entry: entryOf("removed", "ana") };
    const read = { op: "ownedPet", pet };
    expect(await perform(east, { op: "writePet", pet: older }, removal, read)).toEqual([true, false, pet]);

    const ben = await store.acquirePlayer(east, "ben", true);
    const operations = [{ op: "writeCarried", pet: petOf("ben") }];
    const theft = async () => store.commit(east, east.sequence + 1, { ...batch(ben, 3), operations });
    await expect(theft).rejects.toThrow("is not ben's to change");
    expect((await store.acquirePlayer(east, "ben", true)).data).toBeNull();
  });

  test("a pet changes hands by a claim, a trade or mail, and the last holder can no longer touch it", async () => {
    const { store, east, west, perform } = await twoWorlds();
    await store.acquirePlayer(west, "ben", true);
    const [anas, bens] = [petOf("ana"), petOf("ben")];
    await perform(east, { op: "createPet", pet: anas });
    expect(await perform(west, { op: "claimPet", pet: bens, at: 5 })).toEqual([bens]);
    await perform(west, { op: "tradePet", pet: bens, entry: { ...entryOf("traded", "ana"), requestId: "r" } });

    const mail = { id: "m", playerId: "ben", petId: "p", generation: 2, stack: null };
    const post = { op: "mailPet", pet: anas, mail, entry: entryOf("transferred", "ben") };
    const remove = (pet) => ({ op: "removePet", pet, entry: entryOf("removed", "ben") });
    expect(await perform(east, post, post, remove(anas))).toEqual([true, false, false]);
    expect(await perform(east, { op: "claimPet", pet: anas, at: 5 })).toEqual([null]);
    expect([await store.findPetOwner("p"), await store.findPetOwner("p", "r")]).toEqual(["ben", "ana"]);
    expect((await store.commit(west, ++west.sequence, empty())).mail).toEqual([mail]);
    const posted = { ...bens, generation: 2 };
    const recipient = (name) => ({ op: "recipient", name, species: posted.species });
    const owned = (pet) => ({ op: "ownedPet", pet });
    const recipients = ["ben", "Ana", "nobody"].map(recipient);
    expect(await perform(east, ...recipients, owned(posted), owned(bens))).toMatchObject([
      { player: { id: "ben" }, alike: [{ id: "p" }], mail: 1 },
      { player: { id: "ana" }, alike: [], mail: 0 },
      null,
      { id: "p", ownerId: "ben" },
      null,
    ]);

    const [, removed, history] = await perform(west, { op: "takeMail", id: "m" }, remove({ ...bens, generation: 2 }), {
      op: "petHistory",
      petId: "p",
    });
    expect(removed).toBe(true);
    const told = history.map(({ event, owner }) => `${event} ${owner}`);
    expect(told).toEqual(["claimed Ben", "traded Ana", "transferred Ben", "removed Ben"]);
    expect(await store.acquirePlayer(west, "ben", true)).toMatchObject({ pets: [], mail: [] });
  });

  test("a restore in one world and a claim in another agree on one owner", async () => {
    const { east, west, perform } = await twoWorlds();
    await perform(east, { op: "createPet", pet: petOf("ana") });
    const mail = { id: "m", playerId: "ana", petId: "p", generation: 2, stack: null };
    const [[restored], [claimed]] = await Promise.all([
      perform(east, { op: "mailPet", pet: petOf("ana"), mail, entry: entryOf("restored", "ana") }),
      perform(west, { op: "claimPet", pet: petOf("ben"), at: 5 }),
    ]);
    expect(restored).toBe(claimed === null);
  });

  test("a player's own receipts, and those of their commands' steps, do not push out a shop's", async () => {
    const { store, east, perform } = await twoWorlds();
    const keep = (requestId, fingerprint) => ({
      op: "receipt",
      playerId: "ana",
      receipt: { requestId, fingerprint, result: { ok: true } },
      at: 5,
    });
    const many = (prefix, fingerprint) =>
      Array.from({ length: MAX_RECEIPTS }, (_, index) => keep(prefix + index, fingerprint));
    const [game, operator] = ["extension", "operator"].map((actor) => `${OTHERS_MARK}${actor}\n`);
    await perform(
      east,
      keep(`${game}order`, "a"),
      keep(`${operator}old`),
      ...many("own", "b"),
      ...many(game, `${STEP_MARK}c`),
    );
    const { receipts } = await store.acquirePlayer(east, "ana", true);
    const ids = receipts.map(({ requestId }) => requestId);
    expect(ids).toEqual([...many(game).map(({ receipt }) => receipt.requestId), `${game}order`, `${operator}old`]);
  });

  test("a conditional receipt or audit entry is kept only after a change that went through", async () => {
    const { store, east, perform } = await twoWorlds();
    const grant = (requestId) => [
      { op: "setRole", playerId: "ana", role: "admin", granted: true },
      {
        op: "audit",
        conditional: true,
        record: { at: 5, actor: "ben", operation: "grant", payload: { requestId }, playerId: "ana", text: "Done" },
      },
      { op: "receipt", playerId: "ana", receipt: { requestId, result: { ok: true } }, at: 5, conditional: true },
    ];
    await perform(east, ...grant("first"), ...grant("second"));
    await store.appendAudit({ at: 6, actor: "operator", operation: "reload", payload: {}, playerId: null, text: "" });
    const { receipts, roles } = await store.acquirePlayer(east, "ana", true);
    expect([receipts, roles]).toEqual([[{ requestId: "first", result: { ok: true } }], ["admin"]]);
    const [newest, oldest, ...others] = await store.readAudit({ limit: 9 });
    expect([newest.operation, oldest, others]).toMatchObject(["reload", { actor: "Ben", player: "Ana" }, []]);
    expect(await store.readAudit({ limit: 9, before: newest.id })).toEqual([oldest]);
    expect(await store.readAudit({ limit: 9, playerId: "ana" })).toEqual([oldest]);
  });

  test("scenery is put, replaced and deleted by world and key", async () => {
    const { store, east } = await twoWorlds();
    const at = { x: 1.5, y: -2, z: 3 };
    const kept = {
      drops: [],
      blocks: [{ key: "k", ...at, block: "Stone", placed: true, regrowsAtTick: null }],
      chests: [{ key: "k", ...at, slots: [null, { itemId: "Dirt", quantity: 2 }] }],
      traders: [{ key: "k", ...at, type: "trader", leavesAtTick: 7, offers: null }],
    };
    const [first, second] = [empty(), empty()];
    first.host.drops.set("k", {
      key: "k",
      ...at,
      stack: {},
      handled: false,
      despawnsAtTick: 1,
      droppedBy: null,
      reservedFor: null,
      reservedUntilTick: null,
    });
    for (const [kind, [row]] of Object.entries(kept)) {
      if (row) first.host[kind].set("k", { ...row, x: 0 });
      second.host[kind].set("k", row ?? null);
    }
    await store.commit(east, 1, first);
    await store.commit(east, 2, second);
    expect(await store.openWorld("east", "one")).toEqual({ ...kept, epoch: 3, tick: 0 });
    expect((await store.openWorld("west", "one")).blocks).toEqual([]);
  });

  test("pets are ranked by each count, of all or one species, up to a limit", async () => {
    const { store, east, perform } = await twoWorlds();
    const pets = [
      { ...petOf("ana", "a"), level: 9, itemsCollected: 0 },
      { ...petOf("ben", "b"), species: "combat/hound", kills: 4, itemsCollected: 0 },
      petOf("ben", "c"),
    ];
    await perform(east, ...pets.map((pet) => ({ op: "createPet", pet })));
    const top = async (by, rest) =>
      (await store.rankPets({ by, limit: 9, ...rest })).map(({ rank, petId, owner, value }) =>
        [rank, petId, owner, value].join(" "),
      );
    expect(await top("level")).toEqual(["1 a Ana 9", "2 c Ben 3", "2 b Ben 3"]);
    expect(await top("level", { limit: 1 })).toEqual(["1 a Ana 9"]);
    expect(await top("level", { species: "combat/hound" })).toEqual(["1 b Ben 3"]);
    expect([await top("kills"), await top("items")]).toEqual([["1 b Ben 4"], [`1 c Ben ${2 ** 40}`]]);
  });

  test("pets are found and counted by name, former owner and level, and sign-outs are kept", async () => {
    const { clock, store, east, perform } = await twoWorlds();
    const [kept, given, gone] = ["kept", "given", "gone"].map((id) => petOf("ana", id));
    await perform(
      east,
      ...[kept, given, gone].flatMap((pet) => [
        { op: "createPet", pet },
        { op: "record", entry: entryOf("hatched", "ana", pet.id) },
      ]),
      { op: "tradePet", pet: given, entry: entryOf("traded", "ben", "given") },
      { op: "removePet", pet: gone, entry: entryOf("removed", "ana", "gone") },
      { op: "setRole", playerId: "ben", role: "aide", granted: true },
      { op: "audit", record: { at: 1, actor: "ana", operation: "givePet", payload: {}, playerId: "ben", text: "" } },
    );
    const find = async (query, formerOwnerId) =>
      (await store.searchPets({ query, formerOwnerId, limit: 9 })).map(({ id }) => id);
    expect([await find("RÖS"), await find("gone"), await find("%")]).toEqual([["given", "kept", "gone"], ["gone"], []]);
    expect([await find("", "ana"), await find("", "ben")]).toEqual([["given", "gone"], []]);
    expect(await store.tallyPets(kept.species, 2)).toMatchObject({ count: 2, players: 2, names: ["Ana", "Ben"] });
    expect((await store.tallyPets(kept.species, 3)).count).toBe(0);
    await store.commit(east, ++east.sequence, batch(await store.acquirePlayer(east, "ana", true), 7));
    expect(await store.tallyBlanks("Dirt")).toMatchObject({ count: 7, names: ["Ana"] });
    expect(await store.roleHolders("aide")).toEqual([{ id: "ben", name: "Ben", isGranted: true, isInToken: false }]);
    const logged = async (query) => (await store.readAudit({ query, limit: 9 })).length;
    expect(await Promise.all(["BE", "an", "Give pet", "cy"].map(logged))).toEqual([1, 1, 1, 0]);

    for (const session of ["s", "s", "t"]) await store.signOut(session, clock.now + 1000);
    expect([await store.isSignedOut("s"), await store.isSignedOut("u")]).toEqual([true, false]);
  });

  test("names are unique whatever their case, and a backend's player keeps theirs", async () => {
    const { store } = await twoWorlds();
    const rename = async (name) => (await store.register({ id: "other", name, roles: [] })).name;
    expect([await rename("ANA"), await rename("ANA"), await rename("Bea")]).toEqual(["ANA2", "ANA2", "Bea"]);
    expect([(await store.findPlayer("aNa")).id, await store.findPlayer("a\0' or ''='")]).toEqual(["ana", null]);
  });

  test("players are found by part of a name, taken literally, and by being online, banned or staff", async () => {
    const { clock, store, east, perform } = await twoWorlds();
    await store.register({ id: "pct", name: "100%_An", roles: ["admin"] });
    await store.acquirePlayer(east, "ana", true);
    const ban = { reason: "Spam", until: clock.now + 500 };
    await perform(east, { op: "setBan", playerId: "ben", ban, at: clock.now });
    const find = async (query, only) => (await store.searchPlayers({ query, only, limit: 9 })).map(({ id }) => id);
    expect([await find("AN"), await find("%"), await find("a_a")]).toEqual([["pct", "ana"], ["pct"], []]);
    const filtered = [await find("", "online"), await find("", "banned"), await find("", "staff")];
    expect([filtered, await store.findBan("ben")]).toEqual([[["ana"], ["ben"], ["pct"]], ban]);
    clock.now += 500;
    expect([await find("", "banned"), await store.findBan("ben")]).toEqual([[], null]);
  });
}
