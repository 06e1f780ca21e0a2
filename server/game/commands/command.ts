// What a command is. One definition gives its chat lines, its typed request, its permission and its help.
import type { z } from "zod";
import { type Result, refuse } from "../../../shared/protocol/results.ts";
import type { Content } from "../../content/content.ts";
import type { Reader } from "../../content/text.ts";
import type { Game, Owner } from "../game.ts";
import type { Outcome } from "../jobs.ts";

export type OwnerWork<T = unknown> = (game: Game, owner: Owner) => Outcome<T>;

/** What a command may ask of the server as a whole. */
export interface ServerActions {
  readonly content: Content;
  reload(): Result<unknown>;
}

/** A command with its arguments filled in, and where it has to run. */
export type Order =
  | { on: "sender"; run: OwnerWork }
  | { on: "player"; name: string; run: OwnerWork }
  | { on: "owner"; petId: string; run: OwnerWork }
  | { on: "world"; world: string; run(game: Game): Outcome }
  /** It only reads the store, so any world will do. */
  | { on: "store"; run(game: Game): Outcome }
  | {
      on: "server";
      run(server: ServerActions, mayUse: (command: Command) => boolean, reader: Reader): Result<unknown>;
    };

/** A usage such as "/drop <slot> [quantity]", whose words name payload fields, and any fields that it fixes. */
export type Line = string | readonly [usage: string, fixed: Record<string, unknown>];

export interface CommandInfo {
  /** Only on an operator's command, which is in English. A player's has the message `command.<name>`. */
  help?: string;
  lines: readonly Line[];
  permission: string;
  /** It changes nothing, and is not a sign of life. */
  query?: boolean;
}

export interface Command extends CommandInfo {
  name: string;
  payload: z.ZodObject;
  /** Takes what `payload` has parsed. */
  order(payload: unknown): Order;
}

export function command<S extends z.ZodObject>(
  name: string,
  payload: S,
  info: CommandInfo & { order(payload: z.output<S>): Order },
): Command {
  return { ...info, name, payload, order: (parsed) => info.order(parsed as z.output<S>) };
}

export function whileOnline(run: OwnerWork): OwnerWork {
  return (game, owner) => (owner.asleep ? refuse("offline", `${owner.player.name} is offline.`) : run(game, owner));
}
