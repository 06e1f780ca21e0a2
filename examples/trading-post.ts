// A shop and a market, built on transactions. docs/embedding.md says why each step is harmless to repeat.
import type { Menagerie, Result } from "menagerie/server";

const MARKET = "user:market";
type Listing = { sale: string; seller: string; price: number; buyer?: string };

export async function openTradingPost(server: Pick<Menagerie, "admin" | "pets" | "transact">) {
  await server.admin("addPlayer", { account: "market", name: "Market" });
  const mark = (petId: string, data: Listing, ifData: Listing) =>
    server.transact(MARKET, [{ type: "setPetData", petId, data, ifData }]);

  return {
    /** The shop: a new fox for five emeralds. */
    adopt: (player: string, order: string) =>
      server.transact(
        player,
        [
          { type: "takeItems", items: { Gem_Emerald: 5 } },
          { type: "givePet", species: "fox" },
        ],
        order,
      ),

    /** The market. `sale` is an id that you never use twice. */
    sell: (seller: string, petId: string, price: number, sale: string) =>
      server.transact(
        seller,
        [
          { type: "setPetData", petId, data: { sale, seller, price } },
          { type: "transferPet", petId, to: MARKET },
        ],
        sale,
      ),

    async buy(buyer: string, petId: string): Promise<Result<unknown>> {
      const found = await server.pets(MARKET, { petId });
      if (!found.ok) return found;
      const listing = found.data.pets[0]?.data as Listing | undefined;
      if (!listing || (listing.buyer ?? buyer) !== buyer) return { ok: false, code: "sold_out", text: "It is sold." };
      const { sale, seller, price } = listing;
      const [reservation, items] = [{ ...listing, buyer }, { Gem_Emerald: price }];

      const reserved = await mark(petId, reservation, listing);
      if (!reserved.ok) return reserved;
      const paid = await server.transact(buyer, [{ type: "takeItems", items }], `${sale} paid`);
      if (!paid.ok && paid.code === "missing_items") await mark(petId, { sale, seller, price }, reservation);
      if (!paid.ok) return paid;
      const earned = await server.transact(seller, [{ type: "giveItems", items }], `${sale} earned`);
      if (!earned.ok) return earned;
      return server.transact(
        MARKET,
        [
          { type: "setPetData", petId, data: {}, ifData: reservation },
          { type: "transferPet", petId, to: buyer },
        ],
        `${sale} sent`,
      );
    },
  };
}
