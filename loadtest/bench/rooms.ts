// What rooms cost: many small ones against one large one, and what thousands leave behind. It needs --expose-gc.
import { performance } from "node:perf_hooks";
import { Command } from "commander";
import { wholeNumber } from "../flags.ts";
import { RoomStage } from "./room-stage.ts";

const ROOM_OWNERS = 4;
/** Two stages take turns this long, so that whatever else the machine does falls on both. */
const TURN_TICKS = 20;
const WARMUP_TICKS = 200;
const ROOMS_AT_ONCE = 100;

const { owners, ticks, churn } = new Command("bench:rooms")
  .description("Compare an owner's cost in rooms of 4 with that in one room, and see what ended rooms leave behind")
  .option("--owners <count>", "how many play in each arrangement", wholeNumber(ROOM_OWNERS, 20_000), 2000)
  .option("--ticks <count>", "how many ticks to measure", wholeNumber(TURN_TICKS, 100_000), 600)
  .option("--churn <rooms>", "how many rooms come and go", wholeNumber(0, 1_000_000), 10_000)
  .parse()
  .opts<{ owners: number; ticks: number; churn: number }>();

const roomCount = Math.floor(owners / ROOM_OWNERS);
const round = (value: number) => Math.round(value * 100) / 100;
const smallRooms = (stage: RoomStage, count: number) =>
  Array.from({ length: count }, (_, index) => stage.addRoom(index * ROOM_OWNERS, ROOM_OWNERS));

// Exiting is what removes the databases.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

console.log(JSON.stringify({ cost: await compare(), churn: churn > 0 ? await comeAndGo() : undefined }, null, 2));

/** The time counted is all that the ticking thread works: pets, mirroring, encoding, and talking to the store. */
async function compare() {
  const [many, one] = [await RoomStage.open(), await RoomStage.open()];
  await many.during(Promise.all(smallRooms(many, roomCount)));
  await one.during(one.addRoom(0, roomCount * ROOM_OWNERS));
  for (const stage of [many, one]) for (let tick = 0; tick < WARMUP_TICKS; tick++) await stage.tick();

  const runs = [many, one].map((stage) => ({ stage, before: { ...stage.totals }, ms: 0 }));
  for (let done = 0; done < ticks; done += TURN_TICKS) {
    for (const run of runs) {
      const start = performance.eventLoopUtilization();
      for (let tick = 0; tick < TURN_TICKS; tick++) await run.stage.tick();
      run.ms += performance.eventLoopUtilization(start).active;
    }
  }
  const [manyRooms, oneRoom] = runs.map(({ stage: { rooms, totals }, before, ms }) => {
    const done = Object.entries(before).map(([name, count]) => [name, totals[name as keyof typeof totals] - count]);
    const microsecondsPerOwnerTick = round((ms * 1000) / (totals.ticks - before.ticks) / (roomCount * ROOM_OWNERS));
    return { rooms: rooms.size, microsecondsPerOwnerTick, ...Object.fromEntries(done) };
  });
  for (const stage of [many, one]) await stage.close();
  return { manyRooms, oneRoom, ratio: round(manyRooms.microsecondsPerOwnerTick / oneRoom.microsecondsPerOwnerTick) };
}

/** The same players come back in every wave, so that they and their pets are there before the first count. */
async function comeAndGo() {
  const stage = await RoomStage.open();
  const atOnce = Math.min(ROOMS_AT_ONCE, churn);
  const waves = async (rooms: number) => {
    for (let left = rooms; left > 0; left -= atOnce) {
      const wave = smallRooms(stage, Math.min(left, atOnce)).map(async (room) => stage.removeRoom(await room));
      await stage.during(Promise.all(wave));
    }
  };
  const census = async () => {
    const series = (await stage.metrics.metrics()).match(/^menagerie_.*world=/gm)?.length ?? 0;
    gc?.();
    const heapMb = round(process.memoryUsage().heapUsed / 2 ** 20);
    return { heapMb, series, timers: stage.keepUp ? 1 : 0, rows: stage.rowCounts() };
  };
  await waves(5 * atOnce);
  const before = await census();
  await waves(churn);
  const after = await census();
  await stage.close();
  return { rooms: churn, before, after };
}
