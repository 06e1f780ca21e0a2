import { expect, test } from "vitest";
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
  ["a future generation", "update pets set generation = -1", /future generation/],
  ["a negative stack", `update players set inventory = '[{"itemId":"Dirt","quantity":-2}]'`, /stack of -2 Dirt/],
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
