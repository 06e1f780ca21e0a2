// The operator's API as an OpenAPI 3.1 document. Each operation's body is the schema that validates it.
import { z } from "zod";
import { SIGN_IN } from "../../shared/protocol/operations.ts";
import { REQUESTS, requestIdField } from "../../shared/protocol/requests.ts";
import { REFUSALS } from "../../shared/protocol/results.ts";
import { COMMANDS } from "../commands/table.ts";
import { isForOperators } from "../pets/requests/command.ts";

const RESULT = z.union([
  z.object({ ok: z.literal(true), text: z.string(), data: z.unknown().optional() }),
  z.object({ ok: z.literal(false), code: z.enum(Object.keys(REFUSALS)), text: z.string() }),
]);
const requestId = requestIdField.describe("A change that repeats an id is not made again");

function schemaOf(type: z.ZodType): object {
  const { $schema: _, ...schema } = z.toJSONSchema(type, { io: "input" });
  return schema;
}

const json = (schema: object) => ({ content: { "application/json": { schema } } });
const result = (description: string) => ({ description, ...json({ $ref: "#/components/schemas/Result" }) });

function route(operationId: string, summary: string, body?: z.ZodType, answer: object = result("Done, or refused")) {
  return {
    operationId,
    summary,
    ...(body && { requestBody: json(schemaOf(body)) }),
    responses: { 200: answer, 401: result("No operator token"), 429: result("Too many wrong tokens") },
  };
}

function reading(operationId: string, summary: string, type = "application/json") {
  return route(operationId, summary, undefined, { description: summary, content: { [type]: {} } });
}

/** With `roomsOnly`, it leaves out the survival game. */
export function openApiDocument(roomsOnly = false): object {
  const offered = COMMANDS.filter((command) => isForOperators(command) && !(roomsOnly && command.bundled));
  const operations = offered.map(({ name, help = name, payload, permission }) => [
    `/api/admin/operations/${name}`,
    { post: { ...route(name, help, payload.safeExtend({ requestId })), "x-permission": permission } },
  ]);
  return {
    openapi: "3.1.0",
    info: { title: "Menagerie operator API", version: "1" },
    security: [{ token: [] }],
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      schemas: { Result: schemaOf(RESULT) },
    },
    paths: {
      ...Object.fromEntries(operations),
      "/api/admin/command": { post: route("command", "Run a chat line", REQUESTS.command.extend({ requestId })) },
      "/api/admin/status": {
        get: reading("status", "The health of the server and of each open world or kind of room"),
      },
      "/api/admin/openapi.json": { get: reading("openApi", "This document") },
      "/api/admin/players/{name}": {
        get: {
          ...reading("player", "A player's inventory and pets"),
          parameters: [{ name: "name", in: "path", required: true, schema: { type: "string" } }],
        },
      },
      "/api/admin/session": {
        post: { ...route("signIn", "Trade the token for a cookie", SIGN_IN), security: [] },
        get: route("session", "Who is signed in"),
        delete: route("signOut", "Clear the cookie"),
      },
      "/metrics": { get: reading("metrics", "Prometheus metrics", "text/plain") },
    },
  };
}
