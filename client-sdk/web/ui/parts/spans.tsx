import type { TextSpan } from "../../../../shared/protocol/text.ts";
import { useSession } from "../session.ts";
import { tip } from "./tooltip.tsx";

const FLAGS = ["bold", "italic", "underlined", "strikethrough", "obfuscated"] as const;

export function Spans({ spans }: { spans: readonly TextSpan[] }) {
  const { draft } = useSession();
  return spans.map((span, index) => {
    const { text, color, hover, suggest } = span;
    const props = {
      class: ["span", ...FLAGS.filter((flag) => span[flag])].join(" "),
      style: { color },
      ...(hover && tip(() => hover)),
    };
    const fillChat = () => {
      draft.value = suggest;
    };
    return suggest ? (
      <button type="button" key={index} {...props} onClick={fillChat}>
        {text}
      </button>
    ) : (
      <span key={index} {...props}>
        {text}
      </span>
    );
  });
}
