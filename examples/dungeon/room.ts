// The dungeon's own room. All that it does for pets is the plugin's options, one `step`, `report` and a shop.
import { type Client, definePlugins, Room } from "@colyseus/core";
import { PetsPlugin } from "menagerie/plugin";
import { distance, EGG_PRICE, isWall, marked, near, type Point, slide, TILE } from "./map.ts";
import { menagerie } from "./pets.ts";
import { signIn } from "./sign-in.ts";
import { DungeonState, Hero, Loot, Monster } from "./state.ts";

const WALK_SPEED = 4 * TILE;
const ENTRANCE = marked("@")[0] as Point;
const MAX_LOOT = 100;
const EGGS = ["Pet_Egg_Fox", "Pet_Egg_Cat", "Pet_Egg_Bunny", "Pet_Egg_Penguin"];
const MONSTERS = [
  { mark: "s", type: "slime", health: 24 },
  { mark: "b", type: "bat", health: 14 },
];

/** What only the server knows of a hero. `bonus` is a share of their speed, and `rideSpeed` replaces it. */
type Controls = { heading: Point; bonus: number; rideSpeed?: number | undefined; swungAt: number };

export class Dungeon extends Room {
  override maxClients = 8;
  override maxMessagesPerSecond = 60;
  override state = new DungeonState();
  readonly #controls = new Map<string, Controls>();
  #drops = 0;

  override plugins = definePlugins({
    pets: new PetsPlugin(menagerie, {
      bodies: () => this.state.pets,
      account: (client) => client.auth,
      owner: (key) => this.#living(key),
      space: { plane: "xy", unitsPerBlock: TILE },
      walkable: (at) => !isWall(at),
      loot: {
        near: (at, range) =>
          near(this.state.loot, at, range).map(([key, { x, y, itemId, quantity }]) => ({
            key,
            x,
            y,
            itemId,
            quantity,
          })),
        take: (owner, key, extra) => this.#take(owner, key, extra),
      },
      combat: {
        near: (at, range) =>
          near(this.state.monsters, at, range).map(([key, { x, y, type, health }]) => ({ key, x, y, type, health })),
        hurt: (_owner, key, amount) => this.#hurt(key, amount),
      },
      effects: {
        isWounded: (owner) => {
          const hero = this.#living(owner);
          return hero !== undefined && hero.health < hero.maxHealth;
        },
        heal: (owner, amount) => {
          const hero = this.#living(owner);
          hero?.assign({ health: Math.min(hero.maxHealth, hero.health + amount) });
        },
      },
      onAttributes: (owner, { speed, maxHealth }) => {
        this.#control(owner, { bonus: speed });
        this.state.heroes.get(owner)?.assign({ maxHealth });
      },
      onRide: (owner, ride) => {
        this.#control(owner, { rideSpeed: ride?.speed });
        this.state.heroes.get(owner)?.assign({ mount: ride?.body ?? "" });
      },
    }),
  });

  static override async onAuth(token: string | undefined, options: { name?: unknown } | undefined) {
    return signIn(token, options?.name);
  }

