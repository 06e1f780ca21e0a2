import { expect, test } from "vitest";
import { auditSteps } from "../../server/store/audit.ts";
import { PAGE_ROWS } from "../../server/store/rows.ts";
import { sqliteRunner } from "../../server/store/sqlite-store.ts";
import { testRegistry } from "../support/registry.js";

const ANAS = "(select inventory from players where name = 'Ana')";

test.each([
  ["a copied item", `update players set inventory = ${ANAS}`, /has 2 valid items, not 1/],
  ["a vanished item", "update players set inventory = '[]'", /has 0 valid items, not 1/],
  ["an item of a pet that is lost", "update pets set lost = 1", /has 1 valid items, not 0/],
  [
    "an item with the wrong player",
    "update pets set ownerId = 'user:Ben'",
    /belongs to user:Ben, but its item is in Ana/,
  ],
  ["an owner that the ledger does not know", "update ledger set playerId = 'user:Ben'", /by the ledger to user:Ben/],
  ["a pet that vanished unrecorded", "delete from pets", /belongs to nobody, but by the ledger to user:Ana/],
  ["a pet that was never recorded", "delete from ledger", /belongs to user:Ana, but by the ledger to nobody/],
  ["a future generation", "update pets set generation = -1", /future generation/],
  ["a negative stack", `update players set inventory = '[{"itemId":"Dirt","quantity":-2}]'`, /stack of -2 Dirt/],
  [
    "a bad stack in a backpack",
    `update pets set backpack = '[{"itemId":"Dirt","quantity":0}]'`,
    /0 Dirt in the backpack/,
  ],
  ["a pet's item in a backpack", `update pets set backpack = ${ANAS}`, /backpack of \S+ holds Pet_Egg_Fox/],
  ["negative XP", "update pets set xp = -1", /negative count/],
  [
    "an orphaned row",
    "pragma foreign_keys = off; delete from players where name = 'Ana'",
    /of pets refers to a row of players/,
  ],
])("the audit finds %s", async (_, tampering, fault) => {
  const rig = testRegistry();
  await rig.join("Ana");
  await rig.join("Ben");
  await rig.admin("/petadmin give Ana fox");
  expect(rig.faults()).toEqual([]);
  rig.sqlite.db.$client.exec(tampering);
  expect(rig.faults().join("\n")).toMatch(fault);
});

test("the audit reads a page at a time, and misses no row between pages", async () => {
  const rig = testRegistry();
  await rig.join("Ana");
  await rig.admin("/petadmin give Ana fox");
  const { db } = rig.sqlite;
  const columns = rig
    .rows("select name from pragma_table_info('pets') where name <> 'id'")
    .map(({ name }) => `"${name}"`);
  const extra = 2 * PAGE_ROWS;
  const numbers = `with recursive n(i) as (select 1 union all select i + 1 from n where i < ${extra})`;
  db.$client.exec(`${numbers} insert into pets (id, ${columns}) select 'copy' || i, ${columns} from pets, n;
    ${numbers} insert into chests select 'sandbox', i, i, 0, 0, json_array(json_object('itemId', 'Pet_Egg_Fox',
      'quantity', 1, 'petId', 'copy' || i, 'generation', (select generation from pets))) from n;
    insert into ledger (petId, event, playerId, actor, detail, at) select id, 'given', ownerId, '', '', 0 from pets`);

  let mostRows = 0;
  const steps = auditSteps();
  const next = (answers) => {
    mostRows = Math.max(mostRows, answers.flat().length);
    return steps.next(answers);
  };
  expect(sqliteRunner(db)({ next })).toEqual({ players: 1, pets: extra + 1, faults: [] });
  expect(mostRows).toBe(PAGE_ROWS);
});
