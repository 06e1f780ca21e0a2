// JSON over Node's own HTTP client. `fetch` takes several times the CPU, which a thousand joining bots cannot spare.
import { request as overHttp } from "node:http";
import { request as overHttps } from "node:https";
import { json } from "node:stream/consumers";

/** The first join of a heavily built world waits for it to open. */
const TIMEOUT_MS = 55_000;

export interface JsonAnswer {
  status: number;
  /** Undefined if it is not JSON. */
  body: unknown;
}

export function getJson(url: string, token: string): Promise<JsonAnswer> {
  return exchange("GET", url, token, "");
}

export function postJson(url: string, token: string, body: object): Promise<JsonAnswer> {
  return exchange("POST", url, token, JSON.stringify(body));
}

function exchange(method: string, url: string, token: string, text: string): Promise<JsonAnswer> {
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  const send = url.startsWith("https:") ? overHttps : overHttp;
  return new Promise((resolve, reject) => {
    const request = send(url, { method, headers, timeout: TIMEOUT_MS }, async (response) =>
      resolve({ status: response.statusCode ?? 0, body: await json(response).catch(() => undefined) }),
    );
    request.on("timeout", () => request.destroy(new Error("timed out")));
    request.on("error", (cause: NodeJS.ErrnoException) =>
      reject(new Error(`No server answers at ${new URL(url).origin} (${cause.code ?? cause.message}).`, { cause })),
    );
    request.end(text);
  });
}
