import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { actor, address, refreshCatalog } from "./api.ts";
import { AuditLog } from "./audit-log.tsx";
import { Acquisition } from "./editors/acquisition.tsx";
import { Bonuses } from "./editors/bonuses.tsx";
import { EggDrops } from "./editors/egg-drops.tsx";
import { LootLuck } from "./editors/loot-luck.tsx";
import { Roles } from "./editors/roles.tsx";
import { Species } from "./editors/species.tsx";
import { Switches } from "./editors/switches.tsx";
import { HealthBadge, Overview } from "./overview/overview.tsx";
import { roomsOnly, watchStatus } from "./overview/status.ts";
import { Dialog } from "./parts/dialog.tsx";
import { Notices } from "./parts/notices.tsx";
import { NotFound } from "./parts/picker.tsx";
import { Players } from "./players/players.tsx";
import { linkTo, route } from "./route.ts";
import { signOut } from "./session.ts";
import { SignIn } from "./sign-in.tsx";

interface Page {
  id: string;
  title: string;
  Body: ComponentType<{ subject: string }>;
}

const OVERVIEW: Page = { id: "worlds", title: "Worlds", Body: Overview };
const ROOMS: Page = { ...OVERVIEW, title: "Rooms" };
const MENU: Record<string, Page[]> = {
  Operate: [
    OVERVIEW,
    { id: "players", title: "Players and pets", Body: Players },
    { id: "switches", title: "Switches", Body: Switches },
  ],
  Content: [
    { id: "species", title: "Species", Body: Species },
    { id: "bonuses", title: "Companion bonuses", Body: Bonuses },
    { id: "acquisition", title: "Acquisition", Body: Acquisition },
    { id: "drops", title: "Egg drops", Body: EggDrops },
    { id: "loot-luck", title: "Loot Luck blacklist", Body: LootLuck },
  ],
  Access: [
    { id: "roles", title: "Roles", Body: Roles },
    { id: "audit", title: "Audit log", Body: AuditLog },
  ],
};

/** Egg drops are loot tables, which a game's own monsters do not have. */
function offered(pages: Page[]): Page[] {
  if (!roomsOnly.value) return pages;
  return pages.filter(({ Body }) => Body !== EggDrops).map((page) => (page === OVERVIEW ? ROOMS : page));
}

const UNKNOWN: Page = { id: "", title: "Not found", Body: () => <NotFound what="page" name={route.value.page} /> };
const ELSEWHERE = {
  "Colyseus monitor": "/monitor/",
  "OpenAPI document": "/api/admin/openapi.json",
  Metrics: "/metrics",
};

export function App() {
  if (actor.value === undefined) return null;
  return actor.value === null ? <SignIn /> : <Console />;
}

function Console() {
  const page =
    offered(Object.values(MENU).flat()).find(({ id }) => id === (route.value.page || OVERVIEW.id)) ?? UNKNOWN;
  useEffect(watchStatus, []);
  useEffect(() => {
    document.title = `${page.title} · Menagerie console`;
    void refreshCatalog();
  }, [page]);
  return (
    <div class="console">
      <nav aria-label="Console">
        <p class="brand">Menagerie</p>
        <HealthBadge />
        {Object.entries(MENU).map(([group, pages]) => (
          <div class="menu" key={group}>
            <p>{group}</p>
            {offered(pages).map(({ id, title }) => (
              <a key={id} href={linkTo(id)} aria-current={id === page.id ? "page" : undefined}>
                {title}
              </a>
            ))}
          </div>
        ))}
        <div class="menu">
          <p>Elsewhere</p>
          {Object.entries(ELSEWHERE).map(([title, path]) => (
            <a key={path} href={address(path)} target="_blank" rel="noreferrer">
              {title}
            </a>
          ))}
        </div>
        <div class="signed-in">
          <bdi>{actor.value?.replace(/^operator:/, "")}</bdi>
          <button type="button" class="small" onClick={signOut}>
            Sign out
          </button>
        </div>
      </nav>
      <main>
        <page.Body subject={route.value.subject} />
      </main>
      <Dialog />
      <Notices />
    </div>
  );
}
