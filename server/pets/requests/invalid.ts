// The refusal of a payload that does not fit its schema, in zod's words for the reader's language.

import { z } from "zod";
import { withoutNulls } from "../../../shared/protocol/absent.ts";
import type { Language } from "../../../shared/protocol/languages.ts";
import { type Refusal, refuse } from "../../../shared/protocol/results.ts";
import { type Reader, t } from "../../content/text.ts";

const { en, de, fr, es, it, pt, pl, ru, zhCN } = z.locales;
const ZOD_LOCALES: Record<Language, typeof en> = { en, de, fr, es, it, "pt-BR": pt, pl, ru, "zh-CN": zhCN };

/** It parses again, so that a sound payload never pays for the choice of language. */
export function invalid(reader: Reader, schema: z.ZodType, payload: unknown, usage?: string): Refusal {
  const { error } = schema.safeParse(withoutNulls(schema, payload), {
    error: ZOD_LOCALES[reader.language]().localeError,
  });
  const causes = (error?.issues ?? []).slice(0, 3).map((issue) => {
    // The one pattern in any request is that of plain text.
    const cause =
      issue.code === "invalid_format" && issue.format === "regex"
        ? t(reader, "refused.controlCharacters")
        : issue.message;
    return issue.path.length > 0 ? `${issue.path.join(".")}: ${cause}` : cause;
  });
  const advice = usage ? ` ${t(reader, "advice.usage", { usage })}` : "";
  return refuse("invalid_request", `${causes.join("; ").slice(0, 300)}.${advice}`);
}
