// Groups of buttons that are one stop for Tab, and are crossed with the arrow keys.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface GridProps {
  label: string;
  class: string;
  role?: "toolbar" | "tablist";
  children: ComponentChildren;
}

export function Grid({ label, role = "toolbar", children, ...rest }: GridProps) {
  const grid = useRef<HTMLDivElement>(null);
  const cells = () => [...(grid.current?.querySelectorAll("button") ?? [])];

  function markStop() {
    const all = cells();
    const stop =
      all.find((cell) => cell === document.activeElement) ??
      all.find((cell) => cell.matches("[aria-pressed=true], [aria-selected=true]")) ??
      all[0];
    for (const cell of all) cell.tabIndex = cell === stop ? 0 : -1;
  }
  useLayoutEffect(markStop);

  function onKeyDown(event: KeyboardEvent) {
    const all = cells();
    const at = all.indexOf(event.target as HTMLButtonElement);
    // The number of columns is the stylesheet's to decide.
    const columns = all.filter((cell) => cell.offsetTop === all[0]?.offsetTop).length;
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
    const step = ({ ...steps, Home: -at, End: all.length - 1 - at } as Record<string, number>)[event.key];
    if (step === undefined) return;
    event.preventDefault();
    all[at + step]?.focus();
    if (role === "tablist") all[at + step]?.click();
  }

  return (
    <div {...rest} {...{ role, "aria-label": label, onKeyDown, onFocusIn: markStop }} ref={grid}>
      {children}
    </div>
  );
}

interface ChoiceProps<T> {
  label: string;
  options: readonly T[];
  /** Undefined while none applies. */
  value: T | undefined;
  nameOf(option: T): ComponentChildren;
  onChange(option: T): void;
}

export function Tabs<T extends string>({ label, options, value, nameOf, onChange }: ChoiceProps<T>) {
  return (
    <Grid class="tabs" role="tablist" label={label}>
      {options.map((option) => (
        <button type="button" role="tab" key={option} aria-selected={option === value} onClick={() => onChange(option)}>
          {nameOf(option)}
        </button>
      ))}
    </Grid>
  );
}

export function Choice<T extends string>({ label, options, value, nameOf, onChange }: ChoiceProps<T>) {
  return (
    <Grid class="choice" label={label}>
      {options.map((option) => (
        <button type="button" key={option} aria-pressed={option === value} onClick={() => onChange(option)}>
          {nameOf(option)}
        </button>
      ))}
    </Grid>
  );
}

export function Select<T extends string>({ label, options, value, nameOf, onChange }: ChoiceProps<T>) {
  return (
    <label class="field inline">
      <span>{label}</span>
      <select value={value} onChange={({ currentTarget }) => onChange(currentTarget.value as T)}>
        {options.map((option) => (
          <option key={option} value={option}>
            {nameOf(option)}
          </option>
        ))}
      </select>
    </label>
  );
}
