// Results against bots, kept on this device only.

import { placeAt, updatePlace } from "./places.js";
import { forget, recall, remember } from "./storage.js";

/** @import { View } from "protocol" */

/**
 * @typedef {"won" | "lost" | "drawn"} Result
 * @typedef {Record<Result | "streak" | "bestStreak", number> & { recent: Result[] }} Tally
 */

const RECENT_RESULTS = 10;

/** @returns {Record<string, Record<string, Tally>>} By game, then by level. */
export function botRecord() {
  return recall("bots") ?? {};
}

export function forgetBotRecord() {
  forget("bots");
}

/**
 * Counts a finished round against a bot, once, however often it is seen.
 * @param {View} view
 */
export function countRound({ code, game, round, seats, outcome, host_seat: seat }) {
  const level = seat === null ? null : seats[1 - seat]?.bot;
  const place = placeAt(code);
  if (!level || !place || !outcome || outcome.reason === "aborted") return;
  if ((place.countedRound ?? 0) >= round) return;
  updatePlace(code, { countedRound: round });

  const result = outcome.winner === null ? "drawn" : outcome.winner === seat ? "won" : "lost";
  const record = botRecord();
  record[game] ??= {};
  const tally = (record[game][level] ??= { won: 0, lost: 0, drawn: 0, streak: 0, bestStreak: 0, recent: [] });
  tally[result] += 1;
  tally.streak = result === "won" ? tally.streak + 1 : 0;
  tally.bestStreak = Math.max(tally.bestStreak, tally.streak);
  tally.recent.push(result);
  tally.recent = tally.recent.slice(-RECENT_RESULTS);
  remember("bots", record);
}
