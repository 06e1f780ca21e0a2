// A species' script keys to the tree that the game runs.

import { quote } from "../fault.ts";
import { choiceIn } from "../files/spelling.ts";
import type { Path } from "../files/tree.ts";
import { didYouMean, misspeltName } from "../names.ts";
import { type ActionFile, actionSchema, itemInfoSchema } from "../schemas/script.ts";
import type { SpeciesFile } from "../schemas/species.ts";
import { LIMITS } from "../script/limits.ts";
import type { Mention, OnMention } from "../script/line.ts";
import * as parse from "../script/parse.ts";
import type { Action, RewardLine, Script, XpLine } from "../script/tree.ts";
import type { EventName } from "../script/vocabulary.ts";
import { abilitiesIn } from "./abilities.ts";
import { hint } from "./conform.ts";
import { CONSEQUENCES, judgeName, type Part } from "./foreign-names.ts";
import { itemTemplateOf } from "./item-info.ts";
import { type Faulty, parseAt, parseEach, parseRewards } from "./script-lines.ts";
import type { Known, Setting } from "./script-names.ts";
import type { Entry } from "./validate.ts";

type Use = Mention & { path: Path; at: number; setting: Setting };

interface Compiling {
  entry: Entry<SpeciesFile>;
  /** Every name met so far. */
  uses: Use[];
  parseRewardLine: parse.Parser<RewardLine>;
  mentionIn(setting: Setting): (path: Path) => OnMention;
}

const ACTIONS = ["actions", "default"];

/** Undefined for a species that has none, which then costs the game nothing. */
export function resolveScript(entry: Entry<SpeciesFile>, known: Known & { hasOwnIds: boolean }): Script | undefined {
  const { exp, upgrades, "item-info": info, actions: files } = entry.value;
  const keys = [["variables"], ["exp"], ["item-info"], ["upgrades", "message"], ACTIONS, ["abilities"]];
  if (!keys.some(entry.says)) return undefined;
  const uses: Use[] = [];
  const parseRewardLine = parse.rewardLineParser(known.vocabulary);
  const written = Object.entries(files.default);
  if (written.length > LIMITS.actions.most) {
    entry.fault(`A species may have at most ${LIMITS.actions.most} actions.`, ACTIONS);
    return undefined;
  }
  const { executed, stale } = survey(parseRewardLine, [
    ...Object.values(files.default),
    ...Object.values(entry.value.abilities),
  ]);
  const mentionIn = (setting: Setting) => (path: Path) => (mention: Mention, at: number) => {
    uses.push({ ...mention, path, at, setting });
    const part = partAt(path);
    if (part === "requirement" && mention.of === "read variable" && stale.has(mention.name)) {
      const cause = `A reward that changes ${quote(mention.name)} is skipped, ${CONSEQUENCES.requirement}.`;
      entry.faultWithin(cause, path, at, true);
      return null;
    }
    const { id, fault, warning } = judgeName(known, setting, part, mention);
    const cause = fault ?? warning;
    if (cause) entry.faultWithin(cause, path, at, !fault);
    return id;
  };
  const compiling = { entry, uses, mentionIn, parseRewardLine };
  const actions = new Map<string, Action>();
  const byEvent = new Map<EventName, { actions: Action[]; xp: XpLine[] }>();
  const listenersOf = (event: EventName) => {
    const listeners = byEvent.get(event) ?? { actions: [], xp: [] };
    byEvent.set(event, listeners);
    return listeners;
  };
  for (const [name, file] of written) {
    const event = file.event && eventNamed(entry, known, file.event, [...ACTIONS, name, "event"], 0);
    const action = actionOf(compiling, name, file, { event, isExecuted: executed.has(name.toLowerCase()) });
    actions.set(action.key, action);
    if (event && !file.cancel_action) listenersOf(event).actions.push(action);
  }
  for (const [typed, lines] of Object.entries(exp)) {
    const event = eventNamed(entry, known, typed, ["exp", typed], "key");
    const xp = parseEach(entry, ["exp", typed], lines, parse.parseXpLine, mentionIn({ event, isExecuted: false }));
    if (event && xp.length > 0) listenersOf(event).xp.push(...xp);
  }

  const abilities = abilitiesIn(entry, parseRewardLine, mentionIn({ event: "PET_CAST", isExecuted: false }));
  const onItem = mentionIn("item");
  const linesOf = (key: "progress" | "maxed-progress") =>
    parseEach(entry, ["upgrades", "message", key], upgrades?.message[key] ?? [], parse.parseStyled, onItem);
  const [progressLines, maxedLines] = [linesOf("progress"), linesOf("maxed-progress")];
  const hasItemText = info !== undefined || progressLines.length + maxedLines.length > 0;
  const petName = [{ style: {}, text: [{ kind: "named", name: "pet_name" } as const] }];
  const item = hasItemText ? itemTemplateOf(entry, info ?? itemInfoSchema.parse({}), petName, onItem) : undefined;

  const variables = variablesOf(entry);
  checkVariables(compiling, variables);
  checkCalls(compiling, actions);
  const showsVariables = uses.some(({ of, setting }) => of === "read variable" && setting === "item");
  return { variables, actions, abilities, byEvent, item, progressLines, maxedLines, showsVariables };
}

