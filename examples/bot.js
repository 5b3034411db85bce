// A bot that plays any of Boardroom's games, at random. Put your own ideas into `choose`.
//
//   node examples/bot.js http://127.0.0.1:8080 CODE...
//
// It takes a seat at each table and keeps its tokens in a file, so after a restart it needs no codes.
import { randomInt, randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

import WebSocket from "ws";

const [site, ...codes] = process.argv.slice(2);
if (!site) {
  console.error("usage: node examples/bot.js SITE_URL [CODE...]");
  process.exit(2);
}
const api = `${site.replace(/\/$/, "")}/api/v1/tables`;
const stateFile = process.env.BOT_STATE ?? "bot-tables.json";
/** @type {Record<string, string>} */
const tokens = existsSync(stateFile) ? JSON.parse(readFileSync(stateFile, "utf8")) : {};

/** @param {{legal: string[], position: unknown}} board */
const choose = ({ legal }) => legal[randomInt(legal.length)];

/** @param {string} code */
function play(code) {
  const socket = new WebSocket(`${api.replace(/^http/, "ws")}/${code}/ws`);
  /** @param {object} message */
  const send = (message) => socket.send(JSON.stringify({ id: randomUUID(), ...message }));
  let seat = -1;
  socket.on("open", () => send({ type: "hello", token: tokens[code] }));
  socket.on("message", (data) => {
    const message = JSON.parse(String(data));
    if (message.type === "snapshot") seat = message.seat;
    // A snapshot's view and an event have the same `turn`, `legal` and `seq`.
    const now = message.view ?? message;
    // With `after`, a move for a position that has passed is refused instead of played.
    if (now.legal?.length && now.turn === seat) send({ type: "move", move: choose(now), after: now.seq, confirm: true });
    const offer = message.kind === "offered" ? message : now.offer;
    if (offer && offer.by !== seat) send({ type: "answer", offer: offer.seq, accept: offer.proposal !== "draw" });
    // A new snapshot shows whether the move got through.
    if (message.code === "unavailable") socket.terminate();
  });
  socket.on("error", (error) => console.error(`${code}: ${error.message}`));
  socket.on("close", (why) => (why === 1008 ? console.error(`${code}: no seat here`) : setTimeout(play, 1000, code)));
}

for (const code of codes) {
  // Saved before it is sent, so a lost reply cannot strand the seat.
  tokens[code] ??= randomUUID();
  writeFileSync(stateFile, JSON.stringify(tokens), { mode: 0o600 });
  const body = JSON.stringify({ name: "Example bot", token: tokens[code], program: true });
  const response = await fetch(`${api}/${code}/seats`, { method: "POST", body });
  if (!response.ok) console.error(`${code}: ${(await response.json()).message}`);
}
Object.keys(tokens).forEach(play);
