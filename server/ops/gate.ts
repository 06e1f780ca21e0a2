// The limits on HTTP requests that come before any route: per address, and on size. No transport is named here.
import ipaddr from "ipaddr.js";
import proxyAddress from "proxy-addr";
import { JOIN_REFUSALS } from "../../shared/protocol/connection.ts";
import { refuse } from "../../shared/protocol/results.ts";
import type { Config } from "../content/schemas/config.ts";
import { RateLimit } from "../hosting/rate-limit.ts";

export const MAX_BODY_BYTES = 16 * 1024;
/** Past this the address heard from longest ago is forgotten, so the table cannot be made to grow without end. */
const MAX_ADDRESSES = 100_000;
/** One for the join, and the rest for reconnecting. */
const SOCKETS_PER_JOIN = 3;

export interface Knock {
  method: string;
  url: string;
  /** The address at the other end of the socket. */
  peer: string;
  header(name: string): string | undefined;
}

export interface Rebuff {
  status: number;
  /** A refusal, with its text also as `error`, which is where the Colyseus SDKs look. */
  body: object;
}

const isLoopback = proxyAddress.compile("loopback");

export class Gate {
  readonly #limits: () => Config["limits"];
  #current: Config["limits"] | undefined;
  #isTrusted = proxyAddress.compile([]);
  readonly #buckets = new Map<string, RateLimit>();

  constructor(limits: () => Config["limits"]) {
    this.#limits = limits;
  }

  /** Undefined lets the request through. */
  check(knock: Knock, now = performance.now()): Rebuff | undefined {
    if (!isWellFormed(knock))
      return rebuff(400, "invalid_request", "The request's host, protocol or path is malformed.");
    if (knock.method !== "POST") return undefined;
    const path = knock.url.toLowerCase();
    const joining = path.includes("matchmake");
    if (joining && knock.header("transfer-encoding")) return rebuff(411, "invalid_request", "Send a Content-Length.");
    if (Number(knock.header("content-length")) > MAX_BODY_BYTES) {
      return rebuff(413, "invalid_request", `A request's body may have at most ${MAX_BODY_BYTES} bytes.`);
    }
    if (!joining && !path.includes("/api/guest")) return undefined;

    const limits = this.#refreshed();
    const [what, perMinute] = joining ? ["joins", limits.joinsPerMinute] : ["new guests", limits.guestsPerMinute];
    if (this.#allows(knock, what, perMinute, now)) return undefined;
    const text = `Too many ${what} from your address: the limit is ${perMinute} a minute.`;
    return rebuff(JOIN_REFUSALS.rate_limited, "rate_limited", text);
  }

  /** For a request to open a WebSocket, which anyone can make without a seat. */
  admitsSocket(knock: Knock, now = performance.now()): boolean {
    return (
      isWellFormed(knock) && this.#allows(knock, "sockets", SOCKETS_PER_JOIN * this.#refreshed().joinsPerMinute, now)
    );
  }

  /** Whom a limit counts the request against. */
  senderOf(knock: Knock): string {
    this.#refreshed();
    return networkOf(this.#addressOf(knock));
  }

  #allows(knock: Knock, what: string, perMinute: number, now: number): boolean {
    const address = this.#addressOf(knock);
    const isExempt = this.#limits().exemptLoopback && isLoopback(address, 0);
    return isExempt || this.#bucket(`${what} ${networkOf(address)}`, perMinute).allows(now);
  }

  #refreshed(): Config["limits"] {
    const limits = this.#limits();
    if (limits !== this.#current) {
      this.#current = limits;
      this.#isTrusted = proxyAddress.compile(limits.trustedProxies);
      this.#buckets.clear();
    }
    return limits;
  }

  /** The nearest hop that is not a trusted proxy. Whatever lies beyond it was written by the client. */
  #addressOf({ peer, header }: Knock): string {
    const hops = [peer, ...(header("x-forwarded-for")?.split(",").reverse() ?? [])].map(withoutPort);
    return hops.find((hop, index) => !this.#isTrusted(hop, index)) ?? hops.at(-1) ?? peer;
  }

  #bucket(key: string, perMinute: number): RateLimit {
    const bucket = this.#buckets.get(key) ?? new RateLimit(perMinute / 60, perMinute);
    this.#buckets.delete(key);
    this.#buckets.set(key, bucket);
    const [oldest = ""] = this.#buckets.keys();
    if (this.#buckets.size > MAX_ADDRESSES) this.#buckets.delete(oldest);
    return bucket;
  }
}

/** Colyseus makes a URL of these parts where nothing catches its failure, which would end the process. */
function isWellFormed({ url, header }: Pick<Knock, "url" | "header">): boolean {
  const base = `${header("x-forwarded-proto") ?? "http"}://${header("host") ?? "localhost"}`;
  return url.startsWith("/") && !base.includes("@") && URL.canParse(base + url);
}

/** Some proxies write "203.0.113.1:4711" or "[2001:db8::1]:4711", with another port for each connection. */
function withoutPort(hop: string): string {
  const text = hop.trim();
  // An IPv6 address without brackets may end in a colon and digits of its own.
  return ipaddr.isValid(text) ? text : text.replace(/:\d+$/, "").replace(/^\[(.*)\]$/, "$1");
}

/** One IPv6 subscriber has a whole /64 to send from. */
function networkOf(address: string): string {
  if (!ipaddr.isValid(address)) return address.slice(0, 64);
  const parsed = ipaddr.process(address);
  return parsed.toByteArray().slice(0, 8).join(".");
}

function rebuff(status: number, code: "invalid_request" | "rate_limited", text: string): Rebuff {
  return { status, body: { ...refuse(code, text), error: text } };
}
