/** @type {import("../game.js").Guide} */
export default {
  rules: [
    {
      key: "guide.place",
      diagram: { position: middleRows("---OX---", "---XO---"), advice: ["d3", "c4", "f5", "e6"] },
    },
    { key: "guide.turn", diagram: { position: middleRows("---OX---", "---XXX--"), played: ["f5"] } },
    { key: "guide.pass" },
    { key: "guide.end" },
  ],
};

/** @param {string} fourth @param {string} fifth */
function middleRows(fourth, fifth) {
  const board = "-".repeat(24) + fourth + fifth + "-".repeat(24);
  return { board, discs: ["X", "O"].map((letter) => board.split(letter).length - 1) };
}
