// The seats and tables that this browser holds. Each has a key of its own, so that two tabs never
// overwrite each other's.

import { forget, keysStarting, preferences, recall, remember } from "./storage.js";

/**
 * @typedef {object} Place
 * @property {string} code
 * @property {string} token
 * @property {number | null} [seat]
 * @property {"bot" | "shared" | "import"} [kind] Left out for a table with other people.
 * @property {string} [secondToken] The other seat's, when two people share this screen.
 * @property {string} [key] The invitation key, which the server never shows again.
 * @property {string[]} [watchers] Likewise.
 * @property {number} [countedRound] The last round that went into the record against bots.
 * @property {number} [visitedAt]
 */

/** @param {string} code @returns {Place | null} */
export function placeAt(code) {
  return recall(`table.${code}`);
}

/** Who this browser is to a table. @param {string} code @returns {import("./api.js").Reader} */
export function readerAt(code) {
  const place = placeAt(code);
  return place ? { token: place.token } : { name: preferences().name || undefined };
}

/** The most recently visited first. @returns {Place[]} */
export function places() {
  const all = keysStarting("table.").map(recall);
  return all.filter((place) => place?.token).sort((a, b) => b.visitedAt - a.visitedAt);
}

/** @param {Place} place */
export function keepPlace(place) {
  remember(`table.${place.code}`, { ...placeAt(place.code), visitedAt: Date.now(), ...place });
}

/** @param {string} code @param {Partial<Place>} changes */
export function updatePlace(code, changes) {
  const place = placeAt(code);
  if (place) remember(`table.${code}`, { ...place, ...changes });
}

/** @param {string} code */
export function forgetPlace(code) {
  forget(`table.${code}`);
}
