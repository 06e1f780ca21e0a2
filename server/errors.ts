import { JOIN_REFUSALS, type JoinRefusal } from "../shared/protocol/connection.ts";

/** A reason not to start that the operator can put right. It is shown as its message alone, with no stack. */
export class StartupError extends Error {}

/** A call to the database failed. Its text is for the log, and never for a player. */
export class StoreError extends Error {}

/** Colyseus sends a thrown error's `code` and message to the client whose join it stopped. */
export class JoinError extends Error {
  readonly code: number;

  constructor(refusal: JoinRefusal, message: string) {
    super(message);
    this.code = JOIN_REFUSALS[refusal];
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
