import { LANGUAGE_NAMES, LANGUAGES } from "../../index.ts";
import { t } from "../messages.ts";
import { SERVER_URL } from "../server-url.ts";
import { Grid } from "./parts/grid.tsx";
import { Window } from "./parts/window.tsx";
import { useSession } from "./session.ts";

export function LanguagePicker() {
  const { game, ask, me } = useSession();
  return (
    <Window title={t("ui.window.language")} size="small">
      <Grid class="languages" label={t("ui.window.language")}>
        {LANGUAGES.map((language) => (
          <button
            type="button"
            key={language}
            lang={language}
            aria-pressed={language === me.language.value}
            onClick={() => ask(game.language({ language }))}
          >
            {LANGUAGE_NAMES[language]}
          </button>
        ))}
        <button type="button" onClick={() => ask(game.language({ language: "auto" }))}>
          {t("ui.language.auto")}
        </button>
      </Grid>
      <p class="faint">{t("ui.language.note")}</p>
    </Window>
  );
}

export function ConsoleLink() {
  return (
    <Window title={t("ui.window.console")} size="small">
      <p>{t("ui.console.about")}</p>
      <a class="button primary" href={`${SERVER_URL}/console`} target="_blank" rel="noreferrer" data-autofocus>
        {t("ui.console.open")}
      </a>
    </Window>
  );
}
