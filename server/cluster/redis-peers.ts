// Peers over Redis, through the same presence and request helpers that Colyseus's matchmaker uses.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { requestFromIPC, subscribeIPC } from "@colyseus/core";
import type { Logger } from "pino";
import { messageOf, StartupError } from "../errors.ts";
import type { Peers, Questions, Reply } from "../hosting/peers.ts";
import { within } from "../within.ts";
import { openRedis, type RedisConnection } from "./redis-connection.ts";
import { Driver, Presence } from "./redis-presence.ts";

const CHANNEL = "menagerie:";
const TIMEOUT_MS: Record<keyof Questions, number> = {
  run: 10_000,
  recall: 5000,
  locate: 2000,
  offer: 1000,
  openInstance: 10_000,
  listInstances: 2000,
  endInstance: 10_000,
  status: 2000,
  metrics: 2000,
};
/** A process that was paused wakes to questions whose askers have long been told that there was no answer. */
const STALE_MS = 15_000;

export class RedisPeers implements Peers {
  readonly self: string;
  readonly presence: Presence;
  readonly driver: Driver;
  readonly #redis: RedisConnection;
  readonly #log: Logger;

  static async connect(url: string, self: string, log: Logger): Promise<RedisPeers> {
    if (!/^rediss?:\/\//.test(url)) throw new StartupError("A Redis URL starts with redis:// or rediss://.");
    const redis = openRedis(url);
    const failed = new Promise<never>((_, reject) => redis.once("error", reject).once("refused", reject));
    let peers: RedisPeers | undefined;
    try {
      await Promise.race([failed, once(redis, "ready")]);
      peers = new RedisPeers(redis, self, log);
      await Promise.race([failed, peers.presence.start()]);
      return peers;
    } catch (error) {
      (peers?.presence ?? redis).disconnect();
      throw new StartupError(`Cannot use Redis: ${messageOf(error).replace(/\.$/, "") || Object(error).code}.`);
    }
  }

  private constructor(redis: RedisConnection, self: string, log: Logger) {
    this.self = self;
    this.presence = new Presence(redis, log);
    this.driver = new Driver(redis);
    this.#redis = redis;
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
      if ((await this.#now()) - sentAt > STALE_MS) throw new Error("it came too late");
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

  /** In ms, on Redis's clock, which all processes share whatever their own say. */
  async #now(): Promise<number> {
    const [seconds] = await this.#redis.time();
    return Number(seconds) * 1000;
  }

  async #names(): Promise<string[]> {
    const channels = await within(TIMEOUT_MS.status, this.presence.channels(`${CHANNEL}*`));
    return (channels ?? []).map((channel) => channel.slice(CHANNEL.length)).sort();
  }

  #request<K extends keyof Questions>(peer: string, question: K, args: unknown[]): Promise<Reply<K> | undefined> {
    const timeoutMs = TIMEOUT_MS[question];
    const asked = within(timeoutMs, this.#now()).then((sentAt) => {
      if (sentAt === undefined) throw new Error("Redis is out");
      const stamped = [randomUUID(), sentAt, ...args];
      return requestFromIPC<Reply<K>>(this.presence, CHANNEL + peer, question, stamped, timeoutMs);
    });
    const logged = asked.catch((error) => {
      this.#log.warn({ peer, question }, `Another process did not answer: ${messageOf(error)}`);
      return undefined;
    });
    // Its own timeout starts only once Redis has taken the question.
    return within(timeoutMs + 1000, logged);
  }
}
