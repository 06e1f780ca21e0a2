// npm runs this before it packs, as an install from git also does, and after every install in a checkout.
import { relative } from "node:path";
import { exists, root, unlessInstalled } from "./stamps.js";

const { npm_command: command, npm_config_local_prefix: project = root } = process.env;
const isForOthers = command === "pack" || command === "publish" || relative(root, project) !== "";

if (isForOthers) await import("./setup.js");
// The first command that needs a build makes it, and is spared a second install unless this one left out the tools.
else if (exists("node_modules/vite") && exists("package-lock.json")) unlessInstalled(() => {});
