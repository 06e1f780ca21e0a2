// Runs a recorded segment again, through the very code that ran it, and compares the states.

import { isRefusal, type Result } from "../../shared/protocol/results.ts";
import { tableFor } from "../commands/table.ts";
import type { Additions } from "../content/additions.ts";
import type { Content } from "../content/content.ts";
import type { SavedFiles } from "../content/files/folder.ts";
import { formatFault, loadContentFrom } from "../content/load.ts";
import { parseRequest } from "../pets/requests/parse.ts";
import type { Request } from "../pets/requests/request.ts";
import { perform, takeBatch } from "../pets/saving/journal.ts";
import type { Batch, Commit } from "../pets/saving/records.ts";
import { swapContent } from "../survival/open.ts";
import { tick } from "../survival/tick.ts";
import type { World } from "../survival/world.ts";
import { digestOfChanges, restoreBuilt } from "./built.ts";
import { decodeFrames, FORMAT, type Frame } from "./frames.ts";
import { hashOf, pulseOf } from "./hash.ts";
import { restoreSnapshot } from "./snapshot.ts";

export interface Watcher {
  started(game: World): void;
  answered(request: Request, result: Result<unknown>): void;
  /** The game's outboxes hold this tick's events. */
  ticked(): void;
  committed(batch: Batch, commit: Commit): void;
}

export interface Replayed {
  world: string;
  firstTick: number;
  lastTick: number;
  /** The last tick that the world heard was saved, if any was. */
  savedTick: number | undefined;
  /** The last tick at which the whole state was compared and found equal. */
  matchedTick: number;
  /** Of the replay's last state. */
  hash: string;
  /** False if the recording breaks off: the process died, or is still writing it. */
  complete: boolean;
  /** The replay stopped at `lastTick`, because it no longer agreed with the recording. */
  diverged: boolean;
  /** Why the recorded world stopped, and what the replay's last tick threw. */
  fault: string | undefined;
  threw: unknown;
}

export interface ReplayOptions {
  watcher?: Watcher | undefined;
  contentFrom?(files: SavedFiles, additions: Additions): Content;
}

/** It throws if the bytes are no recording that this version can read. */
export function replay(bytes: Buffer, { watcher, contentFrom = loadRecorded }: ReplayOptions = {}): Replayed {
  const frames = decodeFrames(bytes);
  const built: Frame<"built">[] = [];
  let first = frames.next().value;
  for (; first?.type === "built"; first = frames.next().value) built.push(first);
  const start = first;
  if (start?.type !== "start") throw new Error("it has no snapshot");
  if (start.format !== FORMAT) throw new Error("it was recorded by another version of Menagerie");
  const game = restoreSnapshot(start.snapshot, contentFrom(start.files, start.additions));
  restoreBuilt(game, built);
  const report: Omit<Replayed, "lastTick" | "hash"> = {
    world: start.world,
    firstTick: game.tick,
    savedTick: undefined,
    matchedTick: game.tick,
    complete: false,
    diverged: hashOf(game) !== start.hash,
    fault: undefined,
    threw: undefined,
  };
  let taken: ReturnType<typeof takeBatch> | undefined;

  const enqueue = ({ commits, requests, arrivals, departures }: Frame<"queued">) => {
    for (const commit of commits) {
      // A batch from before the snapshot had nobody waiting for it.
      if (!taken) game.pets.journal.commits.push({ commit, waiters: new Map() });
      else {
        taken.committed(commit);
        report.savedTick = taken.batch.tick;
        watcher?.committed(taken.batch, commit);
      }
    }
    for (const request of requests) {
      const job = parseRequest(tableFor, game.content, request);
      if (isRefusal(job)) throw new Error(`this version refuses a recorded request: ${job.text}`);
      game.pets.jobs.push({ ...job, done: (result) => watcher?.answered(request, result) });
    }
    for (const arrival of arrivals) game.pets.arrivals.push({ ...arrival, arrived() {} });
    for (const playerId of departures) game.pets.departures.set(playerId, () => {});
  };

  const step = ({ now, canSave, connections = [], moves, vetoes, routine, changes, pulse }: Frame<"tick">) => {
    game.pets.canSave = canSave;
    for (const change of connections) game.pets.connectionChanges.set(...change);
    game.pets.veto = vetoes && (() => vetoes.shift());
    for (const player of game.players) player.inputs = { next: () => moves.get(player.key)?.shift() };
    try {
      tick(game, now);
    } catch (error) {
      report.threw = error;
    }
    watcher?.ticked();
    dropOutput(game);
    const builtAlike = routine === undefined || digestOfChanges(game) === changes;
    if (routine !== undefined) taken = takeBatch(game.pets, routine);
    report.diverged = !builtAlike || pulseOf(game) !== pulse;
  };

  dropOutput(game);
  watcher?.started(game);
  for (const frame of frames) {
    if (report.diverged) break;
    if (frame.type === "queued") enqueue(frame);
    else if (frame.type === "tick") step(frame);
    else if (frame.type === "reload") swapContent(game, contentFrom(frame.files, start.additions));
    else if (frame.type === "confirm") perform(game.pets, { op: "confirm" }, () => {});
    else if (frame.type === "built" || frame.hash !== hashOf(game)) report.diverged = true;
    else report.matchedTick = game.tick;
    if (frame.type === "end") Object.assign(report, { complete: true, fault: frame.fault });
  }
  return { ...report, lastTick: game.tick, hash: hashOf(game) };
}

function dropOutput(game: World): void {
  game.announcements.length = 0;
  for (const { outbox } of game.pets.owners.values()) outbox.length = 0;
}

function loadRecorded(files: SavedFiles, additions: Additions): Content {
  const loaded = loadContentFrom(Object.fromEntries(files), additions);
  if (loaded.ok) return loaded.content;
  throw new Error(`this version refuses its content: ${loaded.faults.map(formatFault).join("; ")}`);
}
