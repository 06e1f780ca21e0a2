import { LANGUAGE_NAMES, LANGUAGES, matchLanguage } from "../../../shared/protocol/languages.ts";
import { ok, refuse } from "../../../shared/protocol/results.ts";
import { t } from "../../content/text.ts";
import { costOfDescribing } from "../ownership/listing.ts";
import { playerCommands } from "../requests/player-command.ts";

/** Gives the choice back to the client. */
const AUTOMATIC = "auto";

export const LANGUAGE_COMMANDS = playerCommands("game", {
  language: {
    lines: ["/kslang [language]"],
    extraCost: ({ pets }, { language }) => (language === undefined ? 0 : costOfDescribing(pets.size)),
    run(_system, owner, { language: typed }) {
      const choices = [...LANGUAGES, AUTOMATIC].join(", ");
      if (typed !== undefined) {
        const isAutomatic = typed.toLowerCase() === AUTOMATIC;
        const named = LANGUAGES.find((each) => LANGUAGE_NAMES[each].toLowerCase() === typed.toLowerCase());
        const chosen = isAutomatic ? undefined : (named ?? matchLanguage(typed));
        if (!chosen && !isAutomatic) return refuse("invalid_request", t(owner, "language.unknown", { typed, choices }));
        owner.chosenLanguage = chosen ?? null;
        owner.language = chosen ?? owner.clientLanguage;
        for (const petId of owner.pets.keys()) owner.changedPets.add(petId);
      }
      const { language } = owner;
      const values = { language: LANGUAGE_NAMES[language], choices };
      const text = t(owner, typed === undefined ? "language.current" : "language.changed", values);
      return ok(text, { language, chosen: owner.chosenLanguage !== null });
    },
  },
});
