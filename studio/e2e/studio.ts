// Gives a test file the real server on an empty folder, and each of its tests a page in Chromium.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";

export const ROOT = resolve(import.meta.dirname, "../..");

export type Studio = ReturnType<typeof withStudio>;

export function withStudio() {
  let server: ChildProcess;
  let browser: Browser;
  const studio = {
    /** Holds `folder`, and `allowed`, which the studio is given with --allow. */
    scratch: "",
    folder: "",
    address: "",
    page: undefined as unknown as Page,
    /** Whatever the page must never do: throw, open a dialog, or ask another server. */
    faults: [] as string[],
    read: (path: string) => readFileSync(join(studio.folder, path), "utf8"),
    has: (path: string) => existsSync(join(studio.folder, path)),
    write(path: string, text: string) {
      mkdirSync(dirname(join(studio.folder, path)), { recursive: true });
      writeFileSync(join(studio.folder, path), text);
    },
    open: (path: string) => studio.page.goto(`${studio.address}#/pipeline/${path}`),
  };

  beforeAll(async () => {
    studio.scratch = mkdtempSync(join(tmpdir(), "tenon-studio-"));
    studio.folder = join(studio.scratch, "work");
    const allowed = join(studio.scratch, "allowed");
    for (const folder of [studio.folder, allowed]) mkdirSync(folder);
    server = spawn(
      join(ROOT, "tenon"),
      ["studio", studio.folder, "--no-open", "--allow", allowed],
      {
        env: { ...process.env, TENON_STORE: join(studio.folder, ".tenon") },
      },
    );
    [studio.address, browser] = await Promise.all([addressOf(server), launchChromium()]);
  });

  beforeEach(async () => {
    for (const name of readdirSync(studio.folder)) {
      rmSync(join(studio.folder, name), { recursive: true });
    }
    const page = await browser.newPage({
      viewport: { width: 1280, height: 720 },
      reducedMotion: "reduce",
    });
    page.setDefaultTimeout(30_000);
    studio.page = page;
    studio.faults = [];
    page.on("pageerror", (error) => studio.faults.push(String(error.stack)));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) studio.faults.push(message.text());
    });
    page.on("request", (request) => {
      if (new URL(request.url()).hostname !== "127.0.0.1") studio.faults.push(request.url());
    });
    page.on("dialog", (dialog) => {
      if (dialog.type() !== "beforeunload") studio.faults.push(`dialog: ${dialog.message()}`);
      dialog.accept();
    });
  });

  afterEach(async ({ task }) => {
    if (task.result?.state === "fail") {
      const name = task.name.replace(/\W+/g, "-");
      await studio.page.screenshot({ path: join(ROOT, `studio/target/failures/${name}.png`) });
    }
    await studio.page.context().close();
    expect(studio.faults).toEqual([]);
  });

  afterAll(async () => {
    const stopped = server.kill() && once(server, "exit");
    await Promise.all([stopped, browser?.close()]);
    rmSync(studio.scratch, { recursive: true, force: true });
  });

  return studio;
}

async function addressOf(server: ChildProcess): Promise<string> {
  let said = "";
  server.stderr?.on("data", (text) => {
    said += text;
  });
  for await (const line of createInterface({ input: server.stdout as NodeJS.ReadableStream })) {
    if (line.startsWith("http://")) return line;
  }
  throw new Error(`tenon studio printed no address: ${said}`);
}

function launchChromium(): Promise<Browser> {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM || onPath.find(existsSync);
  if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM to a browser's path");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
