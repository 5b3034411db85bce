// Pictures to look at, not a test. Every screen goes to tests/results/screens, and the README's
// picture to docs:
//
//   npx playwright test --config tests/browser/screenshots.config.js
//
// SCREENS_LOCALE chooses the language of the tours that press no button by its English name.

import { fileURLToPath } from "node:url";

import { DESKTOP, PHONE, button, test } from "./fixtures.js";
import { TOURS } from "./screens.js";

const locale = process.env.SCREENS_LOCALE ?? "en-GB";
const file = (path) => fileURLToPath(new URL(path, import.meta.url));

for (const [tourName, tour] of Object.entries(TOURS)) {
  for (const [look, themes] of [
    ["day", ["light", "dark"]],
    ["night", ["dark", "light"]],
  ]) {
    test(`${tourName} by ${look}`, async ({ server, visit, join }) => {
      async function shoot(page, name) {
        const fullPage = (await page.getByRole("dialog").count()) === 0;
        for (const [at, { viewport }] of [DESKTOP, PHONE].entries()) {
          if (name !== "overlay") await page.setViewportSize(viewport);
          await page.emulateMedia({ colorScheme: themes[at] });
          await page.evaluate(() => new Promise(requestAnimationFrame));
          await page.screenshot({
            path: file(`../results/screens/${name}-${viewport.width}-${themes[at]}-${locale}.png`),
            fullPage,
          });
        }
      }
      await tour({ server, visit, join, look: shoot, device: { locale } });
    });
  }
}

test("the README's picture", async ({ server, join }) => {
  const table = await server.api.playing({ clock: { initial_ms: 600_000, increment_ms: 0 } });
  await table.do(0, { type: "set_help", seat: 0, level: 3 });
  await table.play("a7 e4 a4 d7 c3 d5 g7 b4 e5 e3 d6 c4 d2 f6 g4 b2 f2 d3 d2-d1 b4-b6 d1-g1 xe3 d3-e3");
  const sockets = [await table.connect(1), ...(await Promise.all([1, 2, 3].map(() => table.connect())))];
  const page = await join(table, 0, DESKTOP);
  sockets[0].send({ type: "chat", text: "I can see what you are planning…" });
  await button(page, "Hint").click();
  await page.locator(".advice-card").waitFor();
  await page.getByText("3 watching").waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: file("../../docs/screenshot.png") });
  for (const socket of sockets) socket.close();
});
