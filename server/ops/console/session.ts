// The token is sent once, and kept nowhere in the page: the server answers with a cookie that scripts cannot read.
import type { OperatorSession } from "../../../shared/protocol/operations.ts";
import type { Result } from "../../../shared/protocol/results.ts";
import { actor, call } from "./api.ts";
import { report } from "./parts/notices.tsx";

const PATH = "/api/admin/session";
/** Says only that there may be a session, so that a first visit does not begin with a refused request. */
const MARK = "menagerie.console";

export async function resumeSession(): Promise<void> {
  const result = localStorage.getItem(MARK) ? await call<OperatorSession>("GET", PATH) : undefined;
  actor.value = result?.ok ? result.data.actor : null;
}

export async function signIn(token: string, name: string): Promise<Result<unknown>> {
  const result = await call<OperatorSession>("POST", PATH, { token, name: name || undefined });
  if (result.ok) {
    localStorage.setItem(MARK, "1");
    actor.value = result.data.actor;
  }
  return result;
}

export async function signOut(): Promise<void> {
  const result = await call("DELETE", PATH);
  if (!result.ok) return report(result);
  localStorage.removeItem(MARK);
  actor.value = null;
}
