/** @type {import("../game.js").Guide} */
export default {
  rules: [
    { key: "guide.sum" },
    {
      key: "guide.heaps",
      diagram: {
        position: {
          parts: [
            { kind: "nim", size: 7 },
            { kind: "subtraction", size: 12, take: [1, 2, 3] },
          ],
        },
      },
    },
    {
      key: "guide.boards",
      diagram: {
        position: { parts: [{ kind: "queen", square: "f5" }] },
        advice: ["1:f5-b5", "1:f5-f2", "1:f5-c2"],
      },
    },
    { key: "guide.secret" },
  ],
};
