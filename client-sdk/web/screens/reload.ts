import { fetchCatalog } from "../../index.ts";
import { SERVER_URL } from "../server-url.ts";

/**
 * Loads the page afresh, as the player of `token` if one is given. False if the server does not answer: the browser
 * would put its own error page in the game's place.
 */
export async function reloadIfServerAnswers(token?: string): Promise<boolean> {
  if (!(await fetchCatalog(SERVER_URL).catch(() => undefined))) return false;
  if (token) history.replaceState(null, "", `#${new URLSearchParams({ token })}`);
  location.reload();
  return true;
}
