import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const pages = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? [`docs/${name}`] : []))];

const proseOf = (page) => readFileSync(page, "utf8").replace(/^```.*?^```/gms, "");

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page) {
  return [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function linksOf(page) {
  const prose = proseOf(page).replace(/`[^`]*`/g, "");
  return [...prose.matchAll(/\]\(([^)\s]+)\)/g)].map(([, link]) => link).filter((link) => !/^[a-z]+:/.test(link));
}

function resolves(page, link) {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  return existsSync(target) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

test("every relative link in the manual leads to a file, and to a heading if it names one", () => {
  const dead = pages.flatMap((page) =>
    linksOf(page).flatMap((link) => (resolves(page, link) ? [] : `${page}: ${link}`)),
  );
  expect(dead).toEqual([]);
});

test("the README links to every page", () => {
  const linked = linksOf("README.md").map((link) => link.split("#")[0]);
  expect(linked).toEqual(expect.arrayContaining(pages.slice(1)));
});
