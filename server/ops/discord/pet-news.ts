// What a committed batch has to tell, and how each piece of it looks in Discord.
import type { Batch, Commit, LedgerEntry, Pet } from "../../pets/saving/records.ts";

const GREEN = 0x2ecc71;
const RED = 0xe74c3c;
const ORANGE = 0xe67e22;

const HEADLINES: Partial<Record<LedgerEntry["event"], { title: string; color: number }>> = {
  hatched: { title: "Pet hatched", color: GREEN },
  revealed: { title: "Mystery egg hatched", color: GREEN },
  tamed: { title: "Pet tamed", color: GREEN },
  unlocked: { title: "Companion unlocked", color: GREEN },
  removed: { title: "Pet deleted", color: RED },
  transferred: { title: "Pet transferred", color: ORANGE },
  traded: { title: "Pet traded", color: ORANGE },
};

/** Discord takes 10 embeds and 6,000 characters in a message. Six values this long, and the labels, are under 600. */
export const EMBEDS_PER_MESSAGE = 10;
const VALUE_CHARACTERS = 80;

export interface PetNews {
  entry: LedgerEntry;
  /** As it was before the event, so its owner is the giver of one that changed hands. */
  pet: Pet;
}

export function newsIn({ operations }: Batch, { answers }: Commit): PetNews[] {
  const news: PetNews[] = [];
  let created: Pet | undefined;
  for (const [index, operation] of operations.entries()) {
    if (operation.op === "createPet") created = operation.pet;
    if (!("entry" in operation) || !operation.entry || answers[index] === false) continue;
    const { entry } = operation;
    const pet = "pet" in operation ? operation.pet : created;
    if (HEADLINES[entry.event] && pet?.id === entry.petId) news.push({ entry, pet });
  }
  return news;
}

/** `nameOf` gives a player's name by their id, and anything else as it is. */
export async function embedFor({ entry, pet }: PetNews, nameOf: (id: string) => Promise<string>): Promise<object> {
  const people =
    entry.playerId === pet.ownerId
      ? { Player: pet.ownerId, ...(entry.actor !== pet.ownerId && { By: entry.actor }) }
      : { From: pet.ownerId, To: entry.playerId };
  const named = await Promise.all(Object.entries(people).map(async ([label, id]) => [label, await nameOf(id)]));
  const facts = Object.entries({ Pet: pet.name, Species: pet.species, Level: String(pet.level), Id: pet.id });
  return {
    ...HEADLINES[entry.event],
    timestamp: new Date(entry.at).toISOString(),
    fields: [...named, ...facts].map(([name, value = ""]) => ({ name, value: literal(value), inline: true })),
  };
}

/** Inside a code span nothing is a mention, a link, an emoji or markup, and only a backtick can end one. */
function literal(text: string): string {
  const line = text.slice(0, VALUE_CHARACTERS).replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/gu, " ");
  return `\`${line.replaceAll("`", "ˋ").trim() || "?"}\``;
}
