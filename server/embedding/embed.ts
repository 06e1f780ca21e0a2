// Joins an embedding game's code to the worlds.
import type { Result } from "../../shared/protocol/results.ts";
import { dispatch } from "../hosting/dispatch.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";
import { EMBEDDER } from "../pets/requests/request.ts";
import type { Menagerie, Report } from "./api.ts";
import { commandRunner } from "./commands.ts";
import type { Extensions } from "./extensions.ts";
import { News } from "./news.ts";
import { Vetoes } from "./vetoes.ts";

/** Call before any world opens. */
export function embed(
  registry: WorldRegistry,
  { commands, rewards }: Extensions,
): Omit<Menagerie, "adminToken" | "stop"> {
  const news = new News(registry);
  const vetoes = new Vetoes(registry);
  /** Both are copies: the message is recorded later, and the answer may hold a live pet's lists or be a receipt. */
  const ask = async <T>(name: string, payload: object) =>
    structuredClone(await dispatch(registry, EMBEDDER, name, structuredClone(payload))) as Result<T>;

  for (const [name, reward] of rewards) news.onReward(name, reward);
  registry.runAdded = commandRunner(registry, commands);
  return {
    report: (player: string, happened: Report) => ask<never>("report", { ...happened, player }),
    request(player, request, ...[fields]) {
      const { requestId, ...payload } = { ...fields };
      return ask("actFor", { player, request, payload, requestId });
    },
    pets: (player, page) => ask("readPets", { ...page, player }),
    transact: (player, steps, requestId) => ask("transact", { player, steps, requestId }),
    admin: ask,
    on: (event, listener) => news.on(event, listener),
    veto: (attempt, judge) => vetoes.add(attempt, judge),
  };
}
