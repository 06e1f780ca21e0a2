#!/usr/bin/env node
import "./setup.js";

await import("../dist/server/cli/main.js");
