// Above the hotbar: a button for each ability that the party has, and the switch that lets the pets cast them.

import { t } from "../../messages.ts";
import { PetPortrait } from "../finding/variants.tsx";
import { AbilityFacts, AbilityIcon } from "../growth/ability-list.tsx";
import { Action } from "../parts/action.tsx";
import { Grid } from "../parts/grid.tsx";
import { Icon } from "../parts/icons.tsx";
import { tip } from "../parts/tooltip.tsx";
import { useSession } from "../session.ts";
import { ABILITY_KEYS, barAbilities, cast, type KnownAbility, secondsLeft, setSelfCast } from "./abilities.ts";
import { keepFocus } from "./menu.tsx";

export function AbilityBar() {
  const session = useSession();
  const abilities = barAbilities(session);
  if (abilities.length === 0) return null;
  const allOn = abilities.every(({ selfCast }) => selfCast);
  return (
    <Grid class="abilities" label={t("ui.ability.list")}>
      {abilities.map((ability, place) => (
        <CastButton key={ability.id} ability={ability} hotkey={ABILITY_KEYS[place]} />
      ))}
      <Action
        class="self-cast"
        aria-label={t("ui.ability.selfCastAll")}
        aria-pressed={allOn || (abilities.some(({ selfCast }) => selfCast) && "mixed")}
        onMouseDown={keepFocus}
        run={() => setSelfCast(session, abilities, !allOn)}
        {...tip(() => t("ui.ability.selfCastAll"))}
      >
        <Icon name="repeat" />
        <small>{t("ui.ability.auto")}</small>
      </Action>
    </Grid>
  );
}

function CastButton({ ability, hotkey }: { ability: KnownAbility; hotkey: string | undefined }) {
  const session = useSession();
  const { name, pet, color, cooldownSeconds, mana, selfCast } = ability;
  const left = secondsLeft(session, ability);
  return (
    <button
      type="button"
      class="cast"
      aria-label={name}
      aria-keyshortcuts={hotkey}
      data-state={left > 0 ? "cooling" : mana > session.me.vitals.value.mana ? "dry" : "ready"}
      style={{ "--hue": color, "--left": left > 0 ? left / cooldownSeconds : 0 }}
      onMouseDown={keepFocus}
      onClick={() => cast(session, ability)}
      // A finger that comes while another is on the joystick makes no click.
      onPointerDown={({ isPrimary }) => isPrimary || cast(session, ability)}
      onContextMenu={() => setSelfCast(session, [ability], !selfCast)}
      {...tip(() => (
        <div class="summary">
          <AbilityFacts ability={ability} />
          <p class="faint">{pet.name}</p>
        </div>
      ))}
    >
      <AbilityIcon ability={ability} />
      <PetPortrait pet={pet} />
      <kbd>{hotkey}</kbd>
      {selfCast && <Icon name="repeat" />}
      {left > 0 && <b role="timer">{Math.ceil(left)}</b>}
    </button>
  );
}
