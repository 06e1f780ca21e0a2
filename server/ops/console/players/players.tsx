import { useSignal } from "@preact/signals";
import type { PetListing } from "../../../../shared/protocol/operation-results.ts";
import type { OperationPayload } from "../../../../shared/protocol/operations.ts";
import { ok } from "../../../../shared/protocol/results.ts";
import { operate } from "../api.ts";
import { Answer, Heading, useAnswer } from "../parts/controls.tsx";
import { linkTo } from "../route.ts";
import { Player } from "./player.tsx";

type Only = OperationPayload<"findPlayers">["only"];
const MOST_LISTED = 50;

export function Players({ subject }: { subject: string }) {
  const query = useSignal("");
  const only = useSignal<Only>(undefined);
  const found = useAnswer(
    () => operate("findPlayers", { query: query.value, only: only.value, limit: MOST_LISTED }),
    [query.value, only.value],
  );
  const wantsPets = query.value.trim() !== "" && !only.value;
  const foundPets = useAnswer(
    async () => (wantsPets ? operate("findPets", { query: query.value, limit: MOST_LISTED }) : ok("", { pets: [] })),
    [query.value, wantsPets],
  );
  return (
    <>
      <Heading title="Players and pets" lead="Everything here works whether or not the player is online." />
      <div class="split">
        <aside class="card picker">
          <input
            type="search"
            aria-label="Find a player"
            placeholder="Player, pet or id"
            maxLength={100}
            onInput={({ currentTarget }) => (query.value = currentTarget.value)}
          />
          <select
            aria-label="Show only"
            onChange={({ currentTarget }) => (only.value = (currentTarget.value || undefined) as Only)}
          >
            <option value="">Everyone</option>
            <option value="online">Online</option>
            <option value="banned">Banned</option>
            <option value="staff">With a role</option>
          </select>
          <Answer of={found}>
            {({ players }) => (
              <div class="choices">
                {players.map(({ id, name, online, world, ban }) => (
                  <a key={id} href={linkTo("players", id)} aria-current={subject === id || subject === name}>
                    <span class={`dot ${ban ? "bad" : online ? "good" : ""}`} />
                    <bdi class="grow">{name}</bdi>
                    <span class="quiet">{ban ? "banned" : online ? world : "offline"}</span>
                  </a>
                ))}
                {players.length === 0 && <p class="empty">No player matches.</p>}
                {players.length === MOST_LISTED && <p class="empty">Type more of a name to find the rest.</p>}
              </div>
            )}
          </Answer>
          <Answer of={foundPets}>{({ pets }) => pets.length > 0 && <FoundPets pets={pets} />}</Answer>
        </aside>
        {subject ? (
          <Player key={subject} player={subject} onChange={() => Promise.all([found.refresh(), foundPets.refresh()])} />
        ) : (
          <p class="card empty">Choose a player to see their pets.</p>
        )}
      </div>
    </>
  );
}

/** Each leads to the page of its owner, or of its last one. */
function FoundPets({ pets }: { pets: PetListing[] }) {
  return (
    <section class="choices" aria-label="Pets that match">
      <p class="help">Pets</p>
      {pets.map(({ id, name, ownerId, owner, removed }) => (
        <a key={id} href={linkTo("players", ownerId)} title={id}>
          <bdi class="grow">{name}</bdi>
          <span class="quiet">
            {removed && "deleted, was "}
            <bdi>{owner}</bdi>'s
          </span>
        </a>
      ))}
      {pets.length === MOST_LISTED && <p class="empty">Type more of a name to find the rest.</p>}
    </section>
  );
}
