import { catalog, operate, refreshCatalog } from "../api.ts";
import { Action, Labelled } from "../parts/controls.tsx";
import { ask } from "../parts/dialog.tsx";
import { act } from "../parts/notices.tsx";
import { status } from "./status.ts";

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
  const open = catalog.value?.worlds.filter(({ id }) => status.value?.worlds.some((world) => world.id === id));
  return ask({
    title: "Broadcast",
    body: (
      <>
        <Labelled label="Notice">{(ids) => <input {...ids} name="text" maxLength={256} required />}</Labelled>
        <Labelled label="To">
          {(ids) => (
            <select {...ids} name="world">
              <option value="">Every world</option>
              {open?.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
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
