// What the page remembers of each creature from frame to frame: where it is drawn, and how far through each motion.

import { NEAR_BLOCKS } from "../../../shared/protocol/connection.ts";
import { lookOfPet } from "../../../shared/protocol/finding.ts";
import { distance, flatDistance, type Position } from "../../../shared/rules/space.ts";
import type { Game, Look, MobState, PetState, PlayerState, Pose } from "../../index.ts";
import { AT_REST, type Body, bodyOf, bounceOf, type Posture } from "../art/body.ts";
import { lookOfPlayer } from "../art/people.ts";
import type { Index } from "../catalog-index.ts";

export type Subject =
  | { kind: "player"; state: PlayerState }
  | { kind: "pet" | "mount"; state: PetState }
  | { kind: "mob"; state: MobState };

export interface Figure extends Pose {
  key: string;
  subject: Subject;
  body: Body;
  /** In blocks. */
  height: number;
  /** How far above `y` its feet are drawn: for one that hovers or rides. */
  lift: number;
  light: number;
  posture: Posture;
  /** Seconds since its last blow began. */
  sinceBlow: number;
  /** From 0 to 1 as it appears. */
  grown: number;
  /** Of a pet or a mount, as it is drawn. It lags behind the state while the creature evolves. */
  species: string;
  /** From 0 to 1 as it gathers itself to evolve. */
  evolving: number;
}

const UNKNOWN: Look = { body: "blob", colors: ["#b9a7d9"], features: [], height: 0.7, hovers: false };
const STANCES: Record<string, Posture["stance"]> = {
  jump: "air",
  fall: "air",
  glide: "glide",
  fly: "air",
  sneak: "sneak",
  dead: "dead",
};
const BLOW_SECONDS = 0.3;
const BLOW_REPEAT_SECONDS = 0.9;
const HOVER_BLOCKS = 0.7;
/** A rider's hips, above their feet. */
const HIP_BLOCKS = 0.48;
const TELEPORT_BLOCKS = 6;
const EVOLUTION_SECONDS = 2;

/** The share of a gap to close in `seconds`, so that easing is the same at any frame rate. */
export const ease = (seconds: number, lagSeconds: number) => 1 - Math.exp(-seconds / lagSeconds);
export const middleOf = ({ x, y, z, lift, height }: Figure): Position => ({ x, y: y + lift + height / 2, z });

export class Figures {
  /** By key in the state. */
  readonly all = new Map<string, Figure>();
  onEvolution: (figure: Figure, moment: "begins" | "ends") => void = () => {};
  readonly #game: Game;
  readonly #index: Index;

  constructor(game: Game, index: Index) {
    this.#game = game;
    this.#index = index;
  }

  get self(): Figure | undefined {
    return this.all.get(this.#game.key);
  }

  /** Starts a blow, unless one is under way. */
  swing(key: string): void {
    const figure = this.all.get(key);
    if (figure && figure.sinceBlow > BLOW_SECONDS) figure.sinceBlow = 0;
  }

  update(seconds: number): void {
    const { players, pets, mounts, mobs } = this.#game.state;
    const { species, mobs: kinds } = this.#index;
    for (const key of this.all.keys()) {
      if (!(players.has(key) || pets.has(key) || mounts.has(key) || mobs.has(key))) this.all.delete(key);
    }
    for (const [key, state] of players) this.#follow(key, { kind: "player", state }, lookOfPlayer(state.name), seconds);
    for (const [key, state] of mobs) this.#follow(key, { kind: "mob", state }, kinds.get(state.type)?.look, seconds);
    for (const [kind, bodies] of [
      ["pet", pets],
      ["mount", mounts],
    ] as const) {
      for (const [key, state] of bodies) {
        const drawnAs = this.#evolve(this.all.get(key), state.species, seconds);
        const known = species.get(drawnAs);
        const figure = this.#follow(key, { kind, state }, known && lookOfPet(known, state.variant), seconds);
        figure.species = drawnAs;
        figure.height = drawnHeight(kind, figure.height) * state.scale;
        figure.light = state.light;
        const rider = kind === "mount" && this.all.get(state.owner);
        if (rider) seat(rider, figure);
      }
    }
  }

  /** The species to draw. A change of species is all that a bystander is told of an evolution. */
  #evolve(figure: Figure | undefined, species: string, seconds: number): string {
    if (!figure || (figure.species === species && figure.evolving === 0)) return species;
    if (figure.evolving === 0) this.onEvolution(figure, "begins");
    figure.evolving += seconds / EVOLUTION_SECONDS;
    if (figure.evolving < 1) return figure.species;
    Object.assign(figure, { species, evolving: 0, grown: 0 });
    this.onEvolution(figure, "ends");
    return species;
  }

