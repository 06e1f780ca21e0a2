// The admin API. Nothing here rejects: a failure of any kind is a refusal.
import { signal } from "@preact/signals";
import type { Catalog, CatalogSpecies } from "../../../shared/protocol/catalog.ts";
import type { OperationData, OperationPayload, OperatorRequest } from "../../../shared/protocol/operations.ts";
import { ok, type Result, refuse } from "../../../shared/protocol/results.ts";

const TIMEOUT_MS = 15_000;

/** Who is signed in: null for nobody, and undefined until the server has said. */
export const actor = signal<string | null | undefined>(undefined);
export const catalog = signal<Catalog | undefined>(undefined);

/** Relative to the page, so that a proxy may serve the server under any path. */
export function address(path: string): string {
  return `..${path}`;
}

export async function call<T>(method: string, path: string, body?: object, timeoutMs = TIMEOUT_MS): Promise<Result<T>> {
  try {
    const response = await fetch(address(path), {
      method,
      headers: { "content-type": "application/json" },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(timeoutMs),
    });
    if (response.status === 401) actor.value = null;
    const answer = await response.json();
    if (typeof answer.ok === "boolean") return answer;
    return response.ok ? ok("", answer) : refuse("unavailable", `The server answered ${response.status}.`);
  } catch {
    const doubt = method === "GET" ? "" : " Look before you try again: it may have been done.";
    return refuse("unavailable", `The server did not answer.${doubt}`);
  }
}

export function send<T>(name: string, payload: object): Promise<Result<T>> {
  return call("POST", `/api/admin/operations/${name}`, payload);
}

export function operate<N extends OperatorRequest>(
  name: N,
  payload: OperationPayload<N>,
): Promise<Result<OperationData<N>>> {
  return send(name, payload);
}

export async function refreshCatalog(): Promise<void> {
  const result = await call<Catalog>("GET", "/api/catalog");
  if (result.ok) catalog.value = result.data;
}

export function speciesOf(id: string): CatalogSpecies | undefined {
  return catalog.value?.species.find((species) => species.id === id);
}
