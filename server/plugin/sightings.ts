// What a game's `near` has shown of its loot or its monsters. A pet keeps hold of one over many ticks, so each is one
// object for as long as it is looked at, and is looked for again whenever it may have moved or gone.
import { flatDistance, type Position } from "../../shared/rules/space.ts";
import { atOnce, type Border } from "./border.ts";
import type { Point3 } from "./options.ts";

/** Of one answer. A game with more than this near one player should give the nearest first. */
const MAX_RESULTS = 256;
/** How far something is looked for from where it last was. */
const TRACK_BLOCKS = 4;

/** What is forgotten takes up memory for at most this many ticks. */
const SWEEP_TICKS = 20;

export interface Sighted extends Position {
  readonly key: string;
}

interface Sighting<Thing> {
  readonly thing: Thing;
  seenAt: number;
}

export class Sightings<Given, Thing extends Sighted> {
  readonly #known = new Map<string, Sighting<Thing>>();
  readonly #name: string;
  readonly #border: Border;
  readonly #near: (at: Point3, radius: number) => Iterable<Given>;
  readonly #read: (given: Given) => Thing;
  /** Rises whenever the game may have changed. */
  #moment = 0;
  #tickStart = 0;
  /** What was last seen before this moment counts as unknown. */
  #forgottenBefore = 0;
  #ticks = 0;

  /** `read` throws for an entry that makes no sense. */
  constructor(
    name: string,
    border: Border,
    near: (at: Point3, radius: number) => Iterable<Given>,
    read: (given: Given) => Thing,
  ) {
    this.#name = name;
    this.#border = border;
    this.#near = near;
    this.#read = read;
  }

  /** Forgets what nobody looked at in the last tick. */
  beginTick(): void {
    this.#forgottenBefore = this.#tickStart;
    this.#tickStart = ++this.#moment;
    if (++this.#ticks % SWEEP_TICKS !== 0) return;
    for (const key of this.#known.keys()) if (!this.#recall(key)) this.#known.delete(key);
  }

  /** After a pet has changed something in the game. */
  changed(): void {
    this.#moment++;
  }

  nearest(center: Position, radius: number, accept: (thing: Thing) => boolean, from: Position): Thing | undefined {
    let best: Thing | undefined;
    for (const thing of this.#look(center, radius)) {
      const isNearer = !best || flatDistance(thing, from) < flatDistance(best, from);
      if (isNearer && flatDistance(thing, center) <= radius && accept(thing)) best = thing;
    }
    return best;
  }

  within(center: Position, radius: number): Thing[] {
    return this.#look(center, radius).filter((thing) => flatDistance(thing, center) <= radius);
  }

  /** Brings it up to date, if it is still there. */
  isThere(thing: Thing): boolean {
    const known = this.#recall(thing.key) ?? this.#remember(thing, this.#forgottenBefore);
    if (known.seenAt !== this.#moment) this.#look(thing, TRACK_BLOCKS);
    if (known.seenAt !== this.#moment) return false;
    if (known.thing !== thing) Object.assign(thing, known.thing);
    return true;
  }

  #look(center: Position, radius: number): Thing[] {
    const border = this.#border;
    const things: Thing[] = [];
    border.ask(this.#name, () => {
      let count = 0;
      for (const given of atOnce(this.#near(border.point(center), border.units(radius)))) {
        const read = border.ask(this.#name, () => this.#read(given));
        if (read) things.push(this.#note(read));
        if (++count === MAX_RESULTS) break;
      }
    });
    return things;
  }

  #note(read: Thing): Thing {
    const known = this.#recall(read.key);
    if (!known) return this.#remember(read, this.#moment).thing;
    known.seenAt = this.#moment;
    return Object.assign(known.thing, read);
  }

  #recall(key: string): Sighting<Thing> | undefined {
    const known = this.#known.get(key);
    return known && known.seenAt >= this.#forgottenBefore ? known : undefined;
  }

  #remember(thing: Thing, seenAt: number): Sighting<Thing> {
    const known = { thing, seenAt };
    this.#known.set(thing.key, known);
    return known;
  }
}
