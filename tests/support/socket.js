import { randomUUID } from "node:crypto";
import { once } from "node:events";

import { decode, encode } from "@msgpack/msgpack";
import WebSocket from "ws";

import { Conditions } from "./wait.js";

const REPLIES = new Set(["ok", "error", "warning", "hint"]);

/** A table's WebSocket that keeps all it receives, and fails its waiters on a gap or a repeat. */
export class Socket {
  messages = [];
  /** The latest `seq` seen, in a snapshot or an event. */
  seq = null;
  /** `{code, reason}` once it has closed. */
  closed = null;
  #fault = null;
  #conditions = new Conditions();

  static async open(url, { msgpack = false, ...options } = {}) {
    const socket = new Socket(new WebSocket(url, msgpack ? ["boardroom.v1.msgpack"] : [], options));
    await once(socket.ws, "open");
    return socket;
  }

  constructor(ws) {
    this.ws = ws;
    ws.on("error", () => {});
    ws.on("message", (data, binary) => this.#receive(binary ? decode(data) : JSON.parse(data)));
    ws.on("close", (code, reason) => {
      this.closed = { code, reason: String(reason) };
      this.#conditions.recheck();
    });
  }

  #receive(message) {
    if (message.type === "snapshot") this.seq = message.view.seq;
    if (message.type === "event") {
      if (message.seq !== this.seq + 1) this.#fault ??= `event ${message.seq} followed ${this.seq}`;
      this.seq = message.seq;
    }
    this.messages.push(message);
    this.#conditions.recheck();
  }

  all(type) {
    return this.messages.filter((message) => message.type === type);
  }

  send(message) {
    this.ws.send(this.ws.protocol ? encode(message, { ignoreUndefined: true }) : JSON.stringify(message));
  }

  /** Sends a command and gives its reply. */
  command(command) {
    const { id = randomUUID() } = command;
    const from = this.messages.length;
    this.send({ ...command, id });
    const isReply = (message) => message.id === id && REPLIES.has(message.type);
    return this.until(`a reply to ${command.type}`, () => this.messages.slice(from).find(isReply));
  }

  /** The first message, past or to come, that has these fields. */
  message(fields) {
    const fits = (message) => Object.entries(fields).every(([key, value]) => message[key] === value);
    return this.until(JSON.stringify(fields), () => this.messages.find(fits));
  }

  reach(seq) {
    return this.until(`event ${seq}`, () => this.seq >= seq);
  }

  until(what, probe, patienceMs) {
    const checked = () => {
      if (this.#fault) throw new Error(this.#fault);
      const found = probe();
      if (!found && this.closed) throw new Error(`closed with ${this.closed.code} before ${what}`);
      return found;
    };
    return this.#conditions.until(what, checked, patienceMs);
  }

  ended() {
    return this.until("the socket to close", () => this.closed);
  }

  close() {
    this.ws.terminate();
  }
}
