// `menagerie/plugin`.
export type { PetsEvent, PetsEvents } from "../../shared/protocol/plugin.ts";
export { ok, type Refusal, type Result, refuse, type Success } from "../../shared/protocol/results.ts";
export { PetState } from "../../shared/protocol/state.ts";
export type * from "../embedding/api.ts";
export { StartupError } from "../errors.ts";
export { type OpenPets, openPets } from "../open-pets.ts";
export type { PetsServiceOptions } from "../options.ts";
export type * from "./options.ts";
export { PetsPlugin } from "./pets-plugin.ts";
