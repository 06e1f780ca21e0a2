import { useRef } from "preact/hooks";
import { parseFullId } from "../../../../shared/protocol/copies.ts";
import type { ServerStatus, Warning } from "../../../../shared/protocol/status.ts";
import { catalog } from "../api.ts";
import { formatDuration, formatNumber, plural } from "../format.ts";
import { Heading } from "../parts/controls.tsx";
import { linkTo } from "../route.ts";
import { Chart } from "./chart.tsx";
import { CHARTS } from "./charts.ts";
import { Instances } from "./instances.tsx";
import { MapCard } from "./map.tsx";
import { ServerActions } from "./server-actions.tsx";
import { histories, roomsOnly, type ShownStatus, type ShownWorld, silence, status, titleOf, toneOf } from "./status.ts";
import { WorldCard } from "./world-card.tsx";

const TRANSPORTS = { uws: "uWebSockets.js", ws: "ws" };

export function HealthBadge() {
  const [tone, text] = healthOf(status.value);
  return (
    <a class={`badge health ${tone}`} href={linkTo("worlds")}>
      <span class="dot" /> {text}
    </a>
  );
}

function healthOf(server: ServerStatus | undefined): [tone: string, text: string] {
  if (silence.value) return ["bad", "Not answering"];
  if (!server) return ["", "Asking…"];
  const { warnings, draining, ready } = server;
  if (draining) return [toneOf(warnings), "Draining"];
  if (warnings.length > 0) return [toneOf(warnings), plural(warnings.length, "warning")];
  return ready ? ["good", "Healthy"] : ["bad", "Not ready"];
}

export function Overview({ subject }: { subject: string }) {
  const server = status.value;
  return (
    <>
      <Heading title={roomsOnly.value ? "Rooms" : "Worlds"} lead={server && factsOf(server)}>
        <ServerActions />
      </Heading>
      <div class={`stack overview ${silence.value ? "stale" : ""}`}>
        {silence.value && (
          <p class="banner bad" role="alert">
            {silence} What follows is the last that it said.
          </p>
        )}
        {server?.processes && <Processes processes={server.processes} />}
        {server ? <Worlds server={server} subject={subject} /> : <p class="empty">Loading…</p>}
      </div>
    </>
  );
}

function factsOf({ uptimeMs, transport, rssMb, worlds, processes }: ServerStatus): string {
  const players = worlds.reduce((sum, { players }) => sum + players, 0);
  // Of several processes, any may be the one that answers.
  const own = processes ? [] : [lifeOf({ uptimeMs, rssMb })];
  return [plural(players, "player"), ...own, `transport: ${TRANSPORTS[transport]}`].join(" · ");
}

function lifeOf({ uptimeMs, rssMb }: Pick<ServerStatus, "uptimeMs" | "rssMb">): string {
  return `up for ${formatDuration(uptimeMs)} · ${formatNumber(rssMb)} MB`;
}

function Processes({ processes }: Required<Pick<ServerStatus, "processes">>) {
  return (
    <div class="chips">
      {processes
        .toSorted((a, b) => a.name.localeCompare(b.name))
        .map((process) => (
          <span key={process.name} class="chip">
            <span class={`dot ${process.ready ? "good" : "bad"}`} /> {process.name}
            <span class="quiet">{process.ready ? lifeOf(process) : "not ready"}</span>
          </span>
        ))}
    </div>
  );
}

function Worlds({ server: { worlds, warnings, modules }, subject }: { server: ShownStatus; subject: string }) {
  const known = catalog.value?.worlds ?? [];
  // Once shown, a world stays the one that is shown, however the players move between worlds.
  const shown = useRef(subject);
  const busiest = worlds.toSorted((a, b) => b.players - a.players)[0];
  const chosen =
    worlds.find(({ key }) => key === (subject.toLowerCase() || shown.current)) ?? (subject ? undefined : busiest);
  shown.current = chosen?.key ?? "";
  const closed = known.filter(({ id }) => !worlds.some((world) => parseFullId(world.id).world === id));
  const hasNoCard = (warning: Warning) => !worlds.some(({ id }) => id === warning.world);
  const off = Object.entries(modules).flatMap(([kind, isOn]) => (isOn ? [] : [kind]));
  return (
    <>
      {warnings.filter(hasNoCard).map((warning) => (
        <p key={warning.text} class={`banner ${toneOf([warning])}`}>
          {warning.text}
        </p>
      ))}
      <div class="worlds">
        {worlds
          .toSorted((a, b) => a.key.localeCompare(b.key, "en", { numeric: true }))
          .map((world) => (
            <WorldCard
              key={world.key}
              name={titleOf(world)}
              world={world}
              warnings={warnings.filter((warning) => isAbout(world, warning))}
              isChosen={world === chosen}
            />
          ))}
      </div>
      {chosen ? (
        <Watch key={chosen.key} world={chosen} />
      ) : (
        <p class="card empty">
          No {roomsOnly.value ? "room with pets" : "world"} {subject && `named "${subject}" `}is open.{" "}
          {!roomsOnly.value && "One opens when a player joins it."}
        </p>
      )}
      <p class="help">
        {closed.length > 0 && `Not open: ${closed.map(({ name }) => name).join(", ")}. `}
        {off.length > 0 ? `Modules that are off: ${off.join(", ")}. ` : "Every module is on. "}
        <a href={linkTo("switches")}>Switches</a>
      </p>
    </>
  );
}

/** In a game of several processes, a warning's text begins with its process. */
function isAbout({ id, process }: ShownWorld, { world, text }: Warning): boolean {
  return world === id && (!process || text.startsWith(`${process}: `));
}

function Watch({ world }: { world: ShownWorld }) {
  const points = histories.value.get(world.key)?.points ?? [];
  // The map, the monsters and the traffic of a game's own rooms are not ours to see, and instances have no one map.
  if (world.rooms) {
    return (
      <>
        {world.instancesOf && <Instances group={world} />}
        <Chart kind={CHARTS.tick} points={points} />
        <div class="charts">
          <Chart kind={CHARTS.owners} points={points} />
          <Chart kind={CHARTS.lost} points={points} />
          <Chart kind={CHARTS.saves} points={points} />
        </div>
      </>
    );
  }
  return (
    <>
      <div class="watch">
        <div class="stack">
          <Chart kind={CHARTS.tick} points={points} />
          <Chart kind={CHARTS.population} points={points} />
        </div>
        <MapCard world={world.id} />
      </div>
      <div class="charts">
        <Chart kind={CHARTS.lost} points={points} />
        <Chart kind={CHARTS.traffic} points={points} />
        <Chart kind={CHARTS.saves} points={points} />
      </div>
    </>
  );
}
