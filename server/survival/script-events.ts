// From the survival game's typed events to the script language's.
import type { Stack } from "../../shared/rules/slots.ts";
import { fire } from "../pets/scripts/fire.ts";
import { about } from "../pets/scripts/listeners.ts";
import type { Happening } from "../pets/scripts/state.ts";
import { NOTHING } from "../pets/scripts/values.ts";
import type { Creature, Player } from "./entities.ts";
import type { World } from "./world.ts";

const POSTURES = {
  sprint: ["PLAYER_UNSPRINT", "PLAYER_SPRINT"],
  sneak: ["PLAYER_UNSNEAK", "PLAYER_SNEAK"],
  glide: ["PLAYER_UNFLY", "PLAYER_FLY"],
} as const;
const PLACES = {
  selected: ["ITEM_UNSELECT", "ITEM_SELECT"],
  hand: ["ITEM_UNHELD", "ITEM_HELD"],
  worn: ["PLAYER_UNEQUIP_PIECE", "PLAYER_EQUIP_PIECE"],
} as const;

export function tellScripts({ events, pets }: World): void {
  const tell = ({ owner }: Player, happening: Happening) => fire(pets, owner, happening);
  const ofEntity = (player: Player, entity: Creature, happening: Happening) =>
    tell(player, about(pets, entity, happening));
  const ofItem = (player: Player, stack: Stack, rest: Omit<Happening, "subject">) =>
    tell(player, { ...rest, stack, subject: stack.itemId });

  events.on("breaking", (verdict, player, block, natural) =>
    tell(player, { event: "BLOCK_BREAK", verdict, block, subject: block.block, natural }),
  );
  events.on("placing", (verdict, player, block, stack) =>
    tell(player, { event: "BLOCK_PLACE", verdict, block, subject: block.block, stack }),
  );
  events.on("touching", (verdict, player, block) =>
    tell(player, { event: "BLOCK_INTERACT", verdict, block, subject: block.block }),
  );
  events.on("interacting", (verdict, player, other) => ofEntity(player, other, { event: "ENTITY_INTERACT", verdict }));

  events.on("attacking", (verdict, player, mob) => ofEntity(player, mob, { event: "PLAYER_ATTACK", verdict }));
  events.on("hurting", (verdict, player, attacker, damage) =>
    ofEntity(player, attacker, { event: "PLAYER_ATTACKED", verdict, damage }),
  );
  events.on("dying", (verdict, player, subject, entity) =>
    tell(player, { event: "PLAYER_DIE", verdict, subject, entity }),
  );
  events.on("respawned", (player) => pets.scripts.respawned.push(player.owner));

  events.on("eating", (verdict, player, stack) => ofItem(player, stack, { event: "ITEM_CONSUME", verdict }));
  events.on("dropping", (verdict, player, stack) => ofItem(player, stack, { event: "ITEM_DROP", verdict }));
  events.on("wornOut", (player, stack) => ofItem(player, stack, { event: "ITEM_BREAK" }));
  events.on("equipmentChanged", (player, place, stack, isOn) =>
    ofItem(player, stack ?? NOTHING, { event: PLACES[place][isOn ? 1 : 0] }),
  );
  events.on("postureChanged", (player, posture, isOn) => tell(player, { event: POSTURES[posture][isOn ? 1 : 0] }));

  events.on("chatting", (verdict, player, message) =>
    tell(player, { event: "PLAYER_CHAT", verdict, message, subject: message }),
  );
}
