// Rankings come straight from the store, so no world is opened and no tick does any of the work.
import type { Ranking } from "../../shared/protocol/rankings.ts";
import { REQUESTS } from "../../shared/protocol/requests.ts";
import { isRefusal, ok } from "../../shared/protocol/results.ts";
import { t } from "../content/text.ts";
import { selectSpecies } from "../pets/ownership/select.ts";
import { command } from "../pets/requests/command.ts";

/** In units of a player's allowance: the store's thread, which it takes from saves, is shared by all. */
const QUERY_COST = 9;

export const RANKINGS_COMMAND = command("rankings", REQUESTS.rankings, {
  lines: ["/pet top [by] [species]"],
  permission: "pets.use.rankings",
  query: true,
  extraCost: () => QUERY_COST,
  work: ({ by, species: name, limit }) => ({
    on: "once",
    async run({ accounts, content }, _, { language }) {
      const reader = { content, language };
      const species = name === undefined ? undefined : selectSpecies(reader, name);
      if (species && isRefusal(species)) return species;
      const asked = { by, ...(species && { species: species.id }) };
      const pets = await accounts.rankPets({ ...asked, limit });
      const lines = pets.map(({ rank, name, owner, value }) =>
        t(reader, "listing.ranked", { rank, name, owner, value }),
      );
      const text = [t(reader, `ranking.${by}`), ...(lines.length > 0 ? lines : [t(reader, "listing.noneRanked")])];
      return ok(text.join("\n"), { ...asked, pets } satisfies Ranking);
    },
  }),
});
