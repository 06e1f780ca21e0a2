// A small extension, embedded in real worlds on a real store.

import { expect } from "vitest";
import { embed } from "../../server/embedding/embed.ts";
import { readExtensions } from "../../server/embedding/extensions.ts";
import { countOf } from "../../server/pets/bag/stacks.ts";
import { worldOf } from "../../server/survival/pet-host.ts";
import { testRegistry } from "./registry.js";

export const calls = [];
export const MINING = readExtensions([
  {
    name: "mining",
    items: { Geode: {}, Coin: {} },
    mobs: { rock_crab: { health: 12, lootTable: "rock_crab" } },
    lootTables: { rock_crab: { Container: { Type: "Single", Item: { ItemId: "Geode", QuantityMin: 2 } } } },
    attributes: { prospecting: { label: "Prospecting", unit: "share", base: 0.1, cap: 0.3 } },
    scriptEvents: { GEODE_CRACKED: { subject: "item" } },
    rewards: { PAY: { takes: ["amount"], grant: (call) => calls.push(call) } },
    species: {
      "companion/gnome": {
        bonuses: { prospecting: 20 },
        exp: { GEODE_CRACKED: ["Geode -> 7"] },
        actions: {
          default: { Pay: { event: "GEODE_CRACKED", rewards: ["[CHANCE -> 100] PAY -> %itemstack_material%"] } },
        },
      },
    },
    commands: {
      buyGeode: {
        usage: "/geode buy <count> [note...]",
        help: "Buy geodes",
        async run({ player, args, report }) {
          calls.push({ player, args });
          const result = await report({ takes: { Coin: 1 }, gives: { Geode: Number(args.count) } });
          return result.ok ? `Bought, in call ${calls.length}.` : result;
        },
      },
      dig: { usage: "/dig", help: "Fails", run: () => Promise.reject(new Error("no spade")) },
      survey: { usage: "/survey", help: "For operators", permission: "admin.survey", run: () => "Rich." },
    },
  },
]);

export async function embedded({ files = {}, record } = {}) {
  calls.length = 0;
  const rig = testRegistry(files, { additions: MINING.additions, record });
  const menagerie = embed(rig.registry, MINING);
  const must = async (pending) => {
    const result = await pending;
    expect(result).toMatchObject({ ok: true });
    return result.data;
  };
  const join = async (name) => {
    const player = await rig.join(name);
    const summon = async (species) => {
      const { pet } = await must(rig.admin(`/petadmin give ${name} ${species}`));
      await must(player.try(`/pet summon ${pet.id}`));
      return player.owner.pets.get(pet.id);
    };
    return {
      ...player,
      summon,
      do: (line) => must(player.try(line)),
      count: (id) => countOf(player.owner.bag.slots, id),
    };
  };
  const hear = (...names) => {
    const heard = [];
    for (const name of names) menagerie.on(name, (event) => heard.push({ name, ...event }));
    return heard;
  };
  const ana = await join("Ana");
  const report = (what, who = "user:Ana") => rig.finish(menagerie.report(who, what));
  const errors = () => rig.logged.filter(({ level }) => level >= 50).map(({ msg }) => msg);
  return { rig, menagerie, ana, join, hear, report, errors, game: worldOf(ana.host.pets) };
}

export async function offerFox({ ana, join, rig }) {
  const ben = await join("Ben");
  const fox = await ana.summon("fox");
  await rig.admin("/give Ben Coin 5");
  for (const [player, line] of [
    [ana, "invite Ben"],
    [ben, "accept Ana"],
    [ana, "pet fox"],
    [ben, "offer 0 3"],
  ]) {
    await player.do(`/trade ${line}`);
  }
  const confirm = `/trade confirm ${ana.owner.trade.revision}`;
  await ana.do(confirm);
  return { ben, fox, confirm };
}
