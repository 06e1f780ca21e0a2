// The editors of a running server, which know what it has loaded and what its players hold.
import { setTimeout as sleep } from "node:timers/promises";
import type { ContentEdit, ContentEntry, EditorName, UnconfirmedEdit } from "../../../shared/protocol/editing.ts";
import { isRefusal, ok, type Result } from "../../../shared/protocol/results.ts";
import type { Content } from "../../content/content.ts";
import { filesOf } from "../../content/load.ts";
import type { ContentEditors } from "../../pets/requests/command.ts";
import { caveatsOf } from "./caveats.ts";
import { consequencesOf, type Holdings, rolesWithoutHolders } from "./consequences.ts";
import type { FolderEditors } from "./editors.ts";
import { revisionOf } from "./entries.ts";

const REVOKED_AT_ONCE = 50;

export interface Game {
  store: Holdings;
  /** By way of the world that has the player, so that one who is online loses it at once. */
  revokeRole(playerId: string, role: string, actor: string): Promise<Result<unknown>>;
}

export function liveEditors(folder: FolderEditors, game: Game): ContentEditors {
  return {
    read(content, name, id) {
      const listing = folder.read(content, name, id);
      if (!listing.ok) return listing;
      const isLoaded = ({ file, revision }: ContentEntry) => revisionOf(filesOf(content).get(file)) === revision;
      const entries = listing.data.entries.map((entry) => ({ ...entry, isLoaded: isLoaded(entry) }));
      return ok(listing.text, { ...listing.data, entries });
    },
    save: (content, name, edit, actor) => save(folder, game, content, name, edit, actor),
  };
}

async function save(
  folder: FolderEditors,
  game: Game,
  running: Content,
  name: EditorName,
  edit: ContentEdit,
  actor: string,
) {
  const plan = folder.plan(name, edit);
  if (isRefusal(plan)) return plan;
  const caveats = caveatsOf(name, plan, running);
  const warnings = edit.askFirst ? [...caveats, ...(await consequencesOf(name, plan, running, game.store))] : [];
  if (warnings.length > 0) {
    const text = ["Nothing was saved.", ...warnings].join("\n");
    return { ok: false, code: "needs_confirmation", text, warnings } satisfies UnconfirmedEdit;
  }
  const saved = folder.save(name, edit, plan);
  if (!saved.ok) return saved;
  // Planning has just loaded all the content, and the reload will again. The worlds get a tick in between.
  await sleep(0);
  for (const role of name === "roles" ? rolesWithoutHolders(plan, running) : []) {
    const isDone = await revokeAll(game, role, actor).catch(() => false);
    if (!isDone) caveats.push(`Some grants of ${role} could not be revoked. Revoke them on the players' pages.`);
  }
  return caveats.length > 0 ? ok([saved.text, ...caveats].join(" "), { ...saved.data, caveats }) : saved;
}

async function revokeAll({ store, revokeRole }: Game, role: string, actor: string): Promise<boolean> {
  for (;;) {
    const holders = (await store.roleHolders(role)).filter(({ isGranted }) => isGranted).slice(0, REVOKED_AT_ONCE);
    if (holders.length === 0) return true;
    const results = await Promise.all(holders.map(({ id }) => revokeRole(id, role, actor)));
    if (results.every(isRefusal)) return false;
  }
}
