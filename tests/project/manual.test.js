// The manual's links lead somewhere, and its first example works as it is typed.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { ROOT, output, projectFile, swap } from "../operate/support/tools.js";
import { serverFor } from "../support/server.js";

const PAGES = readdirSync(join(ROOT, "docs"), { recursive: true }).filter((name) => name.endsWith(".md")).map((name) => join("docs", name));

const prose = (page) => projectFile(page).replace(/^```.*?^```/gms, "");
const links = (page) => [...prose(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);
const anchors = (page) => prose(page).match(/^#+ .*/gm).map((line) => line.replace(/^#+ /, "").toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));

test("every link leads to a file, and to a heading in it", () => {
  for (const page of ["README.md", "loadtest/peers/README.md", ...PAGES]) {
    for (const link of links(page)) {
      const [file, anchor] = link.split("#");
      const target = file ? join(dirname(page), file) : page;
      assert.ok(existsSync(join(ROOT, target)) && (!anchor || anchors(target).includes(anchor)), `${page}: ${link}`);
    }
  }
});

test("the README lists every page", () => {
  assert.deepEqual(PAGES.filter((page) => !links("README.md").includes(page)), []);
});

test("the API page's example plays a move", async (t) => {
  const [, script] = /^```sh\n(.*?)^```/ms.exec(projectFile("docs/api.md"));
  const printed = await output("bash", ["-ec", swap(script, { "http://127.0.0.1:8080": (await serverFor(t)).url })]);
  const answers = printed.trim().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(answers.map((answer) => answer.type ?? answer.moves[0]), ["ok", "ok", "ok", "d2"]);
});
