// The refusal of a payload that does not fit its schema, as whole sentences in the reader's language.

import type { z } from "zod";
import { withoutNulls } from "../../../shared/protocol/absent.ts";
import { TEXT_FAULTS } from "../../../shared/protocol/requests.ts";
import { type Refusal, refuse } from "../../../shared/protocol/results.ts";
import { type MessageKey, type Reader, t } from "../../content/text.ts";

const MOST_CAUSES = 3;
/** A field's name can be the sender's own text. */
const FIELD_LENGTH = 64;

const BY_TYPE: Partial<Record<string, MessageKey>> = {
  string: "invalid.text",
  number: "invalid.number",
  int: "invalid.whole",
  boolean: "invalid.flag",
  array: "invalid.list",
};

/** It parses again, so that a sound payload never pays for the wording. */
export function invalid(reader: Reader, schema: z.ZodType, payload: unknown, usage?: string): Refusal {
  // With zod's own messages blanked, an issue has one only if the schema's author wrote it.
  const { error } = schema.safeParse(withoutNulls(schema, payload), { error: () => "", reportInput: true });
  const issues = (error?.issues ?? []).slice(0, 32);
  const firstOfEach = issues.filter(({ path }, at) => at === 0 || `${path}` !== `${issues[at - 1]?.path}`);
  const causes = firstOfEach.slice(0, MOST_CAUSES).map((issue) => sentenceFor(reader, issue));
  return refuse("invalid_request", [...causes, ...(usage ? [t(reader, "advice.usage", { usage })] : [])].join(" "));
}

function sentenceFor(reader: Reader, issue: z.core.$ZodIssue): string {
  const path = issue.code === "unrecognized_keys" ? [...issue.path, issue.keys[0]] : issue.path;
  const field = path.join(".").slice(0, FIELD_LENGTH);
  const say = (key: MessageKey, values = {}) => t(reader, key, { field, ...values });
  if (issue.message === TEXT_FAULTS.control) return say("invalid.control");
  if (issue.message === TEXT_FAULTS.unseen) return say("invalid.unseen");
  if (issue.message === TEXT_FAULTS.blank) return say("invalid.empty");
  // An author's own message is in English, so other readers get the general sentence for that kind of fault.
  if (issue.message && reader.language === "en")
    return `${field && `${field}: `}${issue.message.replace(/(?<=[\p{L}\p{N}])$/u, ".")}`;
  if (path.length === 0) return say("invalid.request");
  if (issue.input === undefined) return say("invalid.missing");
  switch (issue.code) {
    case "unrecognized_keys":
      return say("invalid.unknown");
    case "invalid_type":
      return say(BY_TYPE[issue.expected] ?? "invalid.other");
    case "invalid_value":
      return say("invalid.choice", { choices: issue.values.join(", ") });
    case "too_small": {
      const count = Number(issue.minimum);
      if (issue.origin === "string") return say(count === 1 ? "invalid.empty" : "invalid.short", { count });
      if (issue.origin === "array") return say("invalid.few", { count });
      return say(issue.inclusive ? "invalid.atLeast" : "invalid.above", { limit: count });
    }
    case "too_big": {
      const count = Number(issue.maximum);
      if (issue.origin === "string") return say("invalid.long", { count });
      if (issue.origin === "array") return say("invalid.many", { count });
      return say(issue.inclusive ? "invalid.atMost" : "invalid.below", { limit: count });
    }
    default:
      return say("invalid.other");
  }
}
