// The frame of every window. It is not a native modal, since that would cover the tooltips, notices and HUD.
import { type ComponentChildren, createContext } from "preact";
import { useContext, useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../messages.ts";
import { type Page, useSession } from "../session.ts";
import { Icon } from "./icons.tsx";

export const PageContext = createContext<Page | undefined>(undefined);

export function useClose(): () => void {
  const { close } = useSession();
  const page = useContext(PageContext) as Page;
  return () => void close(page);
}

interface WindowProps {
  title: string;
  size: "small" | "medium" | "large";
  /** Controls for the title bar. */
  tools?: ComponentChildren;
  /** Stays in sight while the rest scrolls. */
  footer?: ComponentChildren;
  children: ComponentChildren;
}

export function Window({ title, size, tools, footer, children }: WindowProps) {
  const { pages } = useSession();
  const close = useClose();
  const page = useContext(PageContext);
  const frame = useRef<HTMLDivElement>(null);
  /** Where the focus returns to when a window that was opened from this one closes. */
  const lastFocus = useRef<HTMLElement | null>(null);
  const titleId = useId();
  const isTop = pages.value.at(-1) === page;
  const isNested = pages.value[0] !== page;

  useLayoutEffect(() => {
    if (!isTop) return;
    const first = frame.current?.querySelector<HTMLElement>("[data-autofocus]") ?? frame.current;
    (lastFocus.current?.isConnected ? lastFocus.current : first)?.focus();
    const keepTabInside = (event: KeyboardEvent) =>
      event.key === "Tab" && frame.current && wrapTab(frame.current, event);
    addEventListener("keydown", keepTabInside);
    return () => removeEventListener("keydown", keepTabInside);
  }, [isTop]);

  return (
    <div
      ref={frame}
      class={`window ${size}`}
      role="dialog"
      aria-modal="true"
      aria-labelledby={titleId}
      tabIndex={-1}
      onFocusIn={({ target }) => {
        lastFocus.current = target as HTMLElement;
      }}
    >
      <header>
        <h1 id={titleId}>{title}</h1>
        {tools && <div class="tools">{tools}</div>}
        {isNested ? (
          <button type="button" class="close" onClick={close}>
            {t("ui.back")}
          </button>
        ) : (
          <button type="button" class="close icon-button" aria-label={t("ui.close")} onClick={close}>
            <Icon name="close" />
          </button>
        )}
      </header>
      <div class="window-body">{children}</div>
      {footer && <footer class="row wrap ends">{footer}</footer>}
    </div>
  );
}

function wrapTab(frame: HTMLElement, event: KeyboardEvent): void {
  const stops = [...frame.querySelectorAll<HTMLElement>("button, input, select, a, [tabindex]")].filter(
    (each) => each.tabIndex >= 0 && !each.matches(":disabled") && each.offsetParent,
  );
  const [from, to] = event.shiftKey ? [stops[0], stops.at(-1)] : [stops.at(-1), stops[0]];
  const focus = document.activeElement;
  if (focus !== from && frame.contains(focus) && !(focus === frame && event.shiftKey)) return;
  event.preventDefault();
  to?.focus();
}
