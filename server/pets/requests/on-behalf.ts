// A player's own request, made for them by the game or an operator. The game's rules hold; the player's roles do not
// have to allow the request, so that a game can keep one for its own windows.
import { REQUESTS, type RequestName } from "../../../shared/protocol/requests.ts";
import { isRefusal, refuse } from "../../../shared/protocol/results.ts";
import type { Owner } from "../owner.ts";
import type { PetSystem } from "../system.ts";
import { durably, type Outcome } from "./jobs.ts";
import { parseRequest } from "./parse.ts";
import { requestFrom } from "./request.ts";

/** These need no body in a world. */
const OFFLINE = new Set<string>([
  "pets",
  "petDetails",
  "history",
  "rename",
  "stance",
  "revive",
  "reroll",
  "transfer",
  "deletePet",
  "unlock",
  "collection",
  "eggOdds",
  "filter",
  "filterMode",
  "filterAdd",
  "filterRemove",
  "filterClear",
  "filterPreset",
  "inventory",
  "moveItem",
  "language",
  "skills",
  "learnSkill",
  "resetSkills",
  "evolutions",
  "evolve",
  "bond",
  "feed",
  "backpack",
  "putInBackpack",
  "takeFromBackpack",
  "previewBreeding",
  "breed",
] satisfies RequestName[]);

export function actFor(system: PetSystem, owner: Owner, name: string, payload: unknown): Outcome {
  const job = parseRequest(system.commands, system.content, requestFrom(owner, name, payload));
  if (isRefusal(job)) return job;
  const { command, work, query } = job;
  if (!Object.hasOwn(REQUESTS, command.name) || work.on !== "sender") {
    return refuse("invalid_request", `"${command.name}" is not a request that can be made for a player.`);
  }
  if (owner.offline && !OFFLINE.has(command.name)) return refuse("offline", `${owner.name} is offline.`);
  const outcome = work.run(system, owner, owner);
  return query ? outcome : withSavedReceipt(system, outcome);
}

/** A client's receipt for ordinary progress ends with its session. The game and operators have none, so theirs is saved. */
export function withSavedReceipt(system: PetSystem, outcome: Outcome): Outcome {
  if (system.currentJob?.requestId === undefined) return outcome;
  if ("ok" in outcome) return outcome.ok ? durably(outcome) : outcome;
  if ("durable" in outcome || outcome.ifDone) return outcome;
  return { ...outcome, next: (answer) => withSavedReceipt(system, outcome.next(answer)) };
}
