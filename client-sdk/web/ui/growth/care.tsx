// A pet's mood and bond, its food, its abilities and its card.

import type { ComponentChildren } from "preact";
import { BOND_TIERS, bondTier, MAX_BOND, MAX_HUNGER } from "../../../../shared/rules/bond.ts";
import type { CatalogSpecies, PetDetails } from "../../../index.ts";
import { t } from "../../messages.ts";
import { PetPortrait } from "../finding/variants.tsx";
import { ItemIcon } from "../items/item-icon.tsx";
import { Action } from "../parts/action.tsx";
import { Bar } from "../parts/bar.tsx";
import { Icon } from "../parts/icons.tsx";
import { CopyCard } from "../pets/copy-card.tsx";
import { useSession } from "../session.ts";
import { modifierText, progress } from "../wording.ts";
import { AbilityList } from "./ability-list.tsx";
import { isHungry } from "./prospects.ts";

interface CareProps {
  pet: PetDetails;
  /** Undefined if the server has lost it. */
  species: CatalogSpecies | undefined;
}

export function Care({ pet, species, children }: CareProps & { children: ComponentChildren }) {
  return (
    <div class="columns care">
      <div class="stack">
        <Bond {...{ pet, species }} />
        <Food {...{ pet, species }} />
      </div>
      <div class="stack">
        <CopyCard pet={pet} />
        {children}
        {species?.abilities && (
          <section class="card">
            <AbilityList {...{ pet, species }} />
          </section>
        )}
      </div>
    </div>
  );
}

export function MoodFace({ pet: { mood } }: { pet: PetDetails }) {
  return (
    <span class="mood" data-mood={mood} role="img" aria-label={t(`mood.${mood}`)}>
      <Icon name={mood} />
    </span>
  );
}

function Bond({ pet, species }: CareProps) {
  const tier = bondTier(pet.bond);
  const next = BOND_TIERS.find(({ from, bonus }) => from > pet.bond && bonus > tier.bonus);
  const times = (count: number) =>
    (species?.bondBonuses ?? []).map((each) => modifierText({ ...each, value: each.value * count })).join(", ");
  return (
    <section class={`card bond ${pet.rarity}`}>
      <PetPortrait pet={pet} />
      <div class="stack">
        <p class="row">
          <MoodFace pet={pet} />
          <strong>{t(`mood.${pet.mood}`)}</strong>
          <b class="end">
            <Icon name="maxHealth" /> {t(`bondTier.${tier.name}`)}
          </b>
        </p>
        <div class="tiers">
          <Bar
            kind="bond"
            label={t("ui.bond.label")}
            value={pet.bond}
            max={MAX_BOND}
            text={`${t("ui.bond.label")} ${progress(pet.bond, MAX_BOND)}`}
          />
          {BOND_TIERS.slice(1).map(({ from }) => (
            <i key={from} style={{ left: `${(100 * from) / MAX_BOND}%` }} />
          ))}
        </div>
        {tier.bonus > 0 && <p class="good">{times(tier.bonus)}</p>}
        {next && times(1) && (
          <p class="faint">
            {t("ui.bond.next", { tier: t(`bondTier.${next.name}`), bond: next.from, bonuses: times(next.bonus) })}
          </p>
        )}
        <p class="faint">{t("ui.bond.about")}</p>
      </div>
    </section>
  );
}

/** What the player carries, and the favourites even if they have none, so that they know what to look for. */
function Food({ pet, species }: CareProps) {
  const { game, ask, catalog, carried } = useSession();
  const isFavourite = (id: string) => species?.favouriteFoods.includes(id) ?? false;
  const foods = catalog.value.items
    .filter(({ id, petFood }) => petFood && (isFavourite(id) || carried(id) > 0))
    .sort((a, b) => Number(isFavourite(b.id)) - Number(isFavourite(a.id)));
  const hasFood = foods.some(({ id }) => carried(id) > 0);
  const label = t("ui.food.hunger");
  return (
    <section class="card">
      <div class="row">
        <h3>{label}</h3>
        <Bar kind="food" label={label} value={pet.hunger} max={MAX_HUNGER} />
      </div>
      <div class="foods">
        {foods.map(({ id, name, petFood }) => {
          const bond = (petFood?.bond ?? 0) * (isFavourite(id) ? catalog.value.bond.favouriteMultiplier : 1);
          return (
            <Action
              key={id}
              aria-label={t("ui.food.give", { item: name })}
              unavailable={!isHungry(pet) || carried(id) === 0}
              run={() => ask(game.feed({ pet: pet.id, item: id }))}
            >
              <ItemIcon itemId={id} />
              <span>
                {t("ui.item.stack", { name, count: carried(id) })}
                <small class={isFavourite(id) ? "favourite" : "faint"}>
                  {t(isFavourite(id) ? "ui.food.favourite" : "ui.food.gain", { bond })}
                </small>
              </span>
            </Action>
          );
        })}
      </div>
      {!isHungry(pet) && <p class="faint">{t("ui.food.notHungry", { hunger: catalog.value.bond.hungryAt })}</p>}
      {!hasFood && <p class="faint">{t("ui.food.none")}</p>}
    </section>
  );
}
