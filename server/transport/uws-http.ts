// Hands uWebSockets.js's HTTP requests to the Node server over a pipe in memory. Routes, limits, static files and
// streams are then the very same code on both transports, which an imitation of Node's request objects cannot promise.
import { type ClientRequest, type Server as HttpServer, type IncomingMessage, request as send } from "node:http";
import { duplexPair } from "node:stream";
import type { UwsRequest, UwsResponse } from "../colyseus-internals/uws-types.ts";

/** uWebSockets.js writes these itself. */
const OWN_HEADERS = new Set(["connection", "keep-alive", "content-length", "transfer-encoding", "date"]);
/** A body that no route is reading may pile up this far before its connection is closed. */
const MAX_UNREAD_BYTES = 1024 * 1024;

interface Exchange {
  readonly response: UwsResponse;
  /** Once true, the response must not be touched. */
  over: boolean;
  /** Runs `last` unless the exchange is over, and ends it. */
  finish(last?: () => void): void;
}

export function relayHttp(http: HttpServer, request: UwsRequest, response: UwsResponse): void {
  const [near, far] = duplexPair();
  const exchange: Exchange = {
    response,
    over: false,
    finish(last) {
      if (exchange.over) return;
      exchange.over = true;
      last?.();
      near.destroy();
      far.destroy();
    },
  };
  const breakOff = () => exchange.finish(() => response.close());
  response.onAborted(() => exchange.finish());
  // A pair passes on the end of the data, but not that one side was destroyed.
  far.on("close", () => near.push(null));
  near.on("error", breakOff);

  const headers: string[] = [];
  request.forEach((name, value) => void headers.push(name, value));
  const query = request.getQuery();
  const method = request.getCaseSensitiveMethod();
  const path = query ? `${request.getUrl()}?${query}` : request.getUrl();
  http.emit(
    "connection",
    Object.assign(far, { remoteAddress: Buffer.from(response.getRemoteAddressAsText()).toString() }),
  );

  let relayed: ClientRequest;
  try {
    // Given as a list, headers go out just as they came.
    relayed = send({ method, path, headers: headers as never, createConnection: () => near as never });
  } catch {
    exchange.finish(() => {
      response.writeStatus("400 Bad Request");
      response.end(undefined, true);
    });
    return;
  }
  relayed.on("error", breakOff);
  // Some requests are refused on their headers alone.
  relayed.flushHeaders();
  relayed.on("response", (answer) => {
    answer.on("error", breakOff);
    // By then a short answer is complete, even if it gave no length.
    setImmediate(relayAnswer, exchange, answer, method === "HEAD");
  });
  response.onData((chunk, isLast) => {
    if (exchange.over) return;
    // The chunk's memory is taken back when this returns.
    if (chunk.byteLength > 0) relayed.write(Buffer.from(new Uint8Array(chunk)));
    if (isLast) relayed.end();
    else if (relayed.writableLength > MAX_UNREAD_BYTES) breakOff();
  });
}

function relayAnswer(exchange: Exchange, answer: IncomingMessage, headOnly: boolean): void {
  const { response } = exchange;
  const { statusCode, statusMessage, rawHeaders, headers } = answer;
  const closing = headers.connection === "close";
  const writeHead = () => {
    response.writeStatus(`${statusCode} ${statusMessage}`);
    for (let index = 0; index < rawHeaders.length; index += 2) {
      const [name = "", value = ""] = rawHeaders.slice(index, index + 2);
      if (!OWN_HEADERS.has(name.toLowerCase())) response.writeHeader(name, value);
    }
  };
  const endWith = (write: () => void) => answer.on("end", () => exchange.finish(() => response.cork(write)));
  const length = headers["content-length"] === undefined ? undefined : Number(headers["content-length"]);

  if (headOnly || statusCode === 204 || statusCode === 304) {
    answer.resume();
    endWith(() => {
      writeHead();
      response.endWithoutBody(length, closing);
    });
  } else if (length !== undefined || answer.complete) {
    const chunks: Buffer[] = [];
    answer.on("data", (chunk: Buffer) => chunks.push(chunk));
    endWith(() => {
      writeHead();
      response.end(Buffer.concat(chunks), closing);
    });
  } else if (!exchange.over) {
    response.cork(() => {
      writeHead();
      // Asked to close at the end, uWebSockets.js would write this header there, in the middle of the body.
      if (closing) response.writeHeader("Connection", "close");
    });
    response.onWritable(() => Boolean(answer.resume()));
    answer.on("data", (chunk: Buffer) => {
      if (!exchange.over) response.cork(() => void (response.write(chunk) || answer.pause()));
    });
    endWith(() => response.end(undefined, false));
  }
}
