import type { ChildProcess } from "node:child_process";

/** Resolves once the process is gone, killing it if `ask` has not ended it within `graceMs`. */
export async function endChild(child: ChildProcess, ask: () => void, graceMs: number): Promise<void> {
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
  const gone = new Promise((resolve) => child.once("exit", resolve));
  const timer = setTimeout(() => child.kill("SIGKILL"), graceMs);
  ask();
  await gone;
  clearTimeout(timer);
}

export function describeExit({ exitCode, signalCode }: ChildProcess): string {
  return signalCode ? `on ${signalCode}` : `with code ${exitCode}`;
}

/**
 * Colyseus loads `@pm2/io` if it can. A checkout has it and an installed package does not, and it swallows the unhandled
 * rejections that end an installed server. With this variable it leaves them alone.
 */
export const AS_INSTALLED = { exec_mode: "cluster_mode" };

/** For a throwaway server. It must never join the game whose database or Redis the environment names. */
export function scratchEnvironment(adminToken: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !/^MENAGERIE_(?!TRANSPORT$)/.test(name));
  return { ...Object.fromEntries(inherited), ...AS_INSTALLED, MENAGERIE_ADMIN_TOKEN: adminToken };
}
