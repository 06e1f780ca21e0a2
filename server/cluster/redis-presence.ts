// Colyseus's Redis presence and driver, made to bear an outage and to share a Redis with other games.
import { once } from "node:events";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import type { Logger } from "pino";
import type { RedisConnection } from "./redis-connection.ts";

const CHECK_EVERY_MS = 500;
/**
 * Channels that Colyseus names after a random id: a reply's, a process's and a room's. No two games can share one, and
 * they keep their names so that a process with the stock presence can be part of the game.
 */
const RANDOM_CHANNEL = /^(ipc:|p:|\$)[\w-]{9}$|^p:\*$/;

export class Presence extends RedisPresence {
  declare protected pub: RedisConnection;
  declare protected sub: RedisConnection;
  /** Redis keeps each database number's keys apart, but all of them hear the same channels. */
  readonly #prefix: string;
  #checks: NodeJS.Timeout | undefined;

  constructor(redis: RedisConnection, log: Logger) {
    super(redis);
    this.#prefix = redis.options.db ? `db${redis.options.db}:` : "";
    for (const connection of [this.pub, this.sub]) {
      connection
        .setMaxListeners(0)
        .on("refused", ({ message }) => log.error(`Redis answers with an error, so nobody can join: ${message}`))
        .on("recovered", () => log.info("Redis works again"));
    }
    this.pub.on("demoted", () => {
      for (const connection of [this.pub, this.sub]) if (connection.status === "ready") connection.disconnect(true);
    });
  }

  get connected(): boolean {
    return this.pub.working && this.sub.working;
  }

  /** Resolves once Redis has passed its first check. */
  async start(): Promise<void> {
    await Promise.all([once(this.sub, "ready"), this.#keepChecking()]);
  }

  /** A Redis that is full or read-only says so only to someone who writes. */
  async #keepChecking(): Promise<void> {
    await Promise.all([this.pub.set("menagerie:check", 1, "EX", 60), this.publish("menagerie-check", 1)]);
    this.#checks = setTimeout(() => this.#keepChecking().catch(() => {}), CHECK_EVERY_MS).unref();
  }

  override publish(topic: string, data: unknown): Promise<void> {
    return super.publish(this.#channel(topic), data);
  }

  /** A room subscribes as it opens, which must not wait for the end of an outage. */
  override subscribe(...[topic, listener]: Parameters<RedisPresence["subscribe"]>): Promise<this> {
    return sentOrQueued(this.sub, super.subscribe(this.#channel(topic), listener), this);
  }

  override unsubscribe(...[topic, listener]: Parameters<RedisPresence["unsubscribe"]>): Promise<this> {
    return super.unsubscribe(this.#channel(topic), listener);
  }

  override async channels(pattern = "*"): Promise<string[]> {
    const channels = await super.channels(this.#channel(pattern));
    return channels.map((channel) => (channel.startsWith(this.#prefix) ? channel.slice(this.#prefix.length) : channel));
  }

  /** The stock one is a transaction, which could not be sent again. */
  override async hincrbyex(key: string, field: string, value: number, seconds: number): Promise<number> {
    const [count] = await Promise.all([this.pub.hincrby(key, field, value), this.pub.expire(key, seconds)]);
    return count;
  }

  /** The default waits for Redis to answer, which it may never do. */
  override shutdown(): void {}

  disconnect(): void {
    clearTimeout(this.#checks);
    for (const connection of [this.sub, this.pub]) connection.disconnect();
  }

  #channel(topic: string): string {
    return RANDOM_CHANNEL.test(topic) ? topic : this.#prefix + topic;
  }
}

/** In an outage, looking for a room is refused, and a room goes on without waiting for its listing to be written. */
export class Driver extends RedisDriver {
  readonly #redis: RedisConnection;

  constructor(redis: RedisConnection) {
    super(redis);
    this.#redis = redis;
  }

  override findOne(...args: Parameters<RedisDriver["findOne"]>) {
    return this.#redis.unlessOut(() => super.findOne(...args));
  }

  override findByIds(roomIds: string[]) {
    return this.#redis.unlessOut(() => super.findByIds(roomIds));
  }

  override persist(...args: Parameters<RedisDriver["persist"]>) {
    return sentOrQueued(this.#redis, super.persist(...args), true);
  }

  override update(...args: Parameters<RedisDriver["update"]>) {
    return sentOrQueued(this.#redis, super.update(...args), true);
  }

  override remove(roomId: string) {
    return sentOrQueued(this.#redis, super.remove(roomId), true);
  }

  /** It shares the presence's connection. */
  override async shutdown(): Promise<void> {}
}

/** Resolves to `assumed` if the command has to wait for the end of an outage. */
function sentOrQueued<T>(redis: RedisConnection, sent: Promise<T>, assumed: T): Promise<T> {
  return Promise.race([sent, redis.unlessOut(() => sent).catch(() => assumed)]);
}
