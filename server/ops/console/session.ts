// The token is sent once, and kept nowhere in the page: the server answers with a cookie that scripts cannot read.
import type { OperatorSession } from "../../../shared/protocol/operations.ts";
import type { Result } from "../../../shared/protocol/results.ts";
import { actor, call } from "./api.ts";
import { forgetDrafts } from "./editors/draft.ts";
import { closeDialog } from "./parts/dialog.tsx";
import { dismissAll, report } from "./parts/notices.tsx";

const PATH = "/api/admin/session";
/**
 * Says that there may be a session, so that a first visit does not begin with a refused request. It changes with each
 * sign-in, which is how the browser's other tabs learn that their cookie is someone else's.
 */
const MARK = "menagerie.console";

/** Whose drafts the page holds. */
let author: string | undefined;

/** Drafts outlast a session that ran out only for an operator who gives the same name again. */
function handTo(next: string | null): void {
  if (next !== author || next === "operator") forgetDrafts();
  closeDialog();
  dismissAll();
  author = next ?? undefined;
  actor.value = next;
}

addEventListener("storage", ({ key, newValue }) => {
  if (key !== MARK) return;
  if (newValue === null) handTo(null);
  else {
    actor.value = undefined;
    void resumeSession();
  }
});

export async function resumeSession(): Promise<void> {
  const result = localStorage.getItem(MARK) ? await call<OperatorSession>("GET", PATH) : undefined;
  handTo(result?.ok ? result.data.actor : null);
}

export async function signIn(token: string, name: string): Promise<Result<unknown>> {
  const result = await call<OperatorSession>("POST", PATH, { token, name: name || undefined });
  if (result.ok) {
    localStorage.setItem(MARK, String(Date.now()));
    handTo(result.data.actor);
  }
  return result;
}

export async function signOut(): Promise<void> {
  const result = await call("DELETE", PATH);
  // A session that had already ended is refused, and has left nobody signed in.
  if (!result.ok && actor.value !== null) return report({ ...result, text: `You are still signed in. ${result.text}` });
  localStorage.removeItem(MARK);
  handTo(null);
}
