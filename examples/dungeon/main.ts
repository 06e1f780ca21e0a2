// Serves the dungeon, its page and Menagerie's console. It reads PORT and HOST, and pets.ts reads DATA_DIR.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import express from "express";
import { menagerie } from "./pets.ts";
import { Dungeon } from "./room.ts";

const { PORT = "2568", HOST = "127.0.0.1" } = process.env;
const page = fileURLToPath(new URL("public", import.meta.url));
const http = createServer();

const server = new Server({
  transport: new WebSocketTransport({ server: http }),
  express: (app) => void app.use(express.static(page), menagerie.routes),
  greet: false,
});
server.define("dungeon", Dungeon);
server.onShutdown(() => menagerie.stop());
await server.listen(Number(PORT), HOST);

console.log(`The dungeon is at http://${HOST}:${(http.address() as AddressInfo).port}`);
