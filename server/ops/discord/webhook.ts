// Posts pet news to a Discord channel, after it has committed. Nothing in a world ever waits for it.
import { setTimeout as sleep } from "node:timers/promises";
import type { Content } from "../../content/content.ts";
import type { WorldRegistry } from "../../hosting/world-registry.ts";
import { EMBEDS_PER_MESSAGE, embedFor, newsIn, type PetNews } from "./pet-news.ts";

/** Past this, further news is dropped and counted. */
export const MAX_WAITING = 1000;
const ATTEMPTS = 4;
const TIMEOUT_MS = 10_000;
const RETRY_SECONDS = 1;
const LONGEST_WAIT_SECONDS = 3600;
const CLOSING_GRACE_MS = 2000;
/** The webhook is deleted or its token is wrong. Discord shuts out an address that keeps trying such a one. */
const GONE = [401, 403, 404];

export class DiscordWebhook {
  /** Pieces of news: `dropped` found the queue full, and `failed` were refused or ran out of attempts. */
  readonly counts = { sent: 0, dropped: 0, failed: 0 };
  /** Why the last message did not arrive; undefined once one has. */
  fault: string | undefined;
  readonly #registry: WorldRegistry;
  readonly #waiting: PetNews[] = [];
  readonly #closed = new AbortController();
  #sending: Promise<void> | undefined;
  /** Nothing is posted until a reload replaces this content. */
  #gone: { content: Content; fault: string } | undefined;

  constructor(registry: WorldRegistry) {
    this.#registry = registry;
    registry.events.on("opened", (host) =>
      host.events.on("committed", (batch, commit) => this.#url && this.post(newsIn(batch, commit))),
    );
  }

  get waiting(): number {
    return this.#waiting.length;
  }

  post(news: PetNews[]): void {
    const accepted = news.slice(0, MAX_WAITING - this.#waiting.length);
    this.counts.dropped += news.length - accepted.length;
    this.#waiting.push(...accepted);
    if (accepted.length > 0) this.#sending ??= this.#sendAll();
  }

  /** Gives what is waiting a moment to go out. */
  async close(): Promise<void> {
    const timer = setTimeout(() => this.#closed.abort(), CLOSING_GRACE_MS);
    await this.#sending;
    clearTimeout(timer);
  }

  /** Empty while it is switched off. It is a secret, so it is never logged. */
  get #url(): string {
    const { showLogs, discordWebhookUrl } = this.#registry.content.config;
    return showLogs ? discordWebhookUrl : "";
  }

  async #sendAll(): Promise<void> {
    const { store, log } = this.#registry.deps;
    const nameOf = async (id: string) => {
      const player = await store.findPlayer(id).catch(() => null);
      return player?.id === id ? player.name : id;
    };
    while (this.#waiting.length > 0) {
      const news = this.#waiting.splice(0, this.#closed.signal.aborted ? MAX_WAITING : EMBEDS_PER_MESSAGE);
      const embeds = await Promise.all(news.map((each) => embedFor(each, nameOf)));
      const fault = await this.#deliver(JSON.stringify({ embeds, allowed_mentions: { parse: [] } }));
      if (fault && fault !== this.fault) log.warn(`The Discord webhook failed: ${fault}.`);
      this.fault = fault;
      this.counts[fault ? "failed" : "sent"] += news.length;
    }
    this.#sending = undefined;
  }

  /** Resolves to why it gave up, if it did. Being told to wait uses up no attempt. */
  async #deliver(body: string): Promise<string | undefined> {
    for (let failures = 0; ; ) {
      if (this.#closed.signal.aborted) return "the server stopped first";
      if (!this.#url) return "it was switched off with news still waiting";
      const { content } = this.#registry;
      if (this.#gone?.content === content) return this.#gone.fault;
      const { status, waitSeconds } = await this.#attempt(body);
      if (GONE.includes(status)) {
        this.#gone = { content, fault: `it answered ${status}, so nothing is posted until a reload` };
        return this.#gone.fault;
      }
      if (status >= 200 && status < 300) return void (await this.#wait(waitSeconds));
      const mayPass = status === 0 || status >= 500;
      if (status === 429) await this.#wait(waitSeconds || RETRY_SECONDS);
      else if (mayPass && ++failures < ATTEMPTS) await this.#wait(RETRY_SECONDS * 2 ** (failures - 1));
      else return status === 0 ? "it did not answer" : `it answered ${status}`;
    }
  }

  /** `status` is 0 if no answer came. */
  async #attempt(body: string): Promise<{ status: number; waitSeconds: number }> {
    // `AbortSignal.any` would let the timeout's signal be collected before it fires.
    const attempt = new AbortController();
    const abort = () => attempt.abort();
    const timer = setTimeout(abort, TIMEOUT_MS);
    this.#closed.signal.addEventListener("abort", abort);
    try {
      const response = await fetch(endpointOf(this.#url), {
        method: "POST",
        headers: { "content-type": "application/json" },
        body,
        redirect: "manual",
        signal: attempt.signal,
      });
      const { status, headers } = response;
      const { retry_after: retryAfter } = Object(await response.json().catch(() => undefined));
      const usedUp = headers.get("x-ratelimit-remaining") === "0" && headers.get("x-ratelimit-reset-after");
      const seconds = Number(status === 429 ? (retryAfter ?? headers.get("retry-after")) : usedUp);
      return { status, waitSeconds: seconds > 0 ? Math.min(seconds, LONGEST_WAIT_SECONDS) : 0 };
    } catch {
      return { status: 0, waitSeconds: 0 };
    } finally {
      clearTimeout(timer);
      this.#closed.signal.removeEventListener("abort", abort);
    }
  }

  async #wait(seconds: number): Promise<void> {
    if (seconds > 0) await sleep(Math.ceil(seconds * 1000), undefined, { signal: this.#closed.signal }).catch(() => {});
  }
}

/**
 * The URL that Discord hands out names no version, and so gets an old one, which gives `retry_after` in milliseconds.
 * Without `wait`, a message that Discord then drops counts as sent.
 */
function endpointOf(webhookUrl: string): URL {
  const url = new URL(webhookUrl);
  url.pathname = url.pathname.replace(/^\/api(\/v\d+)?\/webhooks\//, "/api/v10/webhooks/");
  url.searchParams.set("wait", "true");
  return url;
}