function eventNamed(entry: Faulty, { vocabulary }: Known, typed: string, path: Path, at: 0 | "key") {
  const names = [...vocabulary.events.keys()];
  const event = choiceIn(typed, names);
  if (!event) {
    const isForeign = !misspeltName(typed, names);
    const consequence = isForeign ? " here, so this never runs" : "";
    entry.faultWithin(`There is no event ${quote(typed)}${consequence}.${hint(typed, names)}`, path, at, isForeign);
  } else if (vocabulary.events.get(event)?.foreign)
    entry.faultWithin(`The host game never emits ${event}.`, path, at, true);
  return event;
}

function partAt(path: Path): Part {
  if (path[0] === "exp") return "exp";
  const key = path[0] === ACTIONS[0] ? path[ACTIONS.length + 1] : path[0] === "abilities" && path[2];
  return key === "requirements" ? "requirement" : key === "rewards" || key === "else" ? "reward" : "text";
}

/** The actions that rewards execute, and the variables that a skipped reward would have changed. */
function survey(parseRewardLine: Compiling["parseRewardLine"], files: { rewards: string[]; else?: string[] }[]) {
  const [executed, stale] = [new Set<string>(), new Set<string>()];
  for (const line of files.flatMap((file) => [...file.rewards, ...(file.else ?? [])])) {
    parseRewardLine(line, ({ of, name }) => {
      if (of === "action") executed.add(name.toLowerCase());
      if (of === "stale variable") stale.add(name);
      return undefined;
    });
  }
  return { executed, stale };
}

function actionOf(compiling: Compiling, name: string, file: ActionFile, setting: Exclude<Setting, "item">): Action {
  const { entry, mentionIn, parseRewardLine } = compiling;
  const at = (key: keyof ActionFile) => [...ACTIONS, name, key];
  const mentionAt = mentionIn(setting);
  if (!file.event && !setting.isExecuted) {
    const cause = `Nothing runs ${quote(name)}. Give it an event, or name it in an EXECUTE_ACTION.`;
    entry.faultWithin(cause, [...ACTIONS, name], "key", true);
  }
  if (file.interval !== undefined && setting.event !== "TIMER") {
    entry.fault("Only an action whose event is TIMER has an interval.", at("interval"));
  }
  const message = at("cooldown_message");
  const requirements = parseEach(entry, at("requirements"), file.requirements, parse.parseRequirement, mentionAt);
  const rewards = parseRewards(entry, at("rewards"), file.rewards, parseRewardLine, mentionAt);
  const otherwise = parseRewards(entry, at("else"), file.else, parseRewardLine, mentionAt);
  // A key that we do not know may be a condition.
  const isOff = entry.keysAt([...ACTIONS, name]).some((key) => !Object.hasOwn(actionSchema.shape, key.toLowerCase()));
  return {
    name,
    key: name.toLowerCase(),
    cooldownSeconds: isOff ? 0 : file.cooldown,
    cooldownPer: file.cooldown_per,
    playerKey: `${entry.id}:${name.toLowerCase()}`,
    radius: file.radius,
    maxTargets: file.max_targets,
    bypassesCooldown: file.cooldown_bypass,
    cooldownMessage: file.cooldown_message
      ? parseAt(entry, message, file.cooldown_message, parse.parseStyled, mentionAt(message))
      : undefined,
    intervalSeconds: file.interval ?? 1,
    requirements,
    rewards: isOff ? [] : rewards,
    otherwise: isOff || requirements.some(({ isPartial }) => isPartial) ? [] : otherwise,
  };
}

