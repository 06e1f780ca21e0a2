// A join is refused deep down, where nobody knows who is asking. The refusal is put into words on its way out.
import type { JoinRefusal } from "../../shared/protocol/connection.ts";
import { ENGLISH, type Reader } from "../content/text.ts";
import { JoinError } from "../errors.ts";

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

export async function refusingTo<T>(reader: Reader, join: () => Promise<T>): Promise<T> {
  try {
    return await join();
  } catch (error) {
    throw error instanceof PlayerJoinError ? error.wordedFor(reader) : error;
  }
}
