// The costliest things that a player can do. Each is prepared with the operator's help, and returns how to play it.
import { once } from "node:events";
import { Protocol } from "@colyseus/sdk";
import { pack } from "msgpackr";
import { WebSocket } from "ws";
import { VIEW_CELLS } from "../../shared/protocol/connection.ts";
import { NO_INPUT } from "../../shared/rules/movement.ts";
import { CARRY_SLOTS } from "../../shared/rules/slots.ts";
import { CELL_BLOCKS, MAX_WORLD_RADIUS } from "../../shared/rules/space.ts";
import { TICK_MS, TICKS_PER_SECOND } from "../../shared/rules/time.ts";
import { BIG_WORLD } from "../big-world-rows.ts";
import { runOperation } from "../operator.ts";
import { WHALE_SPECIES } from "../workload.ts";
import { type Abuser, type Cast, REQUEST_EVERY_MS } from "./cast.ts";

type Abuse = (cast: Cast) => Promise<() => Promise<unknown>>;

/** Above the highest hill and tree of the load test's world. */
const ABOVE_GROUND = 30;
/** The starter kit takes the first three slots. */
const FREE_SLOTS = CARRY_SLOTS - 3;

/** `count` times, `atOnce` at a time. */
async function inBatches(count: number, atOnce: number, act: (index: number) => Promise<unknown>): Promise<void> {
  for (let done = 0; done < count; done += atOnce) {
    await Promise.all(Array.from({ length: Math.min(atOnce, count - done) }, (_, index) => act(done + index)));
  }
}

const litter: Abuse = async (cast) => {
  const { send, must, name } = await cast.enter("Litterer");
  await cast.operate(`/petadmin give ${name} duck`);
  for (const line of ["clear", "mode whitelist"]) await must(`/pet filter ${line}`);
  await inBatches(48, 48, (rule) => must(`/pet filter add name ${"*".repeat(56)}zq${rule}`));
  await must("/pet summon duck");
  // Items that do not stack do not merge either. Each drop is replaced, in the first free slot.
  const slots = FREE_SLOTS - 1;
  await cast.operate(`/give ${name} Glider ${slots}`);
  let thrown = 0;
  return () =>
    cast.repeat("single drops", REQUEST_EVERY_MS, async () => {
      const reply = await send(`/drop ${CARRY_SLOTS - slots + (thrown++ % slots)}`);
      if (reply.ok) await cast.operate(`/give ${name} Glider`);
      return reply;
    });
};

/** Call once the others are prepared: they would pick it up, and lack the room that they count on. */
export async function spillDirt(cast: Cast): Promise<void> {
  const somewhere = () => ((Math.random() - 0.5) * 2 * CELL_BLOCKS).toFixed(1);
  const spill = () =>
    cast.operate(`/spawn drop ${cast.plan.world} Dirt 1 ${somewhere()} ${ABOVE_GROUND} ${somewhere()}`);
  await inBatches(5000, 50, spill);
}

const whale: Abuse = async (cast) => {
  const [owner, prober] = [await cast.enter("Whale"), await cast.enter("Prober")];
  const steps = Array.from({ length: 16 }, () => ({ type: "givePet", species: WHALE_SPECIES }));
  await inBatches(2000 / steps.length, 5, () => runOperation(cast.plan, "transact", { player: owner.name, steps }));
  return () =>
    Promise.all([
      cast.repeat("lists of 2,000 pets", REQUEST_EVERY_MS, () => owner.send("/pet list")),
      cast.repeat("transfers of nothing", REQUEST_EVERY_MS, () => prober.send(`/pet transfer ${owner.name} nothing`)),
    ]);
};

const mail: Abuse = async (cast) => {
  const { name } = await cast.enter("Hoarder");
  await cast.operate(`/give ${name} Glider ${FREE_SLOTS}`);
  const post = (sender: Abuser) => sender.send(`/pet transfer ${name} fox`);
  const senders = await Promise.all([1, 2, 3].map((number) => cast.enter(`Sender${number}`)));
  await Promise.all(
    senders.map(async (sender) => {
      do await cast.operate(`/petadmin give ${sender.name} fox`);
      while ((await post(sender)).ok);
    }),
  );
  return () => Promise.all(senders.map((sender) => cast.repeat("mail to a full bag", 250, () => post(sender))));
};

