import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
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

/** Whether npm packs this path. The last entry of `files` that names it, or a folder above it, decides. */
function isShipped(path) {
  const { files } = JSON.parse(readFileSync("package.json", "utf8"));
  const names = (glob) => [glob, `${glob}/**`].some((each) => posix.matchesGlob(path, each));
  const entry = ["README.md", "package.json", ...files].findLast((each) => names(each.replace(/^!/, "")));
  return entry !== undefined && !entry.startsWith("!");
}

test("every link leads to something that the installed package has too", () => {
  const targets = pages.flatMap((page) =>
    linksOf(page).map((link) => [page, link.startsWith("#") ? page : posix.join(dirname(page), link.split("#")[0])]),
  );
  expect(targets.filter(([, target]) => !isShipped(target))).toEqual([]);
  expect(["test/links.test.js", "dist/examples/dungeon/main.js", "deploy/.env"].filter(isShipped)).toEqual([]);
});

test("the README links to every page", () => {
  const linked = linksOf("README.md").map((link) => link.split("#")[0]);
  expect(linked).toEqual(expect.arrayContaining(pages.slice(1)));
});
