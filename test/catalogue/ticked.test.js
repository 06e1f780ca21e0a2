// One process for all of these: starting one and warming it up takes longer than most of them do.
// Run one topic with `npx vitest run test/catalogue/ticked -t "^perks"`.
import { describe } from "vitest";

describe("stats", () => import("./stats.js"));
describe("perks", () => import("./perks.js"));
describe("bonuses", () => import("./bonuses.js"));
describe("scrolls", () => import("./scrolls.js"));
describe("getting-pets", () => import("./getting-pets.js"));
describe("restores", () => import("./restores.js"));
describe("transfers", () => import("./transfers.js"));
describe("companions", () => import("./companions.js"));
describe("fragments", () => import("./fragments.js"));
describe("playing", () => import("./playing.js"));
