// From whatever a client sent to a job. A chat line and a typed request end in the same check.

import { z } from "zod";
import { parsePayload, payloadOrEmpty } from "../../../shared/protocol/absent.ts";
import { REQUESTS, requestIdField } from "../../../shared/protocol/requests.ts";
import { isRefusal, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import type { Content } from "../../content/content.ts";
import { ENGLISH, type Reader, suggestion, t } from "../../content/text.ts";
import { announced } from "../commands/script-commands.ts";
import { isAllowed } from "../permissions.ts";
import { OTHERS_MARK } from "../saving/records.ts";
import type { Command, CommandTable, CommandTables, Work } from "./command.ts";
import { isForOperators } from "./command.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { invalid } from "./invalid.ts";
import type { Job, Request } from "./request.ts";
import { EMBEDDER } from "./request.ts";
import { canonicalWord, type Usage } from "./usage.ts";

/** A command with its arguments filled in. */
export type Filled = Pick<Job, "payload" | "work"> & { command: Command };

const PLAY = ["report", "actFor", "openInstance", "endInstance"];
const FIELD_TYPES = new WeakMap<Command, z.core.JSONSchema.BaseSchema["properties"]>();
const ENVELOPE = z.looseObject({ requestId: requestIdField });

/** The job for a request, if it is sound and its sender may make it. */
export function acceptRequest(tables: CommandTables, content: Content, request: Request): Job | Refusal {
  const job = parseRequest(tables, content, request);
  if (isRefusal(job) || mayUse(content, request, job.command)) return job;
  const { permission } = job.command;
  return refuse("forbidden", t({ content, language: request.language }, "refused.permission", { permission }));
}

export function mayUse({ config }: Content, { actor, roles }: Request, { permission }: Job["command"]): boolean {
  return !roles || isAllowed(config, { id: actor, roles }, permission);
}

/** All that the job does follows from the request, so a replay can make the same job again. */
export function parseRequest(tables: CommandTables, content: Content, request: Request): Job | Refusal {
  const { name, message, actor, language } = request;
  const [table, reader] = [tables(content), { content, language }];
  const envelope = parsePayload(ENVELOPE, payloadOrEmpty(message));
  if (!envelope.success) return invalid(reader, ENVELOPE, message);
  const { requestId, ...fields } = envelope.data;
  const filled = name === "command" ? parseChat(table, reader, fields) : parseTyped(table, reader, name, fields);
  if (isRefusal(filled)) return filled;

  const { command, payload, work } = filled;
  const query = Boolean(command.query || (work.on === "player" && work.query));
  // An embedding game's reports, instances and requests for players are play, of which the audit log would soon be full.
  const isAudited = isForOperators(command) && !query && !(actor === EMBEDDER && PLAY.includes(command.name));
  const audit = isAudited ? { operation: command.name, payload } : undefined;
  // The receipt is kept with the player, so it does not matter whether they were named by id or by name.
  const asked = work.on === "player" ? { ...Object(payload), player: undefined } : payload;
  const fingerprint = requestId && (request.partOf ?? fingerprintOf(command.name, asked));
  return { request, command, payload, work, query, audit, fingerprint, requestId: receiptIdOf(work, actor, requestId) };
}

/** A receipt is kept with whatever was acted on, so another's request id is marked with whose it is. */
function receiptIdOf({ on }: Work, actor: string, requestId: string | undefined): string | undefined {
  if (on === "sender") return requestId;
  return requestId ? `${OTHERS_MARK}${actor}\n${requestId}` : undefined;
}

function parseTyped({ commands }: CommandTable, reader: Reader, name: string, fields: object): Filled | Refusal {
  const command = commands.find((each) => each.name === name);
  if (!command) return refuse("unknown_command", t(reader, "refused.noRequest", { name: name.slice(0, 64) }));
  return fill(command, reader, fields);
}

function fill(command: Command, reader: Reader, fields: object, usage?: string): Filled | Refusal {
  const checked = parsePayload(command.payload, fields);
  return checked.success
    ? { command, payload: checked.data, work: command.work(checked.data) }
    : invalid(reader, command.payload, fields, usage);
}

function parseChat(table: CommandTable, reader: Reader, payload: object): Filled | Refusal {
  const checked = REQUESTS.command.safeParse(payload);
  if (!checked.success) return invalid(reader, REQUESTS.command, payload);
  const line = checked.data.line.trim();
  if (!line.startsWith("/")) return parseTyped(table, reader, "say", { text: line });

  const tokens = [...line.slice(1).matchAll(/"((?:[^"\\]|\\.)*)"(?=\s|$)|\S+/g)].map((match) => ({
    value: match[1]?.replace(/\\(.)/g, "$1") ?? match[0],
    rest: line.slice(1 + match.index),
  }));
  const usage = findUsage(
    table,
    tokens.map(({ value }) => value),
    reader,
  );
  const filled = isRefusal(usage) ? usage : fillUsage(usage, tokens.slice(usage.words.length), reader);
  return isRefusal(filled) ? filled : { ...filled, work: announced(filled, line) };
}

