// What hosting needs of whatever it runs: the survival game, or the pets of another game's room.
import type { Content } from "../content/content.ts";
import type { PetSystem } from "../pets/system.ts";
import type { Lap } from "../pets/tick.ts";
import type { Scenery } from "../store/store.ts";

export interface Game {
  readonly pets: PetSystem;
  tick(now: number, lap?: Lap): void;
  /** For a game that stores scenery: takes in a further page of it, before the first tick. */
  load?(page: Partial<Scenery>): void;
  /** Comes between ticks. */
  useContent(content: Content): void;
  readonly recorder?: GameRecorder | undefined;
}

/** Is told of everything that reaches a game from outside. None of its methods throws. */
export interface GameRecorder {
  /** The game is whole, and has not ticked. */
  start(): void;
  beforeTick(): void;
  afterTick(ending: boolean): void;
  beforeBatch(routine: boolean): void;
  reloaded(): void;
  confirmAsked(): void;
  end(fault: string | undefined): void;
}
