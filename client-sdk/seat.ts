// One attempt to get into a world, from the matchmaker's answer to the player's private state.
import { Client, ErrorCode, type Room } from "@colyseus/sdk";
import { EVENTS_MESSAGE, JOIN_REFUSALS, type JoinRefusal, ROOM_NAME } from "../shared/protocol/connection.ts";
import type { Destination } from "../shared/protocol/copies.ts";
import type { SentEvent } from "../shared/protocol/events.ts";
import { WorldState } from "../shared/protocol/state.ts";
import { MenagerieError } from "./failure.ts";

export type WorldRoom = Room<unknown, WorldState>;

/** A token, or a function that is asked for a fresh one before every join. */
export type Token = string | (() => string | Promise<string>);

export async function textOf(token: Token): Promise<string> {
  return typeof token === "string" ? token : token();
}

export interface SeatListener {
  /** Called once the player and their private state are known, with the events so far, `welcome` first. */
  seated(room: WorldRoom, events: SentEvent[]): void;
  events(room: WorldRoom, events: SentEvent[]): void;
  /** `text` is the reason in the close frame, if it has one. */
  closed(room: WorldRoom, code: number, text: string | undefined): void;
}

const TIMEOUT_MS = 20_000;
const GOODBYE_MS = 2000;
const SEAT_GONE: readonly unknown[] = [
  ErrorCode.MATCHMAKE_INVALID_ROOM_ID,
  ErrorCode.MATCHMAKE_EXPIRED,
  // The room is listed, but the process that ran it does not answer.
  ErrorCode.MATCHMAKE_UNHANDLED,
];

export interface SeatOptions extends Destination {
  language: string | undefined;
}

export async function takeSeat(url: string, token: Token, options: SeatOptions, listener: SeatListener) {
  const client = colyseusClient(url);
  client.auth.token = await textOf(token);
  try {
    await settleIn(client.joinOrCreate(ROOM_NAME, { ...options, differences: true }, WorldState), listener);
  } catch (error) {
    throw joinFailure(url, error);
  }
}

/** False if the server no longer keeps the seat. Throws if it cannot be asked. */
export async function resumeSeat(url: string, reconnectionToken: string, listener: SeatListener): Promise<boolean> {
  try {
    await settleIn(colyseusClient(url).reconnect(reconnectionToken, WorldState), listener);
    return true;
  } catch (error) {
    if (SEAT_GONE.includes(codeOf(error))) return false;
    throw joinFailure(url, error);
  }
}

/** Logs out. A server that does not answer in time has its socket closed instead. */
export async function giveUpSeat(room: WorldRoom): Promise<void> {
  if (!room.connection.isOpen) return;
  await new Promise<void>((resolve) => {
    const timer = setTimeout(() => {
      room.connection.close();
      resolve();
    }, GOODBYE_MS);
    void room.leave().then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}

function colyseusClient(url: string): Client {
  return new Client(url, {
    fetchFn: (address, init) => fetch(address, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }),
  });
}

/** The listener is called straight from the socket's handlers, so that it misses nothing while a promise settles. */
function settleIn(joining: Promise<WorldRoom>, listener: SeatListener): Promise<void> {
  return new Promise((resolve, reject) => {
    let stage: "waiting" | "seated" | "failed" = "waiting";
    let joined: WorldRoom | undefined;
    const opening: SentEvent[] = [];
    const timer = setTimeout(() => fail(new Error("the join timed out")), TIMEOUT_MS);

    function fail(error: unknown): void {
      stage = "failed";
      clearTimeout(timer);
      if (joined) void giveUpSeat(joined);
      reject(error);
    }

    joining.then((room) => {
      joined = room;
      // Colyseus's own retries cannot be cancelled, skip young rooms and end where a rejoin should begin.
      room.reconnection.enabled = false;
      room.onMessage<SentEvent[]>(EVENTS_MESSAGE, (events) => {
        if (stage === "seated") return listener.events(room, events);
        opening.push(...events);
        // The private state follows the welcome a few ticks late if one of the player's requests awaits its commit.
        if (stage === "failed" || !events.some(({ type }) => type === "inventory")) return;
        stage = "seated";
        clearTimeout(timer);
        resolve();
        listener.seated(room, opening.slice(opening.findIndex(({ type }) => type === "welcome")));
      });
      room.onLeave((code, text) => {
        if (stage === "seated") listener.closed(room, code, text);
        else fail(new Error(`the connection closed with code ${code}`));
      });
      if (stage === "failed") void giveUpSeat(room);
    }, fail);
  });
}

function joinFailure(url: string, cause: unknown): MenagerieError {
  const message = cause instanceof Error ? cause.message : "";
  const refusal = (Object.keys(JOIN_REFUSALS) as JoinRefusal[]).find((name) => JOIN_REFUSALS[name] === codeOf(cause));
  if (refusal) return new MenagerieError(refusal, message, { cause });
  return new MenagerieError("unreachable", `Could not join at ${url}${message && `: ${message}`}`, { cause });
}

function codeOf(error: unknown): unknown {
  return error instanceof Error && "code" in error ? error.code : undefined;
}
