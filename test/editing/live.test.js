// The editors as operations of a running server.
import { expect, test } from "vitest";
import { succeeded, until, useServer } from "../support/server.js";

async function useEditing() {
  const server = await useServer();
  const operate = async (name, body) => (await server.http(`/api/admin/operations/${name}`, { body })).body;
  const revisionOf = async (editor, id) => succeeded(await operate("readContent", { editor, id })).entries[0].revision;
  return { server, operate, revisionOf };
}

test("of two edits sent at once, one reaches the pet that is out and the audit log, and one is refused", async () => {
  const { server, operate, revisionOf } = await useEditing();
  const ana = await server.enter("Ana");
  await server.admin("/petadmin give Ana fox");
  await ana.do("/pet summon fox");
  const [fox] = await until(() => ana.room.state.pets.size > 0 && [...ana.room.state.pets.values()]);

  const base = { id: "collector/fox", revision: await revisionOf("species", "collector/fox") };
  const edits = [2, 3].map((defaultScale) => ({ ...base, changes: { defaultScale } }));
  const answers = await Promise.all(edits.map((edit) => operate("editSpecies", edit)));
  expect(answers.map(({ code = "saved" }) => code).sort()).toEqual(["saved", "stale_revision"]);
  const saved = edits[answers.findIndex(({ ok }) => ok)];
  await until(() => fox.scale === saved.changes.defaultScale);

  const { entries } = succeeded(await operate("auditLog", {}));
  expect(entries.filter(({ operation }) => operation !== "givePet")).toMatchObject([
    { actor: "operator", operation: "editSpecies", payload: saved, text: expect.stringMatching(/It is in effect\.$/) },
  ]);
});

test("a player needs one permission to edit content and another to edit roles, and no id leaves its folder", async () => {
  const { server, operate, revisionOf } = await useEditing();
  const ana = await server.enter("Ana");
  const asAna = async (name, changes) => ana.room.request(name, { revision: await revisionOf("roles"), changes });
  expect((await asAna("editSwitches", { mobDrops: false })).code).toBe("forbidden");

  const changes = { roles: { designer: ["pets.admin.content"] }, playerRoles: { [ana.playerId]: ["designer"] } };
  succeeded(await operate("editRoles", { revision: await revisionOf("roles"), changes }));
  succeeded(await asAna("editSwitches", { modules: { mount: false } }));
  expect((await server.http("/api/admin/status")).body.modules.mount).toBe(false);
  expect((await asAna("editRoles", { roles: { designer: ["*"] } })).code).toBe("forbidden");

  for (const id of ["../config", "collector/../../config", "collector/_template"]) {
    for (const name of ["editSpecies", "editLoot"]) {
      expect((await operate(name, { id, revision: "none", changes: {} })).code).toBe("invalid_request");
    }
  }
});
