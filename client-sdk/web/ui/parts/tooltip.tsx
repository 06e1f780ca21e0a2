// The one tooltip, shown beside whatever has the pointer or the keyboard's focus.
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../../../../shared/rules/space.ts";

type Content = (() => ComponentChildren) | undefined;

const GAP = 8;
const contents = new WeakMap<Element, Content>();
const shown = signal<{ anchor: Element; content: Content } | undefined>(undefined);

/** Props for the anchor. The tooltip follows each new render of the anchor, and goes when the anchor does. */
export function tip(content: Content) {
  const show = ({ currentTarget }: Event) => {
    const anchor = currentTarget as Element;
    shown.value = { anchor, content: contents.get(anchor) };
  };
  const hide = ({ currentTarget }: Event) => {
    if (shown.peek()?.anchor === currentTarget) shown.value = undefined;
  };
  return {
    ref(anchor: Element | null) {
      if (anchor) contents.set(anchor, content);
      // After this render, when an anchor that was removed has left the page.
      queueMicrotask(refresh);
    },
    "aria-describedby": content && "tooltip",
    onPointerEnter: show,
    onPointerLeave: hide,
    onFocus: (event: Event) => (event.currentTarget as Element).matches(":focus-visible") && show(event),
    onBlur: hide,
    onDrag: hide,
  };
}

function refresh(): void {
  const { anchor, content } = shown.peek() ?? {};
  if (!anchor) return;
  if (!anchor.isConnected) shown.value = undefined;
  else if (contents.get(anchor) !== content) shown.value = { anchor, content: contents.get(anchor) };
}

export function Tooltip() {
  const box = useRef<HTMLDivElement>(null);
  const { anchor, content } = shown.value ?? {};

  useLayoutEffect(() => {
    if (!box.current || !anchor) return;
    const { left, right, top, bottom } = anchor.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height, style } = box.current;
    const y = bottom + height + 2 * GAP <= innerHeight ? bottom + GAP : top - height - GAP;
    style.left = `${clamp((left + right - width) / 2, GAP, innerWidth - width - GAP)}px`;
    style.top = `${Math.max(GAP, y)}px`;
  });

  return content ? (
    <div ref={box} id="tooltip" role="tooltip">
      {content()}
    </div>
  ) : null;
}
