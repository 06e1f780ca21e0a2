// What an operator is told of a pet's script.

export interface TraceEntry {
  tick: number;
  /** Empty for what belongs to no action. */
  action: string;
  step: "event" | "requirement" | "cooldown" | "reward" | "else" | "exp" | "did" | "skipped" | "failed";
  /** The line of the script, or the event. */
  text: string;
  /** Whether a requirement held, or a line's chance came up. */
  passed?: boolean;
  detail?: string | undefined;
}

export interface TraceReport {
  entries: TraceEntry[];
  variables: Record<string, string>;
  /** By action: the seconds left. */
  cooldowns: Record<string, number>;
  failure?: string;
}
