// The bottom of the screen: the player's effects and vitals, and the nine slots at hand.

import { ATTRIBUTES } from "../../../../shared/rules/attributes.ts";
import { HOTBAR_SLOTS } from "../../../../shared/rules/slots.ts";
import { t } from "../../messages.ts";
import { SlotGrid } from "../items/slot.tsx";
import { Bar } from "../parts/bar.tsx";
import { Icon } from "../parts/icons.tsx";
import { useSession } from "../session.ts";
import { amountOf, countdown } from "../wording.ts";
import { AbilityBar } from "./ability-bar.tsx";
import { keepFocus } from "./menu.tsx";

const FULL_STOMACH = 20;
/** The buffs that show beside status effects. */
const SHOWN_BUFFS = ["damage", "maxHealth", "armor"] as const;

export function Hotbar() {
  const { game, me, ask, use } = useSession();
  return (
    <div class="hotbar">
      <Effects />
      <AbilityBar />
      <Vitals />
      <SlotGrid
        label={t("ui.inventory.hotbar")}
        stacks={me.inventory.value}
        range={[0, HOTBAR_SLOTS]}
        propsOf={(slot, stack) => ({
          "aria-pressed": slot === me.held.value,
          onMouseDown: keepFocus,
          onClick: () => (slot !== me.held.value ? ask(game.hold({ slot })) : stack && use(slot)),
          // A finger that comes while another is on the joystick makes no click.
          onPointerDown: ({ isPrimary }) => isPrimary || ask(game.hold({ slot })),
          onContextMenu: () => stack && use(slot),
        })}
      />
    </div>
  );
}

function Vitals() {
  const { me, sample } = useSession();
  const { health, maxHealth } = sample((game) => game.self);
  const { stamina, mana, food } = me.vitals.value;
  const { maxStamina, maxMana } = me.attributes.value;
  const bars = [
    ["health", health, maxHealth],
    ["stamina", stamina, maxStamina],
    ["mana", mana, maxMana],
    ["food", food, FULL_STOMACH],
  ] as const;
  return (
    <div class="vitals">
      {bars.map(([kind, exact, max]) => {
        // Zero means none left, and is never "-0".
        const [label, value] = [t(`ui.vitals.${kind}`), exact > 0 ? Math.max(1, Math.round(exact)) : 0];
        return <Bar key={kind} {...{ kind, label, value, max }} text={t("ui.vitals.value", { label, value })} />;
      })}
    </div>
  );
}

function Effects() {
  const { me, now } = useSession();
  const { attributes, vitals } = me;
  const buffs = SHOWN_BUFFS.flatMap((attribute) => {
    const value = attributes.value[attribute] - ATTRIBUTES[attribute].base;
    if (value <= 0) return [];
    return (
      <span key={attribute} class="badge">
        <Icon name={attribute} />{" "}
        {t("ui.hud.buff", { name: t(`attribute.${attribute}`), amount: amountOf({ attribute, value }) })}
      </span>
    );
  });
  const effects = vitals.value.effects.map(({ name, endsAt }) =>
    endsAt
      ? t("ui.hud.buff", { name: t(`effect.${name}`), amount: countdown(endsAt - now.value) })
      : t(`effect.${name}`),
  );
  return (
    <p class="badges">
      {buffs}
      {effects.map((text, index) => (
        <span key={index} class="badge">
          {text}
        </span>
      ))}
    </p>
  );
}
