// An edit changes what the user meant it to, and nothing else.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import {
  addBelow,
  button,
  chooseFiles,
  dropFiles,
  expectText,
  named,
  paletteItem,
  pick,
  region,
  step,
} from "./actions";
import { withStudio } from "./studio";

const studio = withStudio();

const A = "name,zip,address\nAsh,N1,\nBirch,N2,2 Mill Lane\n";
const B = "name,zip,street\nAsh,N1,1 High St\nElm,N4,4 Quay\n";
const SOURCES = "  a: {read: a.csv}\n  b: {read: b.csv}\n";

async function open(steps: string, selected: string) {
  studio.write("a.csv", A);
  studio.write("b.csv", B);
  studio.write("p.yaml", `steps:\n${steps}`);
  await studio.page.setViewportSize({ width: 1600, height: 1000 });
  await studio.open("p.yaml");
  await step(studio.page, selected).click();
  return { page: studio.page, settings: region(studio.page, "Settings") };
}

/** Waits for the grid to hold these cells, row by row. */
const expectCells = (...rows: string[]) =>
  expect
    .poll(async () => `${await region(studio.page, "Data").getByRole("gridcell").allInnerTexts()}`)
    .toBe(`${rows}`);

async function expectSaved(steps: string) {
  await button(studio.page, "Save").click();
  await expect.poll(() => studio.read("p.yaml")).toBe(`steps:\n${steps}`);
}

async function connectorMenu(from: string, to: string, item: string) {
  await button(studio.page, new RegExp(`^From ${from} to ${to}`)).click();
  await named(studio.page, "menuitem", item).click();
}

const connect = (from: string, to: string) => addBelow(studio.page, from, `Connect to ${to}`);

async function press(name: string, key: string) {
  await step(studio.page, name).click();
  await studio.page.keyboard.press(key);
}

