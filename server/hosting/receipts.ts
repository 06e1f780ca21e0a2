// Receipts that are kept in memory only. Those of a player's own jobs are in `pets/requests/receipts.ts`.

import { type Result, refuse } from "../../shared/protocol/results.ts";
import { type Reader, t } from "../content/text.ts";
import type { Job } from "../pets/requests/request.ts";

type Answer = Promise<Result<unknown>>;

export class Receipts {
  /** By request id, oldest first: the jobs that have succeeded, or are under way. */
  readonly #kept = new Map<string, { fingerprint: Job["fingerprint"]; answer: Answer }>();
  readonly #most: number;

  constructor(most = 1000) {
    this.#most = most;
  }

  /** A retry shares the first answer, even if that has yet to come. A job that fails leaves its id free. */
  once({ requestId, fingerprint }: Job, reader: Reader, run: () => Answer): Answer {
    if (requestId === undefined) return run();
    const known = this.#kept.get(requestId);
    if (known && known.fingerprint === fingerprint) return known.answer;
    if (known) return Promise.resolve(refuse("id_reused", t(reader, "refused.idReused")));

    const answer = run();
    this.#kept.set(requestId, { fingerprint, answer });
    const [oldest = ""] = this.#kept.keys();
    if (this.#kept.size > this.#most) this.#kept.delete(oldest);
    const forget = () => this.#kept.delete(requestId);
    answer.then(({ ok }) => ok || forget(), forget);
    return answer;
  }
}

/** It changes a world or the server, so there is no player to keep its receipt with. */
export function changesNoPlayer({ work, query }: Job): boolean {
  if (query || work.on === "sender" || work.on === "player" || work.on === "owner") return false;
  return !(work.on === "once" && work.knowsRetries);
}
