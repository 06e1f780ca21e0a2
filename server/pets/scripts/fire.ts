// One event, heard by the pets that an owner has out.

import type { ScriptRan } from "../../../shared/protocol/operation-results.ts";
import { unstyled } from "../../../shared/protocol/text.ts";
import { pick } from "../../../shared/rules/random.ts";
import { formatDuration } from "../../../shared/rules/time.ts";
import { RANGES } from "../../content/script/arguments.ts";
import { LIMITS } from "../../content/script/limits.ts";
import type { Action, Reward, RewardLine } from "../../content/script/tree.ts";
import { type EventName, OWN_VOCABULARY } from "../../content/script/vocabulary.ts";
import { t } from "../../content/text.ts";
import type { Body } from "../body.ts";
import { gainXp } from "../growth/progress.ts";
import type { Owner } from "../owner.ts";
import type { PetSystem } from "../system.ts";
import { fitsSubject, holds, matches } from "./judge.ts";
import { cooldownLeftMs, startCooldown } from "./memory.ts";
import { grant } from "./rewards.ts";
import { type Happening, type Run, ScriptFailure, spend } from "./state.ts";
import { addToTrace } from "./trace.ts";
import { amountIn, fill, numberFrom, spansOf } from "./values.ts";
import type { Verdict } from "./verdict.ts";
import { unopposed } from "./verdict.ts";

/** What an action will do, decided before any reward of the event has run. */
interface Plan {
  action: Action;
  /** Its cooldown held back an event that was meant for it. */
  isCooling: boolean;
  passed: boolean;
  lines: readonly RewardLine[];
}

export function listensFor(owner: Owner, event: EventName): boolean {
  for (const body of owner.out.values()) if (body.species.script?.byEvent.has(event)) return true;
  return false;
}

/** For something that is about to happen, and that a script may stop. */
export function consult(system: PetSystem, owner: Owner, happening: Happening): Verdict {
  happening.verdict = unopposed();
  fire(system, owner, happening);
  return happening.verdict;
}

/** Call inside a tick. */
export function fire(system: PetSystem, owner: Owner, happening: Happening): void {
  let runs: Run[] | undefined;
  for (const body of owner.out.values()) {
    if (!body.species.script?.byEvent.has(happening.event) || (happening.only ?? body) !== body) continue;
    if (!happening.judged && isTakenOver(system, happening.event)) return;
    const run = begin(system, body, happening);
    if (!run) continue;
    runs ??= [];
    runs.push(run);
  }
  if (!runs) return;
  system.scripts.depth++;
  const plans = runs.map((run) => guarded(run, judgeAll));
  if (happening.judged?.(runs.flatMap((run, index) => summaryOf(run, plans[index]))) === false) runs = [];
  for (const [index, run] of runs.entries()) {
    guarded(run, () => {
      for (const plan of plans[index] ?? []) carryOut(run, plan);
    });
  }
  for (const run of runs) if (!happening.verdict?.cancelled.event) guarded(run, earnXp);
  system.scripts.depth--;
}

/** Where an extension has an event with the name of one of ours, scripts mean that one, which only a report brings. */
function isTakenOver({ content }: PetSystem, event: EventName): boolean {
  if (!Object.hasOwn(content.additions.events, event)) return false;
  const ours = OWN_VOCABULARY.events.get(event);
  return ours !== undefined && !ours.foreign;
}

function summaryOf(run: Run, plans: Plan[] | undefined): ScriptRan[] {
  const actions = (plans ?? []).flatMap(({ action, passed }) => (passed ? action.name : []));
  const exp = plans !== undefined && xpLineOf(run) !== undefined;
  return actions.length > 0 || exp ? [{ petId: run.pet.id, actions, exp }] : [];
}

export function begin(system: PetSystem, body: Body, happening: Happening): Run | undefined {
  const { scripts } = system;
  const { owner, pet, species } = body;
  const { script } = species;
  if (!script || scripts.failed.has(pet.id)) return undefined;
  const run: Run = {
    system,
    owner,
    pet,
    species,
    script,
    body,
    happening,
    action: undefined,
    source: "",
    arguments: undefined,
    steps: 0,
    trace: undefined,
  };
  if (scripts.traces.has(pet.id)) run.trace = (entry) => addToTrace(system, pet.id, run.action?.name ?? "", entry);
  if (happening.second !== undefined && !hasTimerDue(run, happening.second)) return undefined;
  run.trace?.({ step: "event", text: happening.event, detail: happening.subject });
  const isTooDeep = scripts.depth >= LIMITS.depth.most;
  if (!isTooDeep && (scripts.steps.get(pet.id) ?? 0) < LIMITS.stepsPerTick.most) return run;
  const detail = isTooDeep ? "too many rewards in a row led to it" : "the pet has used up its steps for this tick";
  run.trace?.({ step: "skipped", text: happening.event, detail });
  return undefined;
}

function hasTimerDue({ script }: Run, second: number): boolean {
  const { actions = [], xp = [] } = script.byEvent.get("TIMER") ?? {};
  return xp.length > 0 || actions.some(({ intervalSeconds }) => second % intervalSeconds === 0);
}

