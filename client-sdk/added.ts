// Types for the commands that a game's own extensions add to the server.
import type { Result } from "../shared/protocol/results.ts";
import type { NoAnswer } from "./requests.ts";

/** By each command's key: its `args`, which are text, and the `data` of its successful answer. */
export type AddedCommands<C> = { [N in keyof C]: { args?: { [A in keyof ArgsOf<C[N]>]: string }; data?: unknown } };

type ArgsOf<Command> = Command extends { args: infer Args } ? Args : Record<never, never>;
type DataOf<Command> = Command extends { data: infer Data } ? Data : undefined;
type PayloadOf<Command> = ArgsOf<Command> & { requestId?: string };

export interface AddedRequests<C> {
  request<N extends keyof C & string>(
    name: N,
    ...payload: Record<never, never> extends ArgsOf<C[N]> ? [payload?: PayloadOf<C[N]>] : [payload: PayloadOf<C[N]>]
  ): Promise<Result<DataOf<C[N]>> | NoAnswer>;
}
