// What the catalog says of a species, for the compendium and the collection alike.

import type { CatalogSpecies } from "../../../index.ts";
import { language, t } from "../../messages.ts";
import { Action } from "../parts/action.tsx";
import { Bar } from "../parts/bar.tsx";
import { useSession } from "../session.ts";
import { atFirstLevel } from "../wording.ts";
import { BackpackFacts } from "./backpack.tsx";
import { PowerRow } from "./stats.tsx";

export function SpeciesFacts({ species }: { species: CatalogSpecies }) {
  const { name, rarity, kind, description, maxLevel, statUnlockLevels, rideSpeed } = species;
  const levels = new Intl.ListFormat(language.value).format(statUnlockLevels.map(String));
  return (
    <>
      <h2 class="rare-text">{name}</h2>
      <p class="badges">
        <span class="badge rare-text">{t(`rarity.${rarity}`)}</span>
        <span class="badge">{t(`kind.${kind}`)}</span>
        {maxLevel > 1 && <span class="badge">{t("ui.species.maxLevel", { level: maxLevel })}</span>}
        {rideSpeed && <span class="badge">{t("ui.species.rideSpeed", { speed: rideSpeed })}</span>}
      </p>
      <p>{description}</p>
      {species.flight && <p class="faint">{t("ui.species.flight", species.flight)}</p>}
      {levels && <p class="faint">{t("ui.species.stats", { count: statUnlockLevels.length, levels })}</p>}
      <BackpackFacts species={species} />
      {maxLevel > 1 && species.powers.length > 0 && <h3>{t("ui.species.atFirstLevel")}</h3>}
      <Bonuses species={species} />
    </>
  );
}

/** A companion with a script may have no bonus and still do a lot, which its description tells. */
export function isOnlyVisual({ kind, powers, description }: CatalogSpecies): boolean {
  return kind === "companion" && powers.length === 0 && !description;
}

export function Bonuses({ species }: { species: CatalogSpecies }) {
  const { powers } = species;
  if (powers.length === 0) return isOnlyVisual(species) ? <p class="faint">{t("ui.species.noBonus")}</p> : null;
  return (
    <ul class="stats">
      {powers.map((power) => (
        <PowerRow key={power.name} power={atFirstLevel(power)} />
      ))}
    </ul>
  );
}

export function HowToGet({ species: { howToGet } }: { species: CatalogSpecies }) {
  return (
    <>
      <h3>{t("ui.species.howToGet")}</h3>
      <ul class="ways">
        {(howToGet.length > 0 ? howToGet : [t("ui.species.fromOperator")]).map((way) => (
          <li key={way}>{way}</li>
        ))}
      </ul>
    </>
  );
}

export function Fragments({ species: { id, fragment } }: { species: CatalogSpecies }) {
  const { game, ask, carried, feed } = useSession();
  if (!fragment) return null;
  const count = carried(fragment.itemId);
  async function unlock() {
    const answer = await ask(game.unlock({ species: id }));
    if (answer.ok) feed.toast(answer.text, "good");
  }
  return (
    <div class="row">
      <Bar kind="fragments" label={t("ui.collection.fragments")} value={count} max={fragment.required} />
      <Action class="primary" unavailable={count < fragment.required} run={unlock}>
        {t("ui.collection.unlock")}
      </Action>
    </div>
  );
}
