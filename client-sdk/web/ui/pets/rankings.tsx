// The top pets of the server, of all species or of one.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { lookOfPet } from "../../../../shared/protocol/finding.ts";
import { RANKINGS, type RankedPet, type RankingName } from "../../../../shared/protocol/rankings.ts";
import type { Answer } from "../../../index.ts";
import { language, t, textOf } from "../../messages.ts";
import { Select, Tabs } from "../parts/grid.tsx";
import { Portrait } from "../parts/portrait.tsx";
import { Window } from "../parts/window.tsx";
import { useSession } from "../session.ts";
import "../styles/rankings.css";

const SHOWN_PETS = 25;
const ALL = "";

export function Rankings() {
  const { game, catalog, species } = useSession();
  const by = useSignal<RankingName>("level");
  const chosen = useSignal(ALL);
  const loaded = useSignal<Answer<"rankings"> | undefined>(undefined);
  useEffect(() => {
    let isLatest = true;
    loaded.value = undefined;
    void game.rankings({ by: by.value, species: chosen.value || undefined, limit: SHOWN_PETS }).then((answer) => {
      if (isLatest) loaded.value = answer;
    });
    return () => {
      isLatest = false;
    };
  }, [by.value, chosen.value]);

  const answer = loaded.value;
  const sorted = catalog.value.species.toSorted((a, b) => a.name.localeCompare(b.name, language.value));
  return (
    <Window title={t("ui.window.rankings")} size="small">
      <Tabs
        label={t("ui.window.rankings")}
        options={RANKINGS}
        value={by.value}
        nameOf={(each) => t(`ranking.${each}`)}
        onChange={(each) => (by.value = each)}
      />
      <Select
        label={t("ui.compendium.species")}
        options={[ALL, ...sorted.map(({ id }) => id)]}
        value={chosen.value}
        nameOf={(id) => species.value.get(id)?.name ?? t("ui.compendium.all")}
        onChange={(id) => (chosen.value = id)}
      />
      {answer?.ok && answer.data.pets.length > 0 ? (
        <ol class="ranking">
          {answer.data.pets.map((pet) => (
            <Place key={pet.petId} pet={pet} />
          ))}
        </ol>
      ) : (
        <p class="empty">{answer ? (answer.ok ? t("listing.noneRanked") : textOf(answer)) : t("ui.loading")}</p>
      )}
    </Window>
  );
}

function Place({ pet }: { pet: RankedPet }) {
  const { me, species } = useSession();
  const known = species.value.get(pet.species);
  return (
    <li class={`row ${known?.rarity}`} aria-current={me.pets.value.has(pet.petId)}>
      <b class="place">{pet.rank}</b>
      <Portrait look={known && lookOfPet(known, pet.variant)} />
      <span>
        <b class="rare-text">{pet.name}</b> <span class="faint">{pet.owner}</span>
      </span>
      <b class="end">{pet.value.toLocaleString(language.value)}</b>
    </li>
  );
}
