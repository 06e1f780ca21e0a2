// The admin API. Nothing here rejects: a failure of any kind is a refusal.
import { signal } from "@preact/signals";
import type { Catalog, CatalogSpecies } from "../../../shared/protocol/catalog.ts";
import type { OperationData } from "../../../shared/protocol/operation-results.ts";
import type { OperationPayload, OperatorRequest } from "../../../shared/protocol/operations.ts";
import { ok, type Refusal, type Result, refuse } from "../../../shared/protocol/results.ts";

const TIMEOUT_MS = 15_000;

/** Who is signed in: null for nobody, and undefined until the server has said. */
export const actor = signal<string | null | undefined>(undefined);
export const catalog = signal<Catalog | undefined>(undefined);

/** Relative to the page, so that a proxy may serve the server under any path. */
export function address(path: string): string {
  return `..${path}`;
}

/** The request may or may not have been carried out. */
interface Unanswered extends Refusal {
  isUnanswered: true;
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
    const lost: Unanswered = { ...refuse("unavailable", "The server did not answer."), isUnanswered: true };
    return lost;
  }
}

export function send<T>(name: string, payload: object): Promise<Result<T>> {
  return call("POST", `/api/admin/operations/${name}`, payload);
}

/** The ids of requests that may have been carried out, by their text. */
const doubtful = new Map<string, string>();

/** The operator has moved on, so the same request from them is a new one. */
export function forgetDoubts(): void {
  doubtful.clear();
}

/**
 * The server keeps a receipt for each change to a player or a pet. So a request that got no answer is sent again under
 * the same id, at once and whenever the operator repeats it, and is still carried out only once.
 */
export async function operate<N extends OperatorRequest>(
  name: N,
  payload: OperationPayload<N>,
): Promise<Result<OperationData<N>>> {
  const hasReceipt = "player" in payload || "petId" in payload;
  const key = JSON.stringify([name, payload]);
  const requestId = hasReceipt
    ? (doubtful.get(key) ?? crypto.getRandomValues(new Uint32Array(3)).join("-"))
    : undefined;
  let result = await send<OperationData<N>>(name, { ...payload, requestId });
  if (requestId && "isUnanswered" in result) result = await send(name, { ...payload, requestId });
  if (requestId && !result.ok && result.code === "unavailable") doubtful.set(key, requestId);
  else doubtful.delete(key);
  if (!("isUnanswered" in result)) return result;
  const advice = requestId ? "Try again: nothing will be done twice." : "The audit log shows whether anything changed.";
  return { ...result, text: `${result.text} ${advice}` };
}

export async function refreshCatalog(): Promise<void> {
  const result = await call<Catalog>("GET", "/api/catalog");
  if (result.ok) catalog.value = result.data;
}

export function speciesOf(id: string): CatalogSpecies | undefined {
  return catalog.value?.species.find((species) => species.id === id);
}
