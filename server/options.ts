import type { LevelWithSilent } from "pino";
import type { TransportName } from "../shared/protocol/status.ts";
import type { ThinningSetting } from "../shared/protocol/thinning.ts";
import type { Extension, SignIn } from "./embedding/api.ts";

export interface MenagerieOptions {
  dataDir: string;
  /** False leaves out the shipped species, items, mobs, recipes, loot and worlds. Default: as config.json says. */
  shipped?: boolean | undefined;
  extensions?: readonly Extension[] | undefined;
  /** Is asked about every token that is not a guest's. */
  signIn?: SignIn | undefined;
  /** Default: the one in `<dataDir>/admin-token`, which is made if it is missing. */
  adminToken?: string | undefined;
  /** Signs the tokens of a game's own backend. */
  authSecret?: string | undefined;
  /** Takes the JWTs of an identity provider, which publishes its keys at `url`. */
  jwks?: { url: string; issuer?: string | undefined; audience?: string | undefined } | undefined;
  logLevel?: LevelWithSilent;
  /** Records every world for replay in `<dataDir>/recordings`, which is kept within this size. Default: off. */
  recordMegabytes?: number | undefined;
  /** Default "direct". "stock" is Colyseus's own `StateView` encoding, to measure against. */
  encoding?: "direct" | "stock";
  /** How worlds thin out their updates under load. Default: as config.json says. */
  thinning?: ThinningSetting | undefined;
  /** A PostgreSQL database, in place of `<dataDir>/pets.db`. */
  databaseUrl?: string | undefined;
  /** With `databaseUrl`: every process that is given the same two serves one game. */
  redisUrl?: string | undefined;
  /** Where clients reach this very process, as `host[:port][/path]`. Default: the address that it listens on. */
  publicAddress?: string | undefined;
}

export interface ServerOptions extends MenagerieOptions {
  /** Default 2567; 0 takes any free port. */
  port?: number;
  /** Default 127.0.0.1. */
  host?: string;
  /** Default: uWebSockets.js if it loads, and otherwise `ws`. */
  transport?: TransportName | undefined;
}

/** The game's own rooms do the signing in, and are not recorded. */
export type PetsServiceOptions = Pick<
  MenagerieOptions,
  "dataDir" | "shipped" | "extensions" | "adminToken" | "logLevel" | "databaseUrl" | "redisUrl"
>;
