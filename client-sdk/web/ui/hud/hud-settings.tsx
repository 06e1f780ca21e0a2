import { HUD_LAYOUTS, HUD_POSITIONS } from "../../../../shared/protocol/hud.ts";
import { t } from "../../messages.ts";
import { Select } from "../parts/grid.tsx";
import { Window } from "../parts/window.tsx";
import { useSession } from "../session.ts";
import { changeHud, hudPreferences, PLACES, SLIDERS, type Slider } from "./preferences.ts";

export function HudSettings() {
  const preferences = hudPreferences(useSession().catalog.value);
  return (
    <Window title={t("ui.window.hud")} size="small">
      <label class="row">
        <input
          type="checkbox"
          checked={preferences.visible}
          onChange={({ currentTarget }) => changeHud({ visible: currentTarget.checked })}
        />
        {t("ui.hud.visible")}
      </label>
      <div class="row wrap">
        <HudPlacement />
      </div>
      {(Object.keys(SLIDERS) as Slider[]).map((name) => (
        <label key={name} class="slider">
          <span>{t(`ui.hud.${name}`)}</span>
          <input
            type="range"
            min={SLIDERS[name][0]}
            max={SLIDERS[name][1]}
            value={preferences[name]}
            onInput={({ currentTarget }) => changeHud({ [name]: currentTarget.valueAsNumber })}
          />
          <b aria-hidden="true">{t("ui.percent", { share: preferences[name] / 100 })}</b>
        </label>
      ))}
      <div class="row ends">
        <button type="button" onClick={() => changeHud()}>
          {t("ui.hud.reset")}
        </button>
      </div>
    </Window>
  );
}

export function HudPlacement() {
  const { x, y, layout } = hudPreferences(useSession().catalog.value);
  const position = HUD_POSITIONS.find((each) => PLACES[each].x === x && PLACES[each].y === y);
  return (
    <>
      <Select
        label={t("ui.hud.position")}
        options={position ? HUD_POSITIONS : [...HUD_POSITIONS, "custom" as const]}
        value={position ?? "custom"}
        nameOf={(each) => t(`ui.hud.position.${each}`)}
        onChange={(each) => each !== "custom" && changeHud(PLACES[each])}
      />
      <Select
        label={t("ui.hud.layout")}
        options={HUD_LAYOUTS}
        value={layout}
        nameOf={(each) => t(`ui.hud.layout.${each}`)}
        onChange={(each) => changeHud({ layout: each })}
      />
    </>
  );
}
