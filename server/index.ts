// `menagerie/server`.
export { ok, type Refusal, type Result, refuse, type Success } from "../shared/protocol/results.ts";
export type * from "./embedding/api.ts";
export { StartupError } from "./errors.ts";
export type { MenagerieOptions, ServerOptions } from "./options.ts";
export { type AttachedMenagerie, attachMenagerie, type RunningServer, startServer } from "./server.ts";
