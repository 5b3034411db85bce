import { STANDARD_START } from "./fen.js";

/** @type {import("../game.js").Guide} */
export default {
  rules: [
    { key: "guide.aim", diagram: diagram(STANDARD_START) },
    {
      key: "guide.pieces",
      diagram: diagram("8/8/8/2N5/8/8/5R2/8", "c5b7", "c5d7", "c5e6", "c5a4", "f2f7", "f2a2"),
    },
    { key: "guide.pawns", diagram: diagram("8/6P1/8/3p4/4P3/8/1P6/8", "b2b4", "e4d5", "e4e5", "g7g8q") },
    { key: "guide.castle", diagram: diagram("4k3/8/8/8/8/8/8/R3K2R", "e1g1", "e1c1") },
    { key: "guide.draw" },
  ],
};

/** @param {string} fen @param {string[]} advice */
function diagram(fen, ...advice) {
  return { position: { fen, check: null, san: null }, advice };
}
