import { itemIdsOf } from "../../../../shared/protocol/catalog.ts";
import { copyId } from "../../../../shared/protocol/copies.ts";
import type { PetDetails } from "../../../../shared/protocol/details.ts";
import type { PetListing, PlayerListing } from "../../../../shared/protocol/operation-results.ts";
import { ok, type Result, refuse } from "../../../../shared/protocol/results.ts";
import type { PlayerReport } from "../../../../shared/protocol/status.ts";
import { catalog, operate } from "../api.ts";
import { formatNumber, formatTime } from "../format.ts";
import { roomsOnly } from "../overview/status.ts";
import { Action, Answer, useAnswer } from "../parts/controls.tsx";
import { act } from "../parts/notices.tsx";
import { Swatch } from "../parts/portrait.tsx";
import { linkTo } from "../route.ts";
import { MOST_PAST_PETS, PastPets } from "./past-pets.tsx";
import { PetCard } from "./pet-card.tsx";
import { askToCreatePet } from "./pet-dialogs.tsx";
import { askToBan, askToGiveItem, askToGrantRole, askToKick } from "./player-dialogs.tsx";

interface Dossier {
  report: PlayerReport;
  listing: PlayerListing;
  /** The pets whose item they do not carry. */
  missing: PetDetails[];
  past: PetListing[];
}

/** Wraps a change, so that the page shows its outcome. */
export type Then = (change: () => Promise<void>) => () => Promise<void>;

async function readDossier(player: string): Promise<Result<Dossier>> {
  // Asked before and after the report, so that a pet which arrives or leaves in between is on the page.
  const before = await operate("restorePet", { player });
  if (!before.ok) return before;
  const report = await operate("viewPlayer", { player });
  if (!report.ok) return report;
  const { id, pets } = report.data;
  const [found, after, past] = await Promise.all([
    operate("findPlayers", { query: id }),
    operate("restorePet", { player: id }),
    operate("findPets", { formerOwner: id, limit: MOST_PAST_PETS }),
  ]);
  if (!found.ok) return found;
  if (!after.ok) return after;
  if (!past.ok) return past;
  const listing = found.data.players.find((each) => each.id === id);
  if (!listing) return refuse("unknown_player", `There is no player "${player}".`);
  const away = [before, after].flatMap(({ data }) => ("pets" in data ? data.pets : []));
  const missing = new Map(away.map((pet) => [pet.id, pet]));
  for (const pet of [...pets, ...past.data.pets]) missing.delete(pet.id);
  return ok("", { report: report.data, listing, missing: [...missing.values()], past: past.data.pets });
}

export function Player({ player, onChange }: { player: string; onChange(): Promise<unknown> }) {
  const dossier = useAnswer(() => readDossier(player), []);
  const then: Then = (change) => async () => {
    await change();
    await Promise.all([dossier.refresh(), onChange()]);
  };
  return (
    <Answer of={dossier}>
      {({ report, listing, missing, past }) => (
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
              <PetCard
                key={pet.id}
                owner={listing}
                isMissing={missing.includes(pet)}
                hasItem={report.inventory.some(({ petId }) => petId === pet.id)}
                {...{ pet, then }}
              />
            ))}
          </div>
          {report.pets.length + missing.length === 0 && (
            <p class="card empty">{past.length > 0 ? "No pets." : "No pets yet."}</p>
          )}
          {past.length > 0 && <PastPets pets={past} />}
          <Inventory report={report} give={then(() => askToGiveItem(listing))} />
        </div>
      )}
    </Answer>
  );
}

function Account({ report, listing, then }: Pick<Dossier, "report" | "listing"> & { then: Then }) {
  const { id: player, name, ban, tokenRoles, grantedRoles } = listing;
  const { online, world, copy = 1, instance, position, health, attributes } = report;
  const place =
    position && !roomsOnly.value ? ` at ${[position.x, position.y, position.z].map(Math.round).join(", ")}` : "";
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
          <dd>
            {world ? (instance ?? copyId(world, copy)) + place : roomsOnly.value ? "No room yet" : "No world yet"}
          </dd>
        </div>
        {!roomsOnly.value && (
          <div>
            <dt>Health</dt>
            <dd>
              {formatNumber(health)} of {formatNumber(attributes.maxHealth)}
            </dd>
          </div>
        )}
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

function Inventory({ report, give }: { report: PlayerReport; give(): Promise<void> }) {
  const { inventory: slots, voidSlots, pets } = report;
  return (
    <section class="card">
      <div class="row">
        <h2 class="grow">Inventory</h2>
        <Action run={give}>Give an item…</Action>
      </div>
      <div class="chips">
        {slots.map(({ slot, itemId, quantity, petId }) => {
          const item = catalog.value?.items.find(({ id }) => id === itemId);
          const [name, isVoid] = [item?.name ?? itemId, voidSlots.includes(slot)];
          const isBlank = !petId && catalog.value?.species.some((species) => itemIdsOf(species).includes(itemId));
          return (
            <span key={slot} class={isVoid ? "chip void" : "chip"} title={`Slot ${slot}: ${itemId} ${petId ?? ""}`}>
              <Swatch color={item?.color} /> {isVoid ? <s>{name}</s> : name}{" "}
              {isVoid && <span class="badge bad">void</span>}
              {!isVoid && petId && <bdi class="quiet">{pets.find(({ id }) => id === petId)?.name}</bdi>}
              {isBlank && <span class="quiet">blank</span>}
              {quantity > 1 && <span class="quiet">× {quantity}</span>}
            </span>
          );
        })}
        {slots.length === 0 && <p class="quiet">It is empty.</p>}
      </div>
    </section>
  );
}
