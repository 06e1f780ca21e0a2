// What a release offered may only grow. A failure here is a break for users: mend the code, never the record.
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { Command } from "commander";
import { expect, test, vi } from "vitest";
import { dataFolder, useServer } from "../support/server.js";
import { programOf, surfaceOf } from "./surface.js";

/** Whether `today` still offers `released`: a list of values may gain values, and a chat usage optional arguments. */
function offers(today, released) {
  const [[name, values], [oldName, oldValues]] = [today.split(" = "), released.split(" = ")];
  if (oldValues) return name === oldName && oldValues.split("|").every((each) => values?.split("|").includes(each));
  return released.startsWith("/") && today.startsWith(`${released} [`);
}

/** The record lists a class's #private members too, which no program can reach. */
const isPrivate = (name) => /^\w+ \w+\.#/.test(name);

const missing = (today, released) =>
  released.filter((name) => !isPrivate(name) && !today.includes(name) && !today.some((each) => offers(each, name)));

test("a name counts as kept only if everything that it took is still taken", () => {
  const released = ["a", "a.b", "kind = x|y", "/pet list", "/pet info <pet>"];
  expect(missing(["a", "a.b", "a.c", "kind = y|z|x", "/pet list [page]", "/pet info <pet>"], released)).toEqual([]);
  expect(missing(["a.bc", "kind", "kind = x", "/pet list <page>", "/pet info"], released)).toEqual(released);
});

test("everything that a release offered is still there", async () => {
  vi.spyOn(console, "log").mockImplementation(() => {});
  const root = resolve(".");
  const load = (path) => import(resolve(`${path}.ts`));
  const program = await programOf(Command, load);
  const today = await surfaceOf({ root, load, program, server: await useServer(), scratch: dataFolder() });

  const records = readdirSync("test/fixtures").filter((file) => file.startsWith("surface-"));
  expect(records).toContain("surface-0.1.0.json");
  for (const record of records) {
    const released = JSON.parse(readFileSync(`test/fixtures/${record}`, "utf8"));
    for (const [kind, names] of Object.entries(released.lists)) {
      expect.soft(missing(today.lists[kind], names), `${kind} that ${record} has`).toEqual([]);
    }
    for (const [request, required] of Object.entries(released.required)) {
      const added = today.required[request]?.filter((field) => !required.includes(field));
      expect.soft(added, `fields that ${request} did not require in ${record}`).toEqual([]);
    }
    for (const [schema, fields] of Object.entries(released.fields)) {
      expect.soft(today.fields[schema]?.slice(0, fields.length), `the first fields of ${schema}`).toEqual(fields);
    }
  }
});
