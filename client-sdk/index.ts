// `menagerie/client`. Of shared/protocol/requests.ts only types may be imported here: its values would bring zod.
export type * from "../shared/protocol/catalog.ts";
export type { GuestAccount, JoinRefusal } from "../shared/protocol/connection.ts";
export type * from "../shared/protocol/details.ts";
export type * from "../shared/protocol/events.ts";
export type { CollectionEntry, RequestData, RequestName } from "../shared/protocol/requests.ts";
export type { Refusal, RefusalCode, Result, Success } from "../shared/protocol/results.ts";
export type { DropState, MobState, PetState, PlayerState, WorldState } from "../shared/protocol/state.ts";
export type { Gait, MoveInput, Mover } from "../shared/rules/movement.ts";
export type { Position } from "../shared/rules/space.ts";
export type { Terrain } from "../shared/rules/terrain.ts";
export type { Arrival, ConnectionStatus, Ending, Interruption, WorldChange } from "./connection.ts";
export { type FailureCode, MenagerieError } from "./failure.ts";
export { type ClientEvents, type ConnectionEvents, type Game, type JoinOptions, join } from "./game.ts";
export { fetchCatalog, signInAsGuest } from "./http.ts";
export type { Owner } from "./knowledge.ts";
export type { Entity, Pose } from "./motion.ts";
export type { Answer, NoAnswer, Payload } from "./requests.ts";
export type { Token, WorldRoom } from "./seat.ts";
