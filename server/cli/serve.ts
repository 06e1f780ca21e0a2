import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { LevelWithSilent } from "pino";
import { ROOM_NAME } from "../../shared/protocol/connection.ts";
import { TRANSPORTS, type TransportName } from "../../shared/protocol/status.ts";
import { THINNING_STEPS, type ThinningSetting } from "../../shared/protocol/thinning.ts";
import { StartupError } from "../errors.ts";
import type { MenagerieOptions } from "../options.ts";
import type { Encoding } from "../replication/encodings.ts";
import { databaseOption } from "./options.ts";

/** Longer than a world waits for a failing store, so this ends only a shutdown that is stuck. */
const SHUTDOWN_DEADLINE_SECONDS = 25;

interface Flags {
  port: number;
  host: string;
  data: string;
  logLevel: LevelWithSilent;
  record?: number;
  transport?: TransportName;
  encoding: Encoding;
  thinning?: ThinningSetting;
  databaseUrl?: string;
  redisUrl?: string;
  publicAddress?: string;
}

export function registerServe(program: Command): void {
  program
    .command("serve")
    .description("run the server")
    .option("--port <port>", "the port to listen on; 0 takes any free one", parsePort, 2567)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--data <folder>", "the data folder", "./data")
    .addOption(new Option("--log-level <level>").choices(["debug", "info", "warn", "error", "silent"]).default("info"))
    .addOption(
      new Option("--record [megabytes]", "record worlds for `replay`, in at most this much of <data>/recordings")
        .preset("256")
        .argParser(parseMegabytes),
    )
    .addOption(
      new Option("--transport <name>", "the WebSocket library (default: uws if it loads, else ws)")
        .choices(TRANSPORTS)
        .env("MENAGERIE_TRANSPORT"),
    )
    .addOption(
      new Option("--encoding <name>", "`stock` is Colyseus's own slower StateView encoding, for comparison")
        .choices(["direct", "stock"] satisfies Encoding[])
        .default("direct"),
    )
    .option(
      "--thinning <auto|off|step>",
      "how worlds thin out their updates (default: as config.json says)",
      parseThinning,
    )
    .addOption(databaseOption())
    .addOption(new Option("--redis-url <url>", "share the game with other processes").env("MENAGERIE_REDIS_URL"))
    .addOption(
      new Option(
        "--public-address <host:port/path>",
        "where clients reach this very process (default: --host and --port)",
      ).env("MENAGERIE_PUBLIC_ADDRESS"),
    )
    .action(serve);
}

async function serve({ data, record, ...flags }: Flags): Promise<void> {
  // Where memory is plentiful, V8 would let the heap reach four times what is live before it collects.
  setFlagsFromString("--heap-growing-percent=100");
  const { startServer } = await import("../server.ts");
  const { MENAGERIE_ADMIN_TOKEN: adminToken, MENAGERIE_AUTH_SECRET: authSecret } = process.env;
  const server = await startServer({
    ...flags,
    dataDir: data,
    adminToken,
    authSecret,
    jwks: jwksIn(process.env),
    recordMegabytes: record,
  });

  // A second signal changes nothing: a terminal sends Ctrl-C to both npm and the server, and npm passes its own on.
  const shutDown = async () => {
    setTimeout(() => exit(`Shutdown took over ${SHUTDOWN_DEADLINE_SECONDS} s.`), SHUTDOWN_DEADLINE_SECONDS * 1000);
    exit((await server.stop()) ? undefined : "Not everything could be saved; see the log.");
  };
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, shutDown);

  console.log(
    [
      `Menagerie is listening on ${server.url}`,
      `  Join:            client.joinOrCreate("${ROOM_NAME}"), with a token from POST /api/guest`,
      `  Operator token:  ${adminToken ? "MENAGERIE_ADMIN_TOKEN" : join(data, "admin-token")}`,
      ...(record ? [`  Recording:       ${join(data, "recordings")} (holds secret seeds and private data)`] : []),
    ].join("\n"),
  );
}

function jwksIn(env: NodeJS.ProcessEnv): MenagerieOptions["jwks"] {
  const { MENAGERIE_JWKS_URL: url, MENAGERIE_JWKS_ISSUER: issuer, MENAGERIE_JWKS_AUDIENCE: audience } = env;
  if (url) return { url, issuer: issuer || undefined, audience: audience || undefined };
  if (issuer || audience) throw new StartupError("An issuer or an audience needs MENAGERIE_JWKS_URL as well.");
  return undefined;
}

function exit(fault: string | undefined): never {
  console.error(fault ?? "Saved and stopped.");
  process.exit(fault ? 1 : 0);
}

function parseMegabytes(text: string): number {
  if (!/^[1-9]\d{0,6}$/.test(text)) throw new InvalidArgumentError("A size is a whole number of megabytes, from 1.");
  return Number(text);
}

export function parseThinning(text: string): ThinningSetting {
  const settings = ["auto", "off", ...THINNING_STEPS.keys()] as const;
  const setting = settings.find((one) => String(one) === text);
  if (setting === undefined) throw new InvalidArgumentError(`Allowed choices are ${settings.join(", ")}.`);
  return setting;
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("A port is from 0 to 65535.");
  return Number(text);
}
