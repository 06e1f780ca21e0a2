import { DAMAGE_TYPES } from "../../../shared/rules/kinds.ts";
import { BLOCKS } from "../../../shared/rules/landscape.ts";
import { foldName, itemCalled } from "../codes.ts";
import type { Content } from "../content.ts";
import { quote } from "../fault.ts";
import { didYouMean } from "../names.ts";
import { PLAYER_COMMANDS, scriptCommandFault } from "../script/commands.ts";
import type { Mention } from "../script/line.ts";
import { PLACEHOLDERS } from "../script/placeholder-names.ts";
import { CONSOLE_COMMANDS, type EventName, type EventRule } from "../script/vocabulary.ts";

export interface Known extends Pick<Content, "config" | "items" | "species" | "mobs" | "vocabulary"> {
  worlds: readonly string[];
  /** The keys of the messages that scripts can name. */
  texts: ReadonlySet<string>;
  /** Whether the name may be that of an entry which has a fault of its own. */
  isInDoubt(name: string): boolean;
}

/** Where a line stands: on the item, or in an action. An action that others execute can be part of any event. */
export type Setting = "item" | { event: EventName | undefined; isExecuted: boolean };

export interface Finding {
  /** What the name stands for. */
  id?: string | undefined;
  fault?: string;
  /** The line is sound, and can do nothing here. Files written for another game are full of these. */
  warning?: string;
}

export function checkName(known: Known, setting: Setting, { of, name }: Mention): Finding {
  const event = setting === "item" || setting.isExecuted ? undefined : setting.event;
  const rule = event === undefined ? undefined : known.vocabulary.events.get(event);
  switch (of) {
    case "item": {
      const id = itemCalled(known, name)?.id;
      if (id || known.isInDoubt(name)) return { id };
      return { fault: `There is no item ${quote(name)}.${didYouMean(name, itemNames(known))}` };
    }
    case "text":
      if (known.texts.has(name)) return {};
      return { fault: `No file in locales/en has the message ${quote(name)}.${didYouMean(name, known.texts)}` };
    case "subject":
      return checkSubject(known, event, name);
    case "compared id":
      return { id: known.mobs.has(name.toLowerCase()) ? undefined : itemId(known, name) };
    case "placeholder": {
      const needs = name === "args" || name === "random" ? "action" : PLACEHOLDERS[name].needs;
      const shown = name === "random" ? "A random number" : `%${name === "args" ? "args_N" : name}%`;
      if (needs && setting === "item") return { fault: `${shown} belongs in an action, and cannot be on an item.` };
      const topics = name === "args" ? ["chat", "command"] : needs && needs !== "action" ? [needs] : [];
      const isTold = !rule || topics.length === 0 || rule.topics?.some((topic) => topics.includes(topic));
      return isTold ? {} : { warning: `${shown} is always empty on ${event}.` };
    }
    case "cancel": {
      const works = !rule || rule.foreign || rule.cancels?.includes(name);
      return works ? {} : { warning: `CANCEL_${name.toUpperCase()} does nothing on ${event}.` };
    }
    case "player command":
    case "console command": {
      const fault = scriptCommandFault(known.config.scriptCommands, name.split(" "), of === "console command");
      const runnable = of === "console command" ? CONSOLE_COMMANDS : PLAYER_COMMANDS;
      const hint = fault?.startsWith("A script") ? didYouMean(name, runnable) : "";
      return fault ? { warning: `This command will be skipped: ${fault}${hint}` } : {};
    }
    default:
      return {};
  }
}

type Named = Pick<Known, "items" | "species" | "mobs" | "worlds">;

function itemNames({ items, species }: Named): string[] {
  const names = [...items.values()].flatMap(({ id, name }) => [id, name.toUpperCase().replaceAll(" ", "_")]);
  return [...names, ...[...species.values()].flatMap(({ code }) => code ?? [])];
}

function itemId(known: Named, name: string): string | undefined {
  return itemCalled(known, name)?.id ?? Object.values(BLOCKS).find((block) => foldName(block) === foldName(name));
}

/** The id that a subject of this sort stands for, and the names to suggest if there is none. */
export function findSubject(known: Named, sort: EventRule["subject"], name: string): { id?: string; names: string[] } {
  const among = (names: readonly string[]) => ({
    id: names.find((each) => foldName(each) === foldName(name)),
    names: [...names],
  });
  switch (sort) {
    case "mob":
      return among([...known.mobs.keys()]);
    case "entity":
      return among([...known.mobs.keys(), "player", "pet"]);
    case "world":
      return among(known.worlds);
    case "damage type":
      return among(DAMAGE_TYPES);
    case "block":
    case "item": {
      const id = itemId(known, name);
      return id ? { id, names: [] } : { names: itemNames(known) };
    }
    case "command":
      return { id: name.replace(/^\//, ""), names: [] };
    default:
      return { id: name, names: [] };
  }
}

function checkSubject(known: Known, event: EventName | undefined, name: string): Finding {
  if (!event) return { id: findSubject(known, "entity", name).id ?? itemId(known, name) };
  const { subject, foreign } = known.vocabulary.events.get(event) ?? {};
  const { id, names } = findSubject(known, subject, name);
  if (foreign || known.isInDoubt(name)) return { id };
  if (!subject) return { warning: `${event} has no subject, so only ALL matches.` };
  if (id) return { id };
  return { warning: `There is no ${subject} ${quote(name)}, so this never matches.${didYouMean(name, names)}` };
}
