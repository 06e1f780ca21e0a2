// A world can be open several times at once: as numbered copies that anyone may join, and as private instances.
// Each has a full id, which names it to operators and in the store: "overworld", "overworld~2" or "overworld@9f3c…".

/** The most that a world's `maxCopies` can be. */
export const MAX_COPIES = 100;

/** Which copy or instance of a world. One of the two is set. */
export interface CopyOrInstance {
  /** From 1. */
  copy?: number | undefined;
  /** Its full id. */
  instance?: string | undefined;
}

/** The join options that say where to go. With none, it is the default world, in the player's last copy if it has room. */
export interface Destination {
  /** Default: the server's default world, or that of the friend or instance. */
  world?: string | undefined;
  /** That copy of the world, and no other. */
  copy?: number | undefined;
  /** A player's name or id: wherever they are now. */
  friend?: string | undefined;
  /** The id of a private instance that names the player. */
  instance?: string | undefined;
}

/** The first copy has the world's own id, so a world that has only one is stored as it always was. */
export function copyId(world: string, copy: number): string {
  return copy === 1 ? world : `${world}~${copy}`;
}

export function instanceId(world: string, unique: string): string {
  return `${world}@${unique}`;
}

/** Any other text is taken for a world's own id. */
export function parseFullId(id: string): CopyOrInstance & { world: string } {
  const [, world = id, copy = "1", unique] = /^(\w+)(?:~([1-9]\d{0,5})|@(\w+))$/.exec(id) ?? [];
  return unique ? { world, instance: id } : { world, copy: Number(copy) };
}

export function isInstance(id: string): boolean {
  return parseFullId(id).instance !== undefined;
}

/** The answer to `openInstance`, and an entry of `listInstances`. Times are in ms since 1970. */
export interface InstanceListing {
  /** The join option `instance`. Operators' commands take it in place of a world. */
  id: string;
  world: string;
  /** The only players who can get in. */
  players: { id: string; name: string; present: boolean }[];
  openedAt: number;
  /** It ends then, whoever is in it. */
  endsAt: number;
  /** It ends sooner if nobody is in it for this long. */
  emptySeconds: number;
}
