// Apart from the other limits, since it fills a store of its own.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Api } from "../support/api.js";
import { serverFor } from "../support/server.js";
import { until } from "../support/wait.js";

const AT_ONCE = 111;
const PUBLIC = { audience: "public" };

const SHELVES = [
  ["waiting", 10_000, (api) => api.open(PUBLIC)],
  [
    "finished",
    1_000,
    async (api) => {
      const table = await api.playing(PUBLIC);
      await table.do(0, { type: "resign" });
      return table;
    },
  ],
];

for (const [status, limit, make] of SHELVES) {
  test(`the lobby lists the ${limit} ${status} tables that changed last`, async (t) => {
    const api = new Api((await serverFor(t)).url, { connection: "keep-alive" });
    const listed = async () => {
      const codes = new Set();
      for (let cursor = ""; cursor !== null; ) {
        const page = await api.ok("GET", `/tables?status=${status}&cursor=${cursor}`);
        page.tables.forEach(({ code }) => codes.add(code));
        cursor = page.cursor;
      }
      return codes;
    };
    const oldest = await make(api);
    for (let made = 1; made < limit; made += AT_ONCE) {
      await Promise.all(Array.from({ length: Math.min(AT_ONCE, limit - made) }, () => make(api)));
    }
    const full = await listed();
    assert.deepEqual([full.size, full.has(oldest.code)], [limit, true]);

    const newest = await make(api);
    // A long list is kept for a moment.
    await until("the newest table", async () => (await listed()).has(newest.code));
    const past = await listed();
    assert.deepEqual([past.size, past.has(oldest.code)], [limit, false]);
  });
}
