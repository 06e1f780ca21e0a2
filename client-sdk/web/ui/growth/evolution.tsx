// What a pet can become: what would change, what it takes, and the question before it is done.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { lookOfPet } from "../../../../shared/protocol/finding.ts";
import { valueAtLevel } from "../../../../shared/rules/powers.ts";
import type { CatalogSpecies, Evolution, PetDetails } from "../../../index.ts";
import { language, t } from "../../messages.ts";
import { ItemIcon } from "../items/item-icon.tsx";
import { Action } from "../parts/action.tsx";
import { Choice } from "../parts/grid.tsx";
import { Icon } from "../parts/icons.tsx";
import { Portrait, Preview } from "../parts/portrait.tsx";
import { useClose, Window } from "../parts/window.tsx";
import { type Session, useSession } from "../session.ts";
import { amountOf, atFirstLevel, progress } from "../wording.ts";
import { AbilityFacts, AbilityIcon } from "./ability-list.tsx";
import { canEvolve, formsOf, treeOf } from "./prospects.ts";

export function Evolutions({ pet, species }: { pet: PetDetails; species: CatalogSpecies }) {
  const session = useSession();
  const forms = formsOf(session, species);
  const chosenId = useSignal(forms.find((each) => canEvolve(session, pet, each))?.into);
  const chosen = forms.find(({ into }) => into === chosenId.value) ?? forms[0];
  if (!chosen) return null;
  const { form, into } = chosen;
  const isReady = canEvolve(session, pet, chosen);
  return (
    <div class={`evolution ${form.rarity}`}>
      {forms.length > 1 && (
        <Choice
          label={t("ui.evolve.branches")}
          options={forms.map((each) => each.into)}
          value={into}
          nameOf={(id) => <Form species={session.species.value.get(id)} variant={pet.variant} />}
          onChange={(id) => (chosenId.value = id)}
        />
      )}
      <div class="stack becoming">
        <Preview look={lookOfPet(form, pet.variant)} name={form.name} />
        <p class="row lineage">
          <Form species={species} variant={pet.variant} />
          <Icon name="next" />
          <Form species={form} variant={pet.variant} />
        </p>
        <p class="faint">{form.description}</p>
      </div>
      <div class="stack">
        <section class="card">
          <h3>{t("ui.evolve.needs")}</h3>
          <Needs pet={pet} evolution={chosen} />
          <button
            type="button"
            class="primary"
            aria-disabled={!isReady}
            onClick={() => isReady && session.push({ name: "evolve", petId: pet.id, into })}
          >
            {t("ui.evolve.into", { species: form.name })}
          </button>
        </section>
        <section class="card">
          <h3>{t("ui.evolve.changes")}</h3>
          <Changes pet={pet} from={species} into={form} />
          <p class="faint">{t("ui.evolve.keeps")}</p>
        </section>
      </div>
    </div>
  );
}

export function Form({ species, variant }: { species: CatalogSpecies | undefined; variant?: string | undefined }) {
  return (
    <span class={`form ${species?.rarity}`}>
      <Portrait look={species && lookOfPet(species, variant)} />
      <b class="rare-text">{species?.name}</b>
    </span>
  );
}

function Needs({ pet, evolution: { level, bond, items } }: { pet: PetDetails; evolution: Evolution }) {
  const { carried, itemName } = useSession();
  const need = (icon: ComponentChildren, name: string, have: number, of: number) => (
    <li key={name} data-met={have >= of} style={{ "--share": Math.min(1, have / of) }}>
      {icon}
      <span class="stat-name">{name}</span>
      {have < of && <small>{t("ui.evolve.missing", { count: of - have })}</small>}
      <b>{progress(have, of)}</b>
      <Icon name={have >= of ? "check" : "lock"} />
    </li>
  );
  return (
    <ul class="requirements">
      {level > 1 && need(<Icon name="collection" />, t("ui.evolve.level"), pet.level, level)}
      {bond > 0 && need(<Icon name="maxHealth" />, t("ui.bond.label"), pet.bond, bond)}
      {Object.entries(items).map(([id, count]) => need(<ItemIcon itemId={id} />, itemName(id), carried(id), count))}
    </ul>
  );
}

