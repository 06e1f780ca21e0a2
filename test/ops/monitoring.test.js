// Metrics, readiness, logs and the command line, on a real server.
import { EventEmitter } from "node:events";
import { readFileSync } from "node:fs";
import pino from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { parse } from "yaml";
import { createLog } from "../../server/ops/log.ts";
import { TICK_PHASES } from "../../shared/protocol/status.ts";
import { menagerie } from "../support/cli.js";
import { ADMIN_TOKEN, until, useServer } from "../support/server.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const labelsIn = (text = "") => [...text.matchAll(/(\w+)(?:=~|!=|=)"([^"]*)"/g)].map(([, ...pair]) => pair);

async function scrape({ url }) {
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}`, connection: "close" };
  const text = await (await fetch(`${url}/metrics`, { headers })).text();
  const series = [...text.matchAll(/^(\w+)(\{.*\})? (\S+)$/gm)].map(([, name, labels, value]) => ({
    name,
    labels: Object.fromEntries(labelsIn(labels)),
    value: Number(value),
  }));
  const value = (name, labels = {}) =>
    series.find(
      (each) =>
        each.name === `menagerie_${name}` && Object.entries(labels).every(([key, is]) => each.labels[key] === is),
    )?.value;
  return { text, series, value };
}

/** What a query names that no series has: metrics, their labels, and the values that it asks those for. */
function unknownIn(query, series) {
  const grouping = /\bby \(([^)]*)\)/g;
  const grouped = [...query.matchAll(grouping)].flatMap(([, labels]) => labels.split(", ").map((label) => [label]));
  const bare = query.replace(grouping, "").replace(/\[[^\]]*\]/g, "");
  const selectors = [...bare.matchAll(/\b([a-z]\w*)\b(?!\s*\()(\{[^}]*\})?/g)];
  const named = selectors.filter(([, name]) => !["and", "up"].includes(name));
  return named.flatMap(([, name, matchers]) => {
    const own = series.filter((each) => each.name === name);
    const has = ([label, value = "$any"]) =>
      ["job", "instance"].includes(label) ||
      own.some(({ labels }) => (value.startsWith("$") ? label in labels : labels[label] === value));
    return own.length === 0 ? [name] : [...labelsIn(matchers), ...grouped].filter((pair) => !has(pair)).flat();
  });
}

test("metrics count what happens and name no player; the dashboard, alerts and manual use their real names", async () => {
  const server = await useServer();
  const ana = await server.enter("Anastasia");
  await server.admin("/petadmin give Anastasia fox");
  await ana.do("/pet summon fox");
  const { code } = await ana.try("/pet summon nonesuch");
  const { text, series, value } = await scrape(server);
  const world = "sandbox";
  expect([
    value("entities", { world, type: "players" }),
    value("pets", { world, kind: "collector" }),
    value("refusals_total", { world, code }),
    value("ready"),
    value("save_failures_total", { world }),
  ]).toEqual([1, 1, 1, 1, 0]);
  for (const name of ["ticks_total", "sent_bytes_total", "received_bytes_total", "saves_total", "save_seconds_sum"]) {
    expect(value(name, { world }), name).toBeGreaterThan(0);
  }
  const phases = TICK_PHASES.map((phase) => value("tick_phase_seconds_sum", { world, phase }));
  expect(Math.min(...phases)).toBeGreaterThan(0);
  expect(phases.reduce((sum, each) => sum + each)).toBeLessThanOrEqual(value("tick_seconds_sum", { world }));
  for (const personal of [ana.name, ana.playerId, ana.room.sessionId]) expect(text).not.toContain(personal);

  const { panels, templating } = JSON.parse(read("server/ops/monitoring/grafana-dashboard.json"));
  const { groups } = parse(read("server/ops/monitoring/alerts.yml"));
  const rules = groups.flatMap((group) => group.rules);
  const queries = [...panels.flatMap(({ targets }) => targets), ...rules].map(({ expr }) => expr);
  const [, variable] = /label_values\((\w+), world\)/.exec(JSON.stringify(templating));
  expect([...queries, `${variable}{world="$world"}`].flatMap((query) => unknownIn(query, series))).toEqual([]);
  const mistaken = 'sum by (wrld) (rate(menagerie_pets{kind="cat"}[1m])) / menagerie_nope';
  expect(unknownIn(mistaken, series)).toEqual(["kind", "cat", "wrld", "menagerie_nope"]);

  const manual = read("docs/monitoring.md");
  const inManual = (pattern) => new Set(manual.match(pattern));
  expect(inManual(/\bmenagerie_\w+/g)).toEqual(new Set(text.match(/(?<=# TYPE )menagerie_\w+/g)));
  expect(inManual(/\bMenagerie[A-Z]\w+/g)).toEqual(new Set(rules.map(({ alert }) => alert)));
});

test("a stalled process counts its lost ticks, and warns of them", async () => {
  const server = await useServer();
  await server.enter("Ana");
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 800);
  await until(async () => (await scrape(server)).value("lost_ticks_total") >= 5);
  expect((await server.http("/api/admin/status")).body.warnings).toContainEqual(
    expect.objectContaining({ code: "lost_ticks", world: "sandbox" }),
  );
});

test("draining fails /readyz and refuses joins but ends no connection; a kick or ban ends one, and says why", async () => {
  const server = await useServer();
  const ana = await server.enter("Ana");
  const probes = () => Promise.all(["/healthz", "/readyz"].map(async (path) => (await server.http(path)).status));
  await server.admin("/petadmin drain");
  expect([await probes(), (await scrape(server)).value("draining")]).toEqual([[200, 503], 1]);
  await expect(server.enter("Ben")).rejects.toThrow("not taking players");
  await ana.do("/pet list");
  await server.admin("/petadmin undrain");
  expect([await probes(), (await server.enter("Cy")).closed]).toEqual([[200, 200], undefined]);

  const account = await server.guest("Di");
  for (const action of ["kick", "ban"]) {
    const di = await server.join(account);
    await server.admin(`/petadmin ${action} Di too loud`);
    await until(() => di.closed);
    expect(di.heard("notice").at(-1).text).toContain("Reason: too loud");
  }
  await expect(server.join(account)).rejects.toThrow("banned from this server. Reason: too loud");
});

function captureLog() {
  const lines = [];
  const stream = Object.assign(new EventEmitter(), { write: (line) => lines.push(line) });
  const destination = vi.spyOn(pino, "destination").mockReturnValue(stream);
  onTestFinished(() => destination.mockRestore());
  return lines;
}

test("the log is JSON lines that hold no token, even at its most detailed", async () => {
  const lines = captureLog();
  const authSecret = "a secret that is at least 32 characters long";
  const server = await useServer({}, { logLevel: "debug", authSecret });
  const ana = await server.enter("Ana");
  await server.join({ token: `${ana.token}x` }).catch(() => {});
  await server.join(ana, ADMIN_TOKEN).catch(() => {});
  await server.http("/api/admin/session", { body: `{"token": "${ADMIN_TOKEN}"` });
  await server.admin("/petadmin drain");
  await server.stop();
  expect(lines.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({ actor: "operator", operation: "drain" }),
  );
  for (const secret of [ADMIN_TOKEN, authSecret, ana.token, ana.room.reconnectionToken.split(":").at(-1)]) {
    expect(lines.join("")).not.toContain(secret);
  }
});

test("a secret that an error quotes is taken out", () => {
  const lines = captureLog();
  const quoted = 'a"b eyJhbGc.eyJzdWI.c2ln ?reconnectionToken=abc /api/webhooks/1/xyz';
  createLog("info", ['a"b', undefined]).error({ err: new Error(quoted) });
  const { msg, err } = JSON.parse(lines[0]);
  expect(msg).toBe("[secret] [secret] ?reconnectionToken=[secret] /api/webhooks/[secret]");
  expect(err.stack).toContain(msg);
});

test("menagerie admin runs words or a payload, and its exit code says whether that worked", async () => {
  const server = await useServer();
  const name = 'Ada "B"';
  await server.enter(name);
  const admin = (...words) => menagerie("admin", "--url", server.url, ...words);
  const [given, moved, refused, status] = await Promise.all([
    admin("give", name, "fox", "5"),
    admin("teleport", "--json", "--payload", JSON.stringify({ player: name, x: -3, y: 0, z: 2 })),
    admin("/tp", name, "-9999", "0", "0"),
    admin("status"),
  ]);
  expect(given).toEqual({ code: 0, output: expect.stringContaining(`Gave ${name} a new Fox`) });
  expect(JSON.parse(moved.output)).toMatchObject({ ok: true, data: { x: -3, z: 2 } });
  expect(refused).toEqual({ code: 1, output: expect.stringContaining("outside") });
  expect(status).toEqual({ code: 0, output: expect.stringMatching(/^Ready\.\nsandbox: players 1/) });
  expect((await server.report(name)).pets).toMatchObject([{ level: 5 }]);
});