/** Charges the work to the pet's tick. A failure switches its script off, and goes no further. */
export function guarded<T>(run: Run, work: (run: Run) => T): T | undefined {
  const { scripts } = run.system;
  const { id } = run.pet;
  if (scripts.failed.has(id)) return undefined;
  const before = run.steps;
  try {
    return work(run);
  } catch (error) {
    if (!(error instanceof ScriptFailure)) throw error;
    if (!scripts.failed.has(id)) switchOff(run, error.message);
    return undefined;
  } finally {
    if (run.steps > before) scripts.steps.set(id, (scripts.steps.get(id) ?? 0) + run.steps - before);
  }
}

function switchOff({ system, owner, pet, action, source, trace }: Run, cause: string): void {
  const report = `${pet.species}, ${action ? `action ${action.name}` : "exp"}, "${source}": ${cause}`;
  system.scripts.failed.set(pet.id, report);
  trace?.({ step: "failed", text: source, detail: cause });
  owner.outbox.push({
    type: "notice",
    text: t(owner, "notice.scriptFailed", { pet: pet.name }),
  });
  system.events.emit("scriptFailed", pet, report);
}

function judgeAll(run: Run): Plan[] {
  const { event, second } = run.happening;
  const plans: Plan[] = [];
  if (run.happening.onlyEarns) return plans;
  for (const action of run.script.byEvent.get(event)?.actions ?? []) {
    if (second === undefined || second % action.intervalSeconds === 0) plans.push(judge(run, action));
  }
  return plans;
}

function judge(run: Run, action: Action): Plan {
  run.action = action;
  spend(run, 1);
  const leftMs = cooldownLeftMs(run, action);
  const isCooling = leftMs > 0 && action.requirements.every((each) => fitsSubject(run.happening, each));
  if (leftMs > 0) {
    const text = action.bypassesCooldown ? "on cooldown, and runs anyway" : "on cooldown";
    run.trace?.({ step: "cooldown", text, detail: `${formatDuration(leftMs)} left` });
    if (!action.bypassesCooldown) return { action, isCooling, passed: false, lines: [] };
  }
  const passed = action.requirements.every((requirement) => holds(run, requirement));
  if (passed && leftMs === 0 && action.cooldownSeconds > 0) startCooldown(run, action);
  return { action, isCooling, passed, lines: passed ? action.rewards : action.otherwise };
}

export function carryOut(run: Run, { action, isCooling, lines }: Plan): void {
  run.action = action;
  const { verdict } = run.happening;
  if (isCooling && action.cooldownMessage) {
    run.source = "cooldown_message";
    const spans = spansOf(run, action.cooldownMessage);
    run.owner.outbox.push({ type: "message", petId: run.pet.id, text: unstyled(spans), spans });
    run.trace?.({ step: "did", text: "cooldown_message", detail: unstyled(spans) });
    if (verdict) verdict.answered = true;
  }
  if (verdict && lines.length > 0) verdict.answered = true;
  for (const line of lines) {
    run.source = line.source;
    spend(run, 1);
    const percent = numberFrom(run, line.percent) * (line.perLevel ? run.pet.level : 1);
    const passed = percent >= 100 || (percent > 0 && run.system.random() * 100 < percent);
    run.trace?.({ step: lines === action.rewards ? "reward" : "else", text: line.source, passed });
    if (!passed) continue;
    for (const group of line.groups) {
      const reward = group.length === 1 ? group[0] : pick(run.system.random, group);
      if (reward) give(run, reward);
    }
  }
}

function give(run: Run, reward: Reward): void {
  spend(run, reward.steps);
  if (reward.type !== "EXECUTE_ACTION") {
    const report = grant(run, reward);
    if (typeof report === "string") run.trace?.({ step: "did", text: reward.name, detail: report || undefined });
    else run.trace?.({ step: "skipped", text: reward.name, detail: report.skipped });
    return;
  }
  const { action, source, arguments: outer } = run;
  const called = run.script.actions.get(reward.action);
  if (reward.arguments.length > 0) run.arguments = reward.arguments.map((argument) => fill(run, argument));
  if (called) carryOut(run, judge(run, called));
  Object.assign(run, { action, source, arguments: outer });
}

/** A line that names the subject wins over ALL, wherever each stands. */
function xpLineOf({ script, happening }: Run) {
  const lines = script.byEvent.get(happening.event)?.xp ?? [];
  return (
    lines.find(({ subject }) => subject.name !== "all" && matches(happening, subject)) ??
    lines.find(({ subject }) => matches(happening, subject))
  );
}

function earnXp(run: Run): void {
  const { happening } = run;
  const line = xpLineOf(run);
  if (!line) return;
  run.action = undefined;
  run.source = line.source;
  spend(run, 1);
  const passed = happening.natural !== false;
  run.trace?.({ step: "exp", text: line.source, passed, detail: passed ? undefined : "it can be farmed" });
  if (passed) gainXp(run.system, run.body, amountIn(run, line.amount, RANGES.xp) * (happening.times ?? 1));
}
