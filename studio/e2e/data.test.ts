// The grid, on tables too long and too wide to be on the page at once.

import { expect, test } from "vitest";
import { button, expectText, named, region, step } from "./actions";
import { withStudio } from "./studio";

const studio = withStudio();

const lines = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index + 1));

async function openTable(rows: string[]) {
  const { page } = studio;
  studio.write("t.csv", `${rows.join("\n")}\n`);
  studio.write("p.yaml", "steps:\n  t: {read: t.csv}\n");
  await studio.open("p.yaml");
  await step(page, "t").click();
  const grid = named(page, "grid", "Rows of t");
  await grid.focus();
  const activeText = () => grid.evaluate((it) => it.ariaActiveDescendantElement?.textContent);
  return { page, grid, expectActive: (text: string) => expect.poll(activeText).toBe(text) };
}

test("a table taller than a browser allows is reached row by row, to its end", async () => {
  const { page, grid, expectActive } = await openTable(["n", ...lines(1_500_000, String)]);
  await page.keyboard.press("Control+End");
  await expectActive("1500000");
  await page.keyboard.press("ArrowUp");
  await expectActive("1499999");

  await grid.hover();
  await page.mouse.wheel(0, -26 * 100);
  await named(grid, "gridcell", "1499900").waitFor();
  await grid.evaluate((it) => it.scrollTo({ top: 0 }));
  await named(grid, "gridcell", "1").waitFor();
});

test("a wide table draws only the columns in view", async () => {
  const row = (prefix: string) => lines(400, (n) => prefix + n).join();
  const { page, grid, expectActive } = await openTable([row("c"), row("v")]);
  await page.keyboard.press("End");
  await expectActive("v400");
  expect(await grid.getByRole("columnheader").count()).toBeLessThan(20);
});

test("the keyboard sorts, filters and asks why", async () => {
  const { page, grid, expectActive } = await openTable(["name,n", "bolt,10", "nut,9", "Bolt cap,"]);
  const names = () => grid.locator("[role=gridcell][aria-colindex='2']").allInnerTexts();
  for (const key of ["ArrowRight", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await expect.poll(names).toEqual(["nut", "bolt", "Bolt cap"]);

  for (const key of ["Home", "/"]) await page.keyboard.press(key);
  await named(page, "textbox", "Contains").fill("BOLT");
  await page.keyboard.press("Enter");
  await expect.poll(names).toEqual(["bolt", "Bolt cap"]);

  await page.keyboard.press("ArrowDown");
  await expectActive("bolt");
  await page.keyboard.press("Enter");
  await expectText(region(page, "Why this value"), "from t.csv:2");
  await page.keyboard.press("Escape");
  await region(page, "Why this value").waitFor({ state: "detached" });

  await button(page, "Remove the filter on name").click();
  await expect.poll(names).toEqual(["nut", "bolt", "Bolt cap"]);
});
