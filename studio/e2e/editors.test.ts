// What the step editors write, where the examples do not already show it.

import { expect, test } from "vitest";
import { parse } from "yaml";
import { button, expectText, named, pick, region, step } from "./actions";
import { withStudio } from "./studio";

const studio = withStudio();

async function openStep(yaml: string) {
  studio.write("a.csv", "id,name,Lat\n1,Cobalt Ltd,1.5\n2,Ember,2.5\n");
  studio.write("b.csv", "id,firm,Latitude\nx,Cobalt Ltd.,3.5\n2,Ember,4.5\n");
  studio.write("p.yaml", `steps:\n  a: {read: a.csv}\n  b: {read: b.csv}\n  s:\n    ${yaml}\n`);
  await studio.open("p.yaml");
  await step(studio.page, "s").click();
  return {
    page: studio.page,
    settings: region(studio.page, "Settings"),
    data: region(studio.page, "Data"),
  };
}

async function expectSaved(options: object) {
  await button(studio.page, "Save").click();
  const saved = () => parse(studio.read("p.yaml"), { schema: "failsafe" }).steps.s;
  // As JSON, because the order of inputs and columns matters.
  await expect.poll(() => JSON.stringify(saved())).toBe(JSON.stringify(options));
}

test("a join's counts show their rows and near misses, and swapping turns its keys round", async () => {
  const { page, settings, data } = await openStep("join: [a, b]\n    on: {name: firm}");
  await button(settings, /^1 only in b left out/).click();
  await named(data, "gridcell", "Cobalt Ltd.").waitFor();
  await expectText(region(page, "Near misses"), "Punctuation");
  await button(settings, /^1 matched/).click();
  await named(data, "gridcell", "Ember").waitFor();
  await expectText(data, "1 row,");

  await named(settings, "radio", "Outer").check();
  await expectText(settings, "The result has 3 rows");
  await button(settings, "Swap left and right").click();
  await expectSaved({ join: ["b", "a"], on: { firm: "name" }, how: "outer" });
});

test("a merge takes dragged columns, and its inputs can be named and reordered", async () => {
  const { page, settings } = await openStep("merge: {a: {key: []}, b: {key: []}}");
  await page.setViewportSize({ width: 1920, height: 1080 });
  const column = (input: string, name: string) =>
    named(settings, "list", `Columns of ${input}`).getByText(name, { exact: true });
  // A problem moves the fields below it as it comes and goes, which would spoil a drag.
  const problemAt = (zone: string) => named(settings, "group", zone).locator(".problem-note");
  await problemAt("Keys of a").waitFor();
  await column("a", "name").dragTo(named(settings, "group", "Keys of a"));
  await problemAt("Keys of a").waitFor({ state: "detached" });
  await column("b", "firm").dragTo(named(settings, "group", "Keys of b"));
  await button(settings, "1 unmatched in a").waitFor();
  await column("b", "Latitude").dragTo(named(settings, "group", "Sort of b"));
  await button(settings, /^A-Z/).click();
  await column("a", "Lat").dragTo(named(settings, "group", "Output columns"));
  await column("b", "Latitude").dragTo(named(settings, "textbox", "Expression for Lat"));
  await named(settings, "textbox", "Name of input b").fill("new");
  await page.keyboard.press("Enter");
  await button(settings, "Move input new").press("Enter");
  await named(page, "menuitem", "Move up").press("Enter");
  await button(settings, "Move column Lat").dragTo(button(settings, "Move column name"));
  await expectSaved({
    merge: { new: { key: "firm", sort: "Latitude desc", from: "b" }, a: { key: "name" } },
    columns: { Lat: "ifNull(a.Lat, new.Latitude)", name: "_key[1]" },
  });
});

test("a union's mismatched columns are paired, and given one type", async () => {
  const { settings, data } = await openStep("union: [a, b]");
  await expectText(settings, "5 mismatched columns");
  await settings.getByLabel("Pair name with a column of b").selectOption("firm");
  await settings.getByLabel("Pair Lat with a column of b").selectOption("Latitude");
  await settings.getByLabel("Type of id").selectOption("text");
  await expectText(settings, "All columns line up");
  await expectText(data, "4 rows, 4 columns");
  await expectSaved({
    union: ["a", "b"],
    rename: { firm: "name", Latitude: "Lat" },
    types: { id: "text" },
  });
});

test("an expression has its fault underlined, and completes columns", async () => {
  const { page, settings, data } = await openStep("convert: {set: {x: 1 + nope}}");
  await expect
    .poll(() => settings.locator(".cm-lintRange-error").allInnerTexts())
    .toEqual(["nope"]);

  await named(settings, "textbox", "Name of column x").fill("twice");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Control+a");
  await page.keyboard.type("2 * Lati");
  await named(page, "option", /^Latitude/).click();
  await named(data, "gridcell", "9").waitFor();
  await expectSaved({ convert: { set: { twice: "2 * Latitude" } } });
});

test("a step without an editor of its own is set up by mouse from the catalog's form", async () => {
  const { page, settings, data } = await openStep("aggregate: {}");
  await named(settings, "combobox", "Aggregation").selectOption("max");
  await expectText(region(page, "Canvas"), "2 rows");
  await pick(page, "Add aggregation of", "Latitude");
  await pick(page, "Add group by entry", "firm");
  await button(settings, "More options").click();
  await named(settings, "combobox", "Key spelling").selectOption("exact");
  await named(data, "gridcell", "4.5").waitFor();
  await expectSaved({ aggregate: { max_Latitude: "max(Latitude)" }, by: "firm", match: "exact" });
});
