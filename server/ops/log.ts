import { format } from "node:util";
import pino, { type DestinationStream, type LevelWithSilent, type Logger } from "pino";
import pretty from "pino-pretty";

/** JWTs, which players' tokens and operators' cookies are, and what gives away a seat or a Discord webhook. */
const SECRET_SHAPES =
  /eyJ[\w-]+\.[\w-]+\.[\w-]*|(?<=reconnectionToken=)[\w-]+|(?<=\/api(?:\/v\d+)?\/webhooks\/)[\w/-]+/g;

const MAX_WAITING_BYTES = 1 << 20;

/** To stderr: readable on a terminal, and JSON lines anywhere else. None of `secrets` is ever written. */
export function createLog(level: LevelWithSilent, secrets: (string | undefined)[] = []): Logger {
  const stream = process.stderr.isTTY
    ? pretty({ destination: 2, sync: true, ignore: "pid,hostname" })
    : stderrThatMayFill();
  return pino({ level, hooks: { streamWrite: (line) => withoutSecrets(line, secrets) } }, stream);
}

/** A log on a full disk must not end the process. Its first lines wait for a later one that finds room. */
function stderrThatMayFill(): DestinationStream {
  const stream = pino.destination({ dest: 2, sync: true, maxLength: MAX_WAITING_BYTES });
  // Only a line that it takes makes it try again, and an empty one always fits.
  return stream.on("error", () => {}).on("drop", () => stream.write(""));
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
