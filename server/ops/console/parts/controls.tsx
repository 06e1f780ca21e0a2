import { type ReadonlySignal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import type { Result } from "../../../../shared/protocol/results.ts";

export function Heading({ title, lead, children }: { title: string; lead?: string; children?: ComponentChildren }) {
  return (
    <header class="heading">
      <div>
        <h1>{title}</h1>
        {lead && <p class="quiet">{lead}</p>}
      </div>
      {children}
    </header>
  );
}

/** Runs one piece of work at a time, so that a double click does not do a thing twice. */
function useWork() {
  const isBusy = useSignal(false);
  const start = async (work: () => unknown) => {
    if (isBusy.value) return;
    isBusy.value = true;
    try {
      await work();
    } finally {
      isBusy.value = false;
    }
  };
  return { isBusy: isBusy.value, start };
}

interface ActionProps {
  run(): unknown;
  class?: string;
  /** For a button whose text alone does not say what it acts on. */
  label?: string;
  disabled?: boolean;
  children: ComponentChildren;
}

export function Action({ run, label, children, ...rest }: ActionProps) {
  const { isBusy, start } = useWork();
  return (
    <button type="button" {...rest} aria-label={label} title={label} aria-busy={isBusy} onClick={() => start(run)}>
      {children}
    </button>
  );
}

export type Typed = Record<string, string | undefined>;

interface FormProps {
  submit(typed: Typed, form: HTMLFormElement): unknown;
  class?: string;
  children: ComponentChildren;
}

export function Form({ submit, children, ...rest }: FormProps) {
  const { isBusy, start } = useWork();
  return (
    <form
      {...rest}
      aria-busy={isBusy}
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        void start(() => submit(Object.fromEntries(new FormData(form)) as Typed, form));
      }}
    >
      {children}
    </form>
  );
}

export interface ControlIds {
  id: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
}

interface LabelledProps {
  label: string;
  /** In a table, where the column's heading is the visible label. */
  bare?: boolean;
  help?: string;
  /** Why its value, though valid, does not do what it seems to. */
  caveat?: string;
  faults?: string[];
  class?: string;
  aside?: ComponentChildren;
  children(ids: ControlIds): ComponentChildren;
}

export function Labelled({ label, bare, help, caveat, faults = [], aside, children, class: kind = "" }: LabelledProps) {
  const id = useId();
  return (
    <div class={`field ${kind}`}>
      <div class={bare ? "unseen" : "caption"}>
        <label for={id}>{label}</label>
        {!bare && aside}
      </div>
      {children({ id, "aria-describedby": `${id}-about`, "aria-invalid": faults.length > 0 })}
      <div id={`${id}-about`} class="about">
        <Faults causes={faults} />
        {caveat && <p class="caveat">{caveat}</p>}
        {help && !bare && <p class="help">{help}</p>}
      </div>
    </div>
  );
}

export function Faults({ causes }: { causes: string[] }) {
  return causes.map((cause) => (
    <p key={cause} class="fault">
      {cause}
    </p>
  ));
}

export interface Asked<T> {
  result: ReadonlySignal<Result<T> | undefined>;
  refresh(): Promise<void>;
}

/** Asks again whenever `inputs` change. An answer that a later question has overtaken is dropped. */
export function useAnswer<T>(ask: () => Promise<Result<T>>, inputs: unknown[]): Asked<T> {
  const result = useSignal<Result<T> | undefined>(undefined);
  const latest = useRef(0);
  const refresh = async () => {
    const turn = ++latest.current;
    const answer = await ask();
    if (turn === latest.current) result.value = answer;
  };
  useEffect(() => void refresh(), inputs);
  return { result, refresh };
}

export function Answer<T>({ of, children }: { of: Asked<T>; children(data: T): ComponentChildren }) {
  const result = of.result.value;
  if (!result) return <p class="empty">Loading…</p>;
  if (result.ok) return <>{children(result.data)}</>;
  return (
    <div class="banner bad" role="alert">
      <span>{result.text}</span>
      <Action run={of.refresh}>Try again</Action>
    </div>
  );
}
