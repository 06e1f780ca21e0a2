// The Colyseus side of a game's own room: its hooks and messages in, events out. It uses only Colyseus's public API.
import { type Client, ClientState, CloseCode, type MessageContext, RoomPlugin } from "@colyseus/core";
import { z } from "zod";
import { nearestLanguage } from "../../shared/protocol/languages.ts";
import { PETS_EVENTS_MESSAGE, PETS_PREFIX, PETS_RESEND_MESSAGE } from "../../shared/protocol/plugin.ts";
import { idField, MAX_NAME_LENGTH, nameField } from "../../shared/protocol/requests.ts";
import { ok, type Result, refuse } from "../../shared/protocol/results.ts";
import { readerOf, t } from "../content/text.ts";
import type { Menagerie } from "../embedding/api.ts";
import { JoinError, StartupError } from "../errors.ts";
import { asksForDifferences } from "../pets/differences.ts";
import { cut } from "../pets/scripts/memory.ts";
import { checkOptions } from "./check-options.ts";
import type { Member } from "./member.ts";
import type { PetsOptions, RoomReport } from "./options.ts";
import type { PetRoom } from "./pet-room.ts";
import { PET_ROOMS, type PetRooms } from "./pet-rooms.ts";

const ACCOUNT = z.object({
  id: z.union([z.string(), z.int().transform(String)]).pipe(idField.max(64)),
  // The game has let them in under this name, so its length is no reason to turn them away.
  name: z
    .string()
    .transform((name) => cut(name, MAX_NAME_LENGTH))
    .pipe(nameField),
  roles: z.array(idField).max(32).default([]),
  language: z.string().optional(),
});

type Handler = (client: Client, message: unknown, context?: MessageContext) => Promise<Result<unknown>>;

export class PetsPlugin extends RoomPlugin {
  override readonly pluginName = "pets" as const;
  /** By then the room has its state, and the player their figure. */
  protected override order = { onCreate: "after", onJoin: "after" } as const;
  protected override messages: Record<string, Handler>;
  readonly #rooms: PetRooms;
  readonly #options: PetsOptions;
  #pets: PetRoom | undefined;

  /** `menagerie` is what `openPets`, `startServer` or `attachMenagerie` resolved to. */
  constructor(menagerie: Menagerie, options: PetsOptions) {
    super();
    const rooms: PetRooms | undefined = Reflect.get(Object(menagerie), PET_ROOMS);
    if (!rooms) throw new StartupError("PetsPlugin: its first argument must be the result of `await openPets(...)`.");
    this.#rooms = rooms;
    this.#options = options;
    const { deps, content } = rooms.registry;
    const names = ["command", ...deps.commands(content).commands.map(({ name }) => name)];
    const handlerOf =
      (name: string): Handler =>
      (client, message, context) =>
        this.#request(client, name, message, context);
    this.messages = Object.fromEntries(names.map((name) => [PETS_PREFIX + name, handlerOf(name)]));
    this.messages[PETS_RESEND_MESSAGE] = (client, _message, context) => this.#resend(client, context);
  }

  /** Call from the room's own tick, at any rate, with the milliseconds that it has advanced by. */
  step(elapsedMs: number): void {
    this.#pets?.step(elapsedMs);
  }

  /** Tells a player's pets of something that happened in the game. It never rejects, so it need not be awaited. */
  async report(owner: string, report: RoomReport): Promise<Result<unknown>> {
    return this.#pets?.report(owner, Object(report)) ?? NOT_MADE;
  }

  /** Makes a player's request for them, as if their client had sent it. */
  async request(owner: string, name: string, payload?: object): Promise<Result<unknown>> {
    return this.#pets?.request(owner, name, payload) ?? NOT_MADE;
  }

  /** The id that the rest of the API knows a player by. */
  playerId(owner: string): string | undefined {
    return this.#pets?.members.get(owner)?.playerId;
  }

  /** Brings a player's pets back from whichever room they went to. It rejects as a join would. */
  async bringPets(owner: string): Promise<void> {
    await this.#pets?.bringPets(owner);
  }

