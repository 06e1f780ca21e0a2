// The companions, by section, and the fragments that unlock them.
import { useSignal } from "@preact/signals";
import { lookOfPet } from "../../../../shared/protocol/finding.ts";
import { searchCollection } from "../../../../shared/rules/collection.ts";
import type { CatalogSpecies, PetDetails } from "../../../index.ts";
import { language, t } from "../../messages.ts";
import { Grid, Tabs } from "../parts/grid.tsx";
import { Icon } from "../parts/icons.tsx";
import { Portrait, Preview } from "../parts/portrait.tsx";
import { Search } from "../parts/search.tsx";
import { tip } from "../parts/tooltip.tsx";
import { Window } from "../parts/window.tsx";
import { useSession } from "../session.ts";
import { progress } from "../wording.ts";
import { Summon } from "./copy-card.tsx";
import { Bonuses, Fragments, HowToGet } from "./species.tsx";

/** The section of companions whose files name none. No world can have this id. */
const OTHER = " other";

export function Collection() {
  const { catalog, me, game, ask } = useSession();
  const all = catalog.value.species
    .filter(({ kind }) => kind === "companion")
    .map((each) => ({ ...each, section: each.section ?? OTHER }));
  const sizeOf = (section: string) => (section === OTHER ? 0 : all.filter((each) => each.section === section).length);
  const sections = [...new Set(all.map(({ section }) => section))].sort((a, b) => sizeOf(b) - sizeOf(a));
  const section = useSignal(sections[0]);
  const query = useSignal("");
  const chosenId = useSignal<string | undefined>(undefined);

  const pets = new Map([...me.pets.value.values()].map((pet) => [pet.species, pet]));
  const named = all.map((each) => ({ ...each, petName: pets.get(each.id)?.name }));
  const listed = searchCollection(named, { query: query.value, section: section.value }).sort((a, b) =>
    a.name.localeCompare(b.name, language.value),
  );
  const chosen = listed.find(({ id }) => id === chosenId.value) ?? listed[0];
  const unlocked = all.filter(({ id }) => pets.has(id)).length;

  function choose({ id }: CatalogSpecies) {
    chosenId.value = id;
    const pet = pets.get(id);
    if (pet && !pet.summoned) void ask(game.summon({ pet: pet.id }));
  }

  return (
    <Window title={t("ui.window.collection")} size="large">
      <div class="toolbar">
        <Tabs
          label={t("ui.collection.sections")}
          options={sections}
          value={query.value.trim() ? undefined : section.value}
          nameOf={(id) =>
            id === OTHER
              ? t("ui.collection.other")
              : (catalog.value.worlds.find((world) => world.id === id)?.name ?? id)
          }
          onChange={(id) => {
            section.value = id;
            query.value = "";
          }}
        />
        <span class="badge end">{t("ui.collection.count", { unlocked, total: all.length })}</span>
        <Search query={query} label={t("ui.collection.search")} />
      </div>
      <div class="collection">
        {/* A new key makes a new list, which starts at the top. */}
        <Grid key={`${section.value} ${query.value}`} class="tiles" label={t("ui.kinds.companion")}>
          {listed.map((each) => (
            <Tile key={each.id} species={each} pet={pets.get(each.id)} isChosen={each === chosen} choose={choose} />
          ))}
        </Grid>
        {chosen ? <Detail species={chosen} pet={pets.get(chosen.id)} /> : <p class="empty">{t("ui.nothingFound")}</p>}
      </div>
    </Window>
  );
}

interface CompanionProps {
  species: CatalogSpecies;
  pet: PetDetails | undefined;
}

function Tile(props: CompanionProps & { isChosen: boolean; choose(species: CatalogSpecies): void }) {
  const { species, pet, isChosen, choose } = props;
  const { carried } = useSession();
  const { fragment } = species;
  const have = fragment ? carried(fragment.itemId) : 0;
  const locked = fragment ? progress(have, fragment.required) : t("ui.collection.locked");
  const isReady = !pet && fragment && have >= fragment.required;
  const tooltip = () => (
    <div class={`summary ${species.rarity}`}>
      <strong class="rare-text">{species.name}</strong>
      <p class="faint">{t(pet ? "ui.collection.unlocked" : "ui.collection.locked")}</p>
      {species.description && <p>{species.description}</p>}
      <Bonuses species={species} />
    </div>
  );
  return (
    <button
      type="button"
      class={`tile ${species.rarity}`}
      aria-pressed={isChosen}
      onClick={() => choose(species)}
      {...tip(tooltip)}
    >
      <Portrait look={lookOfPet(species, pet?.variant)} grey={!pet} />
      <span class="tile-name">{species.name}</span>
      <small class={pet ? "good" : isReady ? "ready" : "faint"}>
        {pet ? t(pet.summoned ? "ui.pet.out" : "ui.collection.unlocked") : locked}
      </small>
      {!pet && <Icon name="lock" />}
    </button>
  );
}

function Detail({ species, pet }: CompanionProps) {
  return (
    <section class={`card companion ${species.rarity}`} aria-label={species.name}>
      {pet ? (
        <Preview look={lookOfPet(species, pet.variant)} name={species.name} />
      ) : (
        <Portrait look={species.look} grey />
      )}
      <h2 class="rare-text">{species.name}</h2>
      {species.description && <p class="about">{species.description}</p>}
      <Bonuses species={species} />
      {pet ? <Summon pet={pet} /> : <Fragments species={species} />}
      {!pet && <HowToGet species={species} />}
    </section>
  );
}
