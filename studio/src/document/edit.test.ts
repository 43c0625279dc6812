import { describe, expect, test } from "vitest";
import { EditError, setValue } from "./edit";
import { record, redo, startHistory, undo } from "./history";
import { mappingOf, type Path, type Value } from "./value";

type Case = [name: string, before: string, path: Path, value: Value | undefined, after: string];

// biome-ignore format: one case a line
const CASES: Case[] = [
  ["keeps a comment and its alignment", "a:   1   # why\nb: 2\n", ["a"], "3", "a:   3   # why\nb: 2\n"],
  ["leaves an equal value as it is spelled", "a: 'x'\n", ["a"], "x", "a: 'x'\n"],
  ["fills in a missing value", "a:\nb: 2\n", ["a"], "1", "a: 1\nb: 2\n"],
  ["fills in a missing value before a comment", "a: # why\nb: 2\n", ["a"], "1", "a: 1 # why\nb: 2\n"],
  ["follows the indentation", "a:\n     b: 1\n# end\n", ["a", "c"], "2", "a:\n     b: 1\n     c: 2\n# end\n"],
  ["makes the mappings on the way", "a: 1", ["b", "c"], "2", "a: 1\nb:\n  c: 2"],
  ["opens empty braces into a block", "steps: {}\n", ["steps", "a"], { read: "a.csv" }, "steps:\n  a:\n    read: a.csv\n"],
  ["starts an empty file", "# notes\n", ["name"], "n", "# notes\nname: n\n"],
  ["adds within braces", "a: { b: 1 } # c\n", ["a", "c"], ["x", "y"], "a: { b: 1, c: [x, y] } # c\n"],
  ["adds a line within braces", "a: {\n  b: 1, # b\n  }\n", ["a", "c"], "2", "a: {\n  b: 1, # b\n  c: 2,\n  }\n"],
  ["removes the first in braces", "a: {b: 1,  c: 2}\n", ["a", "b"], undefined, "a: {c: 2}\n"],
  ["removes the last in braces", "a: {b: 1,  c: 2}\n", ["a", "c"], undefined, "a: {b: 1}\n"],
  ["removes only the comments on an entry's lines", "a: 1\n# above\nb: 2 # b\n# of c\nc: 3\n", ["b"], undefined, "a: 1\n# above\n# of c\nc: 3\n"],
  ["keeps the comment after a removed item", "a: [x,\n  # of y\n  y]\n", ["a"], ["y"], "a: [ # of y\n  y]\n"],
  ["keeps the comments of the name that is left", "a:\n  # order\n  - x # x\n  - y # y\n", ["a"], "y", "# order\na: y # y\n"],
  ["keeps comments above a mapping's last entry", "a:\n  # all\n  b: 1\n", ["a", "b"], undefined, "# all\na: {}\n"],
  ["moves comments with their items", "a:\n  - x # x\n  # of y\n  - y\n", ["a"], ["y", "x"], "a:\n  # of y\n  - y\n  - x # x\n"],
  ["moves comments within brackets", "a: [\n  x, # x\n  y # y\n  ]\n", ["a"], ["y", "x"], "a: [\n  y, # y\n  x # x\n  ]\n"],
  ["adds a first item", "a:\n  - x # x\n", ["a"], ["y", "x"], "a:\n  - y\n  - x # x\n"],
  ["turns a list into a mapping by lines", "a:\n- x # x\n- y # y\n", ["a"], { x: "x", y: "z" }, "a:\n  x: x # x\n  y: z # y\n"],
  ["turns a mapping into a list by lines", "a:\n  x: x # x\n  y: z # y\n", ["a"], ["x", "y"], "a:\n  - x # x\n  - y # y\n"],
  ["turns brackets into braces by lines", "a: [\n  x, # x\n  y\n  ]\n", ["a"], { x: "x", y: "z" }, "a: {\n  x: x, # x\n  y: z\n  }\n"],
  ["leaves one gap of two", "a: 1\n\nb: 2\n\nc: 3\n", ["b"], undefined, "a: 1\n\nc: 3\n"],
  ["leaves braces for the last entry", "a: # why\n  b: 1\nc: 2\n", ["a", "b"], undefined, "a: {} # why\nc: 2\n"],
  ["keeps a block list", "a:\n- x # x\n- y\n- z # z\n", ["a"], ["x", "z", "w"], "a:\n- x # x\n- z # z\n- w\n"],
  ["adds to a block list", "a:\n  - x # x\n", ["a"], ["x", "y"], "a:\n  - x # x\n  - y\n"],
  ["renames a key in place", "a:\n  b: 1 # b\n  c: 2\n", ["a"], { z: "1", c: "2" }, "a:\n  z: 1 # b\n  c: 2\n"],
  ["moves comments with their entries", "a:\n  # of b\n  b: 1\n  c: 2 # c\n", ["a"], { c: "2", b: "1" }, "a:\n  c: 2 # c\n  # of b\n  b: 1\n"],
  ["keeps a year in its place", "a: {x: 1}\n", ["a"], mappingOf([["x", "1"], ["2024", "2"]]), "a: {x: 1, 2024: 2}\n"],
  ["keeps Windows' line ends", "a: 1\r\n", ["b"], "2", "a: 1\r\nb: 2\r\n"],
  ["writes lines as a literal", "a: x # why\nb: 2\n", ["a"], "SELECT 1\nFROM t", "a: |- # why\n  SELECT 1\n  FROM t\nb: 2\n"],
  ["replaces a literal", "a: |\n  x\n  y\n\nb: 2\n", ["a"], "z", "a: z\n\nb: 2\n"],
  ["changes an alias alone", "a: &k {x: 1}\nb: *k\n", ["b", "x"], "2", "a: &k {x: 1}\nb:\n  x: 2\n"],
  ["changes an anchor alone", "a: &k {x: 1}\nb: *k\n", ["a", "x"], "2", "a: &k {x: 2}\nb: {x: 1}\n"],
  ["removes an anchor alone", "a: &k [x]\nb: *k\n", ["a"], undefined, "b: [x]\n"],
];