  protected override onCreate(): void {
    checkOptions(this.#options);
    this.#pets = this.#rooms.add(this.room.roomName, this.#options, {
      flush: (members) => this.#flush(members),
      // Any other code would count as a drop, which the room may let them come back from.
      remove: (key) => this.room.clients.getById(key)?.leave(CloseCode.CONSENTED),
    });
  }

  /** A refusal that was thrown would reach the room's `onDrop`, where `allowReconnection` rejects and can end the process. */
  protected override async onJoin(client: Client, options: unknown): Promise<void> {
    const refusal = await this.#admit(client, options);
    if (!refusal) return;
    client.error(refusal.code, refusal.message);
    client.leave(CloseCode.CONSENTED);
  }

  async #admit(client: Client, options: unknown): Promise<JoinError | undefined> {
    const { registry } = this.#rooms;
    const asked = nearestLanguage(Object(options).language);
    try {
      const given = await this.#options.account(client);
      if (!given) return undefined;
      const { id, name, roles, language } = ACCOUNT.parse(given);
      const identity = { id: `user:${id}`, name, roles };
      const chosen = language ? nearestLanguage(language) : asked;
      await this.#pets?.join(client.sessionId, identity, chosen, asksForDifferences(options));
      return undefined;
    } catch (error) {
      if (error instanceof JoinError) return error;
      const fault =
        error instanceof z.ZodError
          ? `account must give {id, name}, with an id of up to 64 characters and a name on one line.\n${z.prettifyError(error)}`
          : "a player's pets could not be loaded";
      registry.deps.log.error({ room: this.room.roomName, err: error }, `PetsPlugin: ${fault}`);
      return new JoinError("unavailable", t(readerOf(registry, { language: asked }), "refused.serverFault"));
    }
  }

  protected override onLeave({ sessionId }: Client): void {
    // A room that awaits a reconnection in its own `onLeave` comes here even when the player is back.
    if (this.room.clients.getById(sessionId)) return;
    // Not awaited: Colyseus would hold the socket open meanwhile, and their next join waits its turn anyway.
    void this.#pets?.leave(sessionId);
  }

  protected override async onDispose(): Promise<void> {
    if (this.#pets) await this.#rooms.remove(this.#pets);
  }

  async #request(client: Client, name: string, message: unknown, context?: MessageContext): Promise<Result<unknown>> {
    // Until a client has acknowledged its join, Colyseus would keep every answer for it, without a limit.
    if (client.state === ClientState.JOINING) {
      client.leave(CloseCode.WITH_ERROR, "A request came before the join was acknowledged.");
      return NOT_MADE;
    }
    const result = await this.request(client.sessionId, name, message as object);
    // `room.send` has no reply to carry a refusal.
    if (!result.ok && context?.id === undefined) {
      client.send(PETS_EVENTS_MESSAGE, [{ type: "refused", code: result.code, text: result.text }]);
    }
    return result;
  }

  /** It is charged as a page of pets, which costs about as much to describe. */
  async #resend(client: Client, context?: MessageContext): Promise<Result<unknown>> {
    const result = await this.#request(client, "pets", { page: 1 }, context);
    if (!result.ok) return result;
    this.#pets?.members.get(client.sessionId)?.resend();
    return ok("");
  }

  /** Colyseus tells a plugin of no reconnection, but gives each connection a token of its own. */
  #flush(members: ReadonlyMap<string, Member>): void {
    let connected = 0;
    for (const client of this.room.clients) {
      const member = client.state === ClientState.JOINED ? members.get(client.sessionId) : undefined;
      if (!member) continue;
      connected++;
      member.setConnected(true);
      const events = member.drain(client.reconnectionToken);
      if (events.length > 0) client.send(PETS_EVENTS_MESSAGE, events);
    }
    if (connected === members.size) return;
    const present = new Set(this.room.clients.map(({ sessionId }) => sessionId));
    for (const member of members.values()) {
      member.setConnected(present.has(member.key));
      member.trimOutbox();
    }
  }
}

const NOT_MADE = refuse("unavailable", "The room is not ready for pets yet.");
