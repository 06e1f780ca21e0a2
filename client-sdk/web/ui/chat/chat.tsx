// The chat's log, which fades while the box is shut, and the box.
import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../../../../shared/rules/space.ts";
import type { UseOutcome } from "../../../index.ts";
import { t, textOf } from "../../messages.ts";
import { keepFocus } from "../hud/menu.tsx";
import { Icon } from "../parts/icons.tsx";
import { Spans } from "../parts/spans.tsx";
import { type Session, useSession } from "../session.ts";
import { valuesFor } from "./arguments.ts";
import { complete, type Usage } from "./completion.ts";
import { openByCommand, WINDOW_COMMANDS } from "./window-commands.ts";

const LINGER_MS = 15_000;
const MAX_SUGGESTIONS = 40;
const MAX_HISTORY = 50;

export function Chat() {
  const { draft } = useSession();
  const sent = useRef<string[]>([]);
  const isOpen = draft.value !== undefined;
  return (
    <section class={isOpen ? "chat open" : "chat"} aria-label={t("ui.window.chat")}>
      <Log isOpen={isOpen} />
      {isOpen && <Box sent={sent.current} />}
    </section>
  );
}

function Log({ isOpen }: { isOpen: boolean }) {
  const { feed, now } = useSession();
  const log = useRef<HTMLDivElement>(null);
  const lines = feed.lines.value;
  // To the start of the last entry, since one as long as /help is read from its top.
  useLayoutEffect(() => {
    const last = log.current?.lastElementChild as HTMLElement | null;
    log.current?.scrollTo(0, last?.offsetTop ?? 0);
  }, [lines, isOpen]);
  return (
    <div ref={log} class="log" role="log">
      {lines.map(({ id, at, tone, spans }) => (
        <p key={id} class={tone} hidden={!isOpen && now.value > at + LINGER_MS}>
          <Spans spans={spans} />
        </p>
      ))}
    </div>
  );
}

function Box({ sent }: { sent: string[] }) {
  const session = useSession();
  const { draft } = session;
  const input = useRef<HTMLInputElement>(null);
  /** While Tab goes through the suggestions, they stay those of what was typed. */
  const cycle = useSignal<{ typed: string; at: number } | undefined>(undefined);
  const stepsBack = useRef(0);
  const line = draft.value ?? "";
  const usages = useUsages(line.startsWith("/"));
  const typed = cycle.value?.typed ?? line;
  const options = complete(typed, usages, (...what) => valuesFor(session, ...what)).slice(0, MAX_SUGGESTIONS);

  function type(text: string) {
    cycle.value = undefined;
    draft.value = text;
  }
  useLayoutEffect(() => input.current?.focus(), [line]);
  useEffect(() => document.querySelector(".suggestions [aria-selected=true]")?.scrollIntoView({ block: "nearest" }));

  function submit() {
    draft.value = undefined;
    if (line.trim()) void send(session, line.trim(), sent);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Enter") submit();
    else if (event.key === "Tab" && options.length > 0) {
      const from = cycle.value?.at ?? (event.shiftKey ? 0 : -1);
      const at = (from + options.length + (event.shiftKey ? -1 : 1)) % options.length;
      type(options[at]?.line ?? line);
      if (options.length > 1) cycle.value = { typed, at };
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      stepsBack.current = clamp(stepsBack.current + (event.key === "ArrowUp" ? 1 : -1), 0, sent.length);
      type(sent[sent.length - stepsBack.current] ?? "");
    } else if (event.key === "PageUp" || event.key === "PageDown") {
      document.querySelector(".log")?.scrollBy(0, event.key === "PageUp" ? -200 : 200);
    } else return;
    event.preventDefault();
  }

  return (
    <>
      <div id="suggestions" class="suggestions" role="listbox" aria-label={t("ui.chat.suggestions")}>
        {options.map((option, at) => (
          <button
            type="button"
            role="option"
            id={`suggestion-${at}`}
            key={option.label}
            tabIndex={-1}
            aria-selected={at === cycle.value?.at}
            onMouseDown={keepFocus}
            onClick={() => type(option.line)}
          >
            <b>{option.label}</b> <span class="faint">{option.help}</span>
          </button>
        ))}
      </div>
      <div class="row">
        <input
          ref={input}
          role="combobox"
          aria-label={t("ui.chat.label")}
          aria-expanded={options.length > 0}
          aria-controls="suggestions"
          aria-activedescendant={cycle.value && `suggestion-${cycle.value.at}`}
          placeholder={t("ui.chat.placeholder")}
          autocomplete="off"
          autocapitalize="off"
          enterKeyHint="send"
          maxLength={500}
          value={line}
          onInput={({ currentTarget }) => type(currentTarget.value)}
          onKeyDown={onKeyDown}
          onBlur={({ relatedTarget }) => {
            // A click in the log, or a switch to another program, leaves the box open.
            if (!relatedTarget && document.hasFocus() && !document.querySelector(".chat:hover"))
              draft.value = undefined;
          }}
        />
        <BoxButton label={t("ui.chat.send")} icon="next" onClick={submit} />
        <BoxButton label={t("ui.close")} icon="close" onClick={() => (draft.value = undefined)} />
      </div>
    </>
  );
}

/** For those who have no Enter or Escape. The box keeps the focus, since losing it shuts the box. */
function BoxButton({ label, icon, onClick }: { label: string; icon: "next" | "close"; onClick(): void }) {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      tabIndex={-1}
      onMouseDown={keepFocus}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

/** Asked each time a command is begun, since roles and languages change. */
function useUsages(isCommand: boolean): Usage[] {
  const { game } = useSession();
  const served = useSignal<Usage[]>([]);
  useEffect(() => {
    if (!isCommand) return;
    void game.command({ line: "/help" }).then((answer) => {
      if (answer.ok) served.value = (answer.data as { commands: Usage[] }).commands;
    });
  }, [isCommand]);
  return [...windowUsages(), ...served.value];
}

function windowUsages(): Usage[] {
  const named = [...WINDOW_COMMANDS].filter(([, { name }]) => name !== "console");
  return named.map(([words, { name }]) => ({
    usage: `/${words}`,
    help: t("ui.chat.opens", { window: t(`ui.window.${name}`) }),
  }));
}

async function send(session: Session, line: string, sent: string[]): Promise<void> {
  const { game, feed, draft } = session;
  if (sent.at(-1) !== line && sent.push(line) > MAX_HISTORY) sent.shift();
  if (openByCommand(session, line)) return;
  const answer = await game.command({ line });
  if (!answer.ok) return feed.write([{ text: textOf(answer) }], "bad");
  // What is said comes back as a `chat` event.
  if (!line.startsWith("/") || /^\/say\s/i.test(line)) return;

  const data = (answer.data ?? {}) as { commands?: Usage[]; action?: string };
  if (data.action === "scroll" || data.action === "charging") return session.followUse(data as UseOutcome, answer.text);
  if (!data.commands) return feed.write([{ text: answer.text }]);
  const own = /^\/help$/i.test(line) ? windowUsages() : [];
  const listed = [...own, ...data.commands.filter(({ usage }) => !own.some((each) => each.usage === usage))];
  feed.write(
    listed.flatMap(({ usage, help }) => [
      { text: usage, color: "#ffd57a", suggest: usage.replace(/[<[].*/, "") },
      { text: ` ${help}\n` },
    ]),
  );
  // Only an open log scrolls.
  if (session.pages.value.length === 0) draft.value ??= "";
}
