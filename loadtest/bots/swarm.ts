// The processes that run the bots, as one thing to start, ask and stop.
import { type ChildProcess, fork } from "node:child_process";
import { availableParallelism } from "node:os";
import { THIS_CHECKOUT } from "../checkout.ts";
import { describeExit, endChild } from "../child.ts";
import { OWNERS_PER_PROCESS, type Plan, type SwarmRequest, sumTallies, type Tally } from "./tally.ts";

const ANSWER_MS = 30_000;
const STOP_MS = 5000;

/** One core is left to the server. */
export function defaultProcesses(owners: number): number {
  return Math.max(1, Math.min(Math.ceil(owners / OWNERS_PER_PROCESS), availableParallelism() - 1));
}

export class Swarm {
  readonly #children: ChildProcess[];
  readonly #plan: Plan;

  constructor(plan: Plan, processes: number) {
    this.#plan = plan;
    const count = Math.min(processes, plan.owners);
    // Decoding makes short-lived garbage fast, and a larger nursery collects it less often.
    // Without Node's own WebSocket the SDK takes `ws`, which costs less.
    const execArgv = [...process.execArgv, "--max-semi-space-size=64", "--no-experimental-websocket"];
    const { dist } = plan.checkout ?? THIS_CHECKOUT;
    this.#children = Array.from({ length: count }, () => {
      // Their stdout is sent to stderr, where no stray line can spoil the report.
      const child = fork(new URL("./process.js", import.meta.url), [dist], {
        stdio: ["ignore", 2, 2, "ipc"],
        execArgv,
      });
      // A process that cannot be reached fails the next tally, which says more than the failed send.
      child.on("error", () => {});
      return child;
    });
  }

  /** Neighbours go to one process, which then has less of the landscape to generate. */
  play(): void {
    const plan = this.#plan;
    const owners = Array.from({ length: plan.owners }, (_, owner) => owner);
    this.#children.forEach((child, index, { length }) => {
      const share = owners.filter((owner) => Math.floor((owner * length) / plan.owners) === index);
      child.send({ type: "play", assignment: { ...plan, share } } satisfies SwarmRequest);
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
    child.send({ type: "tally" } satisfies SwarmRequest);
  });
}
