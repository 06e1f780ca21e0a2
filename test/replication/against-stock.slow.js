// Two copies of one seeded world live through the same script, one behind each serializer. After every tick, what
// stock decoders hold is checked against the game itself, and then the two are checked against each other.
import { expect, test } from "vitest";
import { isAlive, isHidden } from "../../server/survival/entities.ts";
import { THINNING_STEPS } from "../../shared/protocol/thinning.ts";
import { pick, seededRandom, wholeBetween } from "../../shared/rules/random.ts";
import { flatDistance } from "../../shared/rules/space.ts";
import { MAP_NAMES, stage } from "./stage.js";

const NAMES = ["Ana", "Bo", "Zoë", "Dee", "猫", "Fay", "Gus", "Hal"];
const SPECIES = ["collector/fox", "combat/wolf", "mount/horse", "companion/bee"];
const FILES = { "worlds/sandbox.json": { spawns: { zombie: 1, cow: 1 }, mobsPerPlayer: 2, mobRespawnSeconds: 0.5 } };
/** What a far client may be behind on, until its next update. */
const PATIENT = new Set(["x", "y", "z", "yaw", "vy", "animation", "health"]);

/** What could be shown, by the rules alone. */
function entitiesOf(game) {
  const bodies = [...game.pets.bodies.values()].map((body) => {
    const { kind } = body.species;
    const hidden = isHidden(body.owner.avatar);
    return { map: kind === "mount" ? "mounts" : "pets", entity: body, lead: body.owner.avatar, hidden };
  });
  return [
    ...[...game.players].map((entity) => ({ map: "players", entity, lead: entity, hidden: isHidden(entity) })),
    ...bodies,
    ...[...game.mobs].map((entity) => ({ map: "mobs", entity, lead: entity })),
    ...[...game.drops].map((entity) => ({ map: "drops", entity, lead: entity })),
  ];
}

function publicFacts(map, entity) {
  const place = { x: Math.fround(entity.x), y: Math.fround(entity.y), z: Math.fround(entity.z) };
  if (map === "drops") return { ...place, itemId: entity.stack.itemId, quantity: entity.stack.quantity };
  if (map === "mobs") return { ...place, type: entity.kind.id };
  if (map !== "players") {
    const { species, pet, owner } = entity;
    return { ...place, species: species.id, owner: owner.key, name: pet.name, level: pet.level };
  }
  const { owner, vy, walkSpeed, sprintSpeed, jumpSpeed, ride, gait } = entity;
  const animation = isAlive(entity) ? gait : "dead";
  return { ...place, name: owner.name, vy, walkSpeed, sprintSpeed, jumpSpeed, animation, mount: ride?.key ?? "" };
}

const inRange = (a, b) =>
  ["x", "z"].every((axis) => Math.abs(Math.floor(a[axis] / 16) - Math.floor(b[axis] / 16)) <= 2);

/** Checks one client against the game, and returns its state as plain data. `expect` is too slow for this loop. */
function inspect(screen, entities, { caps, crowds }, met) {
  const { player, owner } = screen.player;
  const fail = (text) => expect.fail(`${owner.name} ${text}`);
  const state = Object.fromEntries(MAP_NAMES.map((map) => [map, screen.state[map].toJSON()]));
  const near = new Set();
  const leads = { owners: new Set(), mobs: new Set(), drops: new Set() };
  const missing = [];
  const targets = [...owner.out.values()].map((body) => body.target ?? body.fetching);
  let shownCount = 0;
  for (const { map, entity, lead, hidden } of entities) {
    const crowd = map === "mobs" || map === "drops" ? map : "owners";
    const allowed = lead === player || (!hidden && inRange(entity, player));
    const shown = state[map][entity.key];
    if (shown && !allowed) fail(`sees ${entity.key}, which is hidden or out of range`);
    if (hidden && inRange(entity, player) && lead !== player) met.add("hidden");
    if (!shown && allowed) {
      if (!caps || lead === player || targets.includes(entity)) fail(`does not see ${entity.key}`);
      missing.push(entity);
    }
    if (!shown) continue;
    shownCount++;
    if (lead !== player) leads[crowd].add(lead);
    const isNear = lead === player || (flatDistance(entity, player) <= 16 && (!crowds || targets.includes(entity)));
    if (isNear) near.add(entity.key);
    for (const [field, value] of Object.entries(publicFacts(map, entity))) {
      const same = shown[field] === value || (!isNear && PATIENT.has(field));
      if (!same) fail(`has ${entity.key}.${field} = ${shown[field]}, not ${value}`);
    }
  }
  if (MAP_NAMES.reduce((sum, map) => sum + screen.state[map].size, 0) !== shownCount) fail("sees what is gone");
  if (screen.decoder.root.refs.size !== shownCount + 6) fail("holds references to what is gone");
  if (missing.length > 0) met.add("capped");
  // Targets show besides the cap, and one that was a target stays until the next review.
  const allowance = { owners: 0, mobs: 3, drops: 3 };
  for (const crowd in caps) if (leads[crowd].size > caps[crowd] + allowance[crowd]) fail(`sees too many ${crowd}`);

  const events = screen.events.splice(0);
  for (const event of events) {
    if (event.type === "pet" && !owner.pets.has(event.pet.id)) fail("was told of another's pet");
    if (event.type === "welcome" && event.playerId !== owner.id) fail("got another's welcome");
  }
  if (screen.frames.length > 2) fail("got more than a patch and one message in a tick");
  return { name: owner.name, state, near, events };
}

