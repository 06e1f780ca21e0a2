import { LANGUAGE_NAMES, LANGUAGES, matchLanguage } from "../../../shared/protocol/languages.ts";
import { ok, refuse } from "../../../shared/protocol/results.ts";
import { readerOf, t } from "../../content/text.ts";
import { playerCommands } from "../requests/player-command.ts";

/** Gives the choice back to the client. */
const AUTOMATIC = "auto";

export const LANGUAGE_COMMANDS = playerCommands("game", {
  language: {
    lines: ["/kslang [language]"],
    run(game, { player, pets, changedPets }, { language: typed }) {
      const choices = [...LANGUAGES, AUTOMATIC].join(", ");
      if (typed !== undefined) {
        const isAutomatic = typed.toLowerCase() === AUTOMATIC;
        const named = LANGUAGES.find((each) => LANGUAGE_NAMES[each].toLowerCase() === typed.toLowerCase());
        const chosen = isAutomatic ? undefined : (named ?? matchLanguage(typed));
        if (!chosen && !isAutomatic) return refuse("invalid_request", t(game, "language.unknown", { typed, choices }));
        player.chosenLanguage = chosen;
        player.language = chosen ?? player.clientLanguage;
        for (const petId of pets.keys()) changedPets.add(petId);
      }
      const { language } = player;
      const values = { language: LANGUAGE_NAMES[language], choices };
      const text = t(readerOf(game, player), typed === undefined ? "language.current" : "language.changed", values);
      return ok(text, { language, chosen: player.chosenLanguage !== undefined });
    },
  },
});
