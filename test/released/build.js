// Builds the release out of git's history, against the dependencies that are installed here.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** Version 0.1.0. */
const RELEASE = "e4143f26f4d9a36f9bad73bef57ccdf616eab2fc";
const PARTS = ["package.json", "tsconfig.json", "server", "shared", "client-sdk", "loadtest", "drizzle"];

export default function setup(project) {
  if (spawnSync("git", ["cat-file", "-e", `${RELEASE}^{commit}`]).status !== 0) {
    throw new Error(
      `These tests need git, and commit ${RELEASE} in its history. In a shallow clone: git fetch --unshallow`,
    );
  }
  const root = mkdtempSync(join(tmpdir(), "menagerie-release-"));
  const archive = join(root, "release.tar");
  execFileSync("git", ["archive", "--output", archive, RELEASE, ...PARTS]);
  execFileSync("tar", ["-xf", archive, "-C", root]);
  symlinkSync(resolve("node_modules"), join(root, "node_modules"), "junction");
  const tsc = ["node_modules/typescript/bin/tsc", "--noCheck", "--declaration", "false", "--sourceMap", "false"];
  execFileSync(process.execPath, tsc, { cwd: root, stdio: "inherit" });
  project.provide("release", root);
  return () => rmSync(root, { recursive: true, force: true });
}
