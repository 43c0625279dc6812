import { describe, expect, test } from "vitest";
import type { Column } from "../../api/types";
import { hasGap, type Line, lineUp, partnersFor, typesDiffer } from "./lineUp";
import { fileLocations } from "./locations";
import { addKey, outputsAfter } from "./mergeKeys";
import {
  defaultOutputs,
  excluding,
  including,
  type Output,
  usageIn,
  withFallback,
} from "./mergeOutput";
import { quoteName } from "./names";
import { readPairs, swapPairs, writePairs } from "./pairs";
import { placeProblems } from "./placeProblems";
import { readSortKey } from "./sortKey";

describe("a merge's output", () => {
  const a = { name: "A", keys: ["name"], columns: ["Name", "City"] };
  const b = { name: "B", keys: ["Firm"], columns: ["Firm", "city", "Start Date"] };

  test("by default has the keys, then each column from the first input that has a value", () => {
    expect(defaultOutputs([a, b])).toEqual([
      ["Name", "_key[1]"],
      ["City", "ifNull(A.City, B.city)"],
      ["Start Date", "B.`Start Date`"],
    ]);
  });

  test("keeps the rest of a fallback when one column is taken out", () => {
    const outputs: Output[] = [
      ["x", "coalesce(A.x, B.x, C.x)"],
      ["y", "B.x"],
    ];
    expect(excluding(outputs, "B.x")).toEqual([["x", "ifNull(A.x, C.x)"]]);
  });

  test("names a column that clashes with a key after its input, as Tenon does", () => {
    const other = { name: "C", keys: ["id"], columns: ["id", "Name"] };
    expect(defaultOutputs([a, other]).at(-1)).toEqual(["Name_C", "C.Name"]);
  });

  test("follows its keys, but not within text, and takes the columns of one that is gone", () => {
    const sources = [a, b].map((it) => ({ ...it, keys: [...it.keys, "city"] }));
    const outputs: Output[] = [
      ["Name", "_key[1]"],
      ["x", "concat('_key[2]', _key[2])"],
    ];
    const keys = [["city"], ["city"]];
    const after = outputsAfter(outputs, sources, keys);
    expect(after).toEqual([
      ["Name", "ifNull(A.name, B.Firm)"],
      ["x", "concat('_key[2]', _key[1])"],
    ]);
    const fewer = sources.map((it) => ({ ...it, keys: ["city"] }));
    const again = addKey(addKey(keys, 0, "name"), 1, "Firm");
    expect(outputsAfter(after, fewer, again)[0]).toEqual(["Name", "_key[2]"]);
  });

  test("never rewrites a computed expression to take a column out", () => {
    const outputs: Output[] = [
      ["x", "upper(B.x)"],
      ["y", "concat('A.y', B.y)"],
    ];
    expect(excluding(outputs, "B.x")).toEqual(outputs);
    expect(usageIn(outputs)("B.x")).toBe("computed");
    expect(usageIn(outputs)("A.y")).toBe("none");
  });

  test("quotes a bare name with spaces once it stands in a function", () => {
    expect(withFallback("B.Start Date", "A.x")).toBe("ifNull(B.`Start Date`, A.x)");
    expect(withFallback("A.x and A.y", "B.x")).toBe("ifNull(A.x and A.y, B.x)");
  });

  test("does not fold a column into a key of the same name", () => {
    const other = { name: "C", keys: ["id"], columns: ["id", "Name"] };
    expect(including([["Name", "_key[1]"]], [other], other, "Name")[1]).toEqual([
      "Name_2",
      "C.Name",
    ]);
  });
});

describe("a union's columns", () => {
  const columns = (...names: string[]) => names.map((name): Column => ({ name, type: "text" }));
  const inputs = [columns("Order Id", "Lat"), columns("order_id", "Latitude")];

  test("line up by name, and a gap is offered only columns that have no partner", () => {
    const lines = lineUp(inputs, []);
    expect(lines.filter(hasGap).map(({ name }) => name)).toEqual(["Lat", "Latitude"]);
    expect(partnersFor(lines, lines[1] as Line, 1)).toEqual(columns("Latitude"));
  });

  test("line up after a rename", () => {
    expect(lineUp(inputs, [["latitude", "Lat"]]).filter(hasGap)).toEqual([]);
  });

  test.each([
    ["date", "timestamp", false],
    ["number", "empty", false],
    ["number", "text", true],
  ] as const)("%s and %s differ: %s", (first, second, differ) => {
    const cells = [first, second].map((type) => ({ name: "x", type }));
    expect(typesDiffer({ name: "x", cells })).toBe(differ);
  });
});

describe("a problem", () => {
  const text = 'steps:\n  s:\n    convert:\n      set: {late: "a + bad"}\n';
  const place = (line: number, column: number, name?: string) =>
    placeProblems(text, "s", [
      {
        message: "wrong",
        missing: name ? { category: "option", name } : undefined,
        line,
        column,
        length: 3,
        fixes: [],
      },
    ])[0];

  test("is placed at its option, and within a quoted value", () => {
    expect(place(4, 24)).toMatchObject({ path: ["convert", "set", "late"], span: [4, 7] });
  });

  test("at the step's name belongs to no option, unless it says that one is missing", () => {
    expect(place(2, 3)?.path).toEqual([]);
    expect(place(2, 3, "on")?.path).toEqual(["on"]);
  });
});

test("pairs are written in their shortest form, and keep their order", () => {
  expect(writePairs([["id", "id"]])).toBe("id");
  expect(writePairs([])).toBeUndefined();
  const swapped = swapPairs(
    writePairs([
      ["a", "b"],
      ["c", "2024"],
    ]),
  );
  expect(readPairs(swapped)).toEqual([
    ["b", "a"],
    ["2024", "c"],
  ]);
});

test("a column called `item desc` is not a descending sort", () => {
  expect(readSortKey("item desc", ["item"])).toEqual({ column: "item", descending: true });
  expect(readSortKey("item desc", ["item desc"]).descending).toBe(false);
});

test("names that an expression would misread are quoted", () => {
  expect(["Köln", "in", "2024", "a`b"].map(quoteName)).toEqual([
    "Köln",
    "`in`",
    "`2024`",
    "`a``b`",
  ]);
});

test("files are offered relative to the pipeline, with patterns", () => {
  expect(fileLocations(["top.csv", "p/m/1.csv", "p/m/2.csv"], "p/x.yaml")).toEqual([
    "m/*.csv",
    "m/1.csv",
    "m/2.csv",
    "../top.csv",
  ]);
});
