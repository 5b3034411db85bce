import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { defineConfig } from "@playwright/test";

const chromium = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
if (!chromium) throw new Error("the browser tests need `chromium` on PATH");

export default defineConfig({
  outputDir: "../results/browser",
  reporter: "list",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  // Generous, since they only bound how long a failing test takes.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    launchOptions: {
      executablePath: chromium,
      // Playwright passes --no-sandbox unless this is set, and Chromium's sandbox refuses root.
      chromiumSandbox: process.getuid() !== 0,
      args: [
        "--disable-background-networking",
        "--disable-gpu",
        // `club.test` is loopback under a name that browsers do not trust, as on a home network.
        // No other name resolves.
        "--host-resolver-rules=MAP club.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    },
  },
});
