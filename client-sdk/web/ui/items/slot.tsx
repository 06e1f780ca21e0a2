// One slot of the inventory, the hotbar or a chest.
import type { ComponentChildren, ComponentProps } from "preact";
import type { Stack } from "../../../../shared/rules/slots.ts";
import type { SlotDetails } from "../../../index.ts";
import { t } from "../../messages.ts";
import { Grid } from "../parts/grid.tsx";
import { tip } from "../parts/tooltip.tsx";
import { Lore, PetSummary } from "../pets/stats.tsx";
import { type Session, useSession } from "../session.ts";
import { progress, rarityOfQuality } from "../wording.ts";
import { ItemIcon } from "./item-icon.tsx";

export type SlotProps = Omit<ComponentProps<"button">, "slot"> & {
  /** Shown while the slot is empty. */
  children?: ComponentChildren;
};

export function stackName({ me, itemName }: Session, { itemId, quantity, petId }: Stack): string {
  const name = me.pets.value.get(petId ?? "")?.name ?? itemName(itemId);
  return quantity > 1 ? t("ui.item.stack", { name, count: quantity }) : name;
}

function Slot({ stack, children, ...rest }: SlotProps & { stack: Stack | undefined }) {
  const session = useSession();
  const rarity = stack ? rarityOfQuality(session.items.value.get(stack.itemId)?.quality) : "vacant";
  const pet = session.me.pets.value.get(stack?.petId ?? "");
  return (
    <button
      {...rest}
      type="button"
      class={`slot ${rarity}`}
      aria-label={stack ? stackName(session, stack) : t("ui.item.emptySlot")}
      {...tip(stack && (() => <ItemSummary stack={stack} />))}
    >
      {stack ? <ItemIcon itemId={stack.itemId} hatched={stack.petId !== undefined} variant={pet?.variant} /> : children}
      {stack && stack.quantity > 1 && <b>{stack.quantity}</b>}
      {pet?.summoned && <i class="dot" />}
    </button>
  );
}

interface SlotGridProps {
  label: string;
  stacks: readonly SlotDetails[];
  /** From the first slot up to, and without, the second. */
  range: [number, number];
  propsOf(slot: number, stack: SlotDetails | undefined): SlotProps;
}

export function SlotGrid({ label, stacks, range: [from, to], propsOf }: SlotGridProps) {
  return (
    <Grid class="slots" label={label}>
      {Array.from({ length: to - from }, (_, index) => {
        const slot = from + index;
        const stack = stacks.find((each) => each.slot === slot);
        return <Slot key={slot} stack={stack} {...propsOf(slot, stack)} />;
      })}
    </Grid>
  );
}

export function ItemSummary({ stack: { itemId, petId, boundTo } }: { stack: Stack }) {
  const { items, speciesOfItem, me, itemName, carried } = useSession();
  const item = items.value.get(itemId);
  const species = speciesOfItem.value.get(itemId);
  const pet = me.pets.value.get(petId ?? "");
  const rarity = rarityOfQuality(item?.quality);
  const fragment = species?.fragment?.itemId === itemId ? species.fragment : undefined;
  return (
    <div class={`summary ${rarity}`}>
      {pet ? (
        <PetSummary pet={pet} />
      ) : (
        <>
          <strong class="rare-text">{itemName(itemId)}</strong>
          <p class="faint">{t(`rarity.${rarity}`)}</p>
          <Lore info={item?.info} />
        </>
      )}
      {fragment && <p>{t("ui.item.fragments", { progress: progress(carried(itemId), fragment.required) })}</p>}
      {species && !fragment && !pet && <p>{t(petId ? "ui.item.hatched" : "ui.item.blank")}</p>}
      {item?.mysteryEgg && <p>{t("ui.egg.tip")}</p>}
      {item?.scroll && <p>{t(`ui.item.scroll.${item.scroll.action}`)}</p>}
      {item?.petFood && <p>{t("ui.food.about", { bond: item.petFood.bond })}</p>}
      {item?.resetsSkills && <p>{t("ui.skills.resetAbout")}</p>}
      {boundTo && <p class="faint">{t("ui.item.bound")}</p>}
    </div>
  );
}
