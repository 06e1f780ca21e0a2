// The keys that open windows, choose a hotbar slot and cast. They go by place on the keyboard, as WASD does.

import { HOTBAR_SLOTS } from "../../../shared/rules/slots.ts";
import { isTextField } from "./gestures.ts";
import { openPetWindow, PET_KEY } from "./growth/news.ts";
import { ABILITY_KEYS, barAbilities, cast } from "./hud/abilities.ts";
import type { Session } from "./session.ts";

export const WINDOW_KEYS = {
  compendium: "P",
  collection: "C",
  inventory: "I",
  crafting: "R",
  trade: "T",
  rankings: "0",
  hud: "H",
  language: "L",
} as const;

export type KeyedWindow = keyof typeof WINDOW_KEYS;
export const KEYED_WINDOWS = Object.keys(WINDOW_KEYS) as KeyedWindow[];

export function hotbarSlotOf({ code }: KeyboardEvent): number | undefined {
  const slot = Number(/^Digit(\d)$/.exec(code)?.[1]) - 1;
  return slot >= 0 && slot < HOTBAR_SLOTS ? slot : undefined;
}

export function listenForKeys(session: Session): void {
  addEventListener("keydown", (event) => {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (event.defaultPrevented || event.repeat || isShortcut) return;
    if (press(session, event)) event.preventDefault();
  });
}

function press(session: Session, event: KeyboardEvent): boolean {
  const top = session.pages.value.at(-1);
  const focusIsOn = (selector: string) => event.target instanceof Element && event.target.matches(selector);
  if (event.key === "Escape") {
    if (session.draft.value !== undefined) session.draft.value = undefined;
    else if (top) session.close(top);
    return true;
  }
  if (isTextField(event.target) || focusIsOn("select")) return false;

  const name = KEYED_WINDOWS.find((each) => event.code.replace(/^(Key|Digit)/, "") === WINDOW_KEYS[each]);
  if (name) {
    if (top?.name === name) session.close(top);
    else session.open({ name });
    return true;
  }
  if (event.code === `Key${PET_KEY}`) {
    if (top?.name === "pet") session.close(top);
    else openPetWindow(session);
    return true;
  }
  if (top) return false;
  const ability = barAbilities(session).find((_, place) => event.code === `Key${ABILITY_KEYS[place]}`);
  const slot = hotbarSlotOf(event);
  // Before the digits: on several layouts the slash is Shift and 7.
  if (event.key === "/") session.draft.value = "/";
  else if (slot !== undefined) void session.ask(session.game.hold({ slot }));
  else if (ability) void cast(session, ability);
  else if (event.key === "Enter" && !focusIsOn("button, a")) session.draft.value = "";
  else return false;
  return true;
}
