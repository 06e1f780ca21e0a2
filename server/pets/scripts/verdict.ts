import { type Refusal, refuse } from "../../../shared/protocol/results.ts";
import { type Reader, t } from "../../content/text.ts";

/** What scripts made of something that was about to happen. */
export interface Verdict {
  readonly cancelled: { event: boolean; drops: boolean; message: boolean };
  /** A script did something about it, so it was not in vain even if the game has no use for it. */
  answered: boolean;
}

export function unopposed(): Verdict {
  return { cancelled: { event: false, drops: false, message: false }, answered: false };
}

export function cancellation(reader: Reader): Refusal {
  return refuse("cancelled", t(reader, "refused.stoppedByPet"));
}
