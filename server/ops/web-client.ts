// Serves the browser client that Vite built.
import { join } from "node:path";
import express, { type RequestHandler } from "express";
import { PACKAGE_ROOT } from "../package-root.ts";

export function webClient(): RequestHandler {
  return express.static(join(PACKAGE_ROOT, "dist/web"), {
    // Every file but the page has its content's hash in its name.
    setHeaders: (response, path) =>
      response.setHeader("cache-control", path.endsWith(".html") ? "no-cache" : "public, max-age=31536000, immutable"),
  });
}
