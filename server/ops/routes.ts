// The HTTP routes. Every error is a refusal, as JSON.

import { createHash } from "node:crypto";
import { matchMaker } from "@colyseus/core";
import express, { type ErrorRequestHandler, type RequestHandler, type Response, type Router } from "express";
import { z } from "zod";
import { parsePayload } from "../../shared/protocol/absent.ts";
import { type Language, nearestLanguage } from "../../shared/protocol/languages.ts";
import { nameField } from "../../shared/protocol/requests.ts";
import { type RefusalCode, refuse } from "../../shared/protocol/results.ts";
import { buildCatalog } from "../content/catalog.ts";
import type { Content } from "../content/content.ts";
import { localeOf } from "../content/locales/locale.ts";
import { messageOf } from "../errors.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";
import type { Tokens } from "../rooms/tokens.ts";
import { type AdminOptions, addAdminRoutes } from "./admin-routes.ts";
import { MAX_BODY_BYTES } from "./gate.ts";
import { consolePage, webClient } from "./web-client.ts";

export interface RouteOptions extends AdminOptions {
  /** Undefined where there is no world to sign in to, and so no browser client either. */
  tokens: Tokens | undefined;
}

const GUEST = z.object({ name: nameField });
const UPGRADE = z.object({ guestToken: z.string(), accountToken: z.string() });
const UPGRADE_STATUS: Partial<Record<RefusalCode, number>> = { bad_token: 401, account_in_use: 409 };

export const noSuchRoute: RequestHandler = (request, response) =>
  fail(response, 404, "unknown_command", `There is no ${request.method} route here.`);

export function routesOf(options: RouteOptions): Router {
  const app = express.Router();
  const { registry, tokens } = options;
  // Bodies are read as JSON whatever their content type, which spares curl a header.
  const json = express.json({ limit: MAX_BODY_BYTES, type: () => true });
  const catalog = remembered((content, language) => ({
    ...buildCatalog(content, language),
    ...(registry.roomsOnly && { worlds: [], defaultWorld: "" }),
  }));
  const messages = remembered((content, language) => Object.fromEntries(localeOf(content, language).messages));

  // A proxy asks with the process id in a socket's path, to find where that socket must go.
  app.get("/healthz", ({ query: { processId = matchMaker.processId } }, response) =>
    processId === matchMaker.processId
      ? response.json({ ok: true })
      : fail(response, 404, "unavailable", "This is another process."),
  );
  app.get("/readyz", (_request, response) =>
    registry.ready
      ? response.json({ ok: true })
      : fail(response, 503, "unavailable", "Draining, shutting down, unable to save, or not ticking."),
  );

  if (tokens) addGuestRoutes(app, json, registry, tokens);

  app.get("/api/catalog", ({ query }, response) => {
    sendPrepared(response, catalog(registry.content, nearestLanguage(query.language)));
  });
  app.get("/api/locales/:language", ({ params }, response) => {
    const language = nearestLanguage(params.language);
    sendPrepared(response.set("content-language", language), messages(registry.content, language));
  });

  addAdminRoutes(app, json, options);

  app.use("/console", consolePage());
  if (tokens) app.use(webClient());
  app.use(((error: { status?: number }, _request, response, _next) => {
    if (error.status && error.status < 500) return fail(response, error.status, "invalid_request", messageOf(error));
    registry.deps.log.error({ err: error }, "An HTTP request failed");
    fail(response, 503, "unavailable", "The server could not do that. Try again shortly.");
  }) satisfies ErrorRequestHandler);
  return app;
}

function addGuestRoutes(app: Router, json: RequestHandler, registry: WorldRegistry, tokens: Tokens): void {
  app.post("/api/guest", json, async (request, response) => {
    const guest = parsePayload(GUEST, request.body);
    if (!registry.content.config.allowGuests)
      return fail(response, 403, "disabled", "This server does not take guests.");
    if (!guest.success)
      return fail(
        response,
        400,
        "invalid_request",
        "A name is needed: one line of 1 to 32 characters, of which at least one can be seen.",
      );
    response.json(await tokens.createGuest(guest.data.name));
  });

  app.post("/api/guest/upgrade", json, async ({ body }, response) => {
    const { data } = UPGRADE.safeParse(body);
    if (!data) return fail(response, 400, "invalid_request", "Send {guestToken, accountToken}, both as text.");
    const reader = { content: registry.content, language: nearestLanguage(body.language) };
    const result = await tokens.upgradeGuest(data.guestToken, data.accountToken, reader);
    response.status(result.ok ? 200 : (UPGRADE_STATUS[result.code] ?? 503)).json(result);
  });
}

/** Given text, Express would encode and hash it again for each request, and anyone may ask. */
interface PreparedJson {
  body: Buffer;
  etag: string;
}

/** Made once for each content and language. */
function remembered(build: (content: Content, language: Language) => object) {
  const built = new WeakMap<Content, Partial<Record<Language, PreparedJson>>>();
  return (content: Content, language: Language): PreparedJson => {
    const json = built.get(content)?.[language] ?? prepare(build(content, language));
    built.set(content, { ...built.get(content), [language]: json });
    return json;
  };
}

function prepare(value: object): PreparedJson {
  const body = Buffer.from(JSON.stringify(value));
  return { body, etag: `W/"${createHash("sha256").update(body).digest("base64url")}"` };
}

function sendPrepared(response: Response, { body, etag }: PreparedJson): void {
  response.type("json").set("etag", etag).send(body);
}

function fail(response: Response, status: number, code: RefusalCode, text: string): void {
  response.status(status).json(refuse(code, text));
}
