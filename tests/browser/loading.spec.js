import { NETWORK_ERRORS, button, clickMove, expect, reached, test } from "./fixtures.js";
import { WHOLE_GAMES } from "./games.js";

const FIRST_LOAD_BYTES = 150_000;

const fetched = (page) =>
  page.evaluate(() =>
    ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type)).map(({ name, transferSize }) => ({ name, transferSize })),
  );

for (const game of Object.keys(WHOLE_GAMES)) {
  test(`a ${game} table's first load is small, and has no other game in it`, async ({ server, join }) => {
    // Persian has the most bytes of any language.
    const page = await join(await server.api.playing({ game }), 0, { locale: "fa" });
    const files = await fetched(page);
    const bytes = files.reduce((sum, file) => sum + file.transferSize, 0);
    console.log(`${game}: ${bytes} bytes in ${files.length} requests, headers included`);
    expect(bytes).toBeLessThan(FIRST_LOAD_BYTES);
    expect(files.every(({ name, transferSize }) => name.startsWith(server.url) && transferSize > 0)).toBe(true);
    expect(new Set(files.flatMap(({ name }) => /\/games\/(\w+)\//.exec(name)?.[1] ?? []))).toEqual(new Set([game]));
  });
}

test("an upgrade in the middle of loading never mixes old and new files", async ({ server, visit }) => {
  const table = await server.api.playing();
  const page = await visit("about:blank", { expected: NETWORK_ERRORS });
  const [current] = /\/assets\/\w+\//.exec(await (await fetch(server.url)).text());

  // An older server is played by the real one under another hash, until the board is asked for.
  let upgraded = false;
  await page.route(/\/t\/|\/assets\/older\//, async (route) => {
    const address = route.request().url();
    upgraded ||= address.includes("/games/morris/");
    if (upgraded) return route.continue();
    const response = await route.fetch({ url: address.replace("/assets/older/", current) });
    await route.fulfill({ response, body: (await response.text()).replaceAll(current, "/assets/older/") });
  });
  await page.goto(`${server.url}/t/${table.code}`, { waitUntil: "commit" });
  await reached(page, 0);

  const versions = (await fetched(page)).flatMap(({ name }) => /\/assets\/\w+\//.exec(name) ?? []);
  expect(new Set(versions)).toEqual(new Set([current]));
  expect(await page.evaluate(() => performance.getEntriesByType("navigation")[0].type)).toBe("reload");
});

test("the site works under a base path", async ({ ownServer, visit }) => {
  const server = await ownServer({ args: ["--base-path", "/club/games"] });
  const page = await visit(`${server.url}/club/games/`);
  await button(page, "Play the machine").click();
  await clickMove(page, "d2");
  await reached(page, 2);
  await page.getByRole("link", { name: "My tables" }).click();
  await expect(page.locator(".table-row")).toHaveAttribute("href", /^\/club\/games\/t\//);
});

test("a browser that refuses storage can still take a seat and play", async ({ server, visit }) => {
  const table = await server.api.open({ first: 1 });
  const page = await visit("about:blank");
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  });
  await page.goto(`${server.url}/t/${table.code}`);
  await page.getByLabel("Your name").fill("Bo");
  await button(page, "Sit down and play").click();
  await page.getByText("The host will start the game.").waitFor();
  await table.do(0, { type: "start" });
  await clickMove(page, "d2");
  await reached(page, 1);
});
