// What the players and the host can do besides moving.

import { playerName } from "../games/naming.js";
import { reviewPath } from "../lib/address.js";
import { button } from "../lib/controls.js";
import { confirmed } from "../lib/dialog.js";
import { Component, define, h } from "../lib/dom.js";
import { clockFace } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { turnsOf } from "./plies.js";
import { downloadButton } from "./record.js";

/** @import { Table } from "./visit.js" */

/** Somebody who is away for less than this is only changing networks. */
const BRIEF_ABSENCE_MS = 5000;

/** @param {Table} table */
export function actions(table) {
  const { view, game, visit } = table;
  const hurry =
    view.clock &&
    visit.holds(view.turn) &&
    turnsOf(game, view.moves).length < 2 &&
    h("p.note", null, t("clock.first_move"));
  return [
    hurry,
    openOffer(table),
    claim(table),
    view.status === "playing" ? duringRound(table) : afterRound(table),
  ];
}

/** @param {Table} table */
function duringRound({ view, game, visit, seat }) {
  if (seat === null) return null;
  const actor = visit.shared ? (view.turn ?? seat) : seat;
  const turns = turnsOf(game, view.moves).length;
  const mayUndo = turns > (visit.shared || view.first === seat ? 0 : 1);
  const mayHint = visit.holds(view.turn);
  const resign = async () => {
    const text = t("resign.question", { name: playerName(view, 1 - actor) });
    if (await confirmed({ title: t("resign"), text, yes: t("resign") })) visit.act({ type: "resign" }, actor);
  };
  const draw = async () => {
    const agreed =
      !visit.shared ||
      (await confirmed({ title: t("outcome.draw"), text: t("offer.draw.shared"), yes: t("offer.accept") }));
    if (agreed) visit.offer("draw");
  };

  return h(
    "div.actions",
    null,
    (view.seats[actor]?.help ?? 0) >= 2 &&
      button([icon("hint"), t("hint")], () => mayHint && visit.askHint(), { "aria-disabled": !mayHint }),
    button([icon("undo"), t("offer.takeback")], () => mayUndo && visit.offer("takeback"), {
      "aria-disabled": !mayUndo,
    }),
    !view.seats[1 - actor]?.bot && button([icon("half"), t("offer.draw")], draw),
    turns < 2
      ? button([icon("close"), t("abort")], () => visit.act({ type: "abort" }), { key: "abort" })
      : button([icon("flag"), t("resign")], resign, { key: "resign" }),
  );
}

/** @param {Table} table */
function afterRound({ view, visit, seat, host }) {
  const again =
    visit.holds(seat) && !visit.shared
      ? () => visit.offer("rematch")
      : host && !view.imported && (() => visit.act({ type: "start" }));
  return h(
    "div.after",
    null,
    again &&
      !view.offer &&
      button(t(seat === null ? "round.next" : "offer.rematch"), again, { class: "primary large" }),
    view.moves.length > 0 && [
      h("a.button", { href: reviewPath(view.code, view.round) }, icon("chart"), t("review")),
      downloadButton(view.code, view.round, visit.reader),
    ],
  );
}

/** @param {Table} table */
function openOffer({ view, visit }) {
  const { offer } = view;
  if (!offer) return null;
  const answerer = 1 - offer.by;
  /** @param {boolean} accept */
  const answer = (accept) => visit.act({ type: "answer", offer: offer.seq, accept }, answerer);
  return h(
    "div.callout",
    { key: offer.seq },
    h("p.strong", null, t(`offer.${offer.proposal}.made`, { name: playerName(view, offer.by) })),
    visit.holds(answerer)
      ? h(
          "div.row",
          null,
          button(t("offer.accept"), () => answer(true), { class: "primary" }),
          button(t("offer.decline"), () => answer(false)),
        )
      : h("p", null, t("offer.waiting")),
  );
}

/** @param {Table} table */
function claim({ view, visit, seat, presence, site }) {
  const absent =
    seat === null || view.turn !== 1 - seat || view.clock || view.seats[view.turn]?.bot ? null : view.turn;
  const since = absent === null || presence?.seats[absent] ? null : presence?.away_since_ms[absent];
  if (since == null) return null;
  return claimCallout({
    name: playerName(view, absent),
    awayMs: () => visit.serverNow() - since,
    waitMs: () => Math.max(since, view.position_at_ms) + site.claim_after_ms - visit.serverNow(),
    claim: () => visit.act({ type: "claim" }),
  });
}

/** @typedef {{ name: string, awayMs(): number, waitMs(): number, claim(): unknown }} ClaimProps */

/** @extends {Component<ClaimProps>} */
class ClaimCallout extends Component {
  #timer = 0;

  /** @override */
  view() {
    const { name, awayMs, waitMs, claim } = this.props;
    const wait = waitMs();
    clearTimeout(this.#timer);
    if (wait > 0) this.#timer = setTimeout(() => this.draw(), (wait % 1000) + 1);
    if (wait > 0 && awayMs() < BRIEF_ABSENCE_MS) return null;
    const time = clockFace(Math.ceil(wait / 1000) * 1000).split(".")[0];
    return h(
      "div.callout",
      null,
      h("p.strong", null, t("claim.left", { name })),
      wait > 0 ? h("p", null, t("claim.wait", { time })) : button(t("claim"), claim, { class: "primary" }),
    );
  }

  disconnectedCallback() {
    clearTimeout(this.#timer);
  }
}

const claimCallout = define("claim-callout", ClaimCallout);
