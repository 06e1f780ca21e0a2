// The connections of the players who abuse a server, and the count of what they tried.
import { setTimeout as sleep } from "node:timers/promises";
import { signInAsGuest } from "../../client-sdk/http.ts";
import type { Reply } from "../bots/actor.ts";
import { Link, type LinkListener } from "../bots/link.ts";
import { emptyTally, type Plan } from "../bots/tally.ts";
import { runCommand } from "../operator.ts";

/** Just inside the 30 requests a second that a player may send. */
export const REQUEST_EVERY_MS = 1000 / 29;
const RETRY_MS = 500;

export interface Abuser {
  readonly name: string;
  readonly link: Link;
  /** A chat line. */
  send(line: string): Promise<Reply>;
  /** The same, for a step of the preparation: it waits out the rate limit, and any other refusal throws. */
  must(line: string): Promise<void>;
}

export class Cast {
  readonly plan: Plan;
  readonly signal: AbortSignal;
  /** By abuse: how often it was tried, and how often the server refused or cut it off. */
  readonly counts: Record<string, { tried: number; refused: number }> = {};
  readonly #links: Link[] = [];

  constructor(plan: Plan, signal: AbortSignal) {
    this.plan = plan;
    this.signal = signal;
  }

  async reserve(name: string, world = this.plan.world): Promise<() => Promise<string>> {
    const { token } = await signInAsGuest(this.plan.url, name);
    return async () => (await Link.reserve({ ...this.plan, world }, token)).address;
  }

  /** Resolves once they are in the world. */
  async enter(name: string, world?: string): Promise<Abuser> {
    const address = await (await this.reserve(name, world))();
    const link = await new Promise<Link>((resolve, reject) => {
      const listener: LinkListener = {
        state() {},
        events(heard) {
          if (!heard.some(({ type }) => type === "inventory")) return;
          // Decoding all that an abuser is sent would take CPU from the server.
          delete listener.events;
          resolve(opened);
        },
      };
      const opened = new Link(address, emptyTally(), listener);
      this.#links.push(opened);
      void opened.closed.then((why) => reject(new Error(why)));
    });
    const send = (line: string) => link.request("command", { line });
    const must = async (line: string) => {
      let reply = await send(line);
      while (!reply.ok && reply.code === "rate_limited") {
        await sleep(RETRY_MS, undefined, { signal: this.signal });
        reply = await send(line);
      }
      if (!reply.ok) throw new Error(`${name}'s "${line}" was refused: ${reply.text}`);
    };
    return { name, link, send, must };
  }

  operate(line: string): Promise<void> {
    this.signal.throwIfAborted();
    return runCommand(this.plan, line);
  }

  /** Tries it that often until the run ends, whether or not earlier tries have been answered. */
  async repeat(abuse: string, everyMs: number, attempt: () => Promise<{ ok: boolean }>): Promise<void> {
    const count = this.counts[abuse] ?? { tried: 0, refused: 0 };
    this.counts[abuse] = count;
    const refused = () => count.refused++;
    while (!this.signal.aborted) {
      count.tried++;
      void attempt().then(({ ok }) => ok || this.signal.aborted || refused(), refused);
      await sleep(everyMs);
    }
  }

  /** An abuser who has been disconnected has stopped costing anything, so the run would prove less than it says. */
  get isWhole(): boolean {
    return this.#links.every((link) => link.isOpen);
  }

  async leave(): Promise<void> {
    await Promise.all(this.#links.map((link) => link.leave()));
  }
}
