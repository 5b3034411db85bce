// "My tables", and this device's record against the bots.

import { botName, gameName } from "../games/naming.js";
import { GAMES, loadAllGameWords } from "../games/registry.js";
import { complain, notify } from "../lib/announce.js";
import { fetchGames } from "../lib/api.js";
import { botRecord, forgetBotRecord } from "../lib/bot-record.js";
import { button } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { list, number, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { places } from "../lib/places.js";
import { deleteOwnTable, myTables } from "./my-tables.js";

/** @import { GameInfo } from "protocol" */
/** @import { Tally } from "../lib/bot-record.js" */

const SIGNS = { won: "1", lost: "0", drawn: "½" };

/** @param {HTMLElement} main */
export async function open(main) {
  const [{ games }] = await Promise.all([fetchGames(), loadAllGameWords()]);
  const botTables = () => places().filter((place) => place.kind === "bot");

  async function deleteAll() {
    forgetBotRecord();
    try {
      for (const place of botTables()) await deleteOwnTable(place);
      notify(t("record.deleted"));
    } catch (error) {
      complain(error);
    }
    draw();
  }

  function draw() {
    const record = botRecord();
    const played = games.filter(({ id }) => GAMES.includes(id) && record[id]);
    const anything = played.length + botTables().length > 0;
    render(
      main,
      h(
        "div.medium.stack",
        null,
        myTables({ changed: draw }),
        h(
          "section.card",
          null,
          h("h2", null, t("record")),
          h("p.note", null, t("record.note")),
          played.map((info) => gameRecord(info, record[info.id])),
          anything &&
            h("p", null, button([icon("trash"), t("record.delete")], deleteAll, { class: "danger small" })),
        ),
      ),
    );
  }
  draw();
}

/** @param {GameInfo} info @param {Record<string, Tally>} tallies */
function gameRecord({ id, bots }, tallies) {
  const levels = Object.keys(tallies).map(Number);
  const cleared = levels.filter((level) => tallies[level].won > 0);
  return [
    h(
      "div.card-head",
      null,
      h("h3", null, gameName(id)),
      h("p.note", null, t("record.cleared", { count: cleared.length, levels: bots.length })),
    ),
    levels.map((level) =>
      levelRecord(
        t("bot.option", { level, name: botName(id, level, bots[level - 1]?.name ?? "") }),
        tallies[level],
      ),
    ),
  ];
}

/** @param {string} name @param {Tally} tally */
function levelRecord(name, { won, lost, drawn, bestStreak, recent }) {
  const figures = /** @type {const} */ ([
    ["played", won + lost + drawn],
    ["won", won],
    ["lost", lost],
    ["drawn", drawn],
    ["streak", bestStreak],
  ]);
  const label = t("record.recent", { results: list(recent.map((result) => t(`record.${result}`))) });
  return h(
    "div.level",
    null,
    h(
      "div.card-head",
      null,
      h("p.strong", null, name, " ", won > 0 && h("span.badge.as-player", null, t("record.level_cleared"))),
      h(
        "p.recent",
        { role: "img", title: label, "aria-label": label },
        recent.map((result) => h("span", { class: result }, SIGNS[result])),
      ),
    ),
    h(
      "dl",
      null,
      figures.map(([what, count]) =>
        h("div", null, h("dt", null, t(`record.${what}`)), h("dd", null, number(count))),
      ),
    ),
  );
}
