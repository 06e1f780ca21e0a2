// These run on whichever transport loads, and .ci/uws runs them on uWebSockets.js.
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../server/package-root.ts";
import { ADMIN_TOKEN, until, useServer } from "../support/server.js";

const ASSETS = join(PACKAGE_ROOT, "dist/web/assets");

test("the transport is named, files are served whole, in part and not again, and stopping ends everything", async () => {
  const server = await useServer();
  const get = (path, headers, method) => fetch(server.url + path, { headers, method });
  const { transport } = (await server.http("/api/admin/status")).body;
  expect(transport).toMatch(new RegExp(`^(${process.env.MENAGERIE_TRANSPORT ?? "uws|ws"})$`));
  const operator = { authorization: `Bearer ${ADMIN_TOKEN}` };
  expect(await (await get("/metrics", operator)).text()).toContain(`transport="${transport}"`);

  const files = readdirSync(ASSETS).map((name) => ({
    path: `/assets/${name}`,
    bytes: readFileSync(join(ASSETS, name)),
  }));
  const [{ path, bytes }] = files.sort((a, b) => b.bytes.length - a.bytes.length);
  const whole = await get(path);
  expect(Buffer.from(await whole.arrayBuffer()).equals(bytes)).toBe(true);
  const part = await get(path, { range: "bytes=10-19" });
  expect([part.status, Buffer.from(await part.arrayBuffer())]).toEqual([206, bytes.subarray(10, 20)]);
  const cached = { "if-none-match": whole.headers.get("etag"), "cache-control": "max-age=0" };
  expect((await get(path, cached)).status).toBe(304);
  expect((await get(path, {}, "HEAD")).headers.get("content-length")).toBe(String(bytes.length));
  for (const page of ["/", "/console", "/monitor"]) {
    expect(await (await get(page, operator)).text(), page).toMatch(/<html/i);
  }

  const ana = await server.enter("Ana");
  const idle = connect(Number(new URL(server.url).port), "127.0.0.1").on("error", () => {});
  await once(idle, "connect");
  idle.resume().write("GET /healthz HTTP/1.1\r\n");
  await get("/healthz");
  expect(await server.stop()).toBe(true);
  expect((await until(() => ana.closed)).code).toBe(4001);
  await until(() => idle.closed);
  await expect(get("/healthz")).rejects.toThrow();
});

test("a request may have 16 KB of headers, and no more", async () => {
  const server = await useServer();
  const statusWith = async (bytes) => {
    const headers = { cookie: "a".repeat(bytes), connection: "close" };
    return (await fetch(`${server.url}/healthz`, { headers })).status;
  };
  expect([await statusWith(15_000), await statusWith(17_000)]).toEqual([200, 431]);
});
