// A game as plain data, and back, but for what built.ts takes. It copies whatever it finds, so a new field of the game
// needs nothing here.
import { resumeRandom } from "../../shared/rules/random.ts";
import { tableFor } from "../commands/table.ts";
import type { Content } from "../content/content.ts";
import { Grid } from "../survival/grid.ts";
import { openWorld } from "../survival/open.ts";
import type { World } from "../survival/world.ts";
import { BUILT_FIELDS } from "./built.ts";

/** The keys that lead from the content to one of its objects. */
type Path = string[];

/** Objects keep their identity through `v8.serialize`, which is how `grids` and `links` point into `state`. */
export interface Snapshot {
  state: { pets: object };
  /** The objects in `state` that were grids. */
  grids: Set<object>;
  /** Stand-ins for the content's objects, which stay shared with it. */
  links: Map<object, Path>;
  terrain: World["terrain"]["settings"];
  random: readonly number[];
}

/** The fields of a world and of its pet system that are code, or are made again from the other fields. */
export const REBUILT: ReadonlySet<string> = new Set([
  "content",
  "terrain",
  "random",
  "events",
  "veto",
  "host",
  "commands",
]);

/** Call between ticks, while nothing waits on the game. It throws if it meets a closure, or a class unknown to it. */
export function takeSnapshot(game: World): Snapshot {
  const paths = pathsIn(game.content);
  const grids = new Set<object>();
  const links = new Map<object, Path>();
  const state = { pets: {} };
  const copy = copier(
    new Map<object, object>([
      [game, state],
      [game.pets, state.pets],
    ]),
    (original) => {
      const path = paths.get(original);
      const shell = {};
      if (path) links.set(shell, path);
      else if (original instanceof Grid) grids.add(shell);
      else return undefined;
      return { shell, fill: !path };
    },
  );
  const omitted: Omitted = (key, holder) => {
    if (holder === game) return REBUILT.has(key) || BUILT_FIELDS.has(key);
    return holder === game.pets ? REBUILT.has(key) : key === "inputs" && "gait" in holder;
  };
  copy.fields(game.pets, state.pets, omitted);
  copy.fields(game, state, omitted);
  return { state, grids, links, terrain: game.terrain.settings, random: game.random.state() };
}

export function restoreSnapshot({ state, grids, links, terrain, random }: Snapshot, content: Content): World {
  const nothing = { epoch: 0, tick: 0, drops: [], blocks: [], chests: [], traders: [] };
  const settings = { ...content.worlds.values().next().value, terrain } as World["settings"];
  const game = openWorld(nothing, { content, settings, commands: tableFor, now: 0, seed: 0 });
  const copy = copier(
    new Map<object, object>([
      [state, game],
      [state.pets, game.pets],
    ]),
    (stored) => {
      const path = links.get(stored);
      if (path) return { shell: path.reduce(childAt, content), fill: false };
      return grids.has(stored) ? { shell: new Grid(), fill: true } : undefined;
    },
  );
  copy.fields(state.pets, game.pets, () => false);
  copy.fields(state, game, () => false);
  const dice = { random: resumeRandom(random) };
  Object.assign(game.pets, dice);
  return Object.assign(game, dice);
}

type Omitted = (key: string, holder: object) => boolean;

/** A deep copy that keeps shared objects shared. `substitute` may supply an object's copy, filled in or to be filled. */
function copier(
  copies: Map<object, object>,
  substitute: (original: object) => { shell: object; fill: boolean } | undefined,
): { fields(from: object, to: object, omitted: Omitted): void } {
  // A list, not recursion: creatures that target each other form chains of any length.
  const unfilled: [object, object][] = [];
  const copyOf = (value: unknown): unknown => {
    if (typeof value !== "function" && (typeof value !== "object" || value === null)) return value;
    const known = copies.get(value);
    if (known) return known;
    const { shell, fill } = substitute(value) ?? { shell: emptyLike(value), fill: true };
    copies.set(value, shell);
    if (fill) unfilled.push([value, shell]);
    return shell;
  };
  const fill = (from: object, to: object, omitted: Omitted) => {
    if (from instanceof Map) for (const [key, value] of from) (to as typeof from).set(copyOf(key), copyOf(value));
    else if (from instanceof Set) for (const value of from) (to as typeof from).add(copyOf(value));
    else if (Array.isArray(from)) for (const value of from) (to as unknown[]).push(copyOf(value));
    else {
      for (const [key, value] of Object.entries(from)) {
        if (omitted(key, from)) continue;
        if (key === "__proto__") Object.defineProperty(to, key, { value: copyOf(value), enumerable: true });
        else (to as Record<string, unknown>)[key] = copyOf(value);
      }
    }
  };
  return {
    fields(from, to, omitted) {
      unfilled.push([from, to]);
      for (let next = unfilled.pop(); next; next = unfilled.pop()) fill(...next, omitted);
    },
  };
}

function emptyLike(value: object): object {
  if (Array.isArray(value)) return [];
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  if ([Object.prototype, null].includes(Object.getPrototypeOf(value))) return {};
  throw new Error(`The game holds a ${value.constructor.name}, which is not plain data.`);
}

const PATHS = new WeakMap<Content, Map<object, Path>>();

function pathsIn(content: Content): Map<object, Path> {
  const known = PATHS.get(content);
  if (known) return known;
  const paths = new Map<object, Path>([[content, []]]);
  // A Map's iterator also reaches what is added while it runs.
  for (const [parent, path] of paths) {
    for (const [key, child] of parent instanceof Map ? parent : Object.entries(parent)) {
      if (Object(child) === child && !paths.has(child)) paths.set(child, [...path, key]);
    }
  }
  PATHS.set(content, paths);
  return paths;
}

function childAt(parent: object, key: string): object {
  const child = parent instanceof Map ? parent.get(key) : Reflect.get(parent, key);
  if (Object(child) !== child) throw new Error(`its content has no "${key}"`);
  return child;
}
