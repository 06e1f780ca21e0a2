import type { Warning } from "../../../../shared/protocol/status.ts";
import { formatNumber } from "../format.ts";
import { linkTo } from "../route.ts";
import { type ShownWorld, toneOf } from "./status.ts";

interface WorldCardProps {
  name: string;
  world: ShownWorld;
  warnings: Warning[];
  isChosen: boolean;
}

const VERDICTS = { good: "healthy", warn: "strained", bad: "failing" };

export function WorldCard({ name, world, warnings, isChosen }: WorldCardProps) {
  const { petsByKind, recentTickMs } = world;
  const tone = toneOf(warnings);
  const meanMs = recentTickMs.reduce((sum, ms) => sum + ms, 0) / Math.max(1, recentTickMs.length);
  const counts = {
    Players: world.players,
    AFK: world.afk,
    ...(world.rooms
      ? { [world.instancesOf ? "Instances" : "Rooms"]: world.rooms, Fetched: world.pickups }
      : { Mobs: world.mobs, Drops: world.drops }),
    Collectors: petsByKind.collector,
    Combat: petsByKind.combat,
    Companions: petsByKind.companion,
    Mounts: petsByKind.mount,
  };
  return (
    <a class={`card world ${tone}`} href={linkTo("worlds", world.key)} aria-current={isChosen}>
      <div class="row">
        <h2 class="grow">
          {name} {world.process && <span class="help">on {world.process}</span>}
        </h2>
        <span class="badge">{VERDICTS[tone]}</span>
      </div>
      <dl>
        {Object.entries(counts).map(([label, count]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{formatNumber(count)}</dd>
          </div>
        ))}
      </dl>
      <p class="help">
        Tick {formatNumber(meanMs, 1)} ms, slowest {formatNumber(Math.max(0, ...recentTickMs), 1)} ms ·{" "}
        {formatNumber(world.lostTicks)} lost
      </p>
      {warnings.map((warning) => (
        <p key={warning.code} class={`warning ${toneOf([warning])}`}>
          {warning.text}
        </p>
      ))}
    </a>
  );
}
