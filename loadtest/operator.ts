// The operator's routes, as the load test uses them.
import type { Result } from "../shared/protocol/results.ts";
import type { ServerStatus, WorldStatus } from "../shared/protocol/status.ts";
import { getJson, postJson } from "./http.ts";

export interface Target {
  url: string;
  adminToken: string;
}

/** As much of the server's status as is read. */
export interface Status extends Pick<ServerStatus, "transport" | "uptimeMs" | "cpuMs" | "rssMb" | "heapMb"> {
  worlds: (Pick<
    WorldStatus,
    "id" | "ticks" | "lostTicks" | "recentTickMs" | "mobs" | "pickups" | "kills" | "saves" | "saveFailures"
  > &
    Partial<Pick<WorldStatus, "phaseMs" | "thinningStep" | "overloaded">>)[];
}

export function readStatus(target: Target): Promise<Status> {
  return call(target, "/api/admin/status");
}

export async function runCommand(target: Target, line: string): Promise<void> {
  const result = await call<Result<unknown>>(target, "/api/admin/command", { line });
  if (!result.ok) throw new Error(`${line.split(" ")[0]} was refused: ${result.text}`);
}

export async function runOperation(target: Target, name: string, payload: object): Promise<void> {
  const result = await call<Result<unknown>>(target, `/api/admin/operations/${name}`, payload);
  if (!result.ok) throw new Error(`${name} was refused: ${result.text}`);
}

async function call<T>({ url, adminToken }: Target, path: string, sent?: object): Promise<T> {
  const { status, body } = await (sent ? postJson(url + path, adminToken, sent) : getJson(url + path, adminToken));
  if (status === 401) throw new Error(`The server at ${url} refused the operator token.`);
  if (typeof body === "object" && body !== null && (status === 200 || "ok" in body)) return body as T;
  throw new Error(`${url}${path} is not a Menagerie route (status ${status}).`);
}
