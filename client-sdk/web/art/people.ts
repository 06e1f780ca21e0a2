import { PLAYER_HEIGHT } from "../../../shared/rules/movement.ts";
import type { Look } from "../../index.ts";

const SKINS = ["#f6d2b0", "#e8b48a", "#c98e62", "#96613f"];
const SHIRTS = ["#e2574c", "#3f8fdc", "#f2b53c", "#8d62d6", "#22b3a0", "#ef7fae", "#f08a3c", "#f1ece0"];
const HAIR = ["#4a3226", "#2e3350", "#8a4a24", "#b98a3e", "#5c5f6e"];
const looks = new Map<string, Look>();

/** The server gives players no look, so every client derives the same one from the name. */
export function lookOfPlayer(name: string): Look {
  const hash = [...name].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 0x01000193) >>> 0, 0x811c9dc5);
  const colors = [SKINS, SHIRTS, HAIR].map(
    (choices, part) => choices[(hash >>> (8 * part)) % choices.length] as string,
  );
  const key = colors.join();
  const look = looks.get(key) ?? { body: "biped", colors, features: ["mane"], height: PLAYER_HEIGHT, hovers: false };
  looks.set(key, look);
  return look;
}
