// The other processes of a game, and what they ask of each other. Leases in the store decide who holds what; these
// questions only carry work to the holder, so one that is lost or late can cost a refusal and nothing more.
import type { InstanceListing } from "../../shared/protocol/copies.ts";
import type { Language } from "../../shared/protocol/languages.ts";
import { type Refusal, type Result, refuse } from "../../shared/protocol/results.ts";
import type { ServerStatus } from "../../shared/protocol/status.ts";
import type { Request } from "../pets/requests/request.ts";
import type { InstancePlan, Opened } from "./instances.ts";

/** The epoch of the open world's lease, or why the player may not join, or that another process has it after all. */
export type WorldLocation = { epoch: number } | { code: number; text: string } | "elsewhere";

/** Whether a process would open a new room, and what Colyseus's matchmaker knows it by. */
export interface Offer {
  processId: string;
  isWilling: boolean;
}

export interface Questions {
  run(request: Request): Promise<Result<unknown>>;
  /** Ends the player's session, and answers once `world` has given up their lease. */
  recall(playerId: string, world: string): Promise<void>;
  /** Holds a seat in that copy or instance, and opens the copy if nobody has it. */
  locate(fullId: string, playerId: string, language: Language): Promise<WorldLocation>;
  offer(fullId: string): Promise<Offer>;
  openInstance(plan: InstancePlan): Promise<Opened | "elsewhere">;
  listInstances(): Promise<InstanceListing[]>;
  endInstance(id: string): Promise<boolean>;
  status(): Promise<ServerStatus>;
  metrics(): Promise<object[]>;
}

export type Reply<K extends keyof Questions> = Awaited<ReturnType<Questions[K]>>;

export interface Peers {
  /** This process's name, which its leases bear. */
  readonly self: string;
  readonly connected: boolean;
  /** None while it is not connected. */
  others(): Promise<string[]>;
  /** Undefined if there was no answer in time, which does not mean that nothing was done. */
  ask<K extends keyof Questions>(
    peer: string,
    question: K,
    ...args: Parameters<Questions[K]>
  ): Promise<Reply<K> | undefined>;
}

export async function askEach<K extends keyof Questions>(
  peers: Peers | undefined,
  question: K,
  ...args: Parameters<Questions[K]>
): Promise<{ peer: string; reply: Reply<K> | undefined }[]> {
  if (!peers) return [];
  const others = await peers.others();
  return Promise.all(others.map(async (peer) => ({ peer, reply: await peers.ask(peer, question, ...args) })));
}

export function noAnswerFrom(peer: string): Refusal {
  return refuse("unavailable", `The process ${peer} did not answer, and may or may not have done it.`);
}
