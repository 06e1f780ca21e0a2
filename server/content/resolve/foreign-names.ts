// Names in a script that belong to another game or plugin. Each is a warning, and switches off what needs it.
import { quote } from "../fault.ts";
import { didYouMean, misspeltName } from "../names.ts";
import type { Mention } from "../script/line.ts";
import { checkName, findSubject, type Known, type Setting } from "./script-names.ts";

export interface Verdict {
  /** What the name stands for; null if the game lacks it. */
  id?: string | null | undefined;
  fault?: string | undefined;
  warning?: string | undefined;
}

/** The part of a script that a line is in, which says what a name that is lacking costs. */
export type Part = "requirement" | "reward" | "exp" | "text";

export const CONSEQUENCES: Record<Part, string> = {
  requirement: "so this comparison never holds, and the action's else never runs",
  reward: "so what needs it is skipped",
  exp: "so this line gives no XP",
  text: "so it is shown as written",
};

/** `checkName`, which is lenient only where a name is no slip from one of ours. */
export function judgeName(
  known: Known & { hasOwnIds: boolean },
  setting: Setting,
  part: Part,
  mention: Mention,
): Verdict {
  const lacking = (what: string, meant = "") => ({
    id: null,
    warning: `There is no ${what} ${quote(mention.name)} here, ${CONSEQUENCES[part]}.${meant}`,
  });
  if (mention.of === "foreign") return lacking(mention.what, mention.meant);
  const finding = checkName(known, setting, mention);
  if (mention.of === "item" && finding.fault) {
    const { names } = findSubject(known, "item", mention.name);
    if (misspeltName(mention.name.replace(/^minecraft:/i, ""), names)) return finding;
    return lacking("item", didYouMean(mention.name, names) || " To give it, define it under items/.");
  }
  if (mention.of === "subject" && finding.warning && known.hasOwnIds && setting !== "item") {
    const sort = known.vocabulary.events.get(setting.event ?? "")?.subject;
    if (!sort || sort === "damage type") return finding;
    const meant = misspeltName(mention.name, findSubject(known, sort, mention.name).names);
    return { warning: meant && `${quote(mention.name)} is taken for one of the game's own. Did you mean "${meant}"?` };
  }
  return finding;
}
