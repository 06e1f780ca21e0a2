// What players do with their bag, in any game.
import { listSlots } from "../../../shared/protocol/details.ts";
import { isRefusal, ok } from "../../../shared/protocol/results.ts";
import { t } from "../../content/text.ts";
import { hold, moveItem } from "../bag/bag.ts";
import { useItem } from "../bag/use.ts";
import { playerCommands } from "../requests/player-command.ts";
import { consult } from "../scripts/fire.ts";
import { unopposed } from "../scripts/verdict.ts";

export const BAG_COMMANDS = playerCommands("game", {
  use: {
    lines: ["/use <slot>"],
    physical: true,
    run(system, owner, { slot }) {
      const stack = owner.bag.slots[slot];
      const { cancelled, answered } = stack
        ? consult(system, owner, { event: "ITEM_INTERACT", stack, subject: stack.itemId })
        : unopposed();
      const outcome = cancelled.event ? undefined : useItem(system, owner, slot);
      const hasNoUse = !outcome || (answered && isRefusal(outcome) && outcome.code === "not_usable");
      return hasNoUse ? ok(t(owner, "done.noticed"), { action: "scripted" } as const) : outcome;
    },
  },
  hold: {
    lines: ["/hold <slot>"],
    run(_system, owner, { slot }) {
      hold(owner, slot);
      return ok(t(owner, "done.holding", { slot }));
    },
  },
  moveItem: {
    lines: ["/move <from> <to>"],
    run: (_system, owner, { from, to }) => moveItem(owner, from, to),
  },
  inventory: {
    lines: ["/inventory"],
    query: true,
    run(_system, owner) {
      const slots = listSlots(owner.bag.slots);
      const lines = slots.map(({ slot, quantity, itemId, petId }) =>
        `${slot}: ${quantity} ${itemId} ${petId ?? ""}`.trim(),
      );
      return ok(lines.join("\n") || t(owner, "listing.emptyInventory"), { slots });
    },
  },
  stop: {
    lines: ["/stop"],
    run(system, owner) {
      owner.charging = undefined;
      system.events.emit("stopped", owner);
      return ok(t(owner, "done.stopped"));
    },
  },
});
