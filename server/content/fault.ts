/** Lines and columns count from 1. */
export interface Place {
  file: string;
  line: number;
  column: number;
}

export interface Fault extends Place {
  cause: string;
  /** The file loads, and this part of it can do nothing. */
  isWarning?: true;
}

/** `file:line:column: cause`, which editors and terminals turn into a link. */
export function formatFault({ file, line, column, cause, isWarning }: Fault): string {
  return `${file}:${line}:${column}: ${isWarning ? "warning: " : ""}${cause}`;
}

export function startOf(file: string): Place {
  return { file, line: 1, column: 1 };
}

/** In reading order, each once. */
export function sortFaults(faults: readonly Fault[]): Fault[] {
  const distinct = new Map(faults.map((fault) => [formatFault(fault), fault]));
  return [...distinct.values()].sort(
    (a, b) => a.file.localeCompare(b.file, "en") || a.line - b.line || a.column - b.column,
  );
}

/** A value from a file, made safe and short enough for a one-line message. */
export function quote(value: unknown): string {
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}...` : value);
}
