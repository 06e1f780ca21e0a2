// The picture of the world. It reads the game and never changes it.

import * as THREE from "three";
import { isInReach } from "../../../shared/rules/reach.ts";
import type { Game, Position } from "../../index.ts";
import { Shapes } from "../art/shapes.ts";
import type { Index } from "../catalog-index.ts";
import type { Target } from "./aim.ts";
import { Orbit } from "./camera.ts";
import { drawCrowd } from "./crowd.ts";
import { centerOfBlock, showEvents } from "./effects.ts";
import { Figures, middleOf } from "./figures.ts";
import { colorOfBlock, Ground } from "./ground.ts";
import { showGrowth } from "./growth-effects.ts";
import { Labels } from "./labels.ts";
import { moodOf } from "./moods.ts";
import { Particles } from "./particles.ts";
import type { Quality } from "./quality.ts";
import { Sky } from "./sky.ts";

/** What the player's hands are about, for the view to mark. */
export interface Focus {
  target: Target | undefined;
  /** `progress` goes from 0 to 1. */
  mining: { at: Position; block: string; progress: number } | undefined;
}

/** The share of the time between two frames that may go on building terrain. */
const BUILDING_SHARE = 0.3;

export type View = ReturnType<typeof createView>;

/** Undefined if the browser has no WebGL 2. */
export function createRenderer({ antialias, shadows }: Quality): THREE.WebGLRenderer | undefined {
  const canvas = document.getElementById("world") as HTMLCanvasElement;
  const context = canvas.getContext("webgl2", { antialias, alpha: false });
  if (!context) return undefined;
  const renderer = new THREE.WebGLRenderer({ canvas, context });
  renderer.shadowMap.enabled = shadows;
  return renderer;
}

export function createView(renderer: THREE.WebGLRenderer, game: Game, index: Index, quality: Quality) {
  const [shapes, orbit, particles, figures] = [new Shapes(), new Orbit(), new Particles(), new Figures(game, index)];
  const { camera } = orbit;
  const labels = new Labels(document.getElementById("labels") as HTMLCanvasElement, game, index, camera);
  const cube = new THREE.BoxGeometry(1.01, 1.01, 1.01);
  const outline = new THREE.LineSegments(new THREE.EdgesGeometry(cube), new THREE.LineBasicMaterial());
  const cracks = new THREE.Mesh(cube, new THREE.MeshBasicMaterial({ color: "#000", transparent: true }));
  const scene = new THREE.Scene().add(shapes.group, outline, cracks);
  const sky = new Sky(scene, quality);

  function enterWorld() {
    const mood = moodOf(game.world, game.terrain.settings);
    const ground = new Ground(game.terrain, index, mood, quality.cells);
    sky.setMood(mood);
    scene.add(ground.group);
    figures.all.clear();
    return { mood, ground };
  }
  let world = enterWorld();
  game.on("connected", () => {
    world.ground.dispose();
    world = enterWorld();
  });
  game.on("block", (change) => world.ground.blockChanged(change));
  game.on("cell", ({ cell }) => world.ground.cellChanged(cell));
  showEvents(game, index, figures, particles, labels);
  showGrowth(game, index, figures, particles, labels);

  function fitWindow(): void {
    renderer.setDrawingBufferSize(innerWidth, innerHeight, Math.min(devicePixelRatio, quality.maxPixelRatio));
    orbit.fit(innerWidth / innerHeight);
  }
  addEventListener("resize", fitWindow);
  fitWindow();

  function mark({ target, mining }: Focus, seconds: number): void {
    outline.visible = target !== undefined && "at" in target && isInReach(game.predicted, target.at);
    if (target && "at" in target) outline.position.copy(centerOfBlock(target.at));
    cracks.visible = mining !== undefined;
    if (!mining) return;
    cracks.position.copy(centerOfBlock(mining.at));
    cracks.material.opacity = 0.6 * mining.progress;
    particles.emit("chips", cracks.position, 20 * seconds, 0.6, colorOfBlock(index, mining.block));
  }

  function strew(player: Position, seconds: number): void {
    if (world.mood.motes) particles.emit(world.mood.motes, player, 60 * seconds, 16);
    for (const figure of figures.all.values()) {
      const effect = figure.body.look.particles;
      if (effect) particles.emit(effect, middleOf(figure), 6 * seconds, 0.7 * figure.height);
    }
  }

  return {
    orbit,
    figures,
    labels,
    /** Of the last frame; and how many frames there have been. */
    stats: renderer.info.render,
    isSettled: () => world.ground.isBuilt,

    /** `seconds` have passed since the last frame. */
    draw(now: number, seconds: number, focus: Focus): void {
      figures.update(seconds);
      const player = figures.self;
      if (!player) return;
      const inDarkness = game.me.vitals.effects.some(({ name }) => name === "darkness");
      orbit.follow(player, game.terrain, seconds);
      world.ground.update(player, 1000 * seconds * BUILDING_SHARE);
      sky.update(camera.position, player, figures.all.values(), inDarkness, now / 1000);
      mark(focus, seconds);
      strew(player, seconds);

      shapes.begin();
      drawCrowd({ game, index, shapes, camera, discs: !quality.shadows }, figures.all.values(), now / 1000);
      particles.draw(shapes, camera.position, seconds);
      shapes.end();
      renderer.render(scene, camera);
      labels.draw(
        figures.all.values(),
        focus.target && "figure" in focus.target ? focus.target.figure : undefined,
        seconds,
      );
    },
  };
}