const handOvers: Abuse = async (cast) => {
  const [one, other] = [await cast.enter("Passer1"), await cast.enter("Passer2")];
  await cast.operate(`/petadmin give ${one.name} fox`);
  const pass = (from: Abuser, to: Abuser) =>
    cast.repeat("hand-overs", 200, () => from.send(`/pet transfer ${to.name} fox`));
  return () => Promise.all([pass(one, other), pass(other, one)]);
};

const unacknowledgedJoin: Abuse = async (cast) => {
  const reserve = await cast.reserve("Silent");
  const request = Buffer.concat([Uint8Array.of(Protocol.ROOM_REQUEST, 1), pack("inventory"), pack({})]);
  /** Not ok if the server ends it. */
  const stay = async () => {
    const socket = new WebSocket(await reserve()).on("error", () => {});
    const asking = setInterval(() => socket.readyState === WebSocket.OPEN && socket.send(request), REQUEST_EVERY_MS);
    await once(socket, "close", { signal: cast.signal }).catch(() => socket.terminate());
    clearInterval(asking);
    return { ok: false };
  };
  return () => cast.repeat("unacknowledged joins", 15_000, stay);
};

const borderCrossing: Abuse = async (cast) => {
  const { link, name } = await cast.enter("Crosser");
  const fill = (x1: number, z1: number, x2: number, z2: number, height: number) =>
    cast.operate(
      `/block fill ${cast.plan.world} Stone ${x1} ${ABOVE_GROUND} ${z1} ${x2} ${ABOVE_GROUND + height - 1} ${z2}`,
    );
  // Far from every owner. Each crossing brings a row of built cells into view, on one side or the other.
  const [border, view] = [100 * CELL_BLOCKS, VIEW_CELLS * CELL_BLOCKS];
  for (const x of [border + view, border - view - CELL_BLOCKS]) {
    for (let z = -view; z <= view; z += CELL_BLOCKS) await fill(x, z, x + CELL_BLOCKS - 1, z + CELL_BLOCKS - 1, 16);
  }
  await fill(border - 8, 0, border + 8, CELL_BLOCKS - 1, 1);
  const home = `/tp ${name} ${border - 0.3} ${ABOVE_GROUND + 1} 8`;
  let steps = 0;
  const step = async () => {
    // A step that is lost would otherwise leave them on one side for good.
    if (steps % 120 === 0) void cast.operate(home).catch(() => {});
    link.sendInput({ ...NO_INPUT, moveX: steps++ % 6 < 3 ? 1 : -1 });
    return { ok: link.isOpen };
  };
  return () => cast.repeat("steps at a built border", TICK_MS, step);
};

/** They never stop walking, and once a second they are somewhere new, which is faster than any mount. */
function roam(cast: Cast, { link, name }: Abuser, abuse: string, radius: number, y: number): Promise<void> {
  const anywhere = () => Math.round((2 * Math.random() - 1) * (radius - CELL_BLOCKS));
  let steps = 0;
  return cast.repeat(abuse, TICK_MS, async () => {
    link.sendInput({ ...NO_INPUT, moveX: 1, jump: steps % 2 === 0 });
    if (steps++ % TICKS_PER_SECOND === 0) await cast.operate(`/tp ${name} ${anywhere()} ${y} ${anywhere()}`);
    return { ok: link.isOpen };
  });
}

const roaming: Abuse = async (cast) => {
  const roamer = await cast.enter("Roamer");
  // A teleport into the ground ends on top of it, where one from above would end in a deadly fall.
  return () => roam(cast, roamer, "steps in a huge world", MAX_WORLD_RADIUS, 0);
};

/** Prepared before the rest, whose thousands of operations would slow its opening. */
export const bigWorld: Abuse = async (cast) => {
  const { id, side, floor } = BIG_WORLD;
  const builder = await cast.enter("Builder", id);
  return () => roam(cast, builder, "steps in a big world", side / 2, floor);
};

export const ABUSES: readonly Abuse[] = [litter, whale, mail, handOvers, unacknowledgedJoin, borderCrossing, roaming];
