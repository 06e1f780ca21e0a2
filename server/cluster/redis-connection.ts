// A connection to Redis whose commands wait out an outage. Colyseus leaves many of them unawaited, so one that failed
// would end the process, and its driver would repeat one failed read of the rooms for ever.
import { type Command, Redis, type RedisOptions } from "ioredis";
import { JoinError, StartupError } from "../errors.ts";

/** A Redis that is frozen or cut off leaves its connections open, and would pass for a working one. */
const SILENCE_MS = 5000;
/** The client sends these itself as it connects, and deals with their errors. */
const HANDSHAKE = new Set(["auth", "select", "client", "info", "quit"]);
/** The command itself is wrong. Every other error tells of Redis's state: MISCONF, OOM, READONLY, LOADING, BUSY... */
const MISTAKE = /^(WRONGTYPE|ERR (?!max number of clients))/;

const backOff = (attempt: number) => Math.min(125 * 2 ** attempt, 2000);

export function openRedis(url: string): RedisConnection {
  try {
    return new RedisConnection(url, { maxRetriesPerRequest: null, retryStrategy: backOff, socketTimeout: SILENCE_MS });
  } catch {
    // The parser's own error quotes the URL, password and all.
    throw new StartupError("The Redis URL is not valid. Percent-encode any / ? # or % in its password.");
  }
}

/** It emits `refused`, with the error, when Redis begins to answer with errors, and `recovered` when that is over. */
export class RedisConnection extends Redis {
  /** The command that Redis refused, and all that came after it. Only the first is ever being tried. */
  readonly #held: Command[] = [];
  readonly #seen = new WeakSet<Command>();
  #attempts = 0;

  get working(): boolean {
    return this.status === "ready" && this.#held.length === 0;
  }

  /** For a caller that must not wait: it rejects with a 503 as soon as there is an outage. */
  unlessOut<T>(send: () => PromiseLike<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const forget = () => this.off("close", fail).off("refused", fail);
      const fail = () => {
        forget();
        reject(new JoinError("unavailable", "The server cannot reach its list of rooms. Try again."));
      };
      if (!this.working) return fail();
      this.on("close", fail).on("refused", fail);
      Promise.resolve(send()).then(resolve, reject).finally(forget);
    });
  }

  override duplicate(changes?: Partial<RedisOptions>): RedisConnection {
    return new RedisConnection({ ...this.options, ...changes });
  }

  override sendCommand(...[command, pipeline]: Parameters<Redis["sendCommand"]>): unknown {
    // A command passes here again when the client empties its own queue after a reconnection.
    if (pipeline || HANDSHAKE.has(command.name) || this.#seen.has(command)) return super.sendCommand(command, pipeline);
    this.#seen.add(command);
    const { reject } = command;
    command.reject = (error) => (MISTAKE.test(error.message) ? reject(error) : this.#retryLater(command, error));
    if (this.#held.length === 0) return super.sendCommand(command);
    this.#hold(command);
    return command.promise;
  }

  #retryLater(command: Command, error: Error): void {
    if (this.status === "end") return;
    if (this.#held[0] !== command) {
      this.#hold(command);
      if (this.#held.length > 1) return;
      this.#attempts = 0;
      this.emit("refused", error);
    }
    // After a failover the same name leads to the new primary, but only a new connection finds that out.
    if (error.message.startsWith("READONLY")) this.emit("demoted");
    setTimeout(() => super.sendCommand(command), backOff(++this.#attempts)).unref();
  }

  #hold(command: Command): void {
    this.#held.push(command);
    const sendNext = () => {
      this.#held.shift();
      if (this.#held[0]) super.sendCommand(this.#held[0]);
      else this.emit("recovered");
    };
    command.promise.then(sendNext, sendNext);
  }
}
