// The ways in: taking a seat, coming back to one, and watching by name.

import { readKey } from "../lib/address.js";
import { api, randomId } from "../lib/api.js";
import { button, field, form, nameField, passwordField, submitButton } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { setTitle } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { keepPlace, placeAt, updatePlace } from "../lib/places.js";
import { prefer } from "../lib/storage.js";

/** @import { Seated, TakeSeat } from "protocol" */
/** @import { Visit } from "./visit.js" */

/** Kept between attempts, so that sitting down again after a lost answer gets the same seat. */
let newToken = randomId();

/** For somebody whom the table's audience does not admit. @param {Visit} visit */
export function door(visit) {
  setTitle(t("door"));
  const watch = form({
    submit({ name }) {
      prefer({ name: name.trim() });
      visit.connect();
    },
    fields: [nameField({ label: t("door.name") }), submitButton(t("watch"), { class: "" })],
  });
  return h(
    "div.narrow.stack",
    null,
    h("h1", null, t("door")),
    h("section.card", null, h("h2", null, t("door.play")), sitForm(visit), reclaimButton(visit)),
    h(
      "section.card",
      null,
      h("h2", null, t("door.watch")),
      watch,
      visit.reader.name &&
        h(
          "p.problem",
          { role: "alert", key: visit.reader.name },
          t("door.unlisted", { name: visit.reader.name }),
        ),
      h("p.note", null, t("audience.courtesy")),
    ),
  );
}

/** @param {Visit} visit */
export function sitForm(visit) {
  return form({
    async submit({ name, password }) {
      const seated = await takeSeat(visit.code, {
        name,
        password: password || undefined,
        token: visit.reader.token ?? newToken,
      });
      prefer({ name: name.trim() });
      enter(visit, seated);
    },
    fields: [nameField(), passwordField(), submitButton(t("sit"), { class: "primary large" })],
  });
}

/** The host's neighbour takes the free seat. @param {Visit} visit */
export function secondPlayerForm(visit) {
  return form({
    async submit({ name }) {
      const { token } = await takeSeat(visit.code, { name, token: newToken });
      updatePlace(visit.code, { secondToken: token, kind: "shared" });
      visit.connect();
    },
    fields: [
      nameField({ label: t("shared.player", { number: 2 }), remembered: false }),
      submitButton(t("sit")),
    ],
  });
}

/** @param {Visit} visit */
export function reclaimButton(visit) {
  return h(
    "p",
    null,
    button(t("reclaim.link"), () => askPassword(visit), { class: "link" }),
  );
}

/** @param {Visit} visit */
function askPassword(visit) {
  const view = visit.refusal ? undefined : visit.state?.view;
  const seats = [0, 1].flatMap((seat) => {
    const player = view?.seats[seat];
    if (view && (!player || player.bot)) return [];
    return h("option", { value: `seats/${seat}` }, player?.name ?? t("seat.number", { number: seat + 1 }));
  });
  const host = view?.host_seat == null && h("option", { value: "host" }, t("role.host"));

  openDialog(t("reclaim"), ({ close }) =>
    form({
      async submit({ place, password }) {
        /** @type {Seated} */
        const seated = await api("POST", `/tables/${visit.code}/${place}/reclaim`, { body: { password } });
        close();
        enter(visit, seated);
      },
      fields: [
        field(t("reclaim.who"), h("select", { name: "place" }, seats, host)),
        field(
          t("password"),
          h("input", {
            name: "password",
            type: "password",
            required: true,
            autocomplete: "current-password",
          }),
        ),
        submitButton(t("reclaim")),
      ],
    }),
  );
}

/** @param {string} code @param {TakeSeat} sitter @returns {Promise<Seated>} */
async function takeSeat(code, sitter) {
  const invite = readKey(location.hash) ?? placeAt(code)?.key;
  const seated = await api("POST", `/tables/${code}/seats`, { body: { ...sitter, invite }, attempts: 3 });
  newToken = randomId();
  return seated;
}

/** @param {Visit} visit @param {Seated} seated */
function enter(visit, seated) {
  keepPlace({ code: visit.code, ...seated });
  // The key has done its work, and an address is easily shown or passed on.
  history.replaceState(history.state, "", location.pathname + location.search);
  visit.connect();
}
