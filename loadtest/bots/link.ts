// A connection to a room, in Colyseus's protocol but without its SDK, which costs more than the server does.
import { decode, encode, OPERATION } from "@colyseus/schema";
import { Protocol } from "@colyseus/sdk";
import { pack, unpack } from "msgpackr";
import { MAX_UNANSWERED_STEPS } from "../../client-sdk/motion.ts";
import { indexesOf } from "../../server/colyseus-internals/row.ts";
import { EVENTS_MESSAGE, ROOM_NAME } from "../../shared/protocol/connection.ts";
import type { SentEvent } from "../../shared/protocol/events.ts";
import { InputState } from "../../shared/protocol/state.ts";
import { type MoveInput, NO_INPUT } from "../../shared/rules/movement.ts";
import { postJson } from "../http.ts";
import type { Reply } from "./actor.ts";
import { BotSocket } from "./socket.ts";
import { CODE_MASK, countError, countFrame, countLatency, type Plan, type Tally } from "./tally.ts";

export interface LinkListener {
  /** The operations of a full state or a patch begin at `offset`. */
  state(frame: Buffer, offset: number): void;
  /** While it is absent, events are not decoded. */
  events?(events: SentEvent[]): void;
}

/** A state frame begins with its code, the server's clock and the last input that it ran. */
const ACKNOWLEDGEMENT_AT = 5;
export const STATE_HEADER_BYTES = 9;
const EVENTS_HEADER_BYTES = 2 + EVENTS_MESSAGE.length;
const GOODBYE_MS = 2000;
const REPLY_MS = 20_000;
const NO_ANSWER: Reply = { ok: false, code: "no_answer", text: "The server did not answer a request." };

const FIELD = indexesOf(InputState);
const inputFrame = Buffer.alloc(64);

export class Link {
  /** Resolves once the socket has closed, to why. */
  readonly closed: Promise<string>;
  /** Inputs go two to a frame, as the SDK sends them to a server that says it takes them so. */
  pairsInputs = false;
  readonly #socket: BotSocket;
  readonly #running: Tally;
  readonly #listener: LinkListener | undefined;
  #lastSent = NO_INPUT;
  #held: MoveInput | undefined;
  /** What the room gave as its reason, before it hung up. */
  #refusal: string | undefined;
  /** When each input that is not yet acknowledged was made, by its number. */
  readonly #madeAt = new Float64Array(MAX_UNANSWERED_STEPS);
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #made = 0;
  #acknowledged = 0;
  #requests = 0;
  #stage: "joining" | "joined" | "leaving" = "joining";

  /** Asks the matchmaker for a seat, with these join options. */
  static async reserve(
    { url, world }: Plan,
    token: string,
    options = {},
  ): Promise<{ sessionId: string; address: string }> {
    const { status, body } = await postJson(`${url}/matchmake/joinOrCreate/${ROOM_NAME}`, token, { world, ...options });
    const { error, processId, roomId, sessionId, publicAddress } = Object(body);
    if (!sessionId) throw new Error(error ?? `The matchmaker answered with status ${status}.`);
    const base = publicAddress ? `${new URL(url).protocol}//${publicAddress}` : url;
    return { sessionId, address: `${base.replace(/^http/, "ws")}/${processId}/${roomId}?sessionId=${sessionId}` };
  }

  constructor(address: string, running: Tally, listener?: LinkListener) {
    this.#running = running;
    this.#listener = listener;
    this.#socket = new BotSocket(address, (frame) => this.#receive(frame));
    this.closed = this.#socket.closed.then(({ code, error }) => {
      const cause = this.#refusal ?? error?.message;
      const text = `A bot lost its connection (code ${code}${cause ? `: ${cause}` : ""}).`;
      if (this.#stage === "joined") countError(running, text);
      for (const answer of this.#waiting.values()) answer(NO_ANSWER);
      return text;
    });
  }

  get isOpen(): boolean {
    return this.#stage === "joined" && this.#socket.isOpen;
  }

