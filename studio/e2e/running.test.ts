import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  button,
  createPipeline,
  exampleFile,
  expectText,
  named,
  paletteItem,
  region,
  step,
} from "./actions";
import { withStudio } from "./studio";

const studio = withStudio();

test("a watched run follows its source until it is stopped", async () => {
  const { page } = studio;
  studio.write("a.csv", "n\n1\n");
  studio.write("p.yaml", "steps:\n  a: {read: a.csv}\n  b: {write: out/b.csv}\n");
  await studio.open("p.yaml");
  await button(page, "More ways to run").click();
  await named(page, "menuitem", /^Watch/).click();
  await expectText(region(page, "Run"), "1 run so far");

  await page.reload();
  studio.write("a.csv", "n\n1\n2\n");
  await button(page, "From a to b, 2 rows").waitFor();
  await expect.poll(() => studio.read("out/b.csv")).toBe("n\n1\n2\n");
  await button(page, "Stop watching").click();
  await expectText(region(page, "Run"), "Stopped watching");
});

test("a static source keeps its copy, and a dataset is listed and can be picked", async () => {
  const { page } = studio;
  const run = async (rows: string) => {
    await button(page, "Run").click();
    await expectText(region(page, "Run"), `wrote ${rows}.`);
    await button(page, "Dismiss the run").click();
  };
  studio.write("a.csv", "item\nnail\n");
  studio.write("p.yaml", "steps:\n  a: {read: a.csv}\n  b: {write: dataset:shop/items}\n");
  await studio.open("p.yaml");
  await step(page, "a").hover();
  await button(page, "Keep a static").click();
  await run("1 row");
  studio.write("a.csv", "item\nnail\nscrew\n");
  await run("1 row");
  await button(page, "More ways to run").click();
  await named(page, "menuitem", /static sources again/).click();
  await expectText(region(page, "Run"), "wrote 2 rows.");

  await named(page, "link", "Tenon home").click();
  await expectText(region(page, "Datasets"), "2 rows · version 2");
  expect(await region(page, "Recent runs").getByRole("link").count()).toBe(3);
  await createPipeline(studio, "second");
  await paletteItem(page, "Dataset").click();
  await button(page, /^shop\/items/).click();
  await expectText(named(page, "grid", "Rows of items"), "screw");
});

test("a table is picked from a connection that is made on the way", async () => {
  const { page } = studio;
  copyFileSync(exampleFile("contacts", "crm.db"), join(studio.folder, "crm.db"));
  await createPipeline(studio, "phones");
  await paletteItem(page, "Table").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name").fill("crm");
  await dialog.getByLabel("Address").fill("jdbc:sqlite:crm.db");
  await button(page, "Add the connection").click();
  await button(page, /^phones/).click();
  await expectText(named(page, "grid", "Rows of phones"), "customer_ref");
});
