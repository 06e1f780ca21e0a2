import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { linkTo } from "../route.ts";

export interface Choice {
  id: string;
  title: ComponentChildren;
  note: string;
  /** What a search looks in. */
  keywords: string;
}

interface PickerProps {
  page: string;
  prompt: string;
  choices: Choice[];
  open: string | undefined;
}

/** The list beside an editor, of the entries that it can open. */
export function Picker({ page, prompt, choices, open }: PickerProps) {
  const query = useSignal("");
  const list = useRef<HTMLDivElement>(null);
  const found = choices.filter(({ keywords }) => keywords.toLowerCase().includes(query.value.trim().toLowerCase()));
  useEffect(() => {
    list.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
  }, [open]);
  return (
    <aside class="card picker">
      <input
        type="search"
        aria-label={prompt}
        placeholder={prompt}
        onInput={({ currentTarget }) => (query.value = currentTarget.value)}
      />
      <div class="choices" ref={list}>
        {found.map(({ id, title, note }) => (
          <a key={id} href={linkTo(page, id)} aria-current={id === open}>
            <span class="grow">{title}</span>
            <span class="quiet">{note}</span>
          </a>
        ))}
        {found.length === 0 && <p class="empty">Nothing matches.</p>}
      </div>
    </aside>
  );
}

/** The entry that the address names, in any letter case; the first if it names none. */
export function opened<T extends { id: string }>(entries: T[], subject: string): T | undefined {
  return subject ? entries.find(({ id }) => id === subject.toLowerCase()) : entries[0];
}

export function NotFound({ what, name }: { what: string; name: string }) {
  return (
    <p class="card empty" role="alert">
      There is no {what} "<bdi>{name}</bdi>".
    </p>
  );
}
