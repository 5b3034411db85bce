import { Table } from "../support/api.js";

export const PASSWORD = "recorded";

/** All that can be read of a table. */
export async function readTable(api, code, tokens) {
  const table = new Table(api, code, tokens);
  const read = async (route) => (await api.request("GET", table.path + route, { token: tokens[0] })).body;
  const [view, events] = [await table.view(), await table.events()];
  return { code, tokens, view, events, record: await read("/rounds/1/record"), review: await read("/rounds/1/review") };
}
