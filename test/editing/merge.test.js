// "Put mine on top": two operators' changes to one entry.
import { expect, test } from "vitest";
import { merge } from "../../server/ops/console/editors/merge.ts";

const row = (ItemId, Weight) => ({ Type: "Single", Weight, Item: { ItemId } });
const choice = (...Containers) => ({ Type: "Choice", Containers });
const [a, b, c, d] = ["a", "b", "c", "d"].map((id) => row(id, 1));

test.each([
  ["both add lines", ["x"], ["x", "mine"], ["x", "theirs"], ["x", "theirs", "mine"]],
  ["both start a list", undefined, ["mine"], ["theirs"], ["theirs", "mine"]],
  ["both add the same line", ["x"], ["x", "y", "mine"], ["x", "y"], ["x", "y", "mine"]],
  ["each removes a line", ["x", "y", "z"], ["y", "z"], ["x", "y"], ["y"]],
  ["a line is there twice", ["x", "x"], ["x", "x", "x"], ["y", "x", "x"], ["y", "x", "x", "x"]],
  ["I reorder and they add", ["x", "y"], ["y", "x"], ["x", "y", "z"], ["y", "x", "z"]],
  ["they reorder and I insert", ["x", "y"], ["x", "m", "y"], ["y", "x"], ["m", "y", "x"]],
  ["I reweigh a row that they move up", [a, b], [a, row("b", 5)], [b, c], [row("b", 5), c]],
  [
    "both add inside the second of two groups",
    [choice(a), choice(b)],
    [choice(a), choice(b, c)],
    [choice(b, d)],
    [choice(b, d, c)],
  ],
  ["both add a group", [a], [a, choice(b)], [a, choice(c)], [a, choice(c), choice(b)]],
])("nothing is lost when %s", (_, base, mine, theirs, expected) => {
  const merged = merge({ list: base, n: 1 }, { list: mine, n: 1 }, { list: theirs, n: 2 });
  expect(merged).toEqual({ values: { list: expected, n: 2 }, clashes: [] });
});

test.each([
  ["a value", { n: 1 }, { n: 2 }, { n: 3 }, { mine: 2, theirs: 3 }],
  ["a row's weight", [a], [row("a", 2)], [row("a", 3)], { mine: 2, theirs: 3 }],
  ["a new row's weight", [], [row("a", 2)], [row("a", 3)], { mine: 2, theirs: 3 }],
  ["a row that I removed", [a], [], [row("a", 3)], { mine: undefined, theirs: row("a", 3) }],
  ["a role that they removed", { r: ["x"] }, { r: ["y"] }, {}, { mine: ["y"], theirs: undefined }],
])("where both changed %s, mine is kept and theirs is named", (_, base, mine, theirs, clash) => {
  expect(merge(base, mine, theirs)).toEqual({ values: mine, clashes: [{ path: expect.any(Array), ...clash }] });
});
