import { t } from "../../messages.ts";
import { KEYED_WINDOWS, WINDOW_KEYS } from "../keys.ts";
import { Icon } from "../parts/icons.tsx";
import { tip } from "../parts/tooltip.tsx";
import { useSession } from "../session.ts";

/** For `onMouseDown` of a button over the world: with the focus, it would be pressed again by every jump. */
export function keepFocus(event: Event): void {
  event.preventDefault();
}

export function Menu() {
  const { open, draft, catalog } = useSession();
  const names = KEYED_WINDOWS.filter((name) => name !== "collection" || catalog.value.modules.companion);
  const button = (name: keyof typeof WINDOW_KEYS | "chat", key: string, onClick: () => void) => (
    <button
      type="button"
      key={name}
      aria-label={t(`ui.window.${name}`)}
      aria-keyshortcuts={key}
      onMouseDown={keepFocus}
      onClick={onClick}
      {...tip(() => t(`ui.window.${name}`))}
    >
      <Icon name={name} />
      <kbd>{key}</kbd>
    </button>
  );
  return (
    <nav class="menu" aria-label={t("ui.menu")}>
      {names.map((name) => button(name, WINDOW_KEYS[name], () => open({ name })))}
      {button("chat", "/", () => (draft.value = ""))}
    </nav>
  );
}
