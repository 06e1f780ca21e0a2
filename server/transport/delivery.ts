// How much of a bulk transfer is still on its way. A socket's backlog does not tell: the system's buffers and a proxy's
// take megabytes, behind which a slow client's answers would wait. A pong says that all before its ping has arrived.
import type { Client } from "@colyseus/core";
import { backlogOf, ping } from "../colyseus-internals/sockets.ts";

/** A client need answer only the latest of several pings, and the transport sends its own. */
const PING_AGAIN_EVERY = 20;

export class Delivery {
  readonly #client: Client;
  #sent = 0;
  #pingedAt: number | undefined;
  /** Undefined until a pong has echoed its ping, so that a client whose pongs are empty is not kept waiting. */
  #arrived: number | undefined;
  #looks = 0;

  constructor(client: Client) {
    this.#client = client;
  }

  /** The bytes that have yet to arrive. Call at most once a tick, before anything more is counted as sent. */
  waiting(): number {
    if (this.#pingedAt === undefined) this.#client.ref.on("pong", (echo?: Buffer) => this.#heard(String(echo)));
    if (this.#pingedAt !== this.#sent || ++this.#looks % PING_AGAIN_EVERY === 0) {
      this.#pingedAt = this.#sent;
      ping(this.#client, String(this.#sent));
    }
    return Math.max(backlogOf(this.#client), this.#sent - (this.#arrived ?? this.#sent));
  }

  countSent(bytes: number): void {
    this.#sent += bytes;
  }

  #heard(echo: string): void {
    if (/^\d+$/.test(echo)) this.#arrived = Number(echo);
  }
}
