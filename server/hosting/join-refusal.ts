// A join is refused deep down, where nobody knows who is asking. The refusal is put into words on its way out.
import type { Logger } from "pino";
import type { JoinRefusal } from "../../shared/protocol/connection.ts";
import { copyName, ENGLISH, type Reader, t } from "../content/text.ts";
import { JoinError, StoreError } from "../errors.ts";
import type { HeldLease } from "../store/store.ts";

/** For what can befall a player. A mistake in a client's code gets a plain `JoinError`, in English. */
export class PlayerJoinError extends JoinError {
  readonly #refusal: JoinRefusal;
  readonly #word: (reader: Reader) => string;

  constructor(refusal: JoinRefusal, word: (reader: Reader) => string) {
    super(refusal, word(ENGLISH));
    this.#refusal = refusal;
    this.#word = word;
  }

  /** A copy, since all who were waiting for one world catch the same error. */
  wordedFor(reader: Reader): JoinError {
    return new JoinError(this.#refusal, this.#word(reader));
  }
}

/** The world, or the player, is under another's lease. */
export class HeldElsewhere extends PlayerJoinError {
  /** Both are undefined if the lease ended before it could be read. */
  readonly holder: string | undefined;
  readonly world: string | undefined;

  constructor(lease: HeldLease | null | undefined, word: (reader: Reader) => string) {
    super("unavailable", word);
    this.holder = lease?.holder ?? undefined;
    this.world = lease?.world;
  }
}

export function worldHeldBy(world: string, lease?: HeldLease): HeldElsewhere {
  return new HeldElsewhere(lease, (reader) => t(reader, "admission.notReady", { world: copyName(reader, world) }));
}

export function playerHeldBy(lease: HeldLease | null): HeldElsewhere {
  return new HeldElsewhere(lease, (reader) => t(reader, "admission.stillSaving"));
}

export async function refusingTo<T>(reader: Reader, join: () => Promise<T>, log?: Logger): Promise<T> {
  try {
    return await join();
  } catch (error) {
    if (!(error instanceof StoreError)) throw error instanceof PlayerJoinError ? error.wordedFor(reader) : error;
    log?.error(`A join failed in the database: ${error.message}`);
    throw new JoinError("unavailable", t(reader, "refused.serverFault"));
  }
}
