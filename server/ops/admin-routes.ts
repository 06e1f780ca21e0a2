// The operator's routes. All but signing in are behind one guard.
import type { RequestHandler, Router } from "express";
import type { Registry } from "prom-client";
import type { OperatorSession } from "../../shared/protocol/operations.ts";
import { ok } from "../../shared/protocol/results.ts";
import { dispatch } from "../hosting/dispatch.ts";
import { readOnlyMonitor } from "./monitor.ts";
import { openApiDocument } from "./openapi.ts";
import { type OperatorAuth, operatorOf } from "./operator-auth.ts";
import type { Watched } from "./status.ts";
import { gameMetrics, gameStatus } from "./whole-game.ts";

export interface AdminOptions extends Watched {
  auth: OperatorAuth;
  metrics: Registry;
}

export function addAdminRoutes(app: Router, json: RequestHandler, options: AdminOptions): void {
  const { registry, auth, metrics } = options;
  app.post("/api/admin/session", json, auth.signIn);
  app.use(["/api/admin", "/metrics", "/monitor"], auth.guard);

  app.get("/api/admin/session", (_request, response) => {
    response.json(ok<OperatorSession>("Signed in.", { actor: operatorOf(response) }));
  });
  app.delete("/api/admin/session", auth.signOut);
  app.get("/api/admin/status", async (_request, response) => response.json(await gameStatus(options)));
  app.get("/api/admin/openapi.json", (_request, response) => response.json(openApiDocument(registry.roomsOnly)));

  // A request that was understood and refused is still a 200: the result says so.
  app.post("/api/admin/operations/:name", json, async ({ params, body }, response) => {
    response.json(await dispatch(registry, operatorOf(response), String(params.name), body));
  });
  app.post("/api/admin/command", json, async ({ body }, response) => {
    const result = await dispatch(registry, operatorOf(response), "command", body);
    response.status(typeof body?.line === "string" ? 200 : 400).json(result);
  });
  app.get("/api/admin/players/:name", async ({ params }, response) => {
    const result = await dispatch(registry, operatorOf(response), "viewPlayer", { player: params.name });
    if (result.ok) response.json(result.data);
    else response.status(result.code === "unavailable" ? 503 : 404).json(result);
  });

  app.get("/metrics", async ({ query }, response) => {
    const text = await gameMetrics(metrics, query.scope === "process" ? undefined : registry.deps.peers);
    response.setHeader("content-type", metrics.contentType).end(text);
  });
  app.use("/monitor", readOnlyMonitor());
}
