// A program written against the API. Steps may be added at the end, and none may change.
import { Table } from "../support/api.js";

const [HOST, GUEST] = ["the-recorded-host-token", "the-recorded-guest-token"];

/** Runs the program, and gives all that it was told. */
export async function converse(api) {
  const heard = [];
  const ask = async (method, path, body, token) => {
    const answer = await api.request(method, path, { body, token });
    heard.push({ asked: `${method} ${path.replace(/[A-Z0-9]{8}/, "CODE")}`, status: answer.status, body: answer.body });
    return answer.body;
  };
  const clock = { initial_ms: 600_000, increment_ms: 1_000 };
  await ask("GET", "/games");
  const opening = { game: "morris", name: "Ada", password: "one", token: HOST, rules: { draw_after: 50 }, clock, invite: "key" };
  const { code } = await ask("POST", "/tables", opening);
  const table = new Table(api, code, [HOST, GUEST]);
  const { path } = table;
  const watcher = await table.connect(undefined, { name: "Cy", msgpack: true });
  await ask("POST", `${path}/seats`, { name: "Bo" });
  await ask("POST", `${path}/seats`, { name: "Bo", token: GUEST, invite: "key", password: "two" });
  await ask("POST", `${path}/seats/1/reclaim`, { password: "one" });
  await ask("POST", `${path}/seats/1/reclaim`, { password: "two" });

  const commands = [
    [HOST, { type: "configure", series: "alternate", first: 0, watchers: ["Cy"] }],
    [HOST, { type: "set_help", seat: 1, level: 3 }],
    [GUEST, { type: "start" }],
    [HOST, { type: "start" }],
    [HOST, { type: "move", move: "A1", after: 5 }],
    [GUEST, { type: "move", move: "b4", confirm: true }],
    [HOST, { type: "move", move: "d1", after: 5 }],
    [HOST, { type: "move", move: "d1" }],
    [GUEST, { type: "hint" }],
    [GUEST, { type: "move", move: "f6" }],
    [HOST, { type: "set_rules", rules: { flying: false } }],
    [GUEST, { type: "lock_rules" }],
    [HOST, { type: "offer", proposal: "takeback" }],
    [GUEST, { type: "answer", offer: 11, accept: true }],
    [GUEST, { type: "abort" }],
    [GUEST, { type: "resign" }],
    [HOST, { type: "free_seat", seat: 1 }],
    [HOST, { type: "add_bot", level: 1, seed: 7 }],
    [HOST, { type: "configure", audience: "public" }],
  ];
  for (const [id, [token, command]] of commands.entries()) await ask("POST", `${path}/commands`, { ...command, id: `${id}` }, token);
  const { seq } = await ask("GET", path);
  await ask("GET", `${path}/events?after=0`);
  await ask("GET", "/tables?game=morris&status=waiting");
  await ask("POST", `${path}/rounds/1/study`, { ply: 1, moves: ["g7"] });
  heard.push({ asked: "the review", body: await table.review() });
  await ask("DELETE", `${path}/rounds/1/review`, undefined, HOST);
  await ask("POST", "/imports?game=morris", await api.ok("GET", `${path}/rounds/1/record`));
  await watcher.reach(seq);
  heard.push({ asked: "a socket", body: [...watcher.all("snapshot"), ...watcher.all("event")] });
  await ask("DELETE", path, undefined, HOST);
  await ask("GET", path);
  return heard;
}
