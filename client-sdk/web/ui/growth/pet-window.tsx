// The window in which one pet is raised, with the rest of the party a press away.

import { useSignal } from "@preact/signals";
import type { PetDetails } from "../../../index.ts";
import { t } from "../../messages.ts";
import { PetPortrait } from "../finding/variants.tsx";
import { Action } from "../parts/action.tsx";
import { Grid, Tabs } from "../parts/grid.tsx";
import { tip } from "../parts/tooltip.tsx";
import { Window } from "../parts/window.tsx";
import { useSession } from "../session.ts";
import { Care } from "./care.tsx";
import { Evolutions } from "./evolution.tsx";
import { formsOf, PET_TABS, type PetTab, prospectsOf, treeOf } from "./prospects.ts";
import { Skills } from "./skills.tsx";

export function PetWindow(start: { pet: PetDetails; tab: PetTab | undefined }) {
  const session = useSession();
  const { me, game, ask } = session;
  const chosenId = useSignal(start.pet.id);
  const wanted = useSignal(start.tab ?? prospectsOf(session, start.pet)[0]);
  const pet = me.pets.value.get(chosenId.value) ?? start.pet;
  const species = session.species.value.get(pet.species);
  const tree = treeOf(session, species);
  const has = { care: true, skills: tree !== undefined, evolution: formsOf(session, species).length > 0 };
  const tab = wanted.value && has[wanted.value] ? wanted.value : "care";
  const waiting = prospectsOf(session, pet);
  const party = [...me.pets.value.values()].filter((each) => each.summoned || each === pet);
  const out = party.filter(({ summoned }) => summoned);

  return (
    <Window title={pet.name} size="large">
      <div class="pet-bar">
        <Tabs
          label={t("ui.grow.raise")}
          options={PET_TABS.filter((each) => has[each])}
          value={tab}
          nameOf={(each) => (
            <>
              {t(`ui.grow.tab.${each}`)} {waiting.includes(each) && <i class="beacon" />}
            </>
          )}
          onChange={(each) => (wanted.value = each)}
        />
        {party.length > 1 && (
          <Grid class="party" label={t("ui.party.label")}>
            {party.map((each) => (
              <button
                type="button"
                key={each.id}
                class={each.rarity}
                aria-label={each.name}
                aria-pressed={each === pet}
                onClick={() => (chosenId.value = each.id)}
                {...tip(() => each.name)}
              >
                <PetPortrait pet={each} grey={!each.summoned} />
                {prospectsOf(session, each).length > 0 && <i class="beacon" />}
              </button>
            ))}
          </Grid>
        )}
      </div>
      {tab === "care" && (
        <Care pet={pet} species={species}>
          {out.length > 1 && (
            <Action run={() => Promise.all(out.map(({ id }) => ask(game.dismiss({ pet: id }))))}>
              {t("ui.party.dismissAll")}
            </Action>
          )}
        </Care>
      )}
      {tab === "skills" && species && tree && <Skills key={`${pet.id} ${tree.id}`} {...{ pet, species, tree }} />}
      {tab === "evolution" && species && <Evolutions key={`${pet.id} ${species.id}`} {...{ pet, species }} />}
    </Window>
  );
}
