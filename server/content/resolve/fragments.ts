import type { Fragment } from "../content.ts";
import type { Acquisition } from "../schemas/acquisition.ts";
import type { Scope } from "./conform.ts";
import { fragmentItemId } from "./species.ts";
import type { Entry } from "./validate.ts";

/** By species id. */
export function resolveFragments(entry: Entry<Acquisition>, scope: Scope): Map<string, Fragment> {
  const { ids, unread, hasOwnIds } = scope;
  const fragments = new Map<string, Fragment>();
  for (const [name, companion] of Object.entries(entry.value.companions)) {
    const { required, chance, traderOnly, mob = name } = { ...entry.value.groups[companion.group], ...companion };
    if (required === undefined || chance === undefined) continue;
    const mayExist = hasOwnIds || companion.mob || ids.mob?.has(mob) || unread.has(mob);
    if (!traderOnly && !mayExist && ids.companion?.has(name)) {
      const cause = `No mob is named "${mob}" to drop this fragment. Name one with "mob", or set "traderOnly".`;
      entry.fault(cause, ["companions", name]);
    }
    const source = traderOnly ? { chance: 0 } : { chance, mob };
    fragments.set(`companion/${name}`, { itemId: fragmentItemId(name), required, ...source });
  }
  return fragments;
}
