import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { messageOf, StartupError } from "../errors.ts";

export function registerCodegen(program: Command): void {
  program
    .command("codegen")
    .description("write the state's C# classes, for Colyseus's Unity SDK")
    .option("--out <folder>", "where to write them", "./unity")
    .option("--namespace <name>", "their namespace", parseNamespace, "Menagerie")
    .option("--plugin", "write only what a game's own room needs: PetState, and the names of the pets' messages")
    .action(async ({ out, namespace, plugin }: { out: string; namespace: string; plugin?: true }) => {
      const { csharpFiles, pluginFiles } = await import("./csharp.ts");
      const files = plugin ? pluginFiles(namespace) : csharpFiles(namespace);
      try {
        mkdirSync(out, { recursive: true });
        for (const [name, text] of files) writeFileSync(join(out, name), text);
      } catch (error) {
        throw new StartupError(`Cannot write to ${out}: ${messageOf(error)}.`);
      }
      console.log(`Written to ${out}: ${[...files.keys()].join(", ")}.`);
    });
}

function parseNamespace(text: string): string {
  if (/^[\p{L}_][\p{L}\d_]*(\.[\p{L}_][\p{L}\d_]*)*$/u.test(text)) return text;
  throw new InvalidArgumentError("A namespace is names with dots between, such as MyGame.Pets.");
}
