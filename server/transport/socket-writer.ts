import { writeSync } from "node:fs";
import type { Socket } from "node:net";

/**
 * Writes the first `length` bytes straight to the system, which usually takes them all; they may be overwritten as
 * soon as it returns. A stream's write would allocate a request and a callback each time. The stream is left what
 * remains, and with that the waiting and the errors.
 */
export function writerFor(socket: Socket): (bytes: Buffer, length: number) => void {
  // Windows gives a socket no descriptor.
  const descriptor = "encrypted" in socket ? -1 : ((socket as { _handle?: { fd?: number } })._handle?.fd ?? -1);
  return (bytes, length) => {
    let written = 0;
    // A socket stops being writable before it is closed, so the descriptor cannot have become another's.
    if (descriptor >= 0 && socket.writable && socket.writableLength === 0 && socket.writableCorked === 0) {
      try {
        written = writeSync(descriptor, bytes, 0, length);
      } catch {}
    }
    if (written < length) socket.write(Buffer.from(bytes.subarray(written, length)));
  };
}
