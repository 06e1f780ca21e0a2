// What scripts add to a tick. Two worlds differ only in whether their pets have a script, and take turns.
import { parseArgs } from "node:util";
import { HeadlessWorld } from "../../server/cli/headless.ts";
import { formatFault, loadContentFrom } from "../../server/content/load.ts";
import type { Body } from "../../server/pets/body.ts";
import { monsterFalling } from "../../server/pets/host-reports.ts";
import { attempt } from "../../server/survival/attempts.ts";
import { playerOf } from "../../server/survival/entities.ts";
import { spawnMob } from "../../server/survival/spawns.ts";
import { isRefusal } from "../../shared/protocol/results.ts";
import { TICKS_PER_SECOND } from "../../shared/rules/time.ts";
import { percentile } from "../statistics.ts";

const PETS = `
Plain:
  tags: bench
Scripted:
  variables: [kills -> 0, blocks -> 0, unlocked -> no]
  actions:
    default:
      Count:
        event: PLAYER_KILLS
        rewards: ['[CHANCE] SET_VARIABLE -> kills::%math_%variable_{kills}%+1%']
      Unlock:
        event: PLAYER_ATTACK
        requirements: ['[EVAL] %variable_{unlocked}% equals no', '[EVAL] %variable_{kills}% >= 2']
        rewards: ['[CHANCE] SET_VARIABLE -> unlocked::yes && MESSAGE -> &aUnlocked!']
      Heal:
        event: PLAYER_KILLS
        requirements: ['[EVAL] %variable_{unlocked}% equals yes']
        rewards: ['[CHANCE -> 50] EFFECT -> REGENERATION::3.5::2 && MESSAGE -> &a&lHealing &e%player%']
      Rush:
        event: PLAYER_KILLS
        cooldown: 5
        cooldown_message: '&cWait %cooldown_formatted%!'
        requirements: ['[EVENT] ZOMBIE']
        rewards: ['[CHANCE -> 50] EFFECT -> SPEED:5:1']
      Dig:
        event: BLOCK_BREAK
        requirements: ['[EVENT] STONE || DIRT']
        rewards: ['[CHANCE] SET_VARIABLE -> blocks::%math_%variable_{blocks}%+1% && ADD_EXP -> 1']
`;
const WARM_UP_SHARE = 0.25;

interface Side {
  /** Runs one second of the game, and gives the ms that a tick took. */
  second(): number;
  bodies: Body[];
}

function openSide(code: string, pets: number, eventsPerSecond: number): Side {
  const files = { "pet-types/companion/bench.yml": PETS, "config.json": '{"starterKit": []}' };
  const loaded = loadContentFrom(files);
  if (!loaded.ok) throw new Error(loaded.faults.map(formatFault).join("\n"));
  const { content } = loaded;
  const [settings, species, zombie] = [
    content.worlds.get("sandbox"),
    content.species.get(code),
    content.mobs.get("zombie"),
  ];
  if (!settings || !species || !zombie) throw new Error("The shipped content has no sandbox or no zombie.");
  const world = new HeadlessWorld(content, settings, 1);
  const { game } = world;
  const bodies = world.join(Array.from({ length: pets }, (_, index) => `Owner${index}`)).map((owner) => {
    const body = world.summonNew(owner, species);
    if (isRefusal(body)) throw new Error(body.text);
    return body;
  });
  // It stands for every victim, far from everyone.
  const mob = spawnMob(game, zombie, { x: settings.terrain.radius - 2, y: 0, z: 0 });
  const block = { x: 0, y: -1, z: 0, block: "Stone" };

  let sent = 0;
  let due = 0;
  const announce = () => {
    for (due += eventsPerSecond / TICKS_PER_SECOND; sent < due; sent++) {
      const { owner } = bodies[sent % pets] as Body;
      const turn = (Math.floor(sent / pets) + (sent % pets)) % 3;
      if (turn === 0) monsterFalling(game.pets, owner, undefined, mob);
      else if (turn === 1) attempt(game, "attacking", playerOf(owner), mob);
      else attempt(game, "breaking", playerOf(owner), block, true);
    }
  };
  return {
    bodies,
    second() {
      const start = performance.now();
      for (let ticks = 0; ticks < TICKS_PER_SECOND; ticks++) world.tick(announce);
      const commit = world.takeBatch();
      const ms = performance.now() - start;
      // The store's own work is on another thread in a server.
      commit();
      for (const { owner } of bodies) owner.outbox.length = 0;
      return ms / TICKS_PER_SECOND;
    },
  };
}

const text = (usual: number) => ({ type: "string", default: String(usual) }) as const;
const { values } = parseArgs({ options: { pets: text(1000), events: text(2000), seconds: text(120) } });
const [pets = 0, events = 0, seconds = 0] = [values.pets, values.events, values.seconds].map(Number);
if (![pets, events, seconds].every((number) => Number.isInteger(number) && number > 0 && number <= 100_000)) {
  console.error("--pets, --events (a second) and --seconds (of game time) are whole numbers from 1 to 100000.");
  process.exit(1);
}

const [plain, scripted] = [openSide("companion/plain", pets, events), openSide("companion/scripted", pets, events)];
const rounds = Array.from({ length: seconds }, () => ({ without: plain.second(), with: scripted.second() }));
const measured = rounds.slice(Math.floor(seconds * WARM_UP_SHARE));
const ms = (of: (round: (typeof rounds)[number]) => number) => percentile(measured.map(of), 0.5);
console.log(
  JSON.stringify({
    pets,
    eventsPerSecond: events,
    killsCounted: scripted.bodies.reduce((sum, { pet }) => sum + Number(pet.variables.kills ?? 0), 0),
    plainTickMs: ms((round) => round.without),
    scriptedTickMs: ms((round) => round.with),
    addedMs: ms((round) => round.with - round.without),
  }),
);
