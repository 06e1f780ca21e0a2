// From `--event` and `--subject` to what a pet hears.
import { positionOf } from "../../../shared/rules/space.ts";
import type { Content, MobType } from "../../content/content.ts";
import { choiceIn } from "../../content/files/spelling.ts";
import { nameFromId } from "../../content/names.ts";
import { hint } from "../../content/resolve/conform.ts";
import { findSubject } from "../../content/resolve/script-names.ts";
import { mobSchema } from "../../content/schemas/mobs.ts";
import type { EventRule } from "../../content/script/vocabulary.ts";
import { StartupError } from "../../errors.ts";
import type { Body } from "../../pets/body.ts";
import { givesXp } from "../../pets/growth/progress.ts";
import type { Happening } from "../../pets/scripts/state.ts";
import { unopposed } from "../../pets/scripts/verdict.ts";
import { spawnMob } from "../../survival/spawns.ts";
import type { World } from "../../survival/world.ts";

export interface Stimulus {
  event: string;
  rule: EventRule;
  subject: string | undefined;
}

const USUAL_SUBJECTS: Partial<Record<NonNullable<EventRule["subject"]>, string>> = {
  mob: "zombie",
  entity: "zombie",
  block: "Stone",
  item: "Food_Bread",
  world: "sandbox",
  "damage type": "melee",
  command: "hello",
  message: "hello",
  level: "2",
  reason: "dismissed",
};
/** In a blank start, where none of those exists. */
const BLANK_SUBJECTS = { ...USUAL_SUBJECTS, mob: "monster", entity: "monster", block: "block", item: "item" };
const DAMAGE = 5;

export function stimulusOf(content: Content, typedEvent: string, typedSubject: string | undefined): Stimulus {
  const { events } = content.vocabulary;
  const event = choiceIn(typedEvent, [...events.keys()]) ?? "";
  const rule = events.get(event);
  if (!rule) throw new StartupError(`There is no event "${typedEvent}".${hint(typedEvent, [...events.keys()])}`);
  const typed =
    rule.subject && (typedSubject ?? (content.config.shipped ? USUAL_SUBJECTS : BLANK_SUBJECTS)[rule.subject]);
  if (typed === undefined) return { event, rule, subject: undefined };
  const { id, names } = findSubject({ ...content, worlds: [...content.worlds.keys()] }, rule.subject, typed);
  if (id === undefined && content.hasOwnIds && rule.subject !== "damage type") return { event, rule, subject: typed };
  if (id === undefined) throw new StartupError(`There is no ${rule.subject} "${typed}".${hint(typed, names)}`);
  return { event, rule, subject: id };
}

/** For a monster that only the game knows. */
function standIn({ subject }: EventRule, id: string): MobType | undefined {
  const isMonster = subject === "mob" || (subject === "entity" && id !== "pet" && id !== "player");
  return isMonster ? { ...mobSchema.parse({}), id: id.toLowerCase(), name: nameFromId(id) } : undefined;
}

/** A mob that it is about is really there, and is for the caller to remove. */
export function happeningOf(game: World, body: Body, { event, rule, subject }: Stimulus): Happening {
  const { x, y, z } = positionOf(body.owner.avatar);
  const happening: Happening = { event, subject, ...(rule.cancels && { verdict: unopposed() }) };
  const id = subject ?? "";
  const kind = rule.topics?.includes("entity") ? (game.content.mobs.get(id) ?? standIn(rule, id)) : undefined;
  if (kind)
    Object.assign(happening, { entity: spawnMob(game, kind, { x: x + 2, y, z }), natural: givesXp(game.pets, kind) });
  else if (rule.subject === "entity") happening.entity = id === "pet" ? body : body.owner.avatar;
  if (rule.subject === "block")
    happening.block = { x: Math.floor(x) + 1, y: Math.floor(y), z: Math.floor(z), block: id };
  if (rule.subject === "item") happening.stack = { itemId: id, quantity: 1 };
  if (rule.subject === "message") happening.message = id;
  if (rule.subject === "command") Object.assign(happening, { command: `/${id}`, subject: id.split(/\s/, 1)[0] });
  if (rule.topics?.includes("damage")) happening.damage = DAMAGE;
  if (rule.topics?.includes("worlds")) happening.fromWorld = game.content.config.defaultWorld;
  return happening;
}
