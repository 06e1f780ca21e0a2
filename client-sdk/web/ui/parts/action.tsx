import { useSignal } from "@preact/signals";
import type { ComponentProps } from "preact";

interface ActionProps extends Omit<ComponentProps<"button">, "onClick"> {
  /** Unlike `disabled`, it keeps the focus and the tooltip that says why. */
  unavailable?: boolean;
  run(): Promise<unknown>;
}

/** A button that asks the server, and ignores presses until it has the answer. */
export function Action({ unavailable = false, run, ...rest }: ActionProps) {
  const busy = useSignal(false);
  async function onClick() {
    if (unavailable || busy.value) return;
    busy.value = true;
    await run();
    busy.value = false;
  }
  return <button {...rest} type="button" aria-disabled={unavailable} aria-busy={busy.value} onClick={onClick} />;
}
