import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

import { Process, run } from "../../support/process.js";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

// Where install-tools puts things.
process.env.PATH = [join(ROOT, "tests/.tools/kubernetes/bin"), process.env.PATH, "/usr/sbin"].join(delimiter);

/** Keeps nginx out of the system's folders. */
export const NGINX_FOLDERS = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`).join(" ");

export function projectFile(path) {
  return readFileSync(join(ROOT, path), "utf8");
}

/** The standard output of a program that must succeed. */
export async function output(program, args, options) {
  const { code, stdout, stderr } = await run(program, args, { cwd: ROOT, ...options });
  assert.equal(code, 0, `${program} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

/** A process that stops when the test ends. */
export function processFor(test, program, args, options) {
  const child = new Process(program, args, options);
  test.after(() => child.stop());
  return child;
}

/** Gives `{status, text}`, with a status of 0 while nothing listens. */
export async function get(url) {
  try {
    const response = await fetch(url, { headers: { connection: "close" } });
    return { status: response.status, text: await response.text() };
  } catch (error) {
    return { status: 0, text: error.message };
  }
}

/** Replaces what must be there, so that a test notices when a shipped file changes under it. */
export function swap(text, replacements) {
  return Object.entries(replacements).reduce((changed, [from, to]) => {
    assert.ok(changed.includes(from), `expected ${from} in:\n${text}`);
    return changed.replaceAll(from, to);
  }, text);
}
