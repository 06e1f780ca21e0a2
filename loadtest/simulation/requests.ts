// Sending a request as a careful client does, and holding the server to its answer.
import type { Sender } from "../../server/hosting/dispatch.ts";
import { between } from "../../shared/rules/random.ts";
import type { Amounts, Confirmation, Footprint } from "./books.ts";
import type { Process } from "./process.ts";
import { count, type Scene } from "./scene.ts";

/** The parts of an answer's data that the simulation reads. */
export interface Data {
  action?: string;
  petId?: string;
  petIds?: string[];
  pet?: { id: string };
  instance?: { id: string };
  offers?: { itemId: string }[];
  trade?: { revision: number; mine: { lots: Lot[] }; theirs: { name: string; lots: Lot[] } } | null;
}

interface Lot {
  pet?: { id: string };
}

export interface Request {
  name: string;
  message: object;
  /** What a success promises to be on disk. Such a request has an id, and is sent again if its answer is in doubt. */
  promises?(data: Data): Omit<Confirmation, "requestId">[];
  /** The items that it makes, in the very commit that holds its receipt. */
  creates?: Amounts;
  footprint?: Footprint;
  succeeded?(data: Data): void;
}

/** The same request, made for the player by the game or an operator. */
export function onBehalfOf(player: string, request: Request): Request {
  return { ...request, name: "actFor", message: { player, request: request.name, payload: request.message } };
}

export function operatorLine(server: () => Process | undefined): Line {
  return () => {
    const process = server();
    return process && { process, sender: "operator" };
  };
}

/** Where to send right now, if anywhere. */
export type Line = () => { process: Process; sender: Sender } | undefined;

const MAX_ATTEMPTS = 8;

export function send(
  scene: Scene,
  line: Line,
  { name, message, promises, creates, footprint, succeeded }: Request,
): void {
  const { clock, random, auditor } = scene;
  count(scene, "requests");
  const requestId = `r${scene.tally.get("requests")}`;
  if (creates) auditor.books.ordered(requestId, creates, footprint);

  let attempts = 0;
  const again = () =>
    promises && scene.rates && attempts < MAX_ATTEMPTS && clock.after(between(random, 0, 3000), attempt);
  const attempt = () => {
    attempts++;
    const to = scene.rates && line();
    if (!to) return void again();
    to.process.request(to.sender, name, promises ? { ...message, requestId } : message, (result) => {
      if (!result?.ok) return void ((!result || result.code === "unavailable") && again());
      const data: Data = result.data ?? {};
      for (const promise of promises?.(data) ?? []) {
        count(scene, "confirmations");
        auditor.books.checkConfirmed({ requestId, ...promise });
      }
      succeeded?.(data);
    });
  };
  attempt();
  // An impatient client: a second copy at once, or a little later.
  if (promises && random() < 0.15) clock.after(random() < 0.5 ? 0 : between(random, 0, 2000), attempt);
}
