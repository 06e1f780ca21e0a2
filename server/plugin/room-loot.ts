// Another game's loot, as collectors see it.
import type { Position } from "../../shared/rules/space.ts";
import type { Loot, LootPart } from "../pets/host.ts";
import type { Owner } from "../pets/owner.ts";
import { type Border, checkAmount, checkText, yesOrNo } from "./border.ts";
import type { PetsOptions, RoomLoot } from "./options.ts";
import { Sightings } from "./sightings.ts";

type Options = NonNullable<PetsOptions["loot"]>;

export class RoomLootPart implements LootPart {
  readonly sightings: Sightings<RoomLoot, Loot>;
  readonly #options: Options;
  readonly #border: Border;
  readonly #playerIds: ReadonlyMap<string, string>;

  constructor(options: Options, border: Border, playerIds: ReadonlyMap<string, string>) {
    this.#playerIds = playerIds;
    this.#options = options;
    this.#border = border;
    this.sightings = new Sightings(
      "loot.near",
      border,
      (at, radius) => options.near(at, radius),
      (loot) => this.#read(loot),
    );
  }

  nearest(center: Position, radius: number, accept: (loot: Loot) => boolean, from: Position): Loot | undefined {
    return this.sightings.nearest(center, radius, accept, from);
  }

  canTake(_owner: Owner, loot: Loot): boolean {
    return this.sightings.isThere(loot);
  }

  take(owner: Owner, { key, stack: { quantity } }: Loot, doubled: boolean): number {
    this.sightings.changed();
    const take = () => yesOrNo(this.#options.take(owner.key, key, doubled ? quantity : 0));
    return this.#border.ask("loot.take", take) ? quantity : 0;
  }

  #read(loot: RoomLoot): Loot {
    const { x, y, z } = this.#border.position(loot);
    const quantity = checkAmount(loot.quantity, "quantity");
    if (!Number.isInteger(quantity) || quantity === 0) throw new TypeError("quantity must be a whole number above 0.");
    const stack = { itemId: checkText(loot.itemId, "itemId"), quantity };
    return {
      key: checkText(loot.key, "key"),
      x,
      y,
      z,
      stack,
      handled: loot.natural === false,
      reservedFor: this.#playerId(loot.reservedFor, "reservedFor"),
      droppedBy: this.#playerId(loot.droppedBy, "droppedBy"),
    };
  }

  #playerId(named: RoomLoot["reservedFor"], field: string): string | undefined {
    const name = typeof named === "number" ? String(named) : named;
    return name ? (this.#playerIds.get(name) ?? checkText(name, field)) : undefined;
  }
}
