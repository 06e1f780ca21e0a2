import { monitor } from "@colyseus/monitor";
import type { RequestHandler } from "express";
import { refuse } from "../../shared/protocol/results.ts";

/**
 * Colyseus's monitor, to look at only. Its buttons call any method of a room by name, with a GET: that would bypass
 * the audit log, and disposing of a room would stop its world without a save.
 */
export function readOnlyMonitor(): RequestHandler[] {
  const refuseCalls: RequestHandler = (request, response, next) => {
    // Its page links to a font that it does not use, on another site.
    response.set("content-security-policy", "style-src 'self' 'unsafe-inline'");
    if (!new URL(request.originalUrl, "http://localhost").searchParams.has("method")) return next();
    const text = "The monitor is read-only. Use /console to change things.";
    response.status(403).json({ ...refuse("forbidden", text), message: text });
  };
  return [refuseCalls, monitor({ columns: ["roomId", { metadata: "world" }, "clients", "elapsedTime", "processId"] })];
}
