// Keeping the window of a chest or a trader true while it is open.
import { useLayoutEffect } from "preact/hooks";
import type { Game } from "../../../index.ts";
import { useClose } from "../parts/window.tsx";
import { useSession } from "../session.ts";

interface Watch {
  /** Whether it still exists, and the player is still beside it. */
  isAtHand(game: Game): boolean;
  /** Returns what stops the listening. */
  listen(): () => void;
  /** Asks the server afresh, and resolves to whether it answered with the contents. */
  look(): Promise<boolean>;
}

/** Returns what looks again, and closes the window if there is nothing to see. */
export function useWatch({ isAtHand, listen, look }: Watch): () => Promise<void> {
  const { game, sample } = useSession();
  const close = useClose();
  async function lookAgain() {
    if (!(await look())) close();
  }
  // The public state lags behind the server's, so the server has the last word.
  const seemsGone = !sample(isAtHand);
  useLayoutEffect(() => {
    if (seemsGone) void lookAgain();
  }, [seemsGone]);
  useLayoutEffect(() => {
    // What changed while the connection was down was never told.
    const stops = [listen(), game.on("connected", ({ how }) => how === "reconnected" && void lookAgain())];
    return () => {
      for (const stop of stops) stop();
    };
  }, []);
  return lookAgain;
}