  override onCreate(): void {
    this.onMessage("move", ({ sessionId }, to: Partial<Point> | undefined) => {
      const axis = (value: unknown) => (Number.isFinite(value) ? Math.max(-1, Math.min(1, Number(value))) : 0);
      this.#control(sessionId, { heading: { x: axis(to?.x), y: axis(to?.y) } });
    });
    this.onMessage("swing", ({ sessionId }) => this.#swing(sessionId));
    this.onMessage("buyEgg", ({ sessionId }) => this.#buyEgg(sessionId));
    this.#restock();
    this.clock.setInterval(() => this.#restock(), 15_000);
    this.clock.setInterval(() => this.#biteAndHeal(), 1000);
    this.setFixedTimestep(({ dtMs }) => {
      this.#simulate(dtMs / 1000);
      this.plugins.pets.step(dtMs);
    }, 60);
  }

  override onJoin({ sessionId, auth }: Client): void {
    const hero = new Hero({ ...ENTRANCE, name: auth.name, health: 100, maxHealth: 100, mount: "" });
    this.state.heroes.set(sessionId, hero);
    this.#controls.set(sessionId, { heading: { x: 0, y: 0 }, bonus: 0, swungAt: 0 });
  }

  override onDrop(client: Client): void {
    this.#control(client.sessionId, { heading: { x: 0, y: 0 } });
    // It rejects if they do not come back, and `onLeave` follows.
    this.allowReconnection(client, 15).catch(() => {});
  }

  override onLeave({ sessionId }: Client): void {
    this.state.heroes.delete(sessionId);
    this.#controls.delete(sessionId);
  }

  #living(key: string): Hero | undefined {
    const hero = this.state.heroes.get(key);
    return hero && hero.health > 0 ? hero : undefined;
  }

  #control(key: string, change: Partial<Controls>): void {
    Object.assign(this.#controls.get(key) ?? {}, change);
  }

  #simulate(seconds: number): void {
    for (const [key, { heading, bonus, rideSpeed }] of this.#controls) {
      const hero = this.#living(key);
      if (!hero) continue;
      slide(hero, heading, (rideSpeed ?? WALK_SPEED * (1 + bonus)) * seconds);
      for (const [loot] of near(this.state.loot, hero, TILE / 2)) this.#take(key, loot, 0);
    }
    for (const monster of this.state.monsters.values()) {
      const prey = near(this.state.heroes, monster, 4 * TILE).find(([, hero]) => hero.health > 0)?.[1];
      if (!prey || distance(prey, monster) < 0.7 * TILE) continue;
      slide(monster, { x: prey.x - monster.x, y: prey.y - monster.y }, 1.5 * TILE * seconds);
    }
  }

  #biteAndHeal(): void {
    for (const [key, hero] of this.state.heroes) {
      if (hero.health <= 0) continue;
      const biters = near(this.state.monsters, hero, TILE);
      for (const [hurtBy] of biters) void this.plugins.pets.report(key, { hurtBy, damage: 8 });
      hero.health = Math.max(0, Math.min(hero.maxHealth, hero.health + 2 - 8 * biters.length));
      if (hero.health > 0) continue;
      this.clock.setTimeout(() => hero.assign({ ...ENTRANCE, health: hero.maxHealth }), 3000);
    }
  }

  #swing(key: string): void {
    const [hero, controls] = [this.#living(key), this.#controls.get(key)];
    const [target] = hero ? near(this.state.monsters, hero, 1.5 * TILE) : [];
    if (!target || !controls || this.clock.currentTime - controls.swungAt < 400) return;
    controls.swungAt = this.clock.currentTime;
    const [attacked, monster] = target;
    const { killed } = this.#hurt(attacked, 6);
    void this.plugins.pets.report(key, killed ? { killed: monster.type } : { attacked, damage: 6 });
  }

  #hurt(key: string, amount: number): { dealt: number; killed: boolean } {
    const monster = this.state.monsters.get(key);
    if (!monster) return { dealt: 0, killed: false };
    const dealt = Math.min(amount, monster.health);
    monster.health -= dealt;
    if (monster.health > 0) return { dealt, killed: false };
    this.state.monsters.delete(key);
    const prize = monster.type === "bat" ? { itemId: "gem", quantity: 1 } : { itemId: "coin", quantity: 3 };
    const loot = new Loot({ x: monster.x, y: monster.y, ...prize });
    if (this.state.loot.size < MAX_LOOT) this.state.loot.set(`drop${this.#drops++}`, loot);
    return { dealt, killed: true };
  }

  #take(owner: string, key: string, extra: number): boolean {
    const [hero, loot] = [this.#living(owner), this.state.loot.get(key)];
    if (!hero || !loot) return false;
    hero.purse.set(loot.itemId, (hero.purse.get(loot.itemId) ?? 0) + loot.quantity + extra);
    return this.state.loot.delete(key);
  }

  /** Coins are the game's, and eggs are in Menagerie's bag. The coins go first, so two clicks cannot spend them twice. */
  async #buyEgg(key: string): Promise<string> {
    const [purse, player] = [this.state.heroes.get(key)?.purse, this.plugins.pets.playerId(key)];
    if (!purse || !player || (purse.get("coin") ?? 0) < EGG_PRICE) return `An egg costs ${EGG_PRICE} coins.`;
    const pay = (coins: number) => purse.set("coin", (purse.get("coin") ?? 0) - coins);
    pay(EGG_PRICE);
    const egg = EGGS[Math.floor(Math.random() * EGGS.length)] as string;
    const answer = await menagerie.transact(player, [{ type: "giveItems", items: { [egg]: 1 } }]);
    if (!answer.ok) pay(-EGG_PRICE);
    return answer.ok ? "There is a new egg in your bag." : answer.text;
  }

  #restock(): void {
    for (const [index, at] of marked("$").entries()) {
      if (this.state.loot.has(`coin${index}`)) continue;
      this.state.loot.set(`coin${index}`, new Loot({ ...at, itemId: "coin", quantity: 1 }));
    }
    for (const { mark, type, health } of MONSTERS) {
      for (const [index, at] of marked(mark).entries()) {
        // A key is never used twice, so that a pet cannot take a new monster for the one that it has just killed.
        if ([...this.state.monsters.keys()].some((key) => key.startsWith(`${type}${index}:`))) continue;
        const monster = new Monster({ ...at, type, health, maxHealth: health });
        this.state.monsters.set(`${type}${index}:${this.clock.elapsedTime}`, monster);
      }
    }
  }
}
