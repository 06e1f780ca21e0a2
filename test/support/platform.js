/** Windows has no file modes or process groups, and a signal there ends a process before it can react. */
export const POSIX = process.platform !== "win32";
