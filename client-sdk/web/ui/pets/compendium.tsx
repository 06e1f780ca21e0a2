// Every species, and the player's copies of the one that is chosen.

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { lookOfPet } from "../../../../shared/protocol/finding.ts";
import { matchesSearch } from "../../../../shared/rules/collection.ts";
import { PET_KINDS, type PetKind, RARITIES } from "../../../../shared/rules/kinds.ts";
import type { CatalogSpecies, PetDetails } from "../../../index.ts";
import { language, t } from "../../messages.ts";
import { Variants } from "../finding/variants.tsx";
import { SpeciesGrowth } from "../growth/species-growth.tsx";
import { HudPlacement } from "../hud/hud-settings.tsx";
import { Choice, Grid, Select, Tabs } from "../parts/grid.tsx";
import { Icon } from "../parts/icons.tsx";
import { Portrait, Preview } from "../parts/portrait.tsx";
import { Search } from "../parts/search.tsx";
import { Window } from "../parts/window.tsx";
import { useSession } from "../session.ts";
import { progress } from "../wording.ts";
import { CopyCard } from "./copy-card.tsx";
import { Fragments, HowToGet, SpeciesFacts } from "./species.tsx";

const SHOWN = ["all", "owned", "missing"] as const;
const COPIES_PER_PAGE = 20;

export function Compendium(start: { kind?: PetKind }) {
  const { catalog, me, open } = useSession();
  const kinds = PET_KINDS.filter((each) => catalog.value.modules[each]);
  const kind = useSignal(kinds.find((each) => each === start.kind) ?? kinds[0]);
  const shown = useSignal<(typeof SHOWN)[number]>("all");
  const query = useSignal("");
  const chosenId = useSignal<string | undefined>(undefined);

  const pets = [...me.pets.value.values()];
  const bySpecies = new Map<string, PetDetails[]>();
  for (const pet of pets) bySpecies.get(pet.species)?.push(pet) ?? bySpecies.set(pet.species, [pet]);
  const copiesOf = ({ id }: CatalogSpecies) => bySpecies.get(id) ?? [];
  const isOwned = (species: CatalogSpecies) => copiesOf(species).length > 0;
  const ofKind = (wanted?: PetKind) => catalog.value.species.filter((each) => each.kind === wanted);
  const listed = ofKind(kind.value)
    .filter((each) => [each, ...copiesOf(each)].some(({ name }) => matchesSearch(name, query.value)))
    .filter((each) => shown.value === "all" || isOwned(each) === (shown.value === "owned"))
    .sort(
      (a, b) =>
        Number(isOwned(b)) - Number(isOwned(a)) ||
        RARITIES.indexOf(a.rarity) - RARITIES.indexOf(b.rarity) ||
        a.name.localeCompare(b.name, language.value),
    );
  const isNamed = ({ name }: PetDetails) => Number(matchesSearch(name, query.value));
  const namedFirst = (a: PetDetails, b: PetDetails) => isNamed(b) - isNamed(a);
  const chosen =
    listed.find(({ id }) => id === chosenId.value) ??
    listed.find((each) => copiesOf(each).some(({ summoned }) => summoned)) ??
    listed[0];
  // So that dismissing or deleting a pet does not put another one's buttons under the pointer.
  useLayoutEffect(() => {
    chosenId.value = chosen?.id;
  }, [chosen?.id]);

  function show(id: string) {
    query.value = "";
    shown.value = "all";
    chosenId.value = id;
  }

  const tools = (
    <>
      <HudPlacement />
      <button type="button" class="icon-button" aria-label={t("ui.window.hud")} onClick={() => open({ name: "hud" })}>
        <Icon name="hud" />
      </button>
    </>
  );
  return (
    <Window title={t("ui.window.compendium")} size="large" tools={tools}>
      <div class="toolbar">
        <Tabs
          label={t("ui.compendium.kinds")}
          options={kinds}
          value={kind.value}
          nameOf={(each) => (
            <>
              {t(`ui.kinds.${each}`)}{" "}
              <small>{progress(ofKind(each).filter(isOwned).length, ofKind(each).length)}</small>
            </>
          )}
          onChange={(each) => (kind.value = each)}
        />
        <Search query={query} />
      </div>
      <div class="compendium">
        <div class="species-list">
          <Choice
            label={t("ui.compendium.show")}
            options={SHOWN}
            value={shown.value}
            nameOf={(each) => t(`ui.compendium.${each}`)}
            onChange={(each) => (shown.value = each)}
          />
          <Grid key={kind.value} class="tiles" label={t("ui.compendium.species")}>
            {listed.map((each) => (
              <Tile
                key={each.id}
                species={each}
                copies={copiesOf(each)}
                isChosen={each === chosen}
                choose={() => (chosenId.value = each.id)}
              />
            ))}
          </Grid>
        </div>
        {chosen ? (
          <Entry key={chosen.id} species={chosen} copies={copiesOf(chosen).sort(namedFirst)} show={show} />
        ) : (
          <p class="empty">{t("ui.nothingFound")}</p>
        )}
      </div>
    </Window>
  );
}

interface EntryProps {
  species: CatalogSpecies;
  copies: PetDetails[];
}

/** A species is shown as the variant that the player has, if any. */
function bestLook(species: CatalogSpecies, copies: PetDetails[]) {
  return lookOfPet(species, copies.find(({ variant }) => variant)?.variant);
}

function Tile({ species, copies, isChosen, choose }: EntryProps & { isChosen: boolean; choose(): void }) {
  return (
    <button
      type="button"
      class={`tile ${species.rarity}`}
      aria-pressed={isChosen}
      aria-label={t("ui.compendium.tile", { name: species.name, count: copies.length })}
      onClick={choose}
    >
      <Portrait look={bestLook(species, copies)} grey={copies.length === 0} />
      <span class="tile-name">{species.name}</span>
      {copies.length > 0 && (
        <span class={copies.some(({ summoned }) => summoned) ? "corner out" : "corner"}>{copies.length}</span>
      )}
    </button>
  );
}

function Entry({ species, copies, show }: EntryProps & { show(id: string): void }) {
  const turnedTo = useSignal(1);
  const pages = Math.max(1, Math.ceil(copies.length / COPIES_PER_PAGE));
  const page = Math.min(turnedTo.value, pages);
  return (
    <>
      <section class={`species ${species.rarity}`} aria-label={species.name}>
        <Preview look={bestLook(species, copies)} name={species.name} />
        <SpeciesFacts species={species} />
      </section>
      <section class="copies" aria-label={t("ui.compendium.copies", { count: copies.length })}>
        {pages > 1 && (
          <Select
            label={t("ui.compendium.copies", { count: copies.length })}
            options={Array.from({ length: pages }, (_, index) => String(index + 1))}
            value={String(page)}
            nameOf={(each) => progress(Number(each), pages)}
            onChange={(each) => (turnedTo.value = Number(each))}
          />
        )}
        {copies.length > 0 ? (
          copies
            .slice((page - 1) * COPIES_PER_PAGE, page * COPIES_PER_PAGE)
            .map((pet) => <CopyCard key={pet.id} pet={pet} />)
        ) : (
          <div class="card">
            <p class="missing">
              <Icon name="lock" /> {t("ui.compendium.notOwned")}
            </p>
            <Fragments species={species} />
          </div>
        )}
        <div class="card">
          <HowToGet species={species} />
          <Variants species={species} />
        </div>
        <SpeciesGrowth species={species} show={show} />
      </section>
    </>
  );
}
