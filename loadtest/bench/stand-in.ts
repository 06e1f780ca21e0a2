// An owner with no socket. It lives by the same routine as a bot of the load test, and reads the game directly.

import { dispatch, type Sender } from "../../server/hosting/dispatch.ts";
import type { Session } from "../../server/hosting/sessions.ts";
import type { Owner } from "../../server/pets/owner.ts";
import { isAlive, playerOf } from "../../server/survival/entities.ts";
import { VIEW_CELLS } from "../../shared/protocol/connection.ts";
import type { PetKind } from "../../shared/rules/kinds.ts";
import { SKY_Y } from "../../shared/rules/landscape.ts";
import { type MoveInput, NO_INPUT } from "../../shared/rules/movement.ts";
import type { Random } from "../../shared/rules/random.ts";
import { CELL_BLOCKS } from "../../shared/rules/space.ts";
import type { Actor } from "../bots/actor.ts";
import { Routine } from "../bots/routine.ts";
import type { Scenario } from "../scenarios.ts";
import { PARTY, petKindsOf, type Spot } from "../workload.ts";
import type { Stage } from "./stage.ts";

/** What all the owners of one run have in common. */
export interface Casting {
  owners: number;
  scenario: Scenario;
  random: Random;
  party: boolean;
}

export class StandIn {
  readonly owner: Owner;
  readonly #stage: Stage;
  readonly #session: Session;
  readonly #home: Spot;
  readonly #kinds: PetKind[];
  readonly #routine: Routine;
  #held: MoveInput = NO_INPUT;
  #unread: MoveInput | undefined;
  #settling = false;

  static async enter(stage: Stage, number: number, casting: Casting): Promise<StandIn> {
    const { registry, host } = stage;
    const { id } = await registry.deps.store.register({ id: `bench:${number}`, name: `Bot${number}`, roles: [] });
    // As long as the key of a real session.
    const session = await registry.sessions.take(id, host, String(number).padStart(9, "s"), () => {});
    // As the SDK asks when it joins.
    session.owner.wantsDifferences = true;
    const standIn = new StandIn(stage, session, number, casting);
    // The starter kit has a blank egg, rune and horn, in that order.
    await Promise.all(standIn.#kinds.map((_, slot) => standIn.#insist(session, "use", { slot })));
    if (casting.party) await standIn.#growParty();
    const companion = casting.scenario.companion?.(number);
    if (companion) await standIn.#receive("companion", companion);
    await standIn.#settle();
    return standIn;
  }

  private constructor(stage: Stage, session: Session, number: number, { owners, scenario, random }: Casting) {
    this.owner = session.owner;
    this.#stage = stage;
    this.#session = session;
    this.#home = scenario.home(number, owners);
    this.#kinds = petKindsOf(number);
    const complain = (text: string) => {
      throw new Error(`A request was refused: ${text}`);
    };
    this.#routine = new Routine(this.#actor(), this.#home, {
      complain,
      random,
      now: stage.now(),
      huntBlocks: scenario.huntBlocks,
    });
    playerOf(session.owner).inputs = { next: () => this.#takeInput() };
  }

  /** Call before each tick. Death sends pets home, which would lighten the workload from then on. */
  update(now: number): void {
    this.#routine.update(now);
    this.#unread = this.#held;
    if (!this.#settling && this.owner.out.size < this.#kinds.length && isAlive(playerOf(this.owner)))
      void this.#settle();
  }

  #takeInput(): MoveInput | undefined {
    const input = this.#unread;
    this.#unread = undefined;
    return input;
  }

  async #receive(kind: PetKind, species: string): Promise<void> {
    await this.#insist("operator", "givePet", { player: this.owner.name, species });
    this.#kinds.push(kind);
  }

  async #growParty(): Promise<void> {
    await this.#receive("combat", PARTY.species);
    await this.#insist(this.#session, "selfCast", { ability: PARTY.ability, on: true });
    for (const petId of [...this.owner.pets.keys()])
      await this.#insist("operator", "setBond", { petId, bond: PARTY.bond });
  }

  async #settle(): Promise<void> {
    this.#settling = true;
    const { x, z } = this.#home;
    const y = this.#stage.world.terrain.restingY({ x, y: SKY_Y, z });
    await this.#insist("operator", "teleport", { player: this.owner.name, x: x + 0.5, y, z: z + 0.5 });
    await Promise.all([...this.owner.pets.keys()].map((pet) => this.#insist(this.#session, "summon", { pet })));
    this.#settling = false;
  }

  async #insist(sender: Sender, name: string, payload: object): Promise<void> {
    const result = await dispatch(this.#stage.registry, sender, name, payload);
    if (!result.ok && this.#stage.host.state === "open") throw new Error(`"${name}" was refused: ${result.text}`);
  }

  #actor(): Actor {
    const { registry, host, world } = this.#stage;
    const { mobs, terrain } = world;
    const player = playerOf(this.owner);
    const ask = async (name: string, payload: object) => {
      const result = await dispatch(registry, this.#session, name, payload);
      return host.state === "open" ? result : { ok: true as const };
    };
    return {
      predicted: player,
      terrain,
      state: {
        mobs: {
          get: (key) => mobs.get(key),
          forEach: (visit) => {
            for (const mob of mobs.within(player, VIEW_CELLS * CELL_BLOCKS)) visit(mob, mob.key);
          },
        },
      },
      move: ({ moveX, moveZ, jump }) => {
        const yaw = Math.fround(Math.atan2(moveX, moveZ));
        this.#held = { ...NO_INPUT, moveX: Math.fround(moveX), moveZ: Math.fround(moveZ), yaw, jump };
      },
      attack: (payload) => ask("attack", payload),
      mine: (payload) => ask("mine", payload),
    };
  }
}
