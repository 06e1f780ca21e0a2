import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Command, Option } from "commander";
import type { Result } from "../../shared/protocol/results.ts";
import type { ServerStatus } from "../../shared/protocol/status.ts";
import { messageOf, StartupError } from "../errors.ts";

const TIMEOUT_MS = 60_000;

interface Flags {
  url: string;
  data: string;
  payload?: string;
  json?: boolean;
}

export function registerAdmin(program: Command): void {
  program
    .command("admin")
    .description("run an operator's command on a running server; with none, list them")
    .argument("[words...]", '"status", what follows /petadmin, or any command with its slash, such as /help')
    .addOption(new Option("--url <url>", "the server").env("MENAGERIE_URL").default("http://127.0.0.1:2567"))
    .option("--data <folder>", "where its admin-token is, unless MENAGERIE_ADMIN_TOKEN is set", "./data")
    .option("--payload <json>", "take the one word as an operation's name, and send it this")
    .option("--json", "print the whole answer as JSON")
    .action(admin);
}

async function admin(words: string[], flags: Flags): Promise<void> {
  const [first = "", ...rest] = words;
  if (flags.payload !== undefined && words.length !== 1)
    throw new StartupError("--payload needs one operation's name.");
  const answer = await (flags.payload !== undefined
    ? call(flags, `operations/${encodeURIComponent(first)}`, flags.payload)
    : first === "status" && rest.length === 0
      ? call(flags, "status")
      : call(flags, "command", JSON.stringify({ line: lineOf(words) })));
  const succeeded = "ok" in answer ? answer.ok : answer.ready;
  if (flags.json) console.log(JSON.stringify(answer));
  else if ("ok" in answer) (succeeded ? console.log : console.error)(answer.text);
  else console.log(describe(answer));
  process.exitCode = succeeded ? 0 : 1;
}

/** A word that the shell kept whole stays whole, except the first, which may be a whole line. */
function lineOf(words: string[]): string {
  const quoted = (word: string) => (/^$|^"|\s/.test(word) ? `"${word.replace(/["\\]/g, "\\$&")}"` : word);
  const [first = "", ...rest] = words;
  return [first.startsWith("/") ? first : `/petadmin ${first}`, ...rest.map(quoted)].join(" ");
}

function describe({ ready, worlds, warnings }: ServerStatus): string {
  const lines = worlds.map(({ id, players, pets, mounts, recentTickMs, lostTicks, saveLagMs }) => {
    const tick = `slowest recent tick ${Math.max(0, ...recentTickMs).toFixed(1)} ms, lost ticks ${lostTicks}`;
    return `${id}: players ${players}, pets ${pets}, mounts ${mounts}, ${tick}, save lag ${saveLagMs.toFixed(0)} ms`;
  });
  return [ready ? "Ready." : "Not ready.", ...lines, ...warnings.map(({ text }) => `Warning: ${text}`)].join("\n");
}

async function call({ url, data }: Flags, path: string, body?: string): Promise<Result<unknown> | ServerStatus> {
  const response = await fetch(`${url.replace(/\/+$/, "")}/api/admin/${path}`, {
    headers: { authorization: `Bearer ${tokenFrom(data)}`, "content-type": "application/json" },
    signal: AbortSignal.timeout(TIMEOUT_MS),
    ...(body !== undefined && { method: "POST", body }),
  }).catch(() => {
    throw new StartupError(`No server answers at ${url}. Name yours with --url.`);
  });
  const answer = Object(await response.json().catch(() => undefined));
  if ("text" in answer || "warnings" in answer) return answer;
  throw new StartupError(`${url} is not a Menagerie server (status ${response.status}).`);
}

function tokenFrom(dataDir: string): string {
  try {
    return process.env.MENAGERIE_ADMIN_TOKEN || readFileSync(join(dataDir, "admin-token"), "utf8").trim();
  } catch (error) {
    throw new StartupError(`No operator token: set MENAGERIE_ADMIN_TOKEN, or --data. ${messageOf(error)}.`);
  }
}
