import type { Signal } from "@preact/signals";
import { t } from "../../messages.ts";

export function Search({ query, label = t("ui.search") }: { query: Signal<string>; label?: string }) {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={query.value}
      onInput={({ currentTarget }) => (query.value = currentTarget.value)}
    />
  );
}
