import { join } from "node:path";
import { expect, test } from "vitest";
import { dataFolder } from "../support/server.js";
import { install, run, SOURCES } from "./installing.js";

const START = `import { startServer } from "menagerie/server";
  await (await startServer({ dataDir: "data", port: 0 })).stop();
  process.exit();`;

test("where npm has not built SQLite, the server gives one message, whose command mends it for good", async () => {
  const scratch = dataFolder();
  const game = join(scratch, "my game");
  // npm 12 leaves the script out unasked.
  const flags = Number.parseInt(await run(".", "npm", "--version"), 10) < 12 ? ["--ignore-scripts"] : [];
  await install(await SOURCES["npm pack"](scratch), game, { allowScripts: {}, flags });

  const failure = await run(game, "npx", "--no", "menagerie", "serve", "--port", "0").catch(({ message }) => message);
  expect(failure).toContain(`SQLite is not built for this version of Node. In ${game}, run:`);
  expect(failure).not.toMatch(/bindings|^\s+at /m);
  for (const line of failure.match(/(?<=^ {2})npm .*/gm)) await run(game, ...line.split(" "));
  const start = () => run(game, process.execPath, "--input-type=module", "--eval", START);
  await start();

  await run(game, "npm", "ci", "--prefer-offline");
  await start();
});