  /** As the SDK does, it holds back once the server is two seconds behind. Latency counts from `madeAt`. */
  sendInput(input: MoveInput, madeAt = performance.now()): void {
    if (!this.isOpen) return;
    if (this.#made - this.#acknowledged >= MAX_UNANSWERED_STEPS) {
      this.#sendHeld();
      return;
    }
    this.#madeAt[++this.#made % MAX_UNANSWERED_STEPS] = madeAt;
    if (this.pairsInputs && !this.#held) this.#held = input;
    else this.#sendHeld(input);
  }

  /** One frame, of the input that waits for a partner and then `next`, if there is either. */
  #sendHeld(next?: MoveInput): void {
    const first = this.#held ?? next;
    if (!first) return;
    let length = writeInput(0, this.#lastSent, first);
    if (this.#held && next) length = writeInput(length, first, next);
    this.#lastSent = next ?? first;
    this.#held = undefined;
    this.#socket.send(inputFrame, length);
  }

  request(name: string, payload: object): Promise<Reply> {
    if (!this.isOpen) return Promise.resolve(NO_ANSWER);
    // A request never overtakes an input.
    this.#sendHeld();
    const id = ++this.#requests;
    const header = Buffer.allocUnsafe(64);
    const cursor = { offset: 1 };
    header[0] = Protocol.ROOM_REQUEST;
    encode.number(header, id, cursor);
    encode.string(header, name, cursor);
    this.#socket.send(Buffer.concat([header.subarray(0, cursor.offset), pack(payload)]));
    return new Promise((resolve) => {
      const answer = (reply: Reply) => {
        clearTimeout(timer);
        this.#waiting.delete(id);
        resolve(reply);
      };
      const timer = setTimeout(answer, REPLY_MS, NO_ANSWER);
      this.#waiting.set(id, answer);
    });
  }

  async leave(): Promise<void> {
    if (this.isOpen) this.#socket.send(Uint8Array.of(Protocol.LEAVE_ROOM));
    else this.#socket.terminate();
    this.#stage = "leaving";
    const timer = setTimeout(() => this.#socket.terminate(), GOODBYE_MS);
    await this.closed;
    clearTimeout(timer);
  }

  #receive(frame: Buffer): void {
    countFrame(this.#running, frame);
    const code = (frame[0] ?? 0) & CODE_MASK;
    if (code === Protocol.ROOM_STATE_PATCH || code === Protocol.ROOM_STATE) {
      this.#acknowledge(frame.readUInt32LE(ACKNOWLEDGEMENT_AT));
      this.#listener?.state(frame, STATE_HEADER_BYTES);
    } else if (code === Protocol.ROOM_DATA) this.#listener?.events?.(unpack(frame.subarray(EVENTS_HEADER_BYTES)));
    else if (code === Protocol.ROOM_RESPONSE) {
      const cursor = { offset: 1 };
      const answer = this.#waiting.get(decode.number(frame, cursor));
      const succeeded = frame[cursor.offset] === 0;
      answer?.(succeeded ? unpack(frame.subarray(cursor.offset + 1)) : NO_ANSWER);
    } else if (code === Protocol.JOIN_ROOM && this.#stage === "joining") {
      this.#stage = "joined";
      this.#socket.send(Uint8Array.of(Protocol.JOIN_ROOM));
    } else if (code === Protocol.ERROR) {
      const cursor = { offset: 1 };
      decode.number(frame, cursor);
      this.#refusal = decode.string(frame, cursor);
    }
  }

  #acknowledge(last: number): void {
    const now = performance.now();
    while (this.#acknowledged < Math.min(last, this.#made)) {
      countLatency(this.#running, now - (this.#madeAt[++this.#acknowledged % MAX_UNANSWERED_STEPS] ?? now));
    }
  }
}

/** Frames the fields that changed, as the SDK would, and returns where they end. Bots never sprint, glide or sneak. */
function writeInput(at: number, before: MoveInput, { moveX, moveZ, yaw, jump }: MoveInput): number {
  let end = inputFrame.writeUInt8(Protocol.ROOM_INPUT_RELIABLE, at);
  const set = (field: number) => inputFrame.writeUInt8(OPERATION.ADD | field, end);
  if (moveX !== before.moveX) end = inputFrame.writeFloatLE(moveX, set(FIELD.moveX));
  if (moveZ !== before.moveZ) end = inputFrame.writeFloatLE(moveZ, set(FIELD.moveZ));
  if (yaw !== before.yaw) end = inputFrame.writeFloatLE(yaw, set(FIELD.yaw));
  if (jump !== before.jump) end = inputFrame.writeUInt8(Number(jump), set(FIELD.jump));
  return end;
}
