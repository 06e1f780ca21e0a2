import { format } from "node:util";
import pino, { type LevelWithSilent, type Logger } from "pino";
import pretty from "pino-pretty";

/** JWTs, which players' tokens and operators' cookies are, and what gives away a seat or a Discord webhook. */
const SECRET_SHAPES =
  /eyJ[\w-]+\.[\w-]+\.[\w-]*|(?<=reconnectionToken=)[\w-]+|(?<=\/api(?:\/v\d+)?\/webhooks\/)[\w/-]+/g;

/** To stderr: readable on a terminal, and JSON lines anywhere else. None of `secrets` is ever written. */
export function createLog(level: LevelWithSilent, secrets: (string | undefined)[] = []): Logger {
  const stream = process.stderr.isTTY
    ? pretty({ destination: 2, sync: true, ignore: "pid,hostname" })
    : pino.destination({ dest: 2, sync: true });
  return pino({ level, hooks: { streamWrite: (line) => withoutSecrets(line, secrets) } }, stream);
}

/** No code of ours logs one. This is for what libraries and errors quote. Only texts are changed, so it stays JSON. */
function withoutSecrets(line: string, secrets: (string | undefined)[]): string {
  const hide = (text: string, secret: string | RegExp | undefined) =>
    secret ? text.replaceAll(secret, "[secret]") : text;
  const scrub = (value: unknown) =>
    typeof value === "string" ? [...secrets, SECRET_SHAPES].reduce(hide, value) : value;
  return `${JSON.stringify(JSON.parse(line), (_key, value) => scrub(value))}\n`;
}

/** Colyseus logs every refused join and malformed message as an error. They are the client's, not the operator's. */
export function colyseusLog(log: Logger): Pick<Console, "debug" | "error" | "info" | "trace" | "warn"> {
  const debug = (...args: unknown[]) => log.debug(format(...args));
  return { debug, error: debug, info: debug, trace: debug, warn: (...args) => log.warn(format(...args)) };
}
