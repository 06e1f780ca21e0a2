// Writes down everything that reaches one world from outside, in segments that each start from a snapshot.
import type { Logger } from "pino";
import type { MoveInput } from "../../shared/rules/movement.ts";
import { ticksIn } from "../../shared/rules/time.ts";
import { filesOf } from "../content/load.ts";
import type { Veto } from "../pets/events.ts";
import type { InputSource, Player } from "../survival/entities.ts";
import type { World } from "../survival/world.ts";
import { type Built, builtIn, digestOfChanges, pagesOf } from "./built.ts";
import { encodeFrame, FORMAT, type Frame } from "./frames.ts";
import { hashOf, pulseOf } from "./hash.ts";
import { takeSnapshot } from "./snapshot.ts";

export interface Segment {
  /** The share of its allowance that it has used. From 1 it ends at the next chance, and from 2 at once. */
  readonly fullness: number;
  write(bytes: Buffer): void;
  close(): void;
}

/** The segment starts with `opening`. Each part of that costs a few ms to make, so they are best taken one by one. */
export type OpenSegment = (game: World, opening: Iterable<Buffer>) => Segment;

const SEGMENT_TICKS = ticksIn(600);
const CHECK_TICKS = ticksIn(60);
/** However small the allowance, snapshots are this far apart. */
const SNAPSHOT_GAP_TICKS = ticksIn(10);

/** None of its methods throws: a fault in recording costs the recording, never the world. */
export class Recorder {
  readonly #game: World;
  readonly #open: OpenSegment;
  readonly #log: Logger;
  readonly #tapped = new WeakSet<InputSource>();
  #segment: Segment | undefined;
  #startedAtTick = Number.NEGATIVE_INFINITY;
  /** Jobs that were still queued after the last tick. Any after them have come since. */
  #knownJobs = 0;
  /** Someone waits for the batch that the store has. */
  #batchAwaited = false;
  #canSave = true;
  #connections: [string, boolean][] | undefined;
  #routine: boolean | undefined;
  #changes: string | undefined;
  #veto: Veto | undefined;
  #vetoes: (string | undefined)[] | undefined;
  readonly #moves = new Map<string, (MoveInput | undefined)[]>();

  constructor(game: World, open: OpenSegment, log: Logger) {
    this.#game = game;
    this.#open = open;
    this.#log = log;
  }

  start(): void {
    this.#guarded(() => this.#rotate());
  }

  beforeTick(): void {
    const game = this.#game;
    const commits = game.pets.journal.commits.map(({ commit }) => commit);
    if (commits.length > 0) this.#batchAwaited = false;
    this.#canSave = game.pets.canSave;
    const { connectionChanges } = game.pets;
    this.#connections = connectionChanges.size > 0 ? [...connectionChanges] : undefined;
    this.#routine = undefined;
    this.#changes = undefined;
    this.#moves.clear();
    this.#vetoes = undefined;
    if (!this.#segment) return;
    this.#tapVeto();
    for (const player of game.players) this.#tap(player);
    const jobs = game.pets.jobs.slice(this.#knownJobs);
    if (commits.length + jobs.length + game.pets.arrivals.length + game.pets.departures.size === 0) return;
    this.#guarded(() => {
      const requests = jobs.map(({ request }) => request);
      const arrivals = game.pets.arrivals.map(({ arrived: _, ...arrival }) => arrival);
      this.#write({ type: "queued", commits, requests, arrivals, departures: [...game.pets.departures.keys()] });
    });
  }

  beforeBatch(routine: boolean): void {
    this.#routine = routine;
    if (this.#segment) this.#changes = digestOfChanges(this.#game);
    this.#batchAwaited = this.#game.pets.journal.waiters.size > 0;
  }

  /** Also after a tick that threw, so that its replay throws too. */
  afterTick(ending: boolean): void {
    const game = this.#game;
    this.#knownJobs = game.pets.jobs.length;
    this.#guarded(() => {
      const seen = { canSave: this.#canSave, moves: this.#moves, vetoes: this.#vetoes, routine: this.#routine };
      const proof = { changes: this.#changes, pulse: pulseOf(game) };
      this.#write({ type: "tick", now: game.now, ...seen, connections: this.#connections, ...proof });
      if (ending) return;
      const age = game.tick - this.#startedAtTick;
      const fullness = this.#segment?.fullness ?? 1;
      if ((fullness >= 1 || age >= SEGMENT_TICKS) && age >= SNAPSHOT_GAP_TICKS && this.#isQuiet()) this.#rotate();
      else if (fullness >= 2) throw new Error("The segment is full, and the next one cannot start yet.");
      else if (this.#segment && age % CHECK_TICKS === 0) this.#write({ type: "check", hash: hashOf(game) });
    });
  }

  reloaded(): void {
    this.#guarded(() => this.#write({ type: "reload", files: filesOf(this.#game.content) }));
  }

  confirmAsked(): void {
    this.#guarded(() => this.#write({ type: "confirm" }));
  }

  end(fault: string | undefined): void {
    this.#guarded(() => this.#write({ type: "end", hash: hashOf(this.#game), fault }));
    this.#close();
  }

  /** Whatever waits on the game does so in a closure, which no snapshot can hold. */
  #isQuiet(): boolean {
    const { jobs, departures, journal } = this.#game.pets;
    return !this.#batchAwaited && jobs.length + departures.size + journal.waiters.size === 0;
  }

  #rotate(): void {
    const game = this.#game;
    this.#startedAtTick = game.tick;
    const hash = hashOf(game);
    this.#write({ type: "end", hash, fault: undefined });
    this.#close();
    const start = {
      format: FORMAT,
      world: game.fullId,
      files: filesOf(game.content),
      snapshot: takeSnapshot(game),
      hash,
    };
    this.#segment = this.#open(game, framesOf(builtIn(game)));
    this.#write({ type: "start", ...start, additions: game.content.additions });
  }

  #tap(player: Player): void {
    const source = player.inputs;
    if (!source || this.#tapped.has(source)) return;
    let [tick, calls] = [0, 0];
    player.inputs = {
      next: () => {
        if (tick !== this.#game.tick) [tick, calls] = [this.#game.tick, 0];
        const input = source.next();
        if (input) {
          const moves = this.#moves.get(player.key) ?? [];
          moves[calls] = input;
          this.#moves.set(player.key, moves);
        }
        calls++;
        return input;
      },
    };
    this.#tapped.add(player.inputs);
  }

  #tapVeto(): void {
    const { veto } = this.#game.pets;
    if (!veto || veto === this.#veto) return;
    this.#veto = (question) => {
      const answer = veto(question);
      this.#vetoes ??= [];
      this.#vetoes.push(answer);
      return answer;
    };
    this.#game.pets.veto = this.#veto;
  }

  #write(frame: Frame): void {
    this.#segment?.write(encodeFrame(frame));
  }

  #close(): void {
    this.#segment?.close();
    this.#segment = undefined;
  }

  #guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#log.warn(
        { world: this.#game.fullId, err: error },
        "The recording has a gap from here to its next snapshot",
      );
      this.#close();
    }
  }
}

function* framesOf(built: Built): Generator<Buffer> {
  for (const page of pagesOf(built)) yield encodeFrame({ type: "built", ...page });
}
