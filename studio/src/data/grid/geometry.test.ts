import { expect, test } from "vitest";
import { cellAfter, columnsBetween, edgesOf, scrollRange } from "./geometry";

test("a short table scrolls pixel for pixel", () => {
  expect(scrollRange(1000, 300).scale).toBe(1);
});

test("the end of the scroll bar reaches the last of 50 million rows, in a height that browsers allow", () => {
  const { height, lastTop, scale } = scrollRange(50_000_000, 300);
  expect(height).toBeLessThan(17_000_000);
  expect((height - 300) * scale).toBeCloseTo(lastTop);
});

test("only the columns in view are drawn", () => {
  expect(columnsBetween(edgesOf(40, [100, 100, 100, 100]), 150, 250)).toEqual([1, 2]);
});

test.each([
  ["ArrowUp", false, { row: -1, column: 0 }],
  ["ArrowLeft", false, { row: 0, column: 0 }],
  ["PageDown", false, { row: 10, column: 0 }],
  ["End", false, { row: 0, column: 4 }],
  ["End", true, { row: 99, column: 4 }],
  ["Tab", false, undefined],
])("from the first cell, %s (with Ctrl: %s) goes to %o", (key, ctrlKey, to) => {
  const event = { key, ctrlKey, metaKey: false };
  expect(cellAfter(event, { row: 0, column: 0 }, { row: 99, column: 4 }, 10)).toEqual(to);
});
