import { type Modifier, unitOf } from "../../../shared/rules/attributes.ts";

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export function formatTime(ms: number): string {
  return TIME.format(ms);
}

export function formatNumber(value: number, mostDigits = 0, leastDigits = 0): string {
  return value.toLocaleString("en", { maximumFractionDigits: mostDigits, minimumFractionDigits: leastDigits });
}

export function formatDuration(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return `${Math.floor(ms / 1000)} s`;
  if (minutes < 60) return `${minutes} min`;
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? `${hours} h ${minutes % 60} min` : `${Math.floor(hours / 24)} days`;
}

export function plural(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** "baseXpPerLevel" is "Base XP per level". */
export function words(key: string): string {
  const spaced = key.replace(/(?<=[a-z])(?=[A-Z])|[_-]/g, " ").toLowerCase();
  return spaced.replace(/\b(xp|afk|id)\b/g, (word) => word.toUpperCase()).replace(/^./, (first) => first.toUpperCase());
}

export function formatModifier({ value, ...target }: Modifier): string {
  const isShare = unitOf(target) === "share";
  return `${value < 0 ? "" : "+"}${formatNumber(isShare ? value * 100 : value, 2)}${isShare ? "%" : ""}`;
}
