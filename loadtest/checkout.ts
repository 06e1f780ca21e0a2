// Another built checkout of Menagerie, whose server the load test plays against.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export interface Checkout {
  /** The folder of its compiled code. */
  dist: string;
  /** It is from before thinning, and its SDK sends one input a frame and asks for no differences. */
  isFirstRelease: boolean;
}

export const THIS_CHECKOUT: Checkout = { dist: fileURLToPath(new URL("..", import.meta.url)), isFirstRelease: false };

export function checkoutAt(folder: string): Checkout {
  const dist = resolve(folder, "dist");
  if (!existsSync(join(dist, "server/cli/main.js"))) throw new Error(`${folder} is not a built checkout of Menagerie.`);
  return { dist, isFirstRelease: !existsSync(join(dist, "shared/protocol/thinning.js")) };
}
