// Accounts take guests over, while those play. Several want the same guest, and several guests the same account.
import { between } from "../../shared/rules/random.ts";
import { Violation } from "./books.ts";
import { InjectedFault } from "./disk.ts";
import type { Player } from "./player.ts";
import type { Process } from "./process.ts";
import { count, oneOf, type Scene } from "./scene.ts";
import { ACCOUNTS } from "./stage.ts";

export function startTakeovers(scene: Scene, players: readonly Player[], server: () => Process | undefined): void {
  const takeOver = (process: Process) => {
    const [player, account] = [oneOf(scene, players), `user:${oneOf(scene, ACCOUNTS)}`];
    const asked = process.disk.store.upgradeGuest(player.id, { id: account, roles: [] }).catch((error) => {
      if (!(error instanceof InjectedFault)) throw error;
    });
    process.watch(`${account} takes ${player.id} over`, asked, (answer) => {
      if (typeof answer !== "object") return;
      if (answer.id !== player.id) throw new Violation(`${account} took ${player.id} over, and is ${answer.id}.`);
      scene.auditor.checkTakeover(player.id, account);
      player.signIn = account;
      count(scene, "takeovers");
    });
  };
  scene.clock.repeat(
    () => between(scene.random, 0, 20_000),
    () => {
      const process = scene.rates && server();
      if (process)
        do takeOver(process);
        while (scene.random() < 0.4);
      return scene.rates !== undefined;
    },
  );
}
