// What the compendium says of how a species grows.
import type { CatalogSpecies } from "../../../index.ts";
import { t } from "../../messages.ts";
import { type Session, useSession } from "../session.ts";
import { AbilityList } from "./ability-list.tsx";
import { Form } from "./evolution.tsx";
import { formsOf, treeOf } from "./prospects.ts";

interface GrowthProps {
  species: CatalogSpecies;
  /** Turns to another species' entry. */
  show(id: string): void;
}

export function SpeciesGrowth({ species, show }: GrowthProps) {
  const session = useSession();
  const tree = treeOf(session, species);
  const foods = species.favouriteFoods.map(session.itemName).join(", ");
  const first = firstForm(session, species);
  return (
    <>
      {formsOf(session, first).length > 0 && (
        <section class="card">
          <h3>{t("ui.grow.tab.evolution")}</h3>
          <ul class="line">
            <Stage species={first} current={species} show={show} />
          </ul>
        </section>
      )}
      {(species.abilities || tree || foods) && (
        <section class="card">
          <AbilityList species={species} />
          {tree && <p class="faint">{t("ui.skills.tree", { tree: tree.name })}</p>}
          {foods && <p class="faint">{t("listing.favourites", { foods })}</p>}
        </section>
      )}
    </>
  );
}

/** Content has no cycle of evolutions, so this ends. */
function firstForm(session: Session, species: CatalogSpecies): CatalogSpecies {
  const earlier = session.catalog.value.species.find(({ evolutions }) =>
    evolutions.some(({ into }) => into === species.id),
  );
  return earlier ? firstForm(session, earlier) : species;
}

function Stage({ species, current, needs, show }: GrowthProps & { current: CatalogSpecies; needs?: string }) {
  const session = useSession();
  function turn() {
    show(species.id);
    // The entry is built anew, and the keyboard's place would be lost with the old one.
    setTimeout(() => document.querySelector<HTMLElement>('.line [aria-current="true"]')?.focus());
  }
  return (
    <li>
      <button type="button" aria-current={species === current} onClick={turn}>
        <Form species={species} />
        <small class="faint">{needs}</small>
      </button>
      <ul>
        {formsOf(session, species).map(({ form, level, bond, items }) => {
          const needs = [
            t("ui.pet.level", { level }),
            ...(bond > 0 ? [t("ui.vitals.value", { label: t("ui.bond.label"), value: bond })] : []),
            ...Object.entries(items).map(([id, count]) => t("ui.item.stack", { name: session.itemName(id), count })),
          ];
          return <Stage key={form.id} species={form} needs={needs.join(" · ")} {...{ current, show }} />;
        })}
      </ul>
    </li>
  );
}
