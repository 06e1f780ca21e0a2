import { parseFullId } from "../../../../shared/protocol/copies.ts";
import { catalog, operate, refreshCatalog } from "../api.ts";
import { Action, Labelled } from "../parts/controls.tsx";
import { ask } from "../parts/dialog.tsx";
import { act } from "../parts/notices.tsx";
import { roomsOnly, status } from "./status.ts";

export function ServerActions() {
  return (
    <div class="row">
      <Action run={askToBroadcast}>Broadcast…</Action>
      <Action run={() => act("save", {})}>Save now</Action>
      <Action run={() => act("reload", {}).then(refreshCatalog)}>Reload content</Action>
      <Action run={() => act("sweep", {})}>Sweep orphans</Action>
      {status.value?.draining ? (
        <Action class="primary" run={() => act("undrain", {})}>
          Stop draining
        </Action>
      ) : (
        <Action class="danger" run={askToDrain}>
          Drain…
        </Action>
      )}
    </div>
  );
}

function askToBroadcast(): Promise<void> {
  // A notice to a world reaches all its copies and instances.
  const open = [...new Set(status.value?.worlds.map(({ id, instancesOf }) => instancesOf ?? parseFullId(id).world))];
  return ask({
    title: "Broadcast",
    body: (
      <>
        <Labelled label="Notice">{(ids) => <input {...ids} name="text" maxLength={256} required />}</Labelled>
        <Labelled label="To">
          {(ids) => (
            <select {...ids} name="world">
              <option value="">{roomsOnly.value ? "Every room" : "Every world"}</option>
              {open.map((id) => (
                <option key={id} value={id}>
                  {catalog.value?.worlds.find((world) => world.id === id)?.name ?? id}
                </option>
              ))}
            </select>
          )}
        </Labelled>
      </>
    ),
    confirm: {
      label: "Send",
      run: ({ text = "", world }) => operate("broadcast", { text, world: world || undefined }),
    },
  });
}

function askToDrain(): Promise<void> {
  return ask({
    title: "Drain the server",
    body: <p>Nobody can join, and /readyz fails, until you stop draining. Those who are playing stay.</p>,
    confirm: { label: "Drain", danger: true, run: () => operate("drain", {}) },
  });
}
