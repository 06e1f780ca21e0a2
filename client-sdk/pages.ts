// A long list is asked for a page at a time, so that no one answer holds the server up.
import type { PetDetails } from "../shared/protocol/details.ts";
import type { Answer } from "./requests.ts";

/** Between two pages. The server's allowance for a player regains a page's cost in this time. */
const PAUSE_MS = 400;

/** A pet that arrives or leaves meanwhile may move another across a page's edge. `me.pets` is always exact. */
export async function allPets(ask: (page: number) => Promise<Answer<"pets">>): Promise<Answer<"pets">> {
  const pets = new Map<string, PetDetails>();
  const texts: string[] = [];
  for (let page = 1; ; page++) {
    const answer = await ask(page);
    if (!answer.ok) return answer;
    for (const pet of answer.data.pets) pets.set(pet.id, pet);
    // The last line is the page's number.
    texts.push(...answer.text.split("\n").slice(0, -1));
    if (page >= (answer.data.pages ?? 1))
      return { ok: true, text: texts.join("\n"), data: { pets: [...pets.values()] } };
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}