function variablesOf(entry: Entry<SpeciesFile>): Map<string, string> {
  const variables = new Map<string, string>();
  entry.value.variables.forEach((line, index) => {
    const { name, value = "" } = parseAt(entry, ["variables", index], line, parse.parseVariable) ?? {};
    if (name === undefined) return;
    if (variables.has(name)) entry.fault(`The variable ${quote(name)} is given twice.`, ["variables", index]);
    variables.set(name, value);
  });
  return variables;
}

/** A variable that is read and never given a value is most likely misspelt. */
function checkVariables({ entry, uses }: Compiling, declared: ReadonlyMap<string, string>): void {
  const writes = uses.filter(({ of }) => of === "written variable");
  const names = new Set([...declared.keys(), ...writes.map(({ name }) => name)]);
  const hasComputedNames = names.delete("");
  if (names.size > LIMITS.variables.most) {
    entry.fault(`A pet can have at most ${LIMITS.variables.most} variables; this has ${names.size}.`, ["variables"]);
  }
  const reads = uses.filter(({ of, name }) => of === "read variable" && name !== "");
  for (const { name, path, at } of reads.filter((read) => !names.has(read.name))) {
    const meant = didYouMean(name, names);
    const cause = `Nothing gives the variable ${quote(name)} a value.${meant}`;
    if (meant || !hasComputedNames) entry.faultWithin(cause, path, at, !meant || hasComputedNames);
  }
  for (const { name, path, at } of writes) {
    const meant = name && !declared.has(name) && !reads.some((read) => read.name === name);
    const hint = meant ? didYouMean(name, declared.keys()) : "";
    if (hint) entry.faultWithin(`Nothing reads the variable ${quote(name)}.${hint}`, path, at, true);
  }
}

/** Every EXECUTE_ACTION names an action, and none leads back to where it stands. */
function checkCalls({ entry, uses }: Compiling, actions: ReadonlyMap<string, Action>): void {
  const names = [...actions.values()].map(({ name }) => name);
  const calls = uses.filter(({ of }) => of === "action");
  const finished = new Set<Action>();
  const visit = (action: Action, trail: Action[]) => {
    if (finished.has(action)) return;
    for (const { name, path, at } of calls.filter(
      (call) => call.path[0] === ACTIONS[0] && call.path[ACTIONS.length] === action.name,
    )) {
      const called = actions.get(name.toLowerCase());
      if (!called) entry.faultWithin(`There is no action ${quote(name)}.${didYouMean(name, names)}`, path, at);
      else if (!trail.includes(called)) visit(called, [...trail, called]);
      else {
        const cycle = [...trail.slice(trail.indexOf(called)), called].map((each) => each.name).join(" -> ");
        entry.faultWithin(`These actions execute each other without end: ${cycle}. Remove one of the calls.`, path, at);
      }
    }
    finished.add(action);
  };
  for (const action of actions.values()) visit(action, [action]);
  for (const { name, path, at } of calls) {
    if (path[0] !== "abilities" || actions.has(name.toLowerCase())) continue;
    entry.faultWithin(`There is no action ${quote(name)}.${didYouMean(name, names)}`, path, at);
  }
}
