// Signs in, joins the dungeon with Colyseus's own SDK, and puts Menagerie's wrapper on the room.
import { Client } from "@colyseus/sdk";
import { fetchCatalog, petsOf } from "menagerie/client";
import type { DungeonState } from "../state.ts";
import { listenToControls } from "./controls.ts";
import { startDrawing } from "./draw.ts";
import { element, showPanel, tell } from "./panel.ts";

/** One for each name, so that a second tab under another name is a second player. */
function secretOf(name: string): string {
  const key = `dungeon.secret.${name}`;
  const secret = localStorage.getItem(key) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  localStorage.setItem(key, secret);
  return secret;
}

async function enter(name: string): Promise<void> {
  const catalog = await fetchCatalog(location.origin);
  const client = new Client(location.origin);
  client.auth.token = secretOf(name);
  const room = await client.joinOrCreate<DungeonState>("dungeon", { name, differences: true });
  const pets = petsOf(room);
  pets.on("notice", ({ text }) => tell(text));
  pets.on("levelUp", ({ petId, level }) => tell(`${pets.me.pets.get(petId)?.name} has reached level ${level}!`));
  await pets.ready();

  element("#door").hidden = true;
  element("main").hidden = false;
  const play = { room, pets, catalog };
  const canvas = element<HTMLCanvasElement>("canvas");
  showPanel(play);
  startDrawing(canvas, play);
  listenToControls(canvas, play);
  // For the browser's console.
  Object.assign(window, { dungeon: play });
}

element("#door").addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = element<HTMLButtonElement>("#door button");
  button.disabled = true;
  await enter(element<HTMLInputElement>("#name").value.trim()).catch((error: Error) => {
    element("#refusal").textContent = error.message;
  });
  button.disabled = false;
});
