import type { Client, MessageContext, Room } from "@colyseus/core";

type Handler = (client: Client, name: string, message: unknown, context?: MessageContext) => unknown;

/**
 * Hands over every message and request, whatever its name. Colyseus's own "*" leaves requests out, and rejects one
 * that has no handler; this stands behind its private table of handlers.
 */
export function onAnyMessage(room: Room, handle: Handler): void {
  const { onMessageEvents } = room as unknown as { onMessageEvents: { events: object } };
  const handlersOf = (name: string) => [
    (client: Client, message: unknown, context?: MessageContext) => handle(client, name, message, context),
  ];
  Object.setPrototypeOf(onMessageEvents.events, new Proxy({}, { get: (_, name) => handlersOf(String(name)) }));
}
