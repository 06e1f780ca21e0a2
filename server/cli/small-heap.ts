import { setFlagsFromString } from "node:v8";

/** For a command that reads a whole database. V8 would let the heap grow to four times what is in use before collecting. */
export function keepHeapSmall(): void {
  setFlagsFromString("--heap-growing-percent=30");
}
