// What the host can change. Each change is sent as it is made.

import { playerName } from "../games/naming.js";
import { BASE } from "../lib/address.js";
import { complain, notify } from "../lib/announce.js";
import { api, randomId } from "../lib/api.js";
import { button, checkbox, field, form, select, submitButton } from "../lib/controls.js";
import { confirmed } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { duration } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { forgetPlace, placeAt, updatePlace } from "../lib/places.js";
import { helpName } from "./arena.js";

/** @import { SettingsPatch } from "protocol" */
/** @import { Key } from "../lib/i18n.js" */
/** @import { Table, Visit } from "./visit.js" */

const INITIAL_MS = [1, 2, 3, 5, 10, 15, 30, 60, 24 * 60].map((minutes) => minutes * 60_000);
const INCREMENT_MS = [0, 1, 2, 3, 5, 10, 30].map((seconds) => seconds * 1000);
const HELP_LEVELS = /** @type {const} */ ([0, 1, 2, 3]);

/** @param {Table} table */
export function settingsForm(table) {
  const { view, game, visit } = table;
  const playing = view.status === "playing";
  const rules = game.rulesForm?.({
    rules: view.rules,
    playing,
    change: (rules) => visit.send({ type: "set_rules", rules }),
  });
  const deletable = !playing || view.seats.some((player) => player?.bot);
  return [
    view.locked
      ? h("p.callout", null, t("rules.locked"))
      : [rules && group(t("settings.rules"), rules), helpFields(table)],
    !playing && group(t("settings.round"), roundFields(table)),
    group(t("settings.audience"), audienceFields(table)),
    deletable &&
      h(
        "p",
        null,
        button(t("table.delete"), () => deleteTable(visit).catch(complain), { class: "link danger" }),
      ),
  ];
}

/** @param {string} title @param {import("../lib/dom.js").Child[]} fields */
function group(title, ...fields) {
  return h("fieldset.group", null, h("legend", null, title), h("div.stack", null, fields));
}

/** @param {Table} table */
function helpFields({ view, visit }) {
  const fields = view.seats.flatMap((player, seat) => {
    if (!player || player.bot) return [];
    const levels = HELP_LEVELS.map((level) => /** @type {[number, string]} */ ([level, helpName(level)]));
    const note = t(`help.${HELP_LEVELS[player.help]}.note`);
    const change = (/** @type {number} */ level) => visit.act({ type: "set_help", seat, level });
    return field(t("help.for", { name: player.name }), select(levels, player.help, change), note);
  });
  return fields.length > 0 && group(t("settings.help"), h("div.pair", null, fields));
}

/** @param {Table} table */
function roundFields({ view, visit }) {
  const { clock, first, series } = view.settings;
  /** With the present value, which a program may have set. @param {number[]} usual @param {number} present @param {string} zero */
  const times = (usual, present, zero) =>
    [...new Set([0, present, ...usual])]
      .sort((a, b) => a - b)
      .map((ms) => /** @type {[number, string]} */ ([ms, ms ? duration(ms) : zero]));
  const { initial_ms = 0, increment_ms = 0 } = clock ?? {};
  /** @param {number} initial_ms @param {number} increment_ms */
  const setClock = (initial_ms, increment_ms) =>
    configure(visit, { clock: initial_ms ? { initial_ms, increment_ms } : null });
  /** @type {[typeof first, string][]} */
  const starters = [
    [0, playerName(view, 0)],
    [1, playerName(view, 1)],
    ["random", t("first.random")],
  ];

  return h(
    "div.pair",
    null,
    field(
      t("clock"),
      select(times(INITIAL_MS, initial_ms, t("clock.none")), initial_ms, (ms) => setClock(ms, increment_ms)),
    ),
    field(
      t("clock.increment"),
      select(times(INCREMENT_MS, increment_ms, duration(0)), increment_ms, (ms) => setClock(initial_ms, ms), {
        disabled: !clock,
      }),
    ),
    view.status === "waiting" &&
      field(
        t("first"),
        select(starters, first, (first) => configure(visit, { first })),
      ),
    field(
      t("series"),
      select(named("series", ["loser", "winner", "alternate", "same"]), series, (series) =>
        configure(visit, { series }),
      ),
    ),
  );
}

/** @param {Table} table */
function audienceFields({ view, visit, site }) {
  const { audience, chat, needs_key } = view.settings;
  const audiences = named("audience", ["link", "public", "named", "none"]).filter(
    ([name]) => name !== "public" || site.lobby || audience === name,
  );
  /** @param {boolean} needed */
  const requireKey = (needed) => {
    const key = needed ? randomId() : undefined;
    updatePlace(view.code, { key });
    configure(visit, { invite: key ?? null });
  };
  return [
    h(
      "div.pair",
      null,
      field(
        t("audience"),
        select(audiences, audience, (audience) => configure(visit, { audience })),
      ),
      site.chat &&
        field(
          t("chat.who"),
          select(named("chat", ["on", "players", "off"]), chat, (chat) => configure(visit, { chat })),
        ),
    ),
    audience === "public" && h("p.note", null, t("audience.public.note")),
    audience === "named" && watchersForm(visit),
    checkbox(t("key"), { checked: needs_key, change: requireKey, note: t("key.note") }),
  ];
}

/** @param {Visit} visit */
function watchersForm(visit) {
  const defaultValue = placeAt(visit.code)?.watchers?.join("\n");
  return form({
    async submit({ names }) {
      const watchers = names
        .split("\n")
        .map((name) => name.trim())
        .filter(Boolean);
      await visit.send({ type: "configure", watchers });
      updatePlace(visit.code, { watchers });
      notify(t("saved"));
    },
    fields: [
      field(
        t("watchers"),
        h("textarea", { name: "names", rows: 3, dir: "auto", defaultValue }),
        t("audience.courtesy"),
      ),
      h("p", null, submitButton(t("watchers.save"), { class: "" })),
    ],
  });
}

/**
 * @template {string} Value
 * @param {"series" | "audience" | "chat"} setting
 * @param {Value[]} values
 * @returns {[Value, string][]}
 */
function named(setting, values) {
  return values.map((value) => [value, t(/** @type {Key} */ (`${setting}.${value}`))]);
}

/** @param {Visit} visit @param {SettingsPatch} patch */
function configure(visit, patch) {
  return visit.act({ type: "configure", ...patch });
}

/** @param {Visit} visit */
async function deleteTable({ code, reader }) {
  if (!(await confirmed({ title: t("table.delete"), text: t("table.delete.question"), yes: t("delete") })))
    return;
  await api("DELETE", `/tables/${code}`, reader);
  forgetPlace(code);
  location.assign(BASE);
}
