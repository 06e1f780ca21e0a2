import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import type { RequestHandler } from "express";
import type { Gate, Knock } from "./gate.ts";

/** Call once Colyseus is listening. Its matchmaking route bypasses Express, so the gate goes in front of both. */
export function guardHttp(server: Server, gate: Gate): void {
  intercept(server, "request", (request, response: ServerResponse) => passes(gate, request, response));
  intercept(server, "upgrade", (request, socket: Duplex) => {
    if (gate.admitsSocket(knockOf(request))) return true;
    socket.destroy();
    return false;
  });
}

/** For a server that is not ours. Express takes a middleware's mount path out of `url`, so this has none. */
export function gateRequests(gate: Gate): RequestHandler {
  return (request, response, next) => {
    if (!/^\/api\/(guest|admin)\b/i.test(request.path) || passes(gate, request, response)) next();
  };
}

function passes(gate: Gate, request: IncomingMessage, response: ServerResponse): boolean {
  const rebuff = gate.check(knockOf(request));
  if (!rebuff) return true;
  response.writeHead(rebuff.status, {
    "content-type": "application/json",
    "access-control-allow-origin": request.headers.origin ?? "*",
    "access-control-allow-credentials": "true",
    connection: "close",
  });
  response.end(JSON.stringify(rebuff.body));
  return false;
}

/** The event's present listeners run only if `admits` says so. */
function intercept<T>(server: Server, event: string, admits: (request: IncomingMessage, reply: T) => boolean): void {
  const listeners = server.listeners(event);
  server.removeAllListeners(event).on(event, (request: IncomingMessage, reply: T, ...rest: unknown[]) => {
    if (admits(request, reply)) for (const listener of listeners) listener(request, reply, ...rest);
  });
}

export function knockOf(request: IncomingMessage): Knock {
  const { method = "", url = "", headers, socket } = request;
  // A chain of proxies lists one protocol for each, of which Colyseus can read only one.
  const [protocol] = headers["x-forwarded-proto"]?.toString().split(",") ?? [];
  if (protocol) headers["x-forwarded-proto"] = protocol;
  return { method, url, peer: socket.remoteAddress ?? "", header: (name) => headers[name]?.toString() };
}
