// Choosing a mate, and seeing what the young can be before anything is spent.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Answer, BreedingPreview, PetDetails, PossibleYoung } from "../../../index.ts";
import { language, t, textOf } from "../../messages.ts";
import { Action } from "../parts/action.tsx";
import { Select } from "../parts/grid.tsx";
import { Portrait } from "../parts/portrait.tsx";
import { useClose, Window } from "../parts/window.tsx";
import { useSession } from "../session.ts";
import { amountOf, countdown, progress } from "../wording.ts";

export function Breeding({ pet }: { pet: PetDetails }) {
  const { me, species, catalog } = useSession();
  const chosen = useSignal("");
  const groupOf = (id: string) => species.value.get(id)?.breeding?.group;
  const isKin = (id: string) => groupOf(id) === groupOf(pet.species);
  const mates = [...me.pets.value.values()]
    .filter((each) => each.id !== pet.id && isKin(each.species) && each.breeding?.timesLeft)
    .sort((a, b) => b.level - a.level);
  const mate = mates.find(({ id }) => id === chosen.value) ?? mates[0];
  const kin = catalog.value.species.flatMap(({ id, name }) => (isKin(id) ? name : []));
  const nameOf = (id: string) => {
    const { name, level = 1 } = me.pets.value.get(id) ?? {};
    return `${name} · ${t("ui.pet.level", { level })}`;
  };
  return (
    <Window title={t("ui.breed.title", { name: pet.name })} size="small">
      <Fertility pet={pet} />
      {mate ? (
        <>
          <Select
            label={t("ui.breed.mate")}
            options={mates.map(({ id }) => id)}
            value={mate.id}
            nameOf={nameOf}
            onChange={(id) => (chosen.value = id)}
          />
          <Pairing key={mate.id} pet={pet} mate={mate} />
        </>
      ) : (
        <p class="empty">{t("ui.breed.noMate", { mates: kin.join(", ") })}</p>
      )}
    </Window>
  );
}

function Pairing({ pet, mate }: { pet: PetDetails; mate: PetDetails }) {
  const { game, ask, me, now, carried, itemName } = useSession();
  const close = useClose();
  const loaded = useSignal<Answer<"previewBreeding"> | undefined>(undefined);
  const pair = { pet: pet.id, mate: mate.id };
  // All that the answer depends on. XP is left out, since a pet that is out earns it all the time.
  const basis = JSON.stringify([
    [pet, mate].map(({ level, stats, breeding }) => [level, stats, (breeding?.readyAt ?? 0) > now.value]),
    Object.keys(loaded.value?.ok ? loaded.value.data.cost : {}).map(carried),
    me.inventory.value.length,
    language.value,
  ]);
  useEffect(() => {
    let isLatest = true;
    void game.previewBreeding(pair).then((answer) => {
      if (isLatest) loaded.value = answer;
    });
    return () => {
      isLatest = false;
    };
  }, [basis]);

  const answer = loaded.value;
  if (!answer?.ok) return <p class="empty">{answer ? textOf(answer) : t("ui.loading")}</p>;
  const { young, cost, obstacle }: BreedingPreview = answer.data;
  const items = Object.entries(cost).map(([id, quantity]) => `${itemName(id)} ${progress(carried(id), quantity)}`);
  return (
    <>
      {young.map((each, index) => (
        <Young key={index} young={each} />
      ))}
      {items.length > 0 && <p>{t("listing.breedingCost", { items: items.join(", ") })}</p>}
      {obstacle && <p class="bad">{obstacle.text}</p>}
      <div class="row ends">
        <button type="button" onClick={close}>
          {t("ui.cancel")}
        </button>
        <Action
          class="primary"
          unavailable={obstacle !== undefined}
          run={async () => (await ask(game.breed(pair))).ok && close()}
        >
          {t("ui.pet.breed")}
        </Action>
      </div>
    </>
  );
}

function Young({ young: { species: id, chance, freshChance, stats } }: { young: PossibleYoung }) {
  const species = useSession().species.value.get(id);
  return (
    <section class={`card young ${species?.rarity}`} aria-label={species?.name}>
      <div class="row">
        <Portrait look={species?.look} />
        <h3 class="rare-text">{species?.name ?? id}</h3>
        <b class="end">{t("ui.breed.chance", { chance })}</b>
      </div>
      <ul class="inheritance">
        {stats.map(({ level, from }, slot) => (
          <li key={slot}>
            <span class="faint">{t("ui.pet.level", { level })}</span>
            {from.map((stat) => (
              <span key={stat.petId}>
                {stat.name} <b>{amountOf(stat)}</b>
              </span>
            ))}
            {from.length === 0 && <span class="faint">{t("listing.freshRoll")}</span>}
          </li>
        ))}
      </ul>
      {stats.length > 0 && <p class="faint">{t("ui.breed.about", { chance: freshChance })}</p>}
    </section>
  );
}

export function Fertility({ pet: { breeding } }: { pet: PetDetails }) {
  const { now } = useSession();
  if (!breeding) return null;
  const rest = breeding.timesLeft > 0 && breeding.readyAt ? breeding.readyAt - now.value : 0;
  return (
    <p class="faint">
      {t("ui.breed.timesLeft", { count: breeding.timesLeft })}
      {rest > 0 && ` · ${t("ui.breed.resting", { time: countdown(rest) })}`}
    </p>
  );
}
