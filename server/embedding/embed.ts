// Joins an embedding game's code to the worlds.
import type { Result } from "../../shared/protocol/results.ts";
import { dispatch } from "../hosting/dispatch.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";
import { EMBEDDER } from "../pets/requests/request.ts";
import type { Menagerie } from "./api.ts";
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
  /** A request's message is recorded later, so it must not be an object that the caller can still change. */
  const ask = async <T>(name: string, payload: object) =>
    (await dispatch(registry, EMBEDDER, name, structuredClone(payload))) as Result<T>;
  const report: Menagerie["report"] = (player, happened) => ask("report", { ...happened, player });

  for (const [name, reward] of rewards) news.onReward(name, reward);
  registry.runAdded = commandRunner(registry, commands);
  return {
    report,
    admin: ask,
    on: (event, listener) => news.on(event, listener),
    veto: (attempt, judge) => vetoes.add(attempt, judge),
  };
}
