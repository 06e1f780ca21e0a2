// Serves the pages that Vite built.
import { join } from "node:path";
import express, { type RequestHandler } from "express";
import { PACKAGE_ROOT } from "../package-root.ts";

/** The console acts with an operator's cookie, so it runs no script but its own, and no other page may frame it. */
const CONSOLE_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

export function webClient(): RequestHandler {
  return built("dist/web");
}

/** Anyone may fetch it: it holds no data, and begins with the sign-in. */
export function consolePage(): RequestHandler {
  return built("dist/console", CONSOLE_POLICY);
}

function built(folder: string, policy?: string): RequestHandler {
  return express.static(join(PACKAGE_ROOT, folder), {
    setHeaders(response, path) {
      // Every file but the page has its content's hash in its name.
      response.setHeader("cache-control", path.endsWith(".html") ? "no-cache" : "public, max-age=31536000, immutable");
      if (policy) response.setHeader("content-security-policy", policy);
    },
  });
}
