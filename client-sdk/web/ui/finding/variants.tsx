// A pet's variant, wherever the pet is shown, and a species' variants in the compendium.
import { lookOfPet } from "../../../../shared/protocol/finding.ts";
import type { CatalogSpecies, PetDetails } from "../../../index.ts";
import { t } from "../../messages.ts";
import { Portrait } from "../parts/portrait.tsx";
import { useSession } from "../session.ts";

type SpeciesAndVariant = Pick<PetDetails, "species" | "variant">;

export function PetPortrait({ pet, grey }: { pet: SpeciesAndVariant; grey?: boolean }) {
  const species = useSession().species.value.get(pet.species);
  return <Portrait look={species && lookOfPet(species, pet.variant)} grey={grey} />;
}

export function VariantBadge({ pet }: { pet: SpeciesAndVariant }) {
  const species = useSession().species.value.get(pet.species);
  const variant = species?.variants.find(({ id }) => id === pet.variant);
  return variant ? <span class="badge variant">✦ {variant.name}</span> : null;
}

export function Variants({ species }: { species: CatalogSpecies }) {
  const rolled = species.variants.filter(({ chance }) => chance > 0);
  if (rolled.length === 0) return null;
  return (
    <>
      <h3>{t("ui.variants.title")}</h3>
      <ul class="outcomes">
        {rolled.map(({ id, name, chance, look }) => (
          <li key={id}>
            <Portrait look={look} />
            <b>{name}</b>
            <span class="faint">{t("ui.variants.chance", { percent: 100 * chance })}</span>
          </li>
        ))}
      </ul>
    </>
  );
}
