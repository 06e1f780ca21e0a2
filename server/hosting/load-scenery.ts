import { type LoadedWorld, type PagedKind, SCENERY_PAGE_ROWS, type Store, type WorldLease } from "../store/store.ts";
import type { Game } from "./game.ts";
import { worldHeldBy } from "./join-refusal.ts";

/** What follows a world's first pages. Between two pages the other worlds tick, and the store commits for them. */
export async function loadRestOfScenery(
  game: Game,
  first: LoadedWorld,
  lease: WorldLease,
  store: Store,
): Promise<void> {
  for (const [kind, pageRows] of Object.entries(SCENERY_PAGE_ROWS) as [PagedKind, number][]) {
    let last = first[kind][pageRows - 1];
    while (last) {
      const page = await store.sceneryPage(lease, kind, last.key);
      if (page === "stale") throw worldHeldBy(lease.world);
      game.load?.(page);
      last = page[kind]?.[pageRows - 1];
    }
  }
}
