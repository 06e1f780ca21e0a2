// A player who makes ordinary progress that can be dated: every tick they give their pet the next number as its name.
import { type Game, join, signInAsGuest } from "../../client-sdk/index.ts";
import { runCommand, type Target } from "../operator.ts";

/** They have it to themselves, since anyone's valuable operation would save their progress early. */
export const QUIET_WORLD = "quiet";

export class Diarist {
  readonly #target: Target;
  readonly #token: string;
  #game: Game | undefined;
  #writing: Promise<void> | undefined;
  #next = 1;
  /** This visit's numbers, with when each was acknowledged. */
  #entries: { number: number; at: number }[] = [];
  petId = "";

  static async create(target: Target): Promise<Diarist> {
    const { token, name } = await signInAsGuest(target.url, "Diarist");
    await runCommand(target, `/petadmin give ${name} collector/duck`);
    return new Diarist(target, token);
  }

  private constructor(target: Target, token: string) {
    this.#target = target;
    this.#token = token;
  }

  /** One attempt: a server that listens must take a player whom its last life never released. */
  async enter(): Promise<void> {
    const game = await join(this.#target.url, this.#token, { world: QUIET_WORLD, autoUpdate: false, retrySeconds: 0 });
    this.#game = game;
    [this.petId = ""] = game.me.pets.keys();
    this.#entries = [];
    this.#writing = this.#write(game);
  }

  async leave(): Promise<void> {
    await this.#game?.leave();
    await this.#writing;
  }

  /** How long before the kill the oldest progress was made that the database does not have. */
  lostMs(savedName: string, killedAt: number): number {
    if (this.#entries.length === 0) throw new Error("The diarist made no progress to lose.");
    const firstLost = this.#entries.find(({ number }) => number > (Number(savedName) || 0));
    return Math.max(0, killedAt - (firstLost?.at ?? killedAt));
  }

  get hasWritten(): boolean {
    return this.#entries.length > 0;
  }

  async #write(game: Game): Promise<void> {
    while (game.status === "connected") {
      const number = this.#next++;
      const renamed = await game.rename({ pet: this.petId, name: String(number) });
      if (renamed.ok) this.#entries.push({ number, at: performance.now() });
      else if (renamed.code === "no_answer") return;
    }
  }
}