  #follow(key: string, subject: Subject, known: Look | undefined, seconds: number): Figure {
    const game = this.#game;
    const look = known ?? UNKNOWN;
    const pose = game.pose(subject.state);
    const figure = this.all.get(key) ?? appear(key, subject, look, pose);
    this.all.set(key, figure);
    figure.subject = subject;
    if (subject.kind !== "player") figure.body = bodyOf(look);
    figure.height = look.height;
    figure.lift = look.hovers || look.body === "fish" ? HOVER_BLOCKS : 0;
    figure.grown = Math.min(1, figure.grown + seconds / 0.25);

    // The SDK's poses are already smooth nearby. Further off they come in steps, as does any climb onto a block.
    const isSelf = key === game.key;
    const lag = flatDistance(pose, game.self) > NEAR_BLOCKS - 2 ? 0.16 : 0.03;
    const jumped = distance(figure, pose) > TELEPORT_BLOCKS;
    const share = isSelf || jumped ? 1 : ease(seconds, lag);
    const [dx, dz, turn] = [(pose.x - figure.x) * share, (pose.z - figure.z) * share, pose.yaw - figure.yaw];
    figure.x += dx;
    figure.z += dz;
    figure.y += (pose.y - figure.y) * (jumped ? 1 : ease(seconds, Math.max(lag, 0.05)));
    figure.yaw += Math.atan2(Math.sin(turn), Math.cos(turn)) * ease(seconds, 0.06);

    const { animation } = subject.state;
    animate(figure, isSelf && animation !== "dead" ? game.gait : animation, jumped ? 0 : Math.hypot(dx, dz), seconds);
    return figure;
  }
}

/** Players have large heads, so true sizes would make a horse look a pony and lose a duckling in the grass. */
function drawnHeight(kind: "pet" | "mount", height: number): number {
  return kind === "mount" ? 1.3 * height : Math.max(height, (height + 0.8) / 2);
}

function appear(key: string, subject: Subject, look: Look, pose: Pose): Figure {
  // Each starts at its own time, so that a crowd does not blink as one.
  const posture = { ...AT_REST, seconds: 60 * Math.random() };
  return {
    ...pose,
    key,
    subject,
    body: bodyOf(look),
    height: 0,
    lift: 0,
    light: 0,
    posture,
    sinceBlow: 9,
    grown: 0,
    species: "",
    evolving: 0,
  };
}

function animate(figure: Figure, animation: string, blocks: number, seconds: number): void {
  const { posture } = figure;
  const speed = blocks / seconds;
  posture.seconds += seconds;
  posture.stride += Math.min(18, (3 * speed) / Math.sqrt(figure.height)) * seconds;
  posture.effort += (Math.min(1, speed / 4) - posture.effort) * ease(seconds, 0.08);
  posture.hurt = Math.max(0, posture.hurt - seconds / 0.3);
  posture.stance = STANCES[animation] ?? "ground";
  figure.sinceBlow = animation === "attack" && figure.sinceBlow > BLOW_REPEAT_SECONDS ? 0 : figure.sinceBlow + seconds;
  posture.strike = Math.sin(Math.PI * Math.min(1, figure.sinceBlow / BLOW_SECONDS));
}

/** The mount takes its rider's place, so that the two can never drift apart. */
function seat(rider: Figure, mount: Figure): void {
  const { body, posture } = mount;
  Object.assign(mount, { x: rider.x, y: rider.y, z: rider.z, yaw: rider.yaw });
  const saddle = ((body.seatY + bounceOf(body.look, posture)) * mount.height) / body.height;
  rider.lift = Math.max(0, mount.lift + saddle * mount.grown - HIP_BLOCKS);
  rider.posture.stance = "ride";
}
