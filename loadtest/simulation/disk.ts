// The store's thread, simulated: calls are copied and answered in order, late, wrongly or never.
import { type BlockingStore, type Store, storeOver } from "../../server/store/store.ts";
import { between } from "../../shared/rules/random.ts";
import { count, type Scene, strikes } from "./scene.ts";

export class Disk {
  /** Until then every call fails. */
  failingUntil = 0;
  /** Until then no call starts. */
  busyUntil = 0;
  readonly store: Store;

  /** Once `isAlive` is false, no call runs or is answered. */
  constructor(scene: Scene, blocking: BlockingStore, isAlive: () => boolean) {
    const { clock, random, auditor } = scene;
    this.store = storeOver((method, live) => {
      const args = structuredClone(live);
      const ms = strikes(scene, "slowCall") ? between(random, 100, 2500) : between(random, 1, 20);
      const startsAt = Math.ceil(Math.max(this.busyUntil, clock.elapsed) + ms);
      this.busyUntil = startsAt + 2;

      return new Promise((resolve, reject) => {
        const answer = (settle: () => void) => clock.after(2, () => isAlive() && settle());
        clock.after(startsAt - clock.elapsed, () => {
          if (!isAlive()) return;
          if (clock.elapsed < this.failingUntil || strikes(scene, "failedCall")) {
            return answer(() => reject(new InjectedFault(`${method} failed`)));
          }
          const value = Reflect.apply(blocking[method], blocking, args);
          if (method === "commit" || method === "commitAll") {
            count(scene, "commits");
            auditor.checkDatabase();
          } else
            scene.note(`store: ${method} ${JSON.stringify(args)}${typeof value === "string" ? ` -> ${value}` : ""}`);
          const mailed = method === "openWorld" || method === "closeWorld" ? auditor.checkLeases() : 0;
          if (mailed > 0) count(scene, method === "openWorld" ? "mailedHomeAfterCrash" : "mailedHome", mailed);
          const lost = strikes(scene, "lostAnswer");
          answer(() => (lost ? reject(new InjectedFault(`the answer to ${method} was lost`)) : resolve(value)));
        });
      });
    });
  }
}

/** Any other error that the server meets is a bug. */
export class InjectedFault extends Error {}
