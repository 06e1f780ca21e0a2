// What a game's own server keeps on a pet, and reads of it. No client is sent any of it.
import { z } from "zod";
import type { Stat } from "../rules/stats.ts";
import type { PetDetails } from "./details.ts";

/** Of its JSON text, in UTF-8. It is written with every save of the pet. */
export const MAX_PET_DATA_BYTES = 2048;

export type PetData = Record<string, unknown>;

const JSON_VALUE = z.json();

export const petDataField = z
  .record(z.string(), z.unknown())
  .refine((data) => JSON_VALUE.safeParse(data).success, { error: "must hold only what JSON can", abort: true })
  .refine(
    (data) => new TextEncoder().encode(JSON.stringify(data)).length <= MAX_PET_DATA_BYTES,
    `must be at most ${MAX_PET_DATA_BYTES} bytes of JSON`,
  )
  .describe(`Your own JSON object, of at most ${MAX_PET_DATA_BYTES} bytes`);

export interface WholePet extends PetDetails {
  /** False while its item is in a chest, on the ground, in the mail or lost. */
  carried: boolean;
  binding: "item" | "account";
  /** From a starter kit, so it can never change hands. */
  starter: boolean;
  /** What each stat was rolled as, in the form that `givePet` and `setStats` take. */
  rolls: Stat[];
  /** Its script's variables, by name in lower case. */
  variables: Record<string, string>;
  data: PetData;
}
