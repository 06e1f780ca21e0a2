import { clamp } from "../../../../shared/rules/space.ts";
import { progress } from "../wording.ts";

interface BarProps {
  kind: "xp" | "health" | "stamina" | "mana" | "food" | "fragments" | "bond";
  label: string;
  value: number;
  max: number;
  /** In place of "37 / 100". */
  text?: string | undefined;
}

export function Bar({ kind, label, value, max, text = progress(value, max) }: BarProps) {
  const share = max > 0 ? clamp(value / max, 0, 1) : 1;
  return (
    <span
      class={`bar bar-${kind}`}
      role="progressbar"
      aria-label={label}
      aria-valuenow={Math.round(share * 100)}
      aria-valuetext={text}
      style={{ "--share": share }}
    >
      {text}
    </span>
  );
}