/** Everything that happens is drawn from `seed`, and none of it depends on what clients were sent. */
function play(encoding, seed, rules) {
  const { caps, crowds, stepAt, ticks } = rules;
  const met = new Set();
  const record = [];
  const afterTick = (screens) => {
    const entities = entitiesOf(world.game);
    const truth = encoding === "stock" ? world.serializer.snapshot() : undefined;
    const step = world.serializer.thinningStep;
    const clients = [...screens].map((screen) => {
      const isTurn = world.serializer.isTurnOf(screen.client);
      screen.client.skipped = isTurn ? 0 : (screen.client.skipped ?? 0) + 1;
      if (screen.client.skipped >= THINNING_STEPS[step].patchEveryTicks) expect.fail("A client missed its turn.");
      if (!isTurn && encoding === "direct" && screen.frames.length > 0) expect.fail("A client was sent out of turn.");
      if (!isTurn) return void met.add("skipped");
      const client = inspect(screen, entities, rules, met);
      for (const event of client.events) {
        if (event.type === "welcome") screen.step = 0;
        if (event.type === "thinning") screen.step = event.step;
      }
      if (screen.step !== step) expect.fail(`A client believes in step ${screen.step} at step ${step}.`);
      return client;
    });
    record.push({ truth, clients });
    world.serializer.thinningStep = stepAt(record.length);
  };
  const world = stage({ encoding, seed, caps, crowds, files: FILES, afterTick });
  world.serializer.thinningStep = stepAt(0);
  const random = seededRandom(seed);
  const spread = caps ? 30 : 55;
  const place = () => `${wholeBetween(random, -spread, spread)} 0 ${wholeBetween(random, -spread, spread)}`;
  const sessions = new Map();
  const petOf = ({ owner }) => pick(random, [...owner.pets.keys()]) ?? "none";
  const deeds = {
    teleport: ({ name }) => world.tryAdmin(`/tp ${name} ${place()}`),
    summon: (player) => player.try(`/pet summon ${petOf(player)}`),
    summonAll: (player) => [...player.owner.pets.keys()].map((id) => player.try(`/pet summon ${id}`)).at(-1),
    dismiss: (player) => player.try("/pet dismiss"),
    level: (player) => world.tryAdmin(`/petadmin level ${petOf(player)} ${wholeBetween(random, 1, 9)}`),
    trade: (player) => player.try(`/pet transfer ${pick(random, [...sessions.keys()])} ${petOf(player)}`),
    drop: () => world.tryAdmin(`/spawn drop sandbox Dirt ${wholeBetween(random, 1, 9)} ${place()}`),
    attack: (player) => player.try(`/attack ${world.game.mobs.nearest(player.player, 40, () => true)?.key}`),
    vanish: ({ name }) => world.tryAdmin(`/effect ${name} invisibility 2`),
    spectate: ({ name, player }) => world.tryAdmin(`/gamemode ${name} ${player.spectating ? "survival" : "spectator"}`),
    reconnect(player, screen) {
      world.disconnect(screen);
      world.tick(wholeBetween(random, 0, 15));
      if (random() < 0.5) deeds.teleport(player);
      return { ok: Boolean(world.connect(player, screen)) };
    },
    leave(player, screen) {
      world.disconnect(screen);
      sessions.delete(player.name);
      player.leave();
      return { ok: true };
    },
  };

  while (record.length < ticks) {
    const name = pick(random, NAMES);
    const screen = sessions.get(name);
    if (screen) {
      const untried = Object.keys(deeds).filter((deed) => !met.has(deed));
      const deed = pick(random, untried.length > 0 && random() < 0.5 ? untried : Object.keys(deeds));
      if (deeds[deed](screen.player, screen)?.ok) met.add(deed);
    } else {
      const player = world.join(name);
      if (player.owner.pets.size === 0) for (const species of SPECIES) player.give(species);
      deeds.teleport(player);
      sessions.set(name, world.connect(player));
      deeds.summonAll(player);
    }
    for (const { player } of sessions.values()) {
      if (random() > 0.3) continue;
      const yaw = Math.fround(random() * 12 - 6);
      const input = { moveX: Math.sin(yaw), moveZ: Math.cos(yaw), yaw, sprint: true, jump: random() < 0.2 };
      player.input = random() < 0.8 ? input : undefined;
    }
    world.tick(wholeBetween(random, 1, 3));
  }
  return { record, met };
}

