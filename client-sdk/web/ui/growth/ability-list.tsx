// A species' abilities: for the compendium, and with their controls for one pet.
import type { CatalogAbility, CatalogSpecies, PetDetails } from "../../../index.ts";
import { t } from "../../messages.ts";
import { abilitiesOf, cast, secondsLeft, setSelfCast } from "../hud/abilities.ts";
import { Action } from "../parts/action.tsx";
import { Icon } from "../parts/icons.tsx";
import { useSession } from "../session.ts";
import { countdown } from "../wording.ts";
import { treeOf } from "./prospects.ts";

export function AbilityIcon({ ability: { shape, color } }: { ability: CatalogAbility }) {
  return (
    <span class="ability-icon" style={{ "--hue": color }}>
      <Icon name={shape} />
    </span>
  );
}

export function AbilityFacts({ ability }: { ability: CatalogAbility }) {
  const { name, description, cooldownSeconds: seconds, radius, mana } = ability;
  const facts = [t("ui.ability.facts", { seconds, radius }), ...(mana > 0 ? [t("ui.ability.mana", { mana })] : [])];
  return (
    <div>
      <strong>{name}</strong>
      <p>{description}</p>
      <p class="faint">{facts.join(" · ")}</p>
    </div>
  );
}

export function AbilityList({ species, pet }: { species: CatalogSpecies; pet?: PetDetails }) {
  const session = useSession();
  if (!species.abilities) return null;
  const known = pet ? abilitiesOf(session, pet) : [];
  return (
    <>
      <h3>{t("ui.ability.list")}</h3>
      <ul class="ability-list">
        {species.abilities.map((ability) => {
          const { id, level } = ability;
          const own = known.find((each) => each.id === id);
          const left = own ? secondsLeft(session, own) : 0;
          const skill = treeOf(session, species)?.skills.find(({ abilities }) => abilities.includes(id.toLowerCase()));
          const needs = [
            ...(level > (pet?.level ?? 1) ? [t("ui.grow.needsLevel", { level })] : []),
            ...(skill ? [t("ui.ability.fromSkill", { skill: skill.name })] : []),
          ];
          return (
            <li key={id}>
              <AbilityIcon ability={ability} />
              <AbilityFacts ability={ability} />
              {own ? (
                <div class="row wrap">
                  <Action unavailable={!pet?.summoned || left > 0} run={() => cast(session, ability, pet)}>
                    {left > 0 ? countdown(1000 * left) : t("ui.ability.cast")}
                  </Action>
                  <Action aria-pressed={own.selfCast} run={() => setSelfCast(session, [ability], !own.selfCast)}>
                    <Icon name="repeat" /> {t("ui.ability.selfCast")}
                  </Action>
                </div>
              ) : (
                needs.length > 0 && (
                  <p class="faint">
                    <Icon name="lock" /> {needs.join(" · ")}
                  </p>
                )
              )}
            </li>
          );
        })}
      </ul>
    </>
  );
}
