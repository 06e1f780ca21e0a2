// Peers over Redis, through the same presence and request helpers that Colyseus's matchmaker uses.
import { randomUUID } from "node:crypto";
import { requestFromIPC, subscribeIPC } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { Redis } from "ioredis";
import type { Logger } from "pino";
import { messageOf, StartupError } from "../errors.ts";
import type { Peers, Questions, Reply } from "../hosting/peers.ts";
import { within } from "../within.ts";

const CHANNEL = "menagerie:";
const TIMEOUT_MS: Record<keyof Questions, number> = {
  run: 10_000,
  recall: 5000,
  locate: 2000,
  status: 2000,
  metrics: 2000,
};
/** A process that was paused wakes to questions whose askers have long been told that there was no answer. */
const STALE_MS = 15_000;
/** A Redis that is frozen or cut off leaves its connections open, and would pass for a working one. */
const SILENCE_MS = 5000;

class Presence extends RedisPresence {
  get connected(): boolean {
    return this.pub.status === "ready" && this.sub.status === "ready";
  }

  // Colyseus awaits neither of these, so a failure would end the process. The asker's timeout tells of it instead.
  override publish(topic: string, data: unknown): Promise<void> {
    return super.publish(topic, data).catch(() => {});
  }

  override unsubscribe(...args: Parameters<RedisPresence["unsubscribe"]>): Promise<this> {
    return super.unsubscribe(...args).catch(() => this);
  }

  /** Nor does it catch a failure to subscribe to a reply. */
  override subscribe(...args: Parameters<RedisPresence["subscribe"]>): Promise<this> {
    const subscribed = super.subscribe(...args);
    return args[0].startsWith("ipc:") ? subscribed.catch(() => this) : subscribed;
  }

  /** The default waits for Redis to answer, which it may never do. */
  override shutdown(): void {}

  disconnect(): void {
    for (const connection of [this.sub, this.pub]) connection.disconnect();
  }
}

class Driver extends RedisDriver {
  /** It shares the presence's connection. */
  override async shutdown(): Promise<void> {}
}

function openRedis(url: string): Redis {
  try {
    // Commands wait out an outage. Colyseus leaves many of them unawaited, so one that failed would end the process.
    return new Redis(url, { maxRetriesPerRequest: null, retryStrategy: () => 500, socketTimeout: SILENCE_MS });
  } catch {
    // The parser's own error quotes the URL, password and all.
    throw new StartupError("The Redis URL is not valid. Percent-encode any / ? # or % in its password.");
  }
}

export class RedisPeers implements Peers {
  readonly self: string;
  readonly presence: Presence;
  readonly driver: RedisDriver;
  readonly #log: Logger;

  static async connect(url: string, self: string, log: Logger): Promise<RedisPeers> {
    if (!/^rediss?:\/\//.test(url)) throw new StartupError("A Redis URL starts with redis:// or rediss://.");
    const redis = openRedis(url);
    await new Promise((ready, failed) => redis.once("ready", ready).once("error", failed)).catch((error) => {
      redis.disconnect();
      throw new StartupError(`Cannot use Redis: ${messageOf(error) || error.code}.`);
    });
    return new RedisPeers(redis, self, log);
  }

  private constructor(redis: Redis, self: string, log: Logger) {
    this.self = self;
    this.presence = new Presence(redis);
    this.driver = new Driver(redis);
    this.#log = log;
  }

  get connected(): boolean {
    return this.presence.connected;
  }

  /** Two processes of one name would each take the other's leases for its own. */
  async listen(questions: Questions): Promise<void> {
    const channel = CHANNEL + this.self;
    const isTaken = (await this.#names()).includes(this.self) && (await this.#request(this.self, "status", []));
    if (isTaken) throw new StartupError(`Another process of this game has the public address ${this.self}.`);
    // The asker's client publishes a question again if its connection broke before Redis had acknowledged it.
    const answers = new Map<string, unknown>();
    await subscribeIPC(this.presence, channel, async (question, [id, sentAt, ...args]) => {
      if (Date.now() - sentAt > STALE_MS) throw new Error("it came too late, or the two clocks disagree");
      if (!answers.has(id)) {
        answers.set(id, Reflect.apply(questions[question as keyof Questions], questions, args));
        setTimeout(() => answers.delete(id), 2 * STALE_MS).unref();
      }
      return answers.get(id);
    });
  }

  async others(): Promise<string[]> {
    return this.connected ? (await this.#names()).filter((name) => name !== this.self) : [];
  }

  async ask<K extends keyof Questions>(
    peer: string,
    question: K,
    ...args: Parameters<Questions[K]>
  ): Promise<Reply<K> | undefined> {
    return (await this.others()).includes(peer) ? this.#request(peer, question, args) : undefined;
  }

  async #names(): Promise<string[]> {
    const channels = await within(TIMEOUT_MS.status, this.presence.channels(`${CHANNEL}*`));
    return (channels ?? []).map((channel) => channel.slice(CHANNEL.length)).sort();
  }

  #request<K extends keyof Questions>(peer: string, question: K, args: unknown[]): Promise<Reply<K> | undefined> {
    const timeoutMs = TIMEOUT_MS[question];
    const stamped = [randomUUID(), Date.now(), ...args];
    const asked = requestFromIPC<Reply<K>>(this.presence, CHANNEL + peer, question, stamped, timeoutMs);
    const logged = asked.catch((error) => {
      this.#log.warn({ peer, question }, `Another process did not answer: ${messageOf(error)}`);
      return undefined;
    });
    // Its own timeout starts only once Redis has taken the question.
    return within(timeoutMs + 1000, logged);
  }
}
