// Which faults one seed has, and how often.
import { between, type Random } from "../../shared/rules/random.ts";

/** At their worst. Those of a call are its chance; the rest are how many happen in a second. */
const WORST = {
  failedCall: 0.12,
  lostAnswer: 0.12,
  slowCall: 0.04,
  outage: 0.02,
  stall: 0.02,
  crash: 0.04,
  restart: 0.01,
  tickThrows: 0.02,
  clockJump: 0.02,
  reload: 0.1,
  disconnect: 0.3,
  lostConnection: 0.1,
  doubleSignIn: 0.2,
  worldChange: 0.3,
};

export type Fault = keyof typeof WORST;
export type FaultRates = Record<Fault, number>;
export const FAULTS = Object.keys(WORST) as Fault[];

/** Each seed leaves some faults out, since one that is always there hides what the others can do. */
export function chooseFaults(random: Random): FaultRates {
  const rates = FAULTS.map((fault) => [fault, random() < 0.3 ? 0 : WORST[fault] * between(random, 0.1, 1)]);
  return Object.fromEntries(rates);
}
