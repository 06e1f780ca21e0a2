import { Command } from "commander";
import { registerBench } from "../../loadtest/bench/cli.ts";
import { registerLoadtest } from "../../loadtest/cli.ts";
import { registerSimulate } from "../../loadtest/simulation/cli.ts";
import { StartupError } from "../errors.ts";
import { registerAdmin } from "./admin.ts";
import { registerAudit } from "./audit.ts";
import { registerBackup } from "./backup.ts";
import { registerCheck } from "./check.ts";
import { registerCodegen } from "./codegen.ts";
import { registerImport } from "./import.ts";
import { registerInit } from "./init.ts";
import { registerInstallUws } from "./install-uws.ts";
import { registerMigrateStore } from "./migrate-store.ts";
import { registerReplay } from "./replay.ts";
import { registerServe } from "./serve.ts";
import { registerTry } from "./try.ts";

const program = new Command("menagerie").description("An authoritative companion server for multiplayer games");
for (const register of [
  registerServe,
  registerAdmin,
  registerCheck,
  registerTry,
  registerInit,
  registerImport,
  registerAudit,
  registerBackup,
  registerMigrateStore,
  registerReplay,
  registerCodegen,
  registerInstallUws,
  registerLoadtest,
  registerBench,
  registerSimulate,
])
  register(program);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof StartupError)) throw error;
  console.error(error.message);
  process.exit(1);
}
