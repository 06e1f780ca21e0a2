// Styled text. A client draws each span's `text` as it is: no span holds markup.

/** Of a player or a pet. */
export const MAX_NAME_LENGTH = 32;

export interface TextStyle {
  /** "#rrggbb" */
  color?: string;
  bold?: boolean;
  italic?: boolean;
  underlined?: boolean;
  strikethrough?: boolean;
  obfuscated?: boolean;
}

export interface TextSpan extends TextStyle {
  text: string;
  /** To show while the pointer is over it. */
  hover?: string;
  /** To put in the chat box, unsent, when it is clicked. */
  suggest?: string;
}

/** How an item is shown, where its file has an `item-info`. */
export interface ItemInfo {
  name: TextSpan[];
  /** Its description; then its enchantments and "Unbreakable", unless flags hide them; then a pet's progress. */
  lore: TextSpan[][];
  /** The name of an icon, for clients that have one. */
  material?: string;
  data: number;
  unbreakable: boolean;
  enchantments: { name: string; level: number }[];
  flags: string[];
}

export function unstyled(spans: readonly TextSpan[]): string {
  return spans.map(({ text }) => text).join("");
}
