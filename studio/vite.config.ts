import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [react()],
  build: {
    outDir: "target/site",
    // The server's Content-Security-Policy allows no font from a data: address.
    assetsInlineLimit: 0,
    // The first with light-dark(), which would otherwise be rewritten in a way that Mantine defeats.
    target: ["chrome123", "firefox120", "safari17.5"],
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
    license: { fileName: "licenses.txt" },
  },
  test: {
    projects: [
      { test: { name: "unit", include: ["src/**/*.test.ts"], testTimeout: 120_000 } },
      {
        test: {
          name: "browser",
          include: ["e2e/*.test.ts"],
          // Each file has a server and a browser. The limits only end a test that hangs.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          testTimeout: 300_000,
          hookTimeout: 300_000,
          expect: { poll: { timeout: 30_000, interval: 100 } },
        },
      },
    ],
  },
});
