import { format } from "node:util";
import pino, { type LevelWithSilent, type Logger } from "pino";
import pretty from "pino-pretty";

/** To stderr: readable on a terminal, and JSON lines anywhere else. */
export function createLog(level: LevelWithSilent): Logger {
  const stream = process.stderr.isTTY
    ? pretty({ destination: 2, sync: true, ignore: "pid,hostname" })
    : pino.destination({ dest: 2, sync: true });
  return pino({ level }, stream);
}

/** Colyseus logs every refused join and malformed message as an error. They are the client's, not the operator's. */
export function colyseusLog(log: Logger): Pick<Console, "debug" | "error" | "info" | "trace" | "warn"> {
  const debug = (...args: unknown[]) => log.debug(format(...args));
  return { debug, error: debug, info: debug, trace: debug, warn: (...args) => log.warn(format(...args)) };
}
