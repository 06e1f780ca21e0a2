import { expect, test } from "vitest";
import { warningsOf } from "./loading.js";

test.each([
  ["flies: true", "mount", "collector", "mounts"],
  ["FLIES: true", "mount", "companion", "mounts"],
  ["baseDamage: 3", "combat", "mount", "combat pets"],
  ["pickupRadius: 2", "collector", "combat", "collectors"],
])("%s is for a %s, and loads with a warning on a %s", (line, right, wrong, noun) => {
  const warnings = warningsOf({ [`pet-types/${right}/one.yml`]: line, [`pet-types/${wrong}/other.yml`]: line });
  expect(warnings).toEqual([expect.stringMatching(`other.yml:1:.* has no effect: it is only for ${noun}\\.$`)]);
});
