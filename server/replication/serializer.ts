import { type Client, SchemaSerializer } from "@colyseus/core";
import { Encoder } from "@colyseus/schema";
import type { WorldState } from "../../shared/protocol/state.ts";

// All the views of one patch share a buffer, which grows in steps of this size.
Encoder.BUFFER_SIZE = 512 * 1024;

/**
 * The stock serializer, with a call just before a client's full state is encoded. Patches skip a client until then,
 * so a view made any earlier, or kept across a reconnection, would pile up changes that the client never gets.
 */
export class WorldSerializer extends SchemaSerializer<WorldState> {
  beforeFullState: (client: Client) => void = () => {};

  override getFullState(...[client, timing]: Parameters<SchemaSerializer<WorldState>["getFullState"]>): Uint8Array {
    if (client) this.beforeFullState(client);
    return super.getFullState(client, timing);
  }
}
