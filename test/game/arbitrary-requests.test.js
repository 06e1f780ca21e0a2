import fc from "fast-check";
import { expect, test } from "vitest";
import { COMMANDS, tableFor } from "../../server/commands/table.ts";
import { dispatch } from "../../server/hosting/dispatch.ts";
import { parseRequest } from "../../server/pets/requests/parse.ts";
import { requestFrom } from "../../server/pets/requests/request.ts";
import { usagesOf } from "../../server/pets/requests/usage.ts";
import { REFUSALS } from "../../shared/protocol/results.ts";
import { testRegistry } from "../support/registry.js";
import { contentWith } from "../support/world.js";

const parse = (name, message) => parseRequest(tableFor, contentWith(), requestFrom("operator", name, message));

const WORDS = [
  "Ana",
  "Ben",
  "fox",
  "hound",
  "horse",
  "zombie",
  "sandbox",
  "Dirt",
  "Chest",
  "Wood_Planks",
  "guard",
  "name",
];
const TRAPS = ["", "__proto__", "constructor", "toString", "NaN", "1e999", "-0", '"', "\\", "*", "p1-1", "collector/"];
const word = fc.constantFrom(...WORDS, ...TRAPS);
const value = fc.oneof(
  { weight: 4, arbitrary: fc.integer({ min: -2, max: 5 }) },
  { weight: 4, arbitrary: word },
  fc.double(),
  fc.anything({ maxDepth: 1, withBigInt: true, withDate: true, withTypedArray: true, withNullPrototype: true }),
);

/** Often of the right shape, so that many get past validation and into the handler. */
const payloadFor = ({ payload }) =>
  fc.oneof(
    { weight: 6, arbitrary: fc.record(Object.fromEntries(Object.keys(payload.shape).map((key) => [key, value]))) },
    fc.anything({ maxDepth: 2 }),
  );
const lineFor = (usage) =>
  fc
    .array(fc.oneof(word, fc.integer({ min: -1, max: 4 }).map(String)), { maxLength: usage.parameters.length + 1 })
    .map((args) => ({ line: `/${[...usage.words, ...args].join(" ")}` }));

const holdings = ({ bag, pets }) =>
  JSON.stringify([bag.slots, [...pets.values()].map(({ id, name, stats }) => [id, name, stats])]);

test("every handler answers arbitrary payloads with a result, and a refusal leaves holdings as they were", async () => {
  const rig = testRegistry({ "config.json": { roles: { player: ["*", "-pets.admin.reload"] }, mobDrops: false } });
  const [ana] = [await rig.join("Ana"), await rig.join("Ben")];
  for (const line of ["/petadmin give Ana fox", "/petadmin give Ana hound", "/give Ana Dirt 64"]) await rig.admin(line);
  const requests = COMMANDS.flatMap((command) => [
    ...fc.sample(payloadFor(command), { seed: 5, numRuns: 25 }).map((payload) => [command.name, payload]),
    ...usagesOf(command).flatMap((usage) =>
      fc.sample(lineFor(usage), { seed: 5, numRuns: 8 }).map((line) => ["command", line]),
    ),
  ]);

  let handled = 0;
  for (const [name, payload] of requests) {
    const before = holdings(ana.owner);
    const answer = dispatch(rig.registry, ana.session, name, payload);
    const reachesHandler = parse(name, payload).ok !== false;
    const result = await (reachesHandler ? rig.finish(answer) : answer);
    if (reachesHandler) handled++;
    if (result.ok) continue;
    expect(Object.keys(REFUSALS), fc.stringify(payload)).toContain(result.code);
    expect(result.code, fc.stringify([name, payload])).not.toBe("unavailable");
    expect(holdings(ana.owner), fc.stringify([name, payload])).toBe(before);
  }
  expect(handled).toBeGreaterThan(requests.length / 10);
  await rig.seconds(1);
  const complaints = rig.logged.filter(({ operation, level }) => !operation || level > 30);
  expect([ana.host.state, complaints, rig.faults()]).toEqual(["open", [], []]);
});

test("any text at all parses to an order or a refusal", () => {
  fc.assert(
    fc.property(
      fc.constantFrom("command", ...COMMANDS.map(({ name }) => name)),
      fc.string({ unit: "binary", maxLength: 60 }),
      (name, text) => {
        for (const parsed of [parse("command", { line: `/${text}` }), parse(name, text)]) {
          expect(parsed.work?.on ?? parsed.code).toBeTypeOf("string");
        }
      },
    ),
    { seed: 5, numRuns: 300 },
  );
});
