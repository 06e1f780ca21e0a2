// Follows the tutorials as a reader would: writes their files, runs their commands, and expects the output that they show.
import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { Command } from "commander";
import { expect, onTestFinished, test, vi } from "vitest";
import { registerAdmin } from "../server/cli/admin.ts";
import { registerBackup } from "../server/cli/backup.ts";
import { registerCheck } from "../server/cli/check.ts";
import { registerTry } from "../server/cli/try.ts";
import { menagerie } from "./support/cli.js";
import { ADMIN_TOKEN, dataFolder, useServer } from "./support/server.js";

/** Runs a subcommand in this process, which is a second quicker than starting one. */
async function runHere(args) {
  const program = new Command().exitOverride();
  for (const register of [registerAdmin, registerBackup, registerCheck, registerTry]) register(program);
  const [log, error] = ["log", "error"].map((level) => vi.spyOn(console, level).mockImplementation(() => {}));
  await program.parseAsync(args, { from: "user" });
  const run = { code: process.exitCode ?? 0, output: log.mock.calls.join("\n"), complaints: error.mock.calls.flat() };
  process.exitCode = undefined;
  for (const spy of [log, error]) spy.mockRestore();
  expect(run.complaints).toEqual([]);
  return run;
}

/** `whileServing` is what the page asks its reader to do in the game once the server is up. */
async function follow(page, whileServing) {
  const blocks = [...readFileSync(page, "utf8").matchAll(/^```(\w+)\n(.*?)^```/gms)];
  const [checkout, folder] = [process.cwd(), dataFolder()];
  process.chdir(folder);
  onTestFinished(() => {
    process.chdir(checkout);
    vi.unstubAllEnvs();
  });
  vi.stubEnv("MENAGERIE_ADMIN_TOKEN", ADMIN_TOKEN);
  let server;

  async function run(line) {
    const [program, ...args] = line.split(" ");
    if (program === "export") return void vi.stubEnv(args[0].split("=")[0], randomBytes(32).toString("hex"));
    if (program === "node") {
      // A package can import itself by name only from inside.
      const source = ["--input-type=module", "-e", readFileSync(args[0], "utf8")];
      return (await promisify(execFile)(process.execPath, source, { cwd: checkout })).stdout;
    }
    expect(program).toBe("menagerie");
    if (line === "menagerie serve") {
      const { MENAGERIE_ADMIN_TOKEN: adminToken, MENAGERIE_AUTH_SECRET: authSecret } = process.env;
      server = await useServer({}, { dataDir: join(folder, "data"), adminToken, authSecret });
      vi.stubEnv("MENAGERIE_URL", server.url);
      return void (await whileServing(server));
    }
    // The audit changes its process's heap settings.
    const { code, output } = await (args[0] === "audit" ? menagerie(...args) : runHere(args));
    expect(code, `${line}\n${output}`).toBe(0);
    return output;
  }

  let output = "";
  for (const [, language, text] of blocks) {
    if (language === "sh") {
      output = "";
      for (const line of text.trim().split("\n")) output += (await run(line)) ?? "";
    } else if (language === "text") expect(output).toContain(text.trim());
    else if (language !== "nginx") {
      const [, file] = /^(?:#|\/\/) ([\w./-]+)/.exec(text);
      mkdirSync(dirname(file), { recursive: true });
      appendFileSync(file, text);
    }
  }
  return server;
}

test("Your first species ends with a pet that can be summoned, and whose egg can be crafted and hatched", async () => {
  let ada;
  const server = await follow("docs/first-species.md", async ({ enter }) => (ada = await enter("Ada")));
  await ada.do("/pet summon jackdaw");
  expect((await server.report("Ada")).attributes.lootLuck).toBeGreaterThanOrEqual(0.05);

  await ada.do("/craft Pet_Egg_Jackdaw");
  const { slots } = ada.heard("inventory").at(-1);
  await ada.do(`/use ${slots.find(({ itemId, petId }) => itemId === "Pet_Egg_Jackdaw" && !petId).slot}`);
  const { pets } = await server.report("Ada");
  expect(pets.map(({ species }) => species)).toEqual(["collector/jackdaw", "collector/jackdaw"]);
});

test("Going live ends with a drained server that turned guests away and let an account in", async () => {
  const server = await follow("docs/going-live.md", async ({ http }) => {
    expect((await http("/api/guest", { body: { name: "Eve" }, token: null })).status).toBe(403);
    expect((await http("/readyz")).status).toBe(200);
  });
  expect((await server.http("/readyz")).status).toBe(503);
});
