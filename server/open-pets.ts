// The way to run with no world of ours: only the pets, for a game's own rooms.
import { randomUUID } from "node:crypto";
import express, { type RequestHandler } from "express";
import { assemble } from "./assembly.ts";
import type { Menagerie } from "./embedding/api.ts";
import { gateRequests } from "./ops/http-gate.ts";
import type { PetsServiceOptions } from "./options.ts";

export interface OpenPets extends Menagerie {
  /** The catalog, the operator's API, the metrics and the console, for `app.use`. Any other request is passed on. */
  readonly routes: RequestHandler;
}

/** Call once in a process, and give the result to each room's `PetsPlugin`. */
export async function openPets(options: PetsServiceOptions): Promise<OpenPets> {
  // No client is ever sent to this address, so it only has to tell the game's processes apart.
  const { gate, routes, open } = await assemble(options, `pets-${randomUUID().slice(0, 8)}`, "rooms");
  return { ...(await open()), routes: express.Router().use(gateRequests(gate), routes) };
}
