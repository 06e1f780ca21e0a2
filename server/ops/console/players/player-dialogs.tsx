import type { PlayerListing } from "../../../../shared/protocol/operation-results.ts";
import { operate } from "../api.ts";
import { ITEM_LIST, ItemList } from "../editors/items.tsx";
import { Labelled } from "../parts/controls.tsx";
import { ask } from "../parts/dialog.tsx";
import { report } from "../parts/notices.tsx";

const BAN_MINUTES = { "An hour": 60, "A day": 1440, "A week": 10_080, "30 days": 43_200, "For ever": "" };

function Reason() {
  return (
    <Labelled label="Reason" help="Optional. The player sees it">
      {(ids) => <input {...ids} name="reason" maxLength={200} />}
    </Labelled>
  );
}

export function askToKick({ id: player, name }: PlayerListing): Promise<void> {
  return ask({
    title: `Kick ${name}`,
    body: <Reason />,
    confirm: { label: "Kick", run: ({ reason }) => operate("kick", { player, reason: reason || undefined }) },
  });
}

export function askToBan({ id: player, name }: PlayerListing): Promise<void> {
  return ask({
    title: `Ban ${name}`,
    body: (
      <>
        <Labelled label="For how long">
          {(ids) => (
            <select {...ids} name="minutes">
              {Object.entries(BAN_MINUTES).map(([label, minutes]) => (
                <option key={label} value={minutes}>
                  {label}
                </option>
              ))}
            </select>
          )}
        </Labelled>
        <Reason />
      </>
    ),
    confirm: {
      label: "Ban",
      danger: true,
      run: ({ minutes, reason }) =>
        operate("ban", { player, minutes: Number(minutes) || undefined, reason: reason || undefined }),
    },
  });
}

export async function askToGrantRole({ id: player, name }: PlayerListing): Promise<void> {
  const table = await operate("roles", {});
  if (!table.ok) return report(table);
  const roles = Object.keys(table.data.roles).filter((role) => role !== "player");
  return ask({
    title: `Grant ${name} a role`,
    body: (
      <Labelled label="Role">
        {(ids) => (
          <select {...ids} name="role" required>
            <option value="">Choose…</option>
            {roles.map((role) => (
              <option key={role}>{role}</option>
            ))}
          </select>
        )}
      </Labelled>
    ),
    confirm: { label: "Grant", run: ({ role = "" }) => operate("grantRole", { player, role }) },
  });
}

export function askToGiveItem({ id: player, name }: PlayerListing): Promise<void> {
  return ask({
    title: `Give ${name} an item`,
    body: (
      <>
        <Labelled label="Item" help="An egg, rune or horn is given blank, for the player to hatch">
          {(ids) => <input {...ids} name="item" list={ITEM_LIST} required />}
        </Labelled>
        <ItemList />
        <Labelled label="Quantity">
          {(ids) => <input {...ids} name="quantity" type="number" min={1} defaultValue={1} required />}
        </Labelled>
      </>
    ),
    confirm: {
      label: "Give",
      run: ({ item = "", quantity }) => operate("give", { player, item, quantity: Number(quantity) }),
    },
  });
}
