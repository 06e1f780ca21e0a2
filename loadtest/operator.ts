// The operator's routes, as the load test uses them.
import type { Result } from "../shared/protocol/results.ts";
import type { ServerStatus } from "../shared/protocol/status.ts";

export interface Target {
  url: string;
  adminToken: string;
}

const TIMEOUT_MS = 15_000;

export function readStatus(target: Target): Promise<ServerStatus> {
  return call(target, "/api/admin/status");
}

export async function runCommand(target: Target, line: string): Promise<void> {
  const result = await call<Result<unknown>>(target, "/api/admin/command", { line });
  if (!result.ok) throw new Error(`${line.split(" ")[0]} was refused: ${result.text}`);
}

async function call<T>({ url, adminToken }: Target, path: string, body?: object): Promise<T> {
  const response = await fetch(url + path, {
    headers: { authorization: `Bearer ${adminToken}`, "content-type": "application/json" },
    signal: AbortSignal.timeout(TIMEOUT_MS),
    ...(body && { method: "POST", body: JSON.stringify(body) }),
  }).catch((cause) => {
    throw new Error(`No server answers at ${url}.`, { cause });
  });
  if (response.status === 401) throw new Error(`The server at ${url} refused the operator token.`);
  const answer: unknown = await response.json().catch(() => undefined);
  if (typeof answer === "object" && answer !== null && (response.ok || "ok" in answer)) return answer as T;
  throw new Error(`${url}${path} is not a Menagerie route (status ${response.status}).`);
}
