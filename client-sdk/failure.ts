import type { JoinRefusal } from "../shared/protocol/connection.ts";
import type { RefusalCode } from "../shared/protocol/results.ts";

/** `unreachable` is the SDK's own: no Menagerie server answered. */
export type FailureCode = JoinRefusal | RefusalCode | "unreachable";

/** Thrown by whatever has nothing to return when it fails: signing in, fetching the catalog and joining. */
export class MenagerieError extends Error {
  override readonly name = "MenagerieError";
  readonly code: FailureCode;

  constructor(code: FailureCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
