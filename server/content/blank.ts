// A blank start, `shipped: false`: the game brings all its own species, items, mobs, recipes, loot and worlds.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Additions } from "./additions.ts";
import { DEFAULTS_FOLDER } from "./files/folder.ts";
import type { Layer } from "./files/layer.ts";
import { SETTINGS } from "./files/layout.ts";
import { booleanIn } from "./files/spelling.ts";
import { nodeAt } from "./files/tree.ts";
import { BLANK_CONFIG } from "./schemas/config.ts";

/** Either the server's option or the data folder's config.json can ask for one. */
export function isBlank({ shipped }: Additions, own: Layer): boolean {
  const chosen = nodeAt(own.drafts.config.get("config")?.node, ["shipped"]);
  return shipped === false || (chosen !== undefined && booleanIn(chosen) === false);
}

/** The shipped settings files, less every value that names shipped content. */
export function blankFiles(): Map<string, string> {
  return new Map(
    SETTINGS.map((section) => {
      const values = JSON.parse(readFileSync(join(DEFAULTS_FOLDER, `${section}.json`), "utf8"));
      if (section === "config") Object.assign(values, BLANK_CONFIG, { defaultWorld: undefined });
      if (section === "acquisition") {
        Object.assign(values, { companions: {}, mysteryEggs: {}, trader: { ...values.trader, currency: undefined } });
      }
      return [`${section}.json`, `${JSON.stringify(values, null, 2)}\n`];
    }),
  );
}
