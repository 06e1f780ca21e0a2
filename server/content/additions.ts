// What a game that embeds the server adds to the content. It is plain data, so that a recording can hold it.
import type { AttributeRule } from "../../shared/rules/attributes.ts";
import type { VocabularyAdditions } from "./script/vocabulary.ts";

export interface AddedCommand {
  usage: string;
  help: string;
  permission: string;
}

export interface Additions extends Required<VocabularyAdditions> {
  /** By their paths in a data folder. They lie over the shipped files, and under the data folder's. */
  files: Record<string, string>;
  attributes: Record<string, AttributeRule>;
  commands: Record<string, AddedCommand>;
  /** False leaves the shipped content out, whatever config.json says. */
  shipped?: boolean | undefined;
  /** Whether the game has monsters and loot that the content does not list. A blank start implies it. */
  hasOwnIds?: boolean | undefined;
}

export const NO_ADDITIONS: Additions = { files: {}, attributes: {}, commands: {}, events: {}, rewards: {} };
