// What casts, meals and evolutions look like. Whoever is near sees a cast or an evolution, whoever owns the pet.
import { distance, type Position } from "../../../shared/rules/space.ts";
import type { Game } from "../../index.ts";
import type { Index } from "../catalog-index.ts";
import { nameOf, t, translated } from "../messages.ts";
import { type Figure, type Figures, middleOf } from "./figures.ts";
import type { Labels } from "./labels.ts";
import type { Particles } from "./particles.ts";
import { EARSHOT_BLOCKS, play } from "./sound.ts";

const GOLD = "#ffe38a";

export function showGrowth(game: Game, index: Index, figures: Figures, particles: Particles, labels: Labels): void {
  const loudnessAt = (at: Position) => 1 - distance(at, game.self) / EARSHOT_BLOCKS;
  const topOf = ({ x, y, z, lift, height }: Figure) => ({ x, y: y + lift + height, z });
  const figureOf = (petId: string) => figures.all.get(game.me.pets.get(petId)?.body ?? "");

  game.on("cast", (cast) => {
    const { body, ability, shape, color, radius } = cast;
    const caster = figures.all.get(body);
    const from = caster ? middleOf(caster) : cast;
    particles.ring(cast, shape === "burst" ? radius : 1.5, color);
    for (const target of cast.targets.flatMap((key) => figures.all.get(key) ?? [])) {
      if (shape === "bolt") particles.beam(from, middleOf(target), color);
      if (shape === "aura") particles.column(target, target.height + 0.5, color);
      else particles.emit("sparkle", middleOf(target), 8, 0.3, color);
    }
    play(shape, loudnessAt(cast));
    const species = index.species.get(caster?.species ?? "");
    const name = species?.abilities?.find(({ id }) => id === ability)?.name;
    if (!caster || !name) return;
    figures.swing(body);
    labels.float(topOf(caster), translated(`species.${caster.species}.ability.${ability}.name`, name), color, 17);
  });

  figures.onEvolution = (figure, moment) => {
    if (moment === "begins") {
      particles.column(figure, figure.height + 2, GOLD, 2);
      return play("evolving", loudnessAt(figure));
    }
    particles.ring(figure, 5, GOLD);
    particles.emit("sparkle", middleOf(figure), 70, figure.height / 2);
    play("evolved", loudnessAt(figure));
    const species = index.species.get(figure.species);
    if (species) labels.float(topOf(figure), t("scene.evolved", { species: nameOf("species", species) }), GOLD, 22);
  };

  game.on("fed", ({ petId, favourite }) => {
    const pet = figureOf(petId);
    for (let hearts = favourite ? 3 : 1; pet && hearts > 0; hearts--) labels.float(topOf(pet), "♥", "#ff7aa8", 24);
    play("chime", 0.7);
  });
  game.on("skillLearned", ({ petId }) => {
    const pet = figureOf(petId);
    if (pet) particles.column(pet, pet.height + 0.5, GOLD);
    play("hatch", 0.7);
  });
}
