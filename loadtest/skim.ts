// Decoding costs a bot more than encoding costs the server, and most of it is the movement of pets, mounts and
// other players, which no bot looks at. Most bots step over those bytes. The server sends them all the same.
import { $decoder, decodeSchemaOperation, Metadata, OPERATION } from "@colyseus/schema";
import { PetState, PlayerState } from "../shared/protocol/state.ts";

const MOVEMENT = ["x", "y", "z", "yaw", "vy"];

/** The bot whose frame is being skimmed. Decoding is synchronous, so there is one at a time. */
let skimmer: PlayerState | undefined;

/** Runs `decode`, leaving the movement of everything but mobs, drops and `self` as it was. */
export function skimming(self: PlayerState, decode: () => void): void {
  skimmer = self;
  try {
    decode();
  } finally {
    skimmer = undefined;
  }
}

/** Changes how this whole process decodes, so only a bot process may call it. */
export function allowSkimming(): void {
  for (const schema of [PlayerState, PetState]) {
    const lengths = movementLengths(schema);
    const decode: typeof decodeSchemaOperation = (decoder, bytes, cursor, entity, changes) => {
      const length = skimmer && entity !== skimmer ? lengths[bytes[cursor.offset] ?? 0] : 0;
      if (!length) return decodeSchemaOperation(decoder, bytes, cursor, entity, changes);
      cursor.offset += length;
    };
    Object.assign(schema, { [$decoder]: decode });
  }
}

/** By an operation's first byte, its whole length if it sets a movement field of a fixed size; else 0. */
function movementLengths(schema: object): Uint8Array {
  const lengths = new Uint8Array(256);
  const fields: Record<string, string | { quantized?: { bits: number } }> = Metadata.getFields(schema);
  Object.entries(fields).forEach(([name, type], index) => {
    const bits = typeof type === "string" ? (type === "float32" ? 32 : undefined) : type.quantized?.bits;
    if (bits && MOVEMENT.includes(name)) lengths[OPERATION.ADD | index] = 1 + bits / 8;
  });
  return lengths;
}