/** What a pet of that level has as one of the species, by the name of each thing. */
function traitsOf(session: Session, species: CatalogSpecies, level: number): Map<string, string> {
  const { rarity, maxLevel, statUnlockLevels, rideSpeed, powers, fighting, speed, pickupRadius } = species;
  const reached = Math.min(level, maxLevel);
  const figure = (value?: number) => value?.toLocaleString(language.value, { maximumFractionDigits: 1 }) ?? "";
  return new Map([
    [t("ui.evolve.rarity"), t(`rarity.${rarity}`)],
    [t("ui.pet.maxed"), String(maxLevel)],
    [t("ui.pet.stats"), String(statUnlockLevels.length)],
    [t("ui.evolve.blow"), figure(fighting && valueAtLevel(fighting.damage, reached))],
    [t("ui.evolve.health"), figure(fighting && valueAtLevel(fighting.health, reached))],
    [t("ui.evolve.pace"), rideSpeed ? t("ui.species.rideSpeed", { speed: rideSpeed }) : figure(speed)],
    [t("ui.evolve.reach"), figure(pickupRadius)],
    [t("ui.grow.tab.skills"), treeOf(session, species)?.name ?? ""],
    ...powers.map((power): [string, string] => {
      const first = atFirstLevel(power);
      return [first.name, amountOf({ ...first, value: valueAtLevel(power, reached) })];
    }),
  ]);
}

function Changes({ pet, from, into }: { pet: PetDetails; from: CatalogSpecies; into: CatalogSpecies }) {
  const session = useSession();
  const [before, after] = [traitsOf(session, from, pet.level), traitsOf(session, into, pet.level)];
  const changed = [...new Set([...after.keys(), ...before.keys()])].filter((key) => before.get(key) !== after.get(key));
  const onlyOf = (one: CatalogSpecies, other: CatalogSpecies) =>
    one.abilities?.filter(({ id }) => !other.abilities?.some((each) => each.id === id)) ?? [];
  const losesSkills = from.skillTree !== into.skillTree && Object.keys(pet.skills?.ranks ?? {}).length > 0;
  return (
    <>
      <ul class="changes">
        {changed.map((name) => (
          <li key={name}>
            <span>{name}</span>
            <span class="faint">{before.get(name) || "–"}</span>
            <Icon name="next" />
            <b>{after.get(name) || "–"}</b>
          </li>
        ))}
      </ul>
      {onlyOf(into, from).map((ability) => (
        <div key={ability.id} class="row">
          <AbilityIcon ability={ability} />
          <div>
            <h3>{t("ui.skills.unlocks")}</h3>
            <AbilityFacts ability={ability} />
          </div>
        </div>
      ))}
      {onlyOf(from, into).map(({ id, name }) => (
        <p key={id} class="bad">
          {t("ui.evolve.forgets", { ability: name })}
        </p>
      ))}
      {losesSkills && <p>{t("ui.evolve.otherTree")}</p>}
    </>
  );
}

export function ConfirmEvolution({ pet, into }: { pet: PetDetails; into: string }) {
  const session = useSession();
  const close = useClose();
  const species = session.species.value.get(pet.species);
  const evolution = formsOf(session, species).find((each) => each.into === into);
  if (!evolution) return null;
  const footer = (
    <>
      <button type="button" onClick={close}>
        {t("ui.cancel")}
      </button>
      <Action class="primary" run={() => session.ask(session.game.evolve({ pet: pet.id, into }))}>
        {t("ui.grow.evolve")}
      </Action>
    </>
  );
  return (
    <Window title={t("ui.evolve.title", { name: pet.name })} size="small" footer={footer}>
      <p class="row lineage">
        <Form species={species} variant={pet.variant} />
        <Icon name="next" />
        <Form species={evolution.form} variant={pet.variant} />
      </p>
      <Needs pet={pet} evolution={evolution} />
      <p>{t("ui.evolve.final")}</p>
    </Window>
  );
}

/** The owner's fanfare. It keeps time with the change in the world, and leaves the pet in view. */
export function EvolutionMoment() {
  const { evolution, species } = useSession();
  const [from, into] = [species.value.get(evolution.value?.from ?? ""), species.value.get(evolution.value?.into ?? "")];
  if (!from || !into) return null;
  return (
    <div
      key={evolution.value}
      class={`evolving ${into.rarity}`}
      role="status"
      onAnimationEnd={({ target, currentTarget }) => {
        if (target === currentTarget) evolution.value = undefined;
      }}
    >
      <div class="shapes">
        <Portrait look={lookOfPet(from, evolution.value?.variant)} />
        <Portrait look={lookOfPet(into, evolution.value?.variant)} />
      </div>
      <div class="caption">
        <h3>{t("ui.evolve.done", { name: from.name })}</h3>
        <h2 class="rare-text">{into.name}</h2>
      </div>
    </div>
  );
}
