// What a player is told when an operator sends them away.
import type { Ban } from "../../shared/protocol/operation-results.ts";
import { type Reader, t } from "./text.ts";

export function kickText(reader: Reader, reason: string): string {
  return withReason(reader, t(reader, "closed.kicked"), reason);
}

export function banText(reader: Reader, { until, reason }: Ban): string {
  if (until === null) return withReason(reader, t(reader, "closed.banned"), reason);
  const format = new Intl.DateTimeFormat(reader.language, { dateStyle: "medium", timeStyle: "long", timeZone: "UTC" });
  return withReason(reader, t(reader, "moderation.bannedUntil", { until: format.format(until) }), reason);
}

function withReason(reader: Reader, text: string, reason: string): string {
  return reason ? t(reader, "moderation.withReason", { text, reason }) : text;
}
