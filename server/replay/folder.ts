// Recordings on disk: compressed and written on Node's thread pool, with the oldest deleted to keep within a size.
import { createWriteStream, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { constants, createGzip, type Gzip, gunzipSync } from "node:zlib";
import type { Logger } from "pino";
import { messageOf, StartupError } from "../errors.ts";
import type { OpenSegment } from "./recorder.ts";

const EXTENSION = ".replay";
/** What a crash can cost a recording. */
const FLUSH_MS = 500;
/** Open segments together are allowed a quarter of the folder, as though there were at least this many. */
const FEWEST_SHARES = 4;
/** A disk that has fallen this far behind ends the segment. */
const MAX_BACKLOG_BYTES = 32 * 2 ** 20;

export interface RecordingFolder {
  open: OpenSegment;
  /** Resolves once every segment that was closed is on disk. */
  settled(): Promise<unknown>;
}

export function openRecordingFolder(folder: string, maxBytes: number, log: Logger): RecordingFolder {
  /** Oldest first, with their sizes. */
  const closed = existingFiles(folder);
  const writing = new Set<Promise<void>>();
  const warn = (error: unknown) => log.warn(`Cannot record in ${folder}: ${messageOf(error)}`);

  // Half is kept free for the open segments, which may each run to twice their allowance.
  const prune = async () => {
    let total = [...closed.values()].reduce((sum, bytes) => sum + bytes, 0);
    const doomed: string[] = [];
    for (const [file, bytes] of closed) {
      if (total <= maxBytes / 2) break;
      total -= bytes;
      closed.delete(file);
      doomed.push(file);
    }
    await Promise.all(doomed.map((file) => rm(file, { force: true }).catch(warn)));
  };
  const pruned = prune();

  const open: OpenSegment = ({ fullId, now, epoch, tick }, opening = []) => {
    const time = new Date(now).toISOString().replace(/[-:]|\.\d+/g, "");
    const file = join(folder, `${time}-${fullId.replace(/[^\w-]/g, "_")}-${epoch}-${tick}${EXTENSION}`);
    // It holds the world's secret seed and every player's private data.
    const disk = createWriteStream(file, { mode: 0o600 });
    const gzip = createGzip({ flush: constants.Z_SYNC_FLUSH });
    const written: Promise<void> = pipeline(gzip, disk)
      .catch(warn)
      .then(() => {
        closed.set(file, disk.bytesWritten);
        return prune();
      })
      .finally(() => writing.delete(written));
    writing.add(written);

    const frames: Buffer[] = [];
    let waitingBytes = 0;
    /** On disk. They count against no allowance, or a large world would do nothing but start segments. */
    let openingBytes: number | undefined;
    const flush = () => {
      if (openingBytes === undefined) return;
      const bytes = Buffer.concat(frames.splice(0));
      waitingBytes = 0;
      if (bytes.length > 0 && !gzip.destroyed) gzip.write(bytes);
    };
    const opened = writeInTurn(gzip, opening).then(
      () => {
        openingBytes = disk.bytesWritten + disk.writableLength + gzip.readableLength;
      },
      (error) => void gzip.destroy(error),
    );
    const timer = setInterval(flush, FLUSH_MS).unref();
    return {
      get fullness() {
        if (gzip.destroyed || gzip.writableLength + waitingBytes > MAX_BACKLOG_BYTES) return 2;
        const used = Math.max(0, disk.bytesWritten - (openingBytes ?? Number.POSITIVE_INFINITY));
        return used / (maxBytes / 4 / Math.max(FEWEST_SHARES, writing.size));
      },
      write(bytes) {
        frames.push(bytes);
        waitingBytes += bytes.length;
      },
      close() {
        clearInterval(timer);
        void opened.then(() => {
          flush();
          gzip.end();
        });
      },
    };
  };
  return { open, settled: () => Promise.all([pruned, ...writing]) };
}

/** The next part is made only once the last has been compressed, so ticks run in between. */
async function writeInTurn(gzip: Gzip, parts: Iterable<Buffer>): Promise<void> {
  for (const part of parts) {
    await new Promise<void>((resolve, reject) => gzip.write(part, (error) => (error ? reject(error) : resolve())));
  }
}

/** As far as it goes, if a crash cut it short or it is still being written. */
export function readRecording(file: string): Buffer {
  if (!existsSync(file)) throw new Error("there is no such file");
  const bytes = readFileSync(file);
  try {
    return gunzipSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH });
  } catch (cause) {
    throw new Error(`it is damaged, or not a recording (${messageOf(cause)})`);
  }
}

/** Oldest first, since their names start with the time. */
export function recordingsIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith(EXTENSION))
    .sort()
    .map((name) => join(folder, name));
}

function existingFiles(folder: string): Map<string, number> {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return new Map(recordingsIn(folder).map((file) => [file, statSync(file).size]));
  } catch (error) {
    throw new StartupError(`Cannot record in ${folder}: ${messageOf(error)}.`);
  }
}