/** A file elsewhere on the user's disk. */
function elsewhere(path: string, text: string) {
  const file = join(studio.scratch, "desk", path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  return file;
}

test("an input's place and settings outlast a disconnection, and its source", async () => {
  studio.write("c.csv", "name,zip\nElm,N5\n");
  const steps = (left: string, from: string) => `  b: {read: b.csv}
  c: {read: c.csv}
  j: {join: [${left}, b], on: name, prefer: ${left}}
  m: {merge: {a: {key: name, sort: zip desc${from}}, b: {key: name}}}
`;
  const { settings } = await open(`  a: {read: a.csv}\n${steps("a", "")}`, "j");
  await connectorMenu("a", "j", "Disconnect");
  await expectText(settings, "input a is disconnected");
  await connect("a", "j");
  await expectCells("Ash,N1,,1 High St", "Birch,N2,2 Mill Lane,");

  await press("a", "Delete");
  await connect("c", "j");
  await expectCells("Elm,N5,4 Quay");
  await connect("c", "m");
  await expectSaved(steps("c", ", from: c"));
});

test("a corrected file replaces the old one if the user says so, alone or in its folder", async () => {
  studio.write("months/1.csv", "n\n1\n");
  studio.write("months/2.csv", "n\n2\n");
  const { page } = await open("  a: {read: a.csv}\n  all: {read: months/*.csv}\n", "all");
  await expectCells("1,1.csv", "2,2.csv");
  elsewhere("months/1.csv", "n\n1\n");
  const months = dirname(elsewhere("months/2.csv", "n\n3\n"));
  await paletteItem(page, "File").click();
  await chooseFiles(page, () => button(page, "Upload a folder").click(), months);
  await expectText(named(page, "dialog", "Replace 1 file?"), "months/2.csv");
  await button(page, "Replace").click();
  await expectCells("1,1.csv", "3,2.csv");

  const corrected = elsewhere("a.csv", "name\nOak\n");
  await dropFiles(page, [corrected]);
  await button(page, "Keep the old").click();
  expect(studio.read("a.csv")).toBe(A);
  await dropFiles(page, [corrected]);
  await button(page, "Replace").click();
  await expectCells("Oak");
  expect([studio.has("a-2.csv"), await step(page, "a_2").count()]).toEqual([false, 0]);
});

test("a merge's outputs follow its keys, and a fill outlasts the tick of its column", async () => {
  const merge = (keys: string, columns: string) => `${SOURCES}  m:
    merge: {a: {key: ${keys}}, b: {key: ${keys}}}
    columns:
${columns.replace(/^/gm, "      ")}
`;
  const { page, settings } = await open(
    merge("[name, zip]", "Name: _key[1]\nZip: _key[2]\naddress: a.address\nstreet: b.street"),
    "m",
  );
  await button(settings, "Move a key zip").press("Enter");
  await named(page, "menuitem", "Move up").press("Enter");
  await button(settings, "Remove a key zip").click();
  await expectText(settings, "key zip was removed");
  await pick(page, "Add a key", "zip");

  await button(settings, "Fill blanks of address").click();
  await named(page, "menuitem", "b.street").click();
  await named(settings, "checkbox", "Output b.street").uncheck();
  await expectCells("Ash,N1,1 High St", "Birch,N2,2 Mill Lane", "Elm,N4,4 Quay");
  await expectSaved(
    merge("[zip, name]", "Name: _key[2]\nZip: _key[1]\naddress: ifNull(a.address, b.street)"),
  );
});

test("DATA_SOURCE and suffixed columns outlast a rename, and a step put above", async () => {
  const { page, settings } = await open(
    `${SOURCES}  u: {union: [a, b], missing: blank}
  f: {filter: "DATA_SOURCE = 'b'"}
  j: {join: [a, b], on: name}
  k: {convert: {keep: [name, zip_b]}}
`,
    "b",
  );
  await press("b", "F2");
  await page.keyboard.type("south\n");
  await step(page, "k").click();
  await expectCells("Ash,N1", "Birch,");
  await connectorMenu("south", "u", "Convert");
  await expectCells("Ash,N1,1 High St", "Elm,N4,4 Quay");
  await step(page, "f").click();
  await expectCells("Ash,N1,,1 High St,b", "Elm,N4,,4 Quay,b");
  await step(page, "u").click();
  await named(settings, "textbox", "Label of a").fill("North");
  await expectText(region(page, "Data"), "North");
});

test("a column picked in a lookup is the closest row's, even if that is blank", async () => {
  studio.write("visits.csv", "id,day\n1,5\n1,9\n");
  studio.write("plans.csv", "id,day,plan\n1,1,gold\n1,7,\n");
  const { page } = await open(
    "  p: {read: plans.csv}\n  v: {read: visits.csv}\n  l: {lookup: p, on: id, time: day}\n",
    "l",
  );
  await pick(page, "Add column", "plan");
  await named(page, "combobox", "Aggregation").selectOption("last");
  await pick(page, "Add aggregation of", "plan");
  await expectCells("1,5,gold,gold", "1,9,,gold");
  await expectText(region(page, "Data"), "last_plan");
});

test("comments stay with the lines that an edit leaves", async () => {
  const { page, settings } = await open(
    `  # Read first.
  unused: {read: a.csv}
${SOURCES}  j:
    join:
      - a # ours
      - b # theirs
    on:
      - name # as registered
      - zip # of the office
    # Only those in both.
    how: inner
  s:
    sort:
      - zip # by area
      - name # then by name
`,
    "s",
  );
  await button(settings, /^Remove .* zip$/).click();
  await step(page, "j").click();
  await pick(page, "key 2 in b", "street");
  await button(settings, "Swap left and right").click();
  await named(settings, "radio", "Left").check();
  await press("unused", "Delete");
  await expectSaved(`  # Read first.
${SOURCES}  j:
    join:
      - b # theirs
      - a # ours
    on:
      name: name # as registered
      street: zip # of the office
    # Only those in both.
  s:
    sort: name # then by name
`);
});
