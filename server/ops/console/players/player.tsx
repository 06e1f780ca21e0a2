import type { PetDetails, SlotDetails } from "../../../../shared/protocol/details.ts";
import type { PlayerListing } from "../../../../shared/protocol/operations.ts";
import { ok, type Result, refuse } from "../../../../shared/protocol/results.ts";
import type { PlayerReport } from "../../../../shared/protocol/status.ts";
import { catalog, operate } from "../api.ts";
import { formatNumber, formatTime } from "../format.ts";
import { Action, Answer, useAnswer } from "../parts/controls.tsx";
import { act } from "../parts/notices.tsx";
import { Swatch } from "../parts/portrait.tsx";
import { linkTo } from "../route.ts";
import { PetCard } from "./pet-card.tsx";
import { askToCreatePet } from "./pet-dialogs.tsx";
import { askToBan, askToGiveItem, askToGrantRole, askToKick } from "./player-dialogs.tsx";

interface Dossier {
  report: PlayerReport;
  listing: PlayerListing;
  /** The pets whose item they do not carry. */
  missing: PetDetails[];
}

/** Wraps a change, so that the page shows its outcome. */
export type Then = (change: () => Promise<void>) => () => Promise<void>;

async function readDossier(player: string): Promise<Result<Dossier>> {
  const report = await operate("viewPlayer", { player });
  if (!report.ok) return report;
  const { id } = report.data;
  const [found, lost] = await Promise.all([
    operate("findPlayers", { query: id }),
    operate("restorePet", { player: id }),
  ]);
  if (!found.ok) return found;
  if (!lost.ok) return lost;
  const listing = found.data.players.find((each) => each.id === id);
  if (!listing) return refuse("unknown_player", `There is no player "${player}".`);
  return ok("", { report: report.data, listing, missing: "pets" in lost.data ? lost.data.pets : [] });
}

export function Player({ player, onChange }: { player: string; onChange(): Promise<void> }) {
  const dossier = useAnswer(() => readDossier(player), []);
  const then: Then = (change) => async () => {
    await change();
    await Promise.all([dossier.refresh(), onChange()]);
  };
  return (
    <Answer of={dossier}>
      {({ report, listing, missing }) => (
        <div class="stack">
          <Account {...{ report, listing, then }} />
          <div class="row">
            <h2 class="grow">Pets</h2>
            <Action run={then(async () => {})}>Refresh</Action>
            <Action class="primary" run={then(() => askToCreatePet(listing))}>
              Create a pet…
            </Action>
          </div>
          <div class="pets">
            {[...missing, ...report.pets].map((pet) => (
              <PetCard key={pet.id} owner={listing} isMissing={missing.includes(pet)} {...{ pet, then }} />
            ))}
          </div>
          {report.pets.length + missing.length === 0 && <p class="card empty">No pets yet.</p>}
          <Inventory slots={report.inventory} give={then(() => askToGiveItem(listing))} />
        </div>
      )}
    </Answer>
  );
}

function Account({ report, listing, then }: Omit<Dossier, "missing"> & { then: Then }) {
  const { id: player, name, ban, tokenRoles, grantedRoles } = listing;
  const { online, world, position, health, attributes } = report;
  const place = position ? ` at ${[position.x, position.y, position.z].map(Math.round).join(", ")}` : "";
  return (
    <section class="card stack">
      <div class="row">
        <h2 class="grow large">
          <bdi>{name}</bdi> <span class={`badge ${online ? "good" : ""}`}>{online ? "online" : "offline"}</span>
        </h2>
        <a href={linkTo("audit", player)}>Audit log</a>
        <Action disabled={!online} run={then(() => askToKick(listing))}>
          Kick…
        </Action>
        <Action class="danger" disabled={Boolean(ban)} run={then(() => askToBan(listing))}>
          Ban…
        </Action>
      </div>
      {ban && (
        <div class="banner bad">
          <span>
            Banned {ban.until ? `until ${formatTime(ban.until)}` : "for ever"}. {ban.reason}
          </span>
          <Action run={then(() => act("unban", { player }))}>Lift the ban</Action>
        </div>
      )}
      <dl class="facts">
        <div>
          <dt>{online ? "In" : "Last in"}</dt>
          <dd>{world ? world + place : "No world yet"}</dd>
        </div>
        <div>
          <dt>Health</dt>
          <dd>
            {formatNumber(health)} of {formatNumber(attributes.maxHealth)}
          </dd>
        </div>
        <div>
          <dt>First seen</dt>
          <dd>{formatTime(listing.createdAt)}</dd>
        </div>
        <div>
          <dt>ID</dt>
          <dd>
            <code>{player}</code>
          </dd>
        </div>
      </dl>
      <div class="chips">
        <span class="chip">player</span>
        {tokenRoles.map((role) => (
          <span key={role} class="chip">
            {role} <span class="quiet">from their token</span>
          </span>
        ))}
        {grantedRoles.map((role) => (
          <span key={role} class="chip">
            {role}
            <Action class="plain small" label={`Revoke ${role}`} run={then(() => act("revokeRole", { player, role }))}>
              Revoke
            </Action>
          </span>
        ))}
        <Action class="small" run={then(() => askToGrantRole(listing))}>
          Grant a role…
        </Action>
      </div>
    </section>
  );
}

function Inventory({ slots, give }: { slots: SlotDetails[]; give(): Promise<void> }) {
  return (
    <section class="card">
      <div class="row">
        <h2 class="grow">Inventory</h2>
        <Action run={give}>Give an item…</Action>
      </div>
      <div class="chips">
        {slots.map(({ slot, itemId, quantity }) => {
          const item = catalog.value?.items.find(({ id }) => id === itemId);
          return (
            <span key={slot} class="chip" title={`Slot ${slot}: ${itemId}`}>
              <Swatch color={item?.color} /> {item?.name ?? itemId}{" "}
              {quantity > 1 && <span class="quiet">× {quantity}</span>}
            </span>
          );
        })}
        {slots.length === 0 && <p class="quiet">It is empty.</p>}
      </div>
    </section>
  );
}
