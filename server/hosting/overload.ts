// Decides how far a world's updates thin out, and when it takes no more joins. It reads no clock: `LoadSampler` feeds it.
import { THINNING_STEPS, type ThinningSetting } from "../../shared/protocol/thinning.ts";
import { TICK_MS, TICKS_PER_SECOND } from "../../shared/rules/time.ts";

export const TICKS_PER_SAMPLE = 10;
const SAMPLES_PER_SECOND = TICKS_PER_SECOND / TICKS_PER_SAMPLE;

/** What a world, or all of a thread's worlds together, did during one sample. */
export interface Load {
  /** The quickest tick, which is what a tick costs without stalls, saves and arrivals. */
  tickMs: number;
  clients: number;
  joins: number;
}

export interface LoadSample {
  /** How long its ticks took to come round. */
  elapsedMs: number;
  /** The share of that time in which the thread was at work, on anything. */
  busy: number;
  world: Load;
  allWorlds: Load;
  /** The `tickMs` of the costliest world. */
  heaviestTickMs: number;
}

const LAST_STEP = THINNING_STEPS.length - 1;
/** The level past the last step. */
const OVERLOADED = LAST_STEP + 1;

/** Below these, whatever keeps the thread busy is not the updates of its worlds, or not those of this one. */
const WORTH_THINNING = { clients: 50, tickMs: 5, shareOfHeaviest: 0.25 };
/**
 * By level: the share of the time at work from which it is entered, and under which it is left. Taking turns delays
 * every answer by a tick, and a busy thread reads its sockets in cheaper batches, so the last step waits for a full one.
 */
const BUSY = [
  { from: 0, under: 0 },
  { from: 0.85, under: 0.7 },
  { from: 0.95, under: 0.85 },
  { from: 0.95, under: 0.95 },
] as const;
const STEP_UP_SAMPLES = SAMPLES_PER_SECOND;
/** A storm of joins fills the thread by itself, so each join in a sample asks for a millisecond more of `tickMs`. */
const OVERLOAD = { samples: 3 * SAMPLES_PER_SECOND, tickMs: 15, stormTickMs: 35 };
const STEP_DOWN = {
  samples: 5 * SAMPLES_PER_SECOND,
  maxSamples: 320 * SAMPLES_PER_SECOND,
  /** A busy sample takes back this many calm ones. Starting over would let rare stalls hold a step for ever. */
  setback: 4,
  /** A step up as soon as this after a step down has undone it. */
  trialSamples: 60 * SAMPLES_PER_SECOND,
  /** With no more than this share of the clients left, an earlier failure says nothing. */
  clientsLeft: 0.75,
};

export class OverloadGovernor {
  #level = 0;
  /** The latest samples at this level, oldest first. */
  #recent: LoadSample[] = [];
  #calmSamples = 0;
  #samples = 0;
  /** By level: the last step down from it, and the calm that the next one needs. */
  readonly #descents = new Map<number, { at: number; clients: number; wait: number }>();

  /** An index of `THINNING_STEPS`. */
  get step(): number {
    return Math.min(this.#level, LAST_STEP);
  }

  /** Even the last step does not keep the tick rate. Only "auto" ever says so. */
  get isOverloaded(): boolean {
    return this.#level === OVERLOADED;
  }

  /** For a setting other than "auto", in place of `observe`. */
  pin(setting: Exclude<ThinningSetting, "auto">): void {
    this.#moveTo(setting === "off" ? 0 : setting);
    this.#descents.clear();
  }

  observe(sample: LoadSample): void {
    this.#samples++;
    if (this.#recent.push(sample) > OVERLOAD.samples) this.#recent.shift();
    const isCalm = !isWorthThinning(sample) || sample.busy < (BUSY[this.#level]?.under ?? 0);
    this.#calmSamples = isCalm ? this.#calmSamples + 1 : Math.max(0, this.#calmSamples - STEP_DOWN.setback);

    const next = BUSY[this.#level + 1];
    if (next && (this.#level < LAST_STEP ? isStrained : isFailing)(this.#recent, next.from)) this.#stepUp();
    else if (this.#level > 0 && isCalm) this.#stepDownIfDue(sample.allWorlds.clients);
  }

  #stepUp(): void {
    this.#moveTo(this.#level + 1);
    const descent = this.#descents.get(this.#level);
    if (descent && this.#samples - descent.at <= STEP_DOWN.trialSamples) {
      descent.wait = Math.min(descent.wait * 2, STEP_DOWN.maxSamples);
    } else this.#descents.delete(this.#level);
  }

  #stepDownIfDue(clients: number): void {
    const last = this.#descents.get(this.#level);
    const wait = last && clients > last.clients * STEP_DOWN.clientsLeft ? last.wait : STEP_DOWN.samples;
    if (this.#calmSamples < wait) return;
    this.#descents.set(this.#level, { at: this.#samples, clients, wait });
    this.#moveTo(this.#level - 1);
  }

  #moveTo(level: number): void {
    this.#level = level;
    this.#recent = [];
    this.#calmSamples = 0;
  }
}

function isWorthThinning({ world, allWorlds, heaviestTickMs }: LoadSample): boolean {
  return (
    world.clients > 0 &&
    allWorlds.clients >= WORTH_THINNING.clients &&
    allWorlds.tickMs >= WORTH_THINNING.tickMs &&
    world.tickMs >= heaviestTickMs * WORTH_THINNING.shareOfHeaviest
  );
}

function isStrained(recent: LoadSample[], busy: number): boolean {
  const latest = recent.slice(-STEP_UP_SAMPLES);
  return latest.length === STEP_UP_SAMPLES && latest.every((one) => one.busy >= busy && isWorthThinning(one));
}

/** A thread that is never idle may still keep the rate, so ticks must be late too, and not from one stall alone. */
function isFailing(recent: LoadSample[], busy: number): boolean {
  if (recent.length < OVERLOAD.samples) return false;
  const lateMs = recent.map(({ elapsedMs }) => elapsedMs - TICKS_PER_SAMPLE * TICK_MS);
  const joins = Math.max(...recent.map(({ allWorlds }) => allWorlds.joins));
  const tickMs = Math.min(OVERLOAD.tickMs + joins, OVERLOAD.stormTickMs);
  return (
    lateMs.reduce((sum, ms) => sum + ms) - Math.max(...lateMs) > TICK_MS &&
    recent.every((one) => one.busy >= busy && one.allWorlds.tickMs >= tickMs && isWorthThinning(one))
  );
}