test.each(CASES)("%s", (_, before, path, value, after) => {
  expect(setValue(before, path, value)).toBe(after);
});

describe("quotes", () => {
  test.each(["Name", "Unit Price", "NO", "true", "null", "007", "+4412", "2024-01-31", "B2.Town"])(
    "never touch the bare word %s, which Tenon would then refuse as an expression",
    (word) => {
      expect(setValue("a: x\n", ["a"], word)).toBe(`a: ${word}\n`);
      expect(setValue("{a: x}\n", ["a"], word)).toBe(`{a: ${word}}\n`);
    },
  );

  test.each(["ifNull(x, y)", "_key[1]", `\${file}`])("guard %s only within braces", (value) => {
    expect(setValue("a: x\n", ["a"], value)).toBe(`a: ${value}\n`);
    expect(setValue("{a: x}\n", ["a"], value)).toBe(`{a: "${value}"}\n`);
  });

  test.each(["'web'", "`Unit Price` * 2", "*.csv", "concat(x, ': ')", "concat(x, ' #')", ""])(
    "guard %j anywhere",
    (value) => expect(setValue("a: x\n", ["a"], value)).toBe(`a: "${value}"\n`),
  );
});

test.each(["a: [1\n", "a: 1\na: 2\n", "a: &loop [*loop, *loop]\n"])(
  "refuses to edit %j",
  (text) => {
    expect(() => setValue(text, ["b"], "1")).toThrow(EditError);
  },
);

test("typing in one field is undone at once, unless there was a pause", () => {
  const typed = (text: string, time: number) => ({ text, last: { field: "name", time } });
  const history = [typed("a", 0), typed("ab", 200), typed("abc", 5000)].reduce(
    (sofar, { text, last }) => record(sofar, text, last),
    startHistory(""),
  );
  expect([undo(history).text, undo(undo(history)).text]).toEqual(["ab", ""]);
  expect(redo(undo(history)).text).toBe("abc");
  expect(redo(record(undo(history), "other")).text).toBe("other");
});
