import { statSync } from "node:fs";
import type { Command } from "commander";
import { messageOf } from "../errors.ts";
import type { Replayed } from "../replay/replay.ts";
import type { Subject } from "../replay/story.ts";

export function registerReplay(program: Command): void {
  program
    .command("replay")
    .description("run recorded worlds again, and check that they reach the same state")
    .argument("<files...>", "recordings made by `serve --record`, or their folder")
    .option("--pet <id>", "print what happened to this pet")
    .option("--player <name or id>", "print what happened to this player")
    .action(async (paths: string[], subject: Subject) => {
      const [{ readRecording, recordingsIn }, { replay }, { storyOf }] = await Promise.all([
        import("../replay/folder.ts"),
        import("../replay/replay.ts"),
        import("../replay/story.ts"),
      ]);
      const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory();
      const files = paths.flatMap((path) => (isFolder(path) ? recordingsIn(path) : path));
      if (files.length === 0) fail(`There are no recordings in ${paths.join(", ")}.`);
      const wanted = [subject.pet, subject.player].filter((each) => each !== undefined);
      let events = 0;
      const print = (line: string) => {
        events++;
        console.log(line);
      };
      for (const file of files) {
        try {
          const watcher = wanted.length > 0 ? storyOf(subject, print) : undefined;
          const replayed = replay(readRecording(file), { watcher });
          console.log(`${file}: ${verdictOn(replayed)}`);
          if (replayed.diverged) process.exitCode = 1;
        } catch (error) {
          fail(`Cannot replay ${file}: ${messageOf(error)}.`);
        }
      }
      if (wanted.length > 0 && events === 0) fail(`Nothing in these recordings concerns ${wanted.join(" or ")}.`);
    });
}

function fail(message: string): void {
  console.error(message);
  process.exitCode = 1;
}

function verdictOn(replayed: Replayed): string {
  const { world, firstTick, lastTick, matchedTick, savedTick, hash, fault, threw } = replayed;
  const lines = [`${world}, ticks ${firstTick} to ${lastTick}.`];
  if (replayed.diverged) {
    lines.push(`DIFFERS from the recording by tick ${lastTick}. Was it recorded by another version?`);
  } else if (replayed.complete) lines.push(`Same state as recorded: ${hash}.`);
  else {
    lines.push(`Same state at tick ${matchedTick}, its last hash, and the same checksums to its end.`);
    lines.push("It breaks off: the world is still running, or the process died.");
  }
  if (fault) lines.push(`The world closed: ${fault}.`);
  if ((fault || !replayed.complete) && savedTick !== undefined) {
    lines.push(`What came after tick ${savedTick} may not have been saved.`);
  }
  if (threw) lines.push(`The last tick threw: ${threw instanceof Error ? threw.stack : threw}`);
  return lines.join("\n  ");
}
