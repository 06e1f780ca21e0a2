// A pet is summoned in an empty world and told of events. What it does about them is real, and is traced.
import { listSlots } from "../../../shared/protocol/details.ts";
import { isRefusal } from "../../../shared/protocol/results.ts";
import type { TraceEntry, TraceReport } from "../../../shared/protocol/trace.ts";
import { ticksIn } from "../../../shared/rules/time.ts";
import type { Content, Species } from "../../content/content.ts";
import { didYouMean } from "../../content/names.ts";
import { worldSchema } from "../../content/schemas/worlds.ts";
import { StartupError } from "../../errors.ts";
import type { Body } from "../../pets/body.ts";
import { withProgress } from "../../pets/growth/progress.ts";
import type { Owner } from "../../pets/owner.ts";
import { fire } from "../../pets/scripts/fire.ts";
import { outcomeOf, stateOf, takeTrace } from "../../pets/scripts/trace.ts";
import type { Mob } from "../../survival/entities.ts";
import { playerOf } from "../../survival/entities.ts";
import { removeMob } from "../../survival/spawns.ts";
import type { World } from "../../survival/world.ts";
import { HeadlessWorld } from "../headless.ts";
import { happeningOf, type Stimulus, stimulusOf } from "./happenings.ts";

export interface TrialOptions {
  event: string;
  subject?: string;
  times: number;
  /** In seconds. */
  every: number;
  level: number;
  set?: string[];
  seed: number;
}

export interface Trial extends Omit<TraceReport, "entries"> {
  species: string;
  events: { event: string; subject: string | undefined; isHeard: boolean }[];
  times: number;
  /** Every step up to the end of the first round. */
  first: TraceEntry[];
  /** Each line that was reached, and how often it had each outcome. */
  totals: { action: string; text: string; outcomes: Record<string, number> }[];
  level: number;
  xp: number;
  /** The owner's, at the end. */
  effects: string[];
  items: Record<string, number>;
}

/** Commands that the last event set off need these to run and commit. */
const SETTLING_TICKS = 4;
const MOST_TICKS = 5_000_000;

export function runTrial(content: Content, species: Species, options: TrialOptions): Trial {
  const stimuli = options.event.split(",").map((event) => stimulusOf(content, event.trim(), options.subject));
  if (options.times * ticksIn(options.every) > MOST_TICKS) {
    throw new StartupError("That is more than two days of game time. Lower --times or --every.");
  }
  const { combatBalance } = content.config;
  const settings = { ...worldSchema.parse({ hunger: false }), id: "sandbox", name: "Sandbox", combatBalance };
  const config = { ...content.config, starterKit: [] };
  const world = new HeadlessWorld({ ...content, config }, content.worlds.get("sandbox") ?? settings, options.seed);
  try {
    return runIn(world, species, stimuli, options);
  } finally {
    world.close();
  }
}

function runIn(world: HeadlessWorld, species: Species, stimuli: Stimulus[], options: TrialOptions): Trial {
  const { game } = world;
  const [owner] = world.join(["Tester"]) as [Owner];
  const body = bringOut(world, owner, species, options);
  const { pet } = body;
  const script = species.script ?? fail(`${species.id} has no script.`);
  const totals = new Map<string, Trial["totals"][number]>();
  const first: TraceEntry[] = [];
  const advance = (ticks: number, isFirst: boolean, work?: () => void) => {
    for (let done = 0; done < ticks; done++) {
      world.tick(done === 0 ? work : undefined);
      if (game.pets.journal.waiters.size > 0) world.takeBatch()();
      owner.outbox.length = 0;
      const entries = takeTrace(game.pets, pet.id);
      for (const entry of entries) count(totals, entry);
      if (isFirst) first.push(...entries);
    }
  };

  for (let round = 0; round < options.times && !game.pets.scripts.failed.has(pet.id); round++) {
    advance(ticksIn(options.every), round === 0, () => {
      for (const stimulus of stimuli) announce(game, body, stimulus);
    });
  }
  if (game.pets.scripts.commands.length > 0 || owner.locked) advance(SETTLING_TICKS, options.times === 1);

  const items: Record<string, number> = {};
  const stacks = [...listSlots(owner.bag.slots), ...[...game.drops].map(({ stack }) => stack)];
  for (const { itemId, quantity, petId } of stacks) if (!petId) items[itemId] = (items[itemId] ?? 0) + quantity;
  return {
    species: species.id,
    events: stimuli.map(({ event, subject }) => ({ event, subject, isHeard: script.byEvent.has(event) })),
    times: options.times,
    first,
    totals: [...totals.values()],
    ...stateOf(game.pets, pet, script),
    level: pet.level,
    xp: pet.xp,
    effects: [...playerOf(owner).effects.keys()],
    items,
  };
}

function bringOut(world: HeadlessWorld, owner: Owner, species: Species, { level, set = [] }: TrialOptions): Body {
  const { game } = world;
  if (level > species.progression.maxLevel) fail(`${species.name} goes up to level ${species.progression.maxLevel}.`);
  const variables = set.map((pair) => {
    const [, name = "", value = ""] = /^(.+?)=(.*)$/s.exec(pair) ?? fail(`--set takes name=value, not "${pair}".`);
    const declared = species.script?.variables ?? new Map();
    const meant = declared.has(name.toLowerCase()) ? "" : didYouMean(name, declared.keys());
    return meant ? fail(`The pet has no variable "${name}".${meant}`) : [name.toLowerCase(), value];
  });
  const body = world.summonNew(owner, species, (pet) => {
    Object.assign(pet, withProgress(game.pets, pet, species, { level, xp: 0 }), {
      variables: Object.fromEntries(variables),
    });
    takeTrace(game.pets, pet.id);
  });
  return isRefusal(body) ? fail(body.text) : body;
}

/** TIMER needs no announcing: the seconds pass by themselves. */
function announce(game: World, body: Body, stimulus: Stimulus): void {
  if (stimulus.event === "TIMER") return;
  const happening = happeningOf(game, body, stimulus);
  fire(game.pets, body.owner, happening);
  if (happening.entity?.type === "mob") removeMob(game, happening.entity as Mob);
}

function count(totals: Map<string, Trial["totals"][number]>, entry: TraceEntry): void {
  const { action, step } = entry;
  if (step === "event" || step === "did") return;
  const text = step === "skipped" || step === "failed" ? `${entry.text}: ${entry.detail}` : entry.text;
  const total = totals.get(`${action}\n${text}`) ?? { action, text, outcomes: {} };
  totals.set(`${action}\n${text}`, total);
  const outcome = outcomeOf(entry);
  total.outcomes[outcome] = (total.outcomes[outcome] ?? 0) + 1;
}

function fail(message: string): never {
  throw new StartupError(message);
}
