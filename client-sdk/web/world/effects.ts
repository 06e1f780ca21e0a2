// What the server's events look and sound like.
import type { DamageType } from "../../../shared/rules/kinds.ts";
import { distance, type Position } from "../../../shared/rules/space.ts";
import type { Game } from "../../index.ts";
import type { Index } from "../catalog-index.ts";
import { nameOf, t } from "../messages.ts";
import { type Figures, middleOf } from "./figures.ts";
import { colorOfBlock } from "./ground.ts";
import type { Labels } from "./labels.ts";
import type { Particles } from "./particles.ts";
import { EARSHOT_BLOCKS, play } from "./sound.ts";

const DAMAGE_COLORS: Record<DamageType, string> = {
  melee: "#ffffff",
  projectile: "#f3e6c4",
  explosion: "#ffb347",
  fire: "#ff9040",
  fall: "#ffffff",
  wither: "#b5aec4",
  magic: "#d3a2ff",
};

export const centerOfBlock = ({ x, y, z }: Position): Position => ({ x: x + 0.5, y: y + 0.5, z: z + 0.5 });

export function showEvents(game: Game, index: Index, figures: Figures, particles: Particles, labels: Labels): void {
  const loudnessAt = (at: Position) => 1 - distance(at, game.self) / EARSHOT_BLOCKS;
  /** A creature's middle, or the player's if it is not in view. */
  const placeOf = (key = game.key) => {
    const figure = figures.all.get(key) ?? figures.self;
    return figure ? middleOf(figure) : game.pose();
  };
  /** Where text starts to rise, clear of the nameplate. */
  const overHead = (key?: string) => {
    const middle = placeOf(key);
    return { ...middle, y: middle.y + 0.7 };
  };

  game.on("damage", (blow) => {
    const { target, attacker, amount, critical, damageType } = blow;
    const victim = figures.all.get(target);
    const at = victim ? { ...middleOf(victim), y: victim.y + victim.lift + victim.height } : blow;
    if (attacker && attacker !== game.key && damageType === "melee") figures.swing(attacker);
    if (amount === 0) return labels.float(at, t("scene.invulnerable"), "#b9c4d6", 14);
    const color = target === game.key ? "#ff6a5c" : critical ? "#ffd84d" : DAMAGE_COLORS[damageType];
    labels.float(
      at,
      t(critical ? "scene.critical" : "scene.damage", { amount: Math.round(10 * amount) / 10 }),
      color,
      critical ? 27 : 19,
    );
    if (victim) {
      victim.posture.hurt = 1;
      const slain = victim.subject.kind === "mob" && !game.state.mobs.has(target);
      particles.emit(slain ? "puff" : "chips", middleOf(victim), slain ? 14 : 4, victim.height / 3);
    }
    play(target === game.key ? "hurt" : "hit", loudnessAt(blow));
  });
  game.on("projectile", ({ from, target, seconds, damageType }) => {
    if (figures.all.has(target))
      particles.shoot({ ...from, y: from.y + 1 }, placeOf(target), seconds, DAMAGE_COLORS[damageType]);
  });
  game.on("taming", ({ x, y, z, tamed }) => {
    particles.emit(tamed ? "sparkle" : "smoke", { x, y: y + 0.5, z }, tamed ? 45 : 10, 0.5);
  });
  game.on("explosion", (blast) => {
    particles.emit("blast", blast, 40, blast.radius / 3);
    play("blast", loudnessAt(blast));
  });
  game.on("mined", (mined) => {
    particles.emit("chips", centerOfBlock(mined), 16, 0.5, colorOfBlock(index, mined.block));
    play("mined");
  });
  game.on("pickup", ({ itemId, quantity, extra, petId }) => {
    const item = index.items.get(itemId);
    const text = t("scene.pickup", { count: quantity, item: item ? nameOf("item", item) : itemId });
    labels.float(overHead(game.me.pets.get(petId ?? "")?.body), text, extra > 0 ? "#ffd84d" : "#c9f5b0", 14);
    play("pickup", 0.6);
  });
  game.on("levelUp", ({ body, level }) => {
    particles.emit("sparkle", placeOf(body), 45, 0.5);
    labels.float(overHead(body), t("scene.levelUp", { level }), "#ffd84d", 22);
    play("levelUp");
  });
  game.on("hatched", () => {
    particles.emit("sparkle", placeOf(), 45, 0.5);
    play("hatch");
  });
  game.on("summoned", ({ body }) => {
    const at = game.state.pets.get(body) ?? game.self;
    particles.emit("puff", { x: at.x, y: at.y + 0.3, z: at.z }, 12);
    play("summon");
  });
  game.on("died", () => play("died"));
  game.on("sound", ({ name, volume, pitch }) => play(/level/i.test(name) ? "levelUp" : "chime", volume, pitch));
}
