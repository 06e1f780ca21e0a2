// From whatever a client sent to a validated order. A chat line and a typed request end in the same check.

import { z } from "zod";
import { REQUESTS, requestIdField } from "../../../shared/protocol/requests.ts";
import { isRefusal, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import { COMMANDS, tableFor } from "../../commands/table.ts";
import { ENGLISH, type Reader, suggestion, t } from "../../content/text.ts";
import { announced } from "../commands/script-commands.ts";
import type { Command, Order } from "./command.ts";
import { invalid } from "./invalid.ts";
import { canonicalWord, type Usage } from "./usage.ts";

export interface ParsedRequest {
  command: Command;
  /** As the command's schema gave it back. */
  payload: unknown;
  order: Order;
  requestId?: string | undefined;
}

const FIELD_TYPES = new Map(COMMANDS.map((each) => [each, z.toJSONSchema(each.payload, { io: "input" }).properties]));
const ENVELOPE = z.looseObject({ requestId: requestIdField });

/** `reader` is whom a refusal is worded for. */
export function parseRequest(name: string, message: unknown, reader: Reader = ENGLISH): ParsedRequest | Refusal {
  const envelope = ENVELOPE.safeParse(message ?? {});
  if (!envelope.success) return invalid(reader, ENVELOPE, message);
  const { requestId, ...payload } = envelope.data;
  const parsed = name === "command" ? parseChat(reader, payload) : parseTyped(reader, name, payload);
  return isRefusal(parsed) ? parsed : { ...parsed, requestId };
}

function parseTyped(reader: Reader, name: string, payload: object, usage?: string): ParsedRequest | Refusal {
  const command = tableFor(reader.content).commands.find((each) => each.name === name);
  if (!command) return refuse("unknown_command", t(reader, "refused.noRequest", { name: name.slice(0, 64) }));
  const checked = command.payload.safeParse(payload);
  return checked.success
    ? { command, payload: checked.data, order: command.order(checked.data) }
    : invalid(reader, command.payload, payload, usage);
}

function parseChat(reader: Reader, payload: object): ParsedRequest | Refusal {
  const checked = REQUESTS.command.safeParse(payload);
  if (!checked.success) return invalid(reader, REQUESTS.command, payload);
  const line = checked.data.line.trim();
  if (!line.startsWith("/")) return parseTyped(reader, "say", { text: line });

  const tokens = [...line.slice(1).matchAll(/"((?:[^"\\]|\\.)*)"(?=\s|$)|\S+/g)].map((match) => ({
    value: match[1]?.replace(/\\(.)/g, "$1") ?? match[0],
    rest: line.slice(1 + match.index),
  }));
  const usage = findUsage(
    tokens.map(({ value }) => value),
    reader,
  );
  const request = isRefusal(usage) ? usage : fillUsage(usage, tokens.slice(usage.words.length), reader);
  return isRefusal(request) ? request : { ...request, order: announced(request, line) };
}

export function findUsage(typed: readonly string[], reader: Reader = ENGLISH): Usage | Refusal {
  const words = typed.map((word, index) => (index === 0 ? canonicalWord(word) : word.toLowerCase()));
  const { usages } = tableFor(reader.content);
  const usage = usages.find((each) => each.words.every((word, index) => word === words[index]));
  const goesOn = usage?.parameters.length === 0 && words.length > usage.words.length;
  return !usage || (goesOn && hasSubcommands(usages, usage)) ? unknown(reader, usages, words) : usage;
}

/** `rest` is the line from that word on. */
export function fillUsage(
  usage: Usage,
  given: readonly { value: string; rest: string }[],
  reader: Reader = ENGLISH,
): ParsedRequest | Refusal {
  const { parameters, command } = usage;
  const tooMany = given.length > parameters.length && !parameters.at(-1)?.rest;
  if (tooMany || given.length < parameters.filter(({ optional }) => !optional).length) {
    return refuse("invalid_request", t(reader, "advice.usage", { usage: usage.text }));
  }
  const fields = parameters.flatMap(({ field, rest }, index) => {
    const token = given[index];
    return token ? [[field, coerce(command, field, rest && given.length > index + 1 ? token.rest : token.value)]] : [];
  });
  return parseTyped(reader, command.name, { ...usage.fixed, ...Object.fromEntries(fields) }, usage.text);
}

/** Text that does not read as its field's type is left as it is, for the payload's schema to refuse. */
function coerce(command: Command, field: string, text: string): string | number {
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