function compare(direct, stock, lagTicks, met) {
  expect(direct.length).toBe(stock.length);
  direct.forEach(({ clients }, tick) => {
    const recent = stock.slice(Math.max(0, tick - lagTicks), tick + 1).map(({ truth }) => truth);
    clients.forEach((client, index) => {
      if (!client) return;
      const { name, state, near, events } = client;
      const theirs = stock[tick].clients[index];
      const fail = (text) => expect.fail(`On tick ${tick}, ${name}: ${text}`);
      if (JSON.stringify(events) !== JSON.stringify(theirs.events)) fail("the events differ");
      for (const map of MAP_NAMES) {
        if (Object.keys(state[map]).sort().join() !== Object.keys(theirs.state[map]).sort().join())
          fail(`${map} differ`);
        for (const [key, entity] of Object.entries(theirs.state[map])) {
          for (const [field, value] of Object.entries(entity)) {
            const ours = state[map][key][field];
            if (ours === value) continue;
            const mayLag = !near.has(key) && PATIENT.has(field);
            if (!mayLag || !recent.some((truth) => truth[map][key]?.[field] === ours)) {
              fail(`${key}.${field} is ${ours}, and ${value} by the stock serializer`);
            }
            met.add("behind");
          }
        }
      }
    });
  });
}

const DEEDS = ["teleport", "summon", "dismiss", "level", "trade", "drop", "vanish", "spectate", "reconnect", "leave"];
const SEEDS = Number(process.env.REPLICATION_SEEDS ?? 1);

const caps = { owners: 2, mobs: 3, drops: 2 };
const crowds = { nearCreatures: 2, swapsPerSecond: 1, viewers: 2, farEveryTicks: 10 };
const CASES = [
  ...THINNING_STEPS.flatMap(({ farEveryTicks, patchEveryTicks }, step) => {
    const also = patchEveryTicks > 1 ? ["skipped"] : [];
    const atStep = { stepAt: () => step, lagTicks: farEveryTicks - 1, ticks: step === 0 ? 700 : 250 };
    return [
      { name: `step ${step}`, ...atStep, also },
      { name: `step ${step}, over the caps`, ...atStep, caps, also: [...also, "capped"] },
    ];
  }),
  {
    name: "changing steps, in a crowd that is updated less often",
    stepAt: (tick) => Math.floor(Math.sin(tick >> 2) * 1000 + 1000) % THINNING_STEPS.length,
    // A change of pace can pass over one beat. The beats of both paces meet every 20 ticks.
    lagTicks: 19,
    ticks: 400,
    caps,
    crowds,
    also: ["capped", "skipped"],
  },
];

for (let seed = 1; seed <= SEEDS; seed++) {
  test.for(CASES)(`clients hold what they should, as they do by the stock serializer: seed ${seed}, $name`, (rules) => {
    const direct = play("direct", seed, rules);
    compare(direct.record, play("stock", seed, rules).record, rules.lagTicks, direct.met);
    // The script of the seed that always runs must reach every case.
    const cases = [...DEEDS, "hidden", "behind", ...rules.also];
    if (seed === 1) expect([...direct.met]).toEqual(expect.arrayContaining(cases));
  });
}
