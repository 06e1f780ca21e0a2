// One client of another game's room, and what they and the game have been told of their pets.
import type { CloseReason } from "../../shared/protocol/connection.ts";
import type { Difference, SentEvent } from "../../shared/protocol/events.ts";
import type { Language } from "../../shared/protocol/languages.ts";
import type { PetsEvent } from "../../shared/protocol/plugin.ts";
import { type Attributes, deriveAttributes } from "../../shared/rules/attributes.ts";
import type { Content } from "../content/content.ts";
import type { Session, Sessions } from "../hosting/sessions.ts";
import type { Ride } from "../pets/growth/buffs.ts";
import { MAX_WAITING_EVENTS, OwnerFeed } from "../pets/owner-feed.ts";
import type { Border } from "./border.ts";
import type { PetsOptions } from "./options.ts";

export class Member {
  readonly key: string;
  /** An account that took a guest over has the guest's. */
  playerId: string;
  readonly language: Language;
  readonly wantsDifferences: boolean;
  /** Undefined while their pets are elsewhere, or on their way. */
  session: Session | undefined;
  /** False once their pets have been taken elsewhere, so that this room does not take them back by itself. */
  wantsPets = true;
  readonly #options: PetsOptions;
  readonly #border: Border;
  readonly #sessions: Sessions;
  #feed: OwnerFeed | undefined;
  /** Tells one connection of theirs from the next. */
  #connection: unknown;
  #isConnected = true;
  #farewell: PetsEvent[] = [];
  #toldAttributes = "";
  #toldRide: string | undefined;

  constructor(
    who: Pick<Member, "key" | "playerId" | "language" | "wantsDifferences">,
    options: PetsOptions,
    border: Border,
    sessions: Sessions,
  ) {
    this.key = who.key;
    this.playerId = who.playerId;
    this.language = who.language;
    this.wantsDifferences = who.wantsDifferences;
    this.#options = options;
    this.#border = border;
    this.#sessions = sessions;
  }

  begin(session: Session): void {
    this.session = session;
    session.owner.wantsDifferences = this.wantsDifferences;
    this.#isConnected = true;
    this.#feed = undefined;
    this.tellGame();
  }

  /** The game takes their bonuses off, and hears why. */
  end(reason: CloseReason): void {
    const { session } = this;
    if (!session) return;
    const { outbox, content } = session.owner;
    this.session = undefined;
    this.#farewell = [...outbox.filter((event) => event.type === "notice"), { type: "petsLeft", reason }];
    this.#tell(content, deriveAttributes([], {}, content.additions.attributes), undefined);
    this.#border.tell("onPetsLeft", () => this.#options.onPetsLeft?.(this.key, reason));
  }

  /** Of their attributes and their ride, if those have changed. */
  tellGame(): void {
    const owner = this.session?.owner;
    if (owner) this.#tell(owner.content, owner.attributes, owner.ride);
  }

  /** What to send now. A `connection` other than the last gets their whole state, once their allowance permits. */
  drain(connection: unknown): (PetsEvent | Difference)[] {
    const events: (PetsEvent | SentEvent)[] = this.#farewell.length > 0 ? this.#farewell.splice(0) : [];
    const { session } = this;
    if (this.#feed && connection !== this.#connection) {
      if (session && !this.#sessions.allowsReconnect(this.playerId)) return events as PetsEvent[];
      this.#feed = undefined;
    }
    if (session && !this.#feed) {
      const { host, owner } = session;
      this.#connection = connection;
      this.#feed = new OwnerFeed(host.pets, owner);
      events.push({ type: "welcome", playerId: owner.id, name: owner.name, world: host.pets.id });
    }
    if (session) this.#feed?.drainInto(events as SentEvent[]);
    for (const event of events) {
      if (session && event.type === "attributes")
        event.attributes = this.#border.attributes(event.attributes, session.owner.content);
    }
    return events as (PetsEvent | Difference)[];
  }

  /** The next `drain` gives their whole state. */
  resend(): void {
    this.#feed = undefined;
  }

  /** Their pets do not act while it is down. */
  setConnected(connected: boolean): void {
    const { session } = this;
    if (!session || connected === this.#isConnected) return;
    this.#isConnected = connected;
    session.host.pets.connectionChanges.set(session.owner.id, connected);
  }

  /** For while their connection is down. */
  trimOutbox(): void {
    this.session?.owner.outbox.splice(0, this.session.owner.outbox.length - MAX_WAITING_EVENTS);
  }

  #tell(content: Content, attributes: Attributes, ride: Ride | undefined): void {
    const [options, border] = [this.#options, this.#border];
    const [attributesText, rideText] = [options.onAttributes ? JSON.stringify(attributes) : "", JSON.stringify(ride)];
    if (attributesText !== this.#toldAttributes) {
      this.#toldAttributes = attributesText;
      border.tell("onAttributes", () => options.onAttributes?.(this.key, border.attributes(attributes, content)));
    }
    if (rideText !== this.#toldRide) {
      this.#toldRide = rideText;
      const inUnits = ride && {
        body: ride.key,
        speed: border.units(ride.speed),
        jumpHeight: border.units(ride.jumpBlocks),
        glides: ride.glides,
        ...(ride.flight && {
          flight: {
            ...ride.flight,
            climbSpeed: border.units(ride.flight.climbSpeed),
            ceiling: border.units(ride.flight.ceiling),
          },
        }),
      };
      border.tell("onRide", () => options.onRide?.(this.key, inUnits));
    }
  }
}