export function findUsage(
  { usages }: CommandTable,
  typed: readonly string[],
  reader: Reader = ENGLISH,
): Usage | Refusal {
  const words = typed.map((word, index) => (index === 0 ? canonicalWord(word) : word.toLowerCase()));
  const usage = usages.find((each) => each.words.every((word, index) => word === words[index]));
  const goesOn = usage?.parameters.length === 0 && words.length > usage.words.length;
  return !usage || (goesOn && hasSubcommands(usages, usage)) ? unknown(reader, usages, words) : usage;
}

/** `rest` is the line from that word on. */
export function fillUsage(
  usage: Usage,
  given: readonly { value: string; rest: string }[],
  reader: Reader = ENGLISH,
): Filled | Refusal {
  const { parameters, command } = usage;
  const tooMany = given.length > parameters.length && !parameters.at(-1)?.rest;
  if (tooMany || given.length < parameters.filter(({ optional }) => !optional).length) {
    return refuse("invalid_request", t(reader, "advice.usage", { usage: usage.text }));
  }
  const fields = parameters.flatMap(({ field, rest }, index) => {
    const token = given[index];
    return token ? [[field, coerce(command, field, rest && given.length > index + 1 ? token.rest : token.value)]] : [];
  });
  return fill(command, reader, { ...usage.fixed, ...Object.fromEntries(fields) }, usage.text);
}

/** Text that does not read as its field's type is left as it is, for the payload's schema to refuse. */
function coerce(command: Command, field: string, text: string): string | number {
  if (!FIELD_TYPES.has(command)) FIELD_TYPES.set(command, z.toJSONSchema(command.payload, { io: "input" }).properties);
  const schema = FIELD_TYPES.get(command)?.[field];
  if (typeof schema !== "object") return text;
  if (schema.type === "string") return schema.enum ? text.toLowerCase() : text;
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : text;
}

function hasSubcommands(usages: readonly Usage[], { words }: Usage): boolean {
  return usages.some(
    (other) => other.words.length > words.length && words.every((word, at) => word === other.words[at]),
  );
}

function unknown(reader: Reader, usages: readonly Usage[], words: string[]): Refusal {
  const typed = (length: number) => `/${words.slice(0, length).join(" ")}`;
  const known = (length: number) => usages.map((usage) => `/${usage.words.slice(0, length).join(" ")}`);
  let length = 1;
  while (length < words.length && known(length).includes(typed(length))) length++;
  const others = known(length).filter((name) => name !== typed(length));
  const command = length > 1 || known(1).includes(typed(1)) ? `/help ${words[0]}` : "/help";
  const advice = suggestion(reader, typed(length), others) || ` ${t(reader, "advice.try", { command })}`;
  return refuse("unknown_command", t(reader, "refused.noCommand", { name: typed(length) }) + advice);
}
