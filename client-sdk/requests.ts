// Asking the server, and asking again when the answer was lost and a second time can do no harm.
import type { RequestData, RequestName, RequestPayload } from "../shared/protocol/requests.ts";
import type { Result } from "../shared/protocol/results.ts";
import { allPets } from "./pages.ts";

/** Unlike a refusal, this does not promise that nothing changed. */
export interface NoAnswer {
  ok: false;
  code: "no_answer";
  text: string;
}

export type Answer<N extends RequestName> = Result<RequestData<N>> | NoAnswer;

/** Give a `requestId` of your own only to repeat a request from another run of the program. */
export type Payload<N extends RequestName> = (RequestPayload<N> extends Record<string, never>
  ? unknown
  : RequestPayload<N>) & { requestId?: string };

export type PayloadArgument<N extends RequestName> =
  Record<never, never> extends Payload<N> ? [payload?: Payload<N>] : [payload: Payload<N>];

export type RequestMethods = { [N in RequestName]: (...payload: PayloadArgument<N>) => Promise<Answer<N>> };

/** The part of a Colyseus room that a request needs. */
export interface RequestRoom {
  /** It changes when the server may have forgotten the ids of requests that it did not save. */
  readonly sessionId: string;
  readonly connection: { readonly isOpen: boolean };
  request(name: string, payload: object, options: { timeout: number }): Promise<unknown>;
}

export interface RequestConnection<Room extends RequestRoom> {
  /** Undefined while the connection is down. */
  readonly room: Room | undefined;
  /** The room after the next change, or after `ms`. */
  nextRoom(ms: number): Promise<Room | undefined>;
  /** That room has stopped answering. */
  abandon?(room: Room): void;
}

/**
 * Where a request whose answer was lost may be sent again.
 * - `never`: it means nothing a moment later, so it does not wait for a connection either.
 * - `sameSeat`: the server remembers its id only until the player logs out.
 * - `anywhere`: it changes nothing, or its receipt is saved with what it did.
 */
type Retry = "never" | "sameSeat" | "anywhere";

const RETRY: Record<RequestName, Retry> = {
  command: "sameSeat",
  say: "sameSeat",
  travel: "sameSeat",
  language: "anywhere",

  use: "anywhere",
  hold: "sameSeat",
  drop: "sameSeat",
  moveItem: "sameSeat",
  inventory: "anywhere",
  craft: "sameSeat",
  attack: "never",
  mine: "never",
  stop: "never",
  place: "sameSeat",
  door: "sameSeat",
  touch: "never",
  interact: "never",
  openChest: "sameSeat",
  putInChest: "sameSeat",
  takeFromChest: "sameSeat",
  offers: "sameSeat",
  buy: "sameSeat",

  pets: "anywhere",
  petDetails: "anywhere",
  history: "anywhere",
  summon: "sameSeat",
  dismiss: "sameSeat",
  rename: "sameSeat",
  stance: "sameSeat",
  trick: "sameSeat",
  cast: "never",
  selfCast: "sameSeat",
  abilities: "anywhere",
  revive: "anywhere",
  reroll: "anywhere",
  transfer: "anywhere",
  deletePet: "anywhere",
  unlock: "anywhere",
  tame: "anywhere",
  eggOdds: "anywhere",
  collection: "anywhere",

  skills: "anywhere",
  learnSkill: "anywhere",
  resetSkills: "anywhere",
  evolutions: "anywhere",
  evolve: "anywhere",
  bond: "anywhere",
  feed: "anywhere",

  backpack: "anywhere",
  putInBackpack: "anywhere",
  takeFromBackpack: "anywhere",
  previewBreeding: "anywhere",
  breed: "anywhere",
  rankings: "anywhere",

  trade: "anywhere",
  tradeInvite: "sameSeat",
  tradeOffer: "sameSeat",
  tradeOfferPet: "sameSeat",
  tradeWithdraw: "sameSeat",
  tradeConfirm: "anywhere",
  tradeCancel: "sameSeat",

  filter: "anywhere",
  filterMode: "sameSeat",
  filterAdd: "sameSeat",
  filterRemove: "sameSeat",
  filterClear: "sameSeat",
  filterPreset: "sameSeat",
};

export const REQUEST_NAMES = Object.keys(RETRY) as RequestName[];

/** The server answers within a few ticks, so a socket that has been silent for this long is dead. */
const REPLY_MS = 10_000;
const HANG_UP_MS = 500;

export async function sendRequest<N extends RequestName, Room extends RequestRoom>(
  connection: RequestConnection<Room>,
  name: N,
  payload: Payload<N> | undefined,
  patienceSeconds: number,
): Promise<Answer<N>> {
  if (name === "pets" && (payload as Payload<"pets"> | undefined)?.page === undefined) {
    const ask = (page: number) => sendRequest(connection, "pets", { ...payload, page }, patienceSeconds);
    return allPets(ask) as Promise<Answer<N>>;
  }
  // An extension's command has no entry. Its reports are saved with their receipts.
  const retry = RETRY[name] ?? "anywhere";
  const body = retry === "never" ? { ...payload } : { ...payload, requestId: payload?.requestId ?? newRequestId() };
  const deadline = performance.now() + patienceSeconds * 1000;
  let firstSeat: string | undefined;
  do {
    // No await while connected, so that requests leave in the order in which they were made.
    const room =
      connection.room ?? (retry === "never" ? undefined : await connection.nextRoom(deadline - performance.now()));
    if (!room) break;
    firstSeat ??= room.sessionId;
    if (retry === "sameSeat" && room.sessionId !== firstSeat) break;
    try {
      const answer = (await room.request(name, body, { timeout: REPLY_MS })) as Result<RequestData<N>>;
      if (answer.ok || answer.code !== "unavailable") return answer;
      // A world that stops gives this answer to all that it had not confirmed, saved or not, and then hangs up.
      await connection.nextRoom(HANG_UP_MS);
      if (connection.room === room) return answer;
      if (retry !== "anywhere") return noAnswer(answer.text);
    } catch (error) {
      if (isTimeout(error)) connection.abandon?.(room);
      else if (room.connection.isOpen) return noAnswer(`The server failed to answer "${name}": ${String(error)}`);
    }
  } while (retry !== "never" && performance.now() < deadline);
  return noAnswer(firstSeat ? "The connection was lost before the server answered." : "You are not connected.");
}

/** Colyseus tells a timeout from a fault by its message alone. */
function isTimeout(error: unknown): boolean {
  return error instanceof Error && error.message.includes(`timed out after ${REPLY_MS}ms`);
}

function noAnswer(text: string): NoAnswer {
  return { ok: false, code: "no_answer", text };
}

/** `crypto.randomUUID` is missing on pages served over plain HTTP. */
function newRequestId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (word) => word.toString(36)).join("-");
}
