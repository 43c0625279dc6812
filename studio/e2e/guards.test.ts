// The server's guards, as a browser meets them.

import { existsSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { button, expectText, named, region, step } from "./actions";
import { withStudio } from "./studio";

const studio = withStudio();

test.each(["", "?token=wrong"])("the address %j shows nothing of the folder", async (query) => {
  studio.write("private.yaml", "steps: {a: {read: a.csv}}\n");
  await studio.page.goto(`${new URL(studio.address).origin}/${query}`);
  await expectText(studio.page.getByRole("alert"), "with its token");
  expect(await studio.page.content()).not.toContain("private");
});

test("another host name is refused, although it leads to this machine", async () => {
  // Chromium itself takes every name under localhost for the loopback address.
  const response = await studio.page.goto(studio.address.replace("127.0.0.1", "other.localhost"));
  expect(response?.status()).toBe(403);
  studio.faults = studio.faults.filter((fault) => !fault.startsWith("http://other.localhost:"));
});

test("another site's form is refused, even with the token", async () => {
  const { page } = studio;
  const site = createServer((_, response) => response.end("<!doctype html><title>Other</title>"));
  await new Promise<void>((listening) => site.listen(0, "127.0.0.1", listening));
  onTestFinished(() => void site.close());
  await page.goto(`http://127.0.0.1:${(site.address() as AddressInfo).port}/`);

  const { origin, search } = new URL(studio.address);
  const [response] = await Promise.all([
    page.waitForResponse(/api\/upload/),
    page.setContent(
      `<form method="post" action="${origin}/api/upload${search}&path=x.csv"></form>
       <script>setTimeout(() => document.forms[0].submit())</script>`,
    ),
  ]);
  expect(response.status()).toBe(403);
  await expectText(page.locator("body"), "other sites");
  expect(studio.has("x.csv")).toBe(false);

  const own = await page.goto(studio.address);
  expect(own?.headers()["content-security-policy"]).toContain("frame-ancestors 'none'");
});

test("no file outside the folder is read or written, but for those allowed", async () => {
  const { page, scratch } = studio;
  writeFileSync(join(scratch, "outside.csv"), "word\nunseen\n");
  writeFileSync(join(scratch, "outside.yaml"), "name: unseen\n");
  writeFileSync(join(scratch, "allowed/shared.csv"), "word\nwelcome\n");
  symlinkSync(join(scratch, "outside.csv"), join(studio.folder, "link.csv"));
  studio.write(
    "p.yaml",
    `steps:
  up: {read: ../outside.csv}
  linked: {read: link.csv}
  absolute: {read: ${join(scratch, "outside.csv")}}
  shared: {read: ../allowed/shared.csv}
`,
  );
  await studio.open("p.yaml");
  for (const name of ["up", "linked", "absolute"]) {
    await expectText(step(page, name), "outside the");
    await step(page, name).click();
    await expectText(region(page, "Data"), "outside the");
  }
  await step(page, "shared").click();
  await expectText(region(page, "Data"), "welcome");

  studio.write("w.yaml", "steps:\n  a: {read: ../allowed/shared.csv}\n  b: {write: ../made.csv}\n");
  await studio.open("w.yaml");
  await step(page, "b").waitFor();
  await button(page, "Run").click();
  await expectText(region(page, "Run"), "outside the");
  expect(existsSync(join(scratch, "made.csv"))).toBe(false);

  await studio.open("..%2Foutside.yaml");
  await expectText(page.getByRole("alert"), "outside the");
});

test("markup in cells, headers and names is only text, and a preview writes nothing", async () => {
  const { page } = studio;
  const markup = "<img src=x onerror=alert(1)>";
  studio.write("a.csv", `<b>head</b>\n${markup}\n<script>alert(2)</script>\n`);
  studio.write(
    "p.yaml",
    `name: ${markup}\nsteps:\n  a: {read: a.csv, description: ${markup}}\n  b: {write: out/b.csv}\n`,
  );
  await page.goto(studio.address);
  await page.getByRole("link", { name: markup }).click();
  await expectText(step(page, "a"), markup);
  await step(page, "b").click();
  await named(page, "gridcell", markup).click();
  await expectText(page.locator(".data-aside"), "a.csv:2");
  await expectText(page.getByRole("grid"), "<b>head</b>");
  await expectText(page.getByRole("grid"), "<script>alert(2)</script>");
  expect(await page.locator("main :is(img, script, b)").count()).toBe(0);
  expect([studio.has("out"), studio.has(".tenon")]).toEqual([false, false]);
});
