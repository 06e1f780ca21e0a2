// What every client is sent. Positions are in pixels.
import { type SchemaType, schema, t } from "@colyseus/schema";
import { PetState } from "menagerie/plugin";

const place = () => ({ x: t.float32(), y: t.float32() });

/** `purse` is the game's own inventory: how many of each kind of loot. A hero with no health is dead. */
export const Hero = schema(
  {
    ...place(),
    name: t.string(),
    health: t.float32(),
    maxHealth: t.float32(),
    mount: t.string(),
    purse: t.map("number"),
  },
  "Hero",
);
export const Monster = schema({ ...place(), type: t.string(), health: t.float32(), maxHealth: t.float32() }, "Monster");
export const Loot = schema({ ...place(), itemId: t.string(), quantity: t.uint16() }, "Loot");

export const DungeonState = schema(
  { heroes: t.map(Hero), monsters: t.map(Monster), loot: t.map(Loot), pets: t.map(PetState) },
  "DungeonState",
);

export type Hero = SchemaType<typeof Hero>;
export type DungeonState = SchemaType<typeof DungeonState>;
