// The processes that run the bots, as one thing to start, ask and stop.
import { type ChildProcess, fork } from "node:child_process";
import { availableParallelism } from "node:os";
import { describeExit, endChild } from "./child.ts";
import { type Assignment, type Order, sumTallies, type Tally } from "./tally.ts";

const OWNERS_PER_PROCESS = 150;
const ANSWER_MS = 30_000;
const STOP_MS = 5000;

/** One core is left to the server. */
export function defaultProcesses(owners: number): number {
  return Math.max(1, Math.min(Math.ceil(owners / OWNERS_PER_PROCESS), availableParallelism() - 1));
}

export class Swarm {
  readonly #children: ChildProcess[];

  constructor(plan: Omit<Assignment, "share">, processes: number) {
    const owners = Array.from({ length: plan.owners }, (_, owner) => owner);
    const count = Math.min(processes, plan.owners);
    // Decoding makes short-lived garbage fast, and a larger nursery collects it less often.
    const execArgv = [...process.execArgv, "--max-semi-space-size=64"];
    this.#children = Array.from({ length: count }, (_, index) => {
      // Their stdout is sent to stderr, where no stray line can spoil the report.
      const child = fork(new URL("./bot-process.js", import.meta.url), { stdio: ["ignore", 2, 2, "ipc"], execArgv });
      // A process that cannot be reached fails the next tally, which says more than the failed send.
      child.on("error", () => {});
      const share = owners.filter((owner) => Math.floor((owner * count) / plan.owners) === index);
      child.send({ type: "play", assignment: { ...plan, share } } satisfies Order);
      return child;
    });
  }

  async tally(): Promise<Tally> {
    return sumTallies(await Promise.all(this.#children.map(askForTally)));
  }

  /** A bot process logs out and exits when its channel closes, so it does not outlive this one either. */
  async stop(): Promise<void> {
    const hangUp = (child: ChildProcess) => () => child.connected && child.disconnect();
    await Promise.all(this.#children.map((child) => endChild(child, hangUp(child), STOP_MS)));
  }
}

function askForTally(child: ChildProcess): Promise<Tally> {
  return new Promise((resolve, reject) => {
    const died = () => reject(new Error(`A bot process exited ${describeExit(child)}.`));
    if (!child.connected) return died();
    const timer = setTimeout(() => reject(new Error("A bot process stopped answering.")), ANSWER_MS).unref();
    child.once("exit", died);
    child.once("message", (tally: Tally) => {
      clearTimeout(timer);
      child.off("exit", died);
      resolve(tally);
    });
    child.send({ type: "tally" } satisfies Order);
  });
}
