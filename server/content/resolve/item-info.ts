import { unstyled } from "../../../shared/protocol/text.ts";
import { quote } from "../fault.ts";
import type { Path } from "../files/tree.ts";
import { nameFromId } from "../names.ts";
import type { ItemInfoFile } from "../schemas/script.ts";
import type { OnMention } from "../script/line.ts";
import { parseName, parseStyled } from "../script/parse.ts";
import type { ItemTemplate, Styled, Text } from "../script/tree.ts";
import { CONSEQUENCES } from "./foreign-names.ts";
import { type Faulty, parseAt, parseEach } from "./script-lines.ts";

const KEY = "item-info";

export function itemTemplateOf(
  entry: Faulty,
  { unique: _, ...file }: ItemInfoFile,
  usualName: Styled,
  mentionAt: (path: Path) => OnMention,
): ItemTemplate {
  const flags = file.flags.map((flag) => flag.toUpperCase());
  const enchantments = file.enchantments.flatMap((text, index) => {
    const [, name, level = "1"] = /^([\w:]+?)\s*(?::\s*(\d{1,5}))?$/.exec(text) ?? [];
    if (!name) entry.fault(`An enchantment is written as LUCK:2, not ${quote(text)}.`, [KEY, "enchantments", index]);
    return name ? [{ name: name.toUpperCase(), level: Number(level) }] : [];
  });
  const shown = flags.includes("HIDE_ENCHANTS") ? [] : enchantments;
  const notes: Text = [
    ...shown.map(({ name, level }) => `${nameFromId(name.toLowerCase())} ${level}`),
    ...(file.unbreakable && !flags.includes("HIDE_UNBREAKABLE")
      ? [{ kind: "message", key: "script.unbreakable" } as const]
      : []),
  ];
  const name = file.name && parseAt(entry, [KEY, "name"], file.name, parseStyled, mentionAt([KEY, "name"]));
  const lore = parseEach(entry, [KEY, "lore"], file.lore, parseStyled, mentionAt);
  return {
    ...file,
    name: name || usualName,
    lore: [...lore, ...notes.map((note) => [{ style: {}, text: [note] }])],
    enchantments,
    flags,
  };
}

/** A plain item belongs to no pet, so its text has nothing to fill a placeholder from. */
export function plainItemTemplate(entry: Faulty, file: ItemInfoFile, usualName: string): ItemTemplate {
  return itemTemplateOf(entry, file, [{ style: {}, text: [usualName] }], (path) => ({ of, name }, at) => {
    if (of === "foreign")
      entry.faultWithin(`There is no placeholder ${quote(name)} here, ${CONSEQUENCES.text}.`, path, at, true);
    else entry.faultWithin("A plain item's text cannot hold a placeholder. To make it a pet, give it tags.", path, at);
    return undefined;
  });
}

/** Without colours, and up to its first placeholder: "&6Imp &7[Lv %level%]" is "Imp". */
export function plainName(written: string | undefined): string | undefined {
  const parsed = parseName(written ?? "");
  if (!parsed.ok) return undefined;
  const whole = unstyled(
    parsed.tree.map(({ text }) => ({ text: text.map((p) => (typeof p === "string" ? p : "\0")).join("") })),
  );
  const name = whole.replace(/[[(][^\])]*\0.*|\0.*/s, "");
  return name.trim().slice(0, 64) || undefined;
}
