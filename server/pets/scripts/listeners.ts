// From the game's typed events to the language's.
import type { Stack } from "../../../shared/rules/slots.ts";
import type { Creature, Player } from "../../survival/entities.ts";
import { givesXp } from "../growth/progress.ts";
import type { Game } from "../system.ts";
import { fire } from "./fire.ts";
import type { Happening } from "./state.ts";
import { deliverItems } from "./steps.ts";
import { NOTHING, typeOf } from "./values.ts";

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

export function listenForScripts(game: Game): void {
  const { events } = game;
  const tell = (player: Player, happening: Happening) => {
    const owner = game.owners.get(player.id);
    if (owner?.player === player) fire(game, owner, happening);
  };
  type Rest = Omit<Happening, "subject">;
  const ofEntity = (player: Player, entity: Creature, happening: Happening) => {
    happening.entity = entity;
    happening.subject = typeOf(entity);
    happening.natural = entity.type !== "mob" || givesXp(game, entity.kind);
    tell(player, happening);
  };
  const ofItem = (player: Player, stack: Stack, rest: Rest) => tell(player, { ...rest, stack, subject: stack.itemId });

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
  events.on("hit", (victim, attacker, damage) => {
    const only = attacker.type === "ally" ? game.bodies.get(attacker.key) : undefined;
    if (only) ofEntity(only.master, victim, { event: "PET_ATTACK", only, damage });
  });
  events.on("slaying", (verdict, player, mob, by) => {
    ofEntity(player, mob, { event: "PLAYER_KILLS", verdict });
    const only = by.type === "ally" ? game.bodies.get(by.key) : undefined;
    if (only) ofEntity(player, mob, { event: "PET_KILLS", verdict, only });
  });
  events.on("dying", (verdict, player, subject, entity) =>
    tell(player, { event: "PLAYER_DIE", verdict, subject, entity }),
  );
  events.on("respawned", (player) => game.scripts.respawned.push(player));

  events.on("crafted", (player, { makes, quantity }, times) =>
    ofItem(player, { itemId: makes, quantity: quantity * times }, { event: "ITEM_CRAFT", times }),
  );
  events.on("using", (verdict, player, stack) => ofItem(player, stack, { event: "ITEM_INTERACT", verdict }));
  events.on("eating", (verdict, player, stack) => ofItem(player, stack, { event: "ITEM_CONSUME", verdict }));
  events.on("dropping", (verdict, player, stack) => ofItem(player, stack, { event: "ITEM_DROP", verdict }));
  events.on("wornOut", (player, stack) => ofItem(player, stack, { event: "ITEM_BREAK" }));
  events.on("pickedUp", (player, stack, natural) => ofItem(player, stack, { event: "ITEM_PICKUP", natural }));
  events.on("equipmentChanged", (player, place, stack, isOn) =>
    ofItem(player, stack ?? NOTHING, { event: PLACES[place][isOn ? 1 : 0] }),
  );
  events.on("postureChanged", (player, posture, isOn) => tell(player, { event: POSTURES[posture][isOn ? 1 : 0] }));

  events.on("chatting", (verdict, player, message) =>
    tell(player, { event: "PLAYER_CHAT", verdict, message, subject: message }),
  );
  events.on("commanding", (verdict, player, command) =>
    tell(player, { event: "PLAYER_COMMAND", verdict, command, subject: command.slice(1).split(/\s/, 1)[0] }),
  );

  events.on("arrived", (owner, fromWorld) => {
    fire(game, owner, { event: "PLAYER_JOIN", subject: game.id });
    if (fromWorld !== null && fromWorld !== game.id) {
      fire(game, owner, { event: "PLAYER_CHANGE_WORLD", subject: game.id, fromWorld });
    }
    deliverItems(game);
  });
  events.on("leaving", (owner) => {
    fire(game, owner, { event: "PLAYER_LEAVE", subject: game.id });
    deliverItems(game);
  });

  events.on("summoned", (only) => {
    if (only.species.script?.byEvent.has("TIMER")) game.scripts.timed.add(only);
    fire(game, only.owner, { event: "PET_SUMMON", only });
  });
  events.on("goingHome", (only, reason) => {
    if (reason === "defeated") fire(game, only.owner, { event: "PET_DEFEATED", only });
    fire(game, only.owner, { event: "PET_DISMISS", only, subject: reason });
  });
  events.on("levelled", (only) => fire(game, only.owner, { event: "PET_LEVELUP", only, subject: `${only.pet.level}` }));
  events.on("fetched", (only, stack, natural) => ofItem(only.master, stack, { event: "PET_PICKUP", only, natural }));
}
